"""Splits a Chinese sentence into the clauses that it asserts, and reads each."""

import re
from collections.abc import Iterator

from actio.supports.starling.grammar.utterance.statement import Clause, Statement
from actio.supports.starling.grammar.utterance.times import CHINESE as _TIME
from actio.supports.starling.grammar.utterance.times import is_time

HAN = re.compile(r"[\u3400-\u9fff]")

_JOINT = re.compile(r"[，,；;：]|:(?!\d)")
_UNREAL = re.compile(r"如果|假如|要是|假设|万一|的话|开玩笑|骗你|假装|比如|翻译|[“「\"]")
_ASKS = re.compile(
    r"[?？]|[吗呢么吧]$|什么|哪|谁|怎么|几[点号个]|多少|(.)[不没]\1|可能|也许|或许|大概|不确定"
    r"|^(?:请|帮|麻烦|别|不要|告诉我)|以为|以前|曾经|本来|原来|想(?:知道|问|让你|请)"
)
_OPENER = re.compile(r"^(?:对了|其实|不过|但是|可是|另外|而且|所以|因为|现在|我觉得|我记得|记住)+")
_ADVERB = re.compile(
    r"真的|非常|特别|有点儿?|已经|现在|其实|最近|还是|一定|刚刚|刚才|[很挺也](?=.)|(?<=我)[好太刚]"
)
_NAME = r"(?:[A-Z][a-z]+ ?|[小老阿][\u3400-\u9fff]|我?[\u3400-\u9fff]{2,3}?)"
_HEARSAY = re.compile(rf"(?:听|据)?(?!我们?[说告跟]|听说|据说)({_NAME})(?:告诉我|[跟和对]我说|说)")
_FEELING = (
    "开心|高兴|难过|伤心|生气|紧张|焦虑|担心|害怕|兴奋|激动|累|失望|孤独|沮丧|烦|郁闷|委屈|放心"
)
_WHEN = rf"(?:{_TIME})*"
_OF_A_PERSON = [
    (re.compile(rf"(?P<who>我们|我|他|她|{_NAME}){pattern}"), attribute)
    for pattern, attribute in (
        (r"(?:不对(?P<a>.+)过敏|对(?P<b>.+?)不过敏)", "not allergic to"),
        (r"对(?P<a>.+)过敏", "allergic to"),
        (r"(?:保证|答应你?|承诺|发誓)我?不会?(?P<a>.+)", "promised not to"),
        (r"(?:保证|答应你?|承诺|发誓)我?会?(?P<a>.+)", "promised to"),
        (r"(?:不再?太?(?:喜欢|爱)|讨厌)(?P<a>.+)", "dislikes"),
        (r"(?:更喜欢|宁愿|偏好)(?P<a>.+)", "prefers"),
        (r"最?(?:喜欢|爱)(?P<a>.+)", "likes"),
        (r"不能?吃(?P<a>.+)", "does not eat"),
        (r"不再?想要?(?P<a>.+)", "does not want"),
        (r"(?:想要?|希望)(?P<a>.+)", "wants"),
        (rf"(?P<a>{_WHEN})(?:不(?:打算|准备)|决定不)(?P<b>.+)", "does not plan to"),
        (rf"(?P<a>{_WHEN})(?:打算|准备|计划|决定)(?P<b>.+)", "plans to"),
        (rf"(?P<a>(?:{_TIME})+)[要会](?P<b>.+)", "plans to"),
        (rf"(?:今天)?(?:感到|觉得)?(?P<a>不?(?:{_FEELING}))", "feeling"),
        (r"(?:住在|搬到了?)(?P<a>.+)", "home"),
        (r"在(?P<a>.+)(?:工作|上班)", "employer"),
        (r"(?:今年)?(?P<a>\d{1,2})岁", "age"),
        (r"(?P<a>怀孕|结婚|离婚|生病|吃素)", "is"),
    )
]
_THING = r"(?P<thing>[^把在是不没]{1,10}?)"
_OF_A_THING = [
    (re.compile(pattern), attribute)
    for pattern, attribute in (
        (
            rf"[^不没别]{{0,4}}把{_THING}(?:改|推迟|提前|挪|移|定|安排)[到在成为]了?(?P<a>.+)",
            "change",
        ),
        (rf"[^不没别]{{0,4}}把{_THING}(?:放|藏|停|搬|留|锁)[在到进]了?(?P<a>.+)", "location"),
        (rf"{_THING}被?(?:改|推迟|提前|挪|移|定|安排)[到在成为]了?(?P<a>.+)", "change"),
        (rf"{_THING}(?:是在|是|在)?(?P<a>(?:{_TIME})+)(?:开始|举行|开)?", "time"),
        (rf"{_THING}(?:放|藏|停)?在(?P<a>.+(?:[里上下中内边面旁]|室|厅|房|楼))", "location"),
        (r"(?P<thing>.{0,8}(?:码|地址|邮箱|预算|名字|价格|电话|口令|工资))是(?P<a>.+)", "value"),
        (rf"{_THING}被?(?P<a>取消|坏|修好)", "is"),
    )
]
_LABEL = re.compile(r"(?:码|地址|邮箱|预算|名字|价格|电话|口令|工资)$")
_VAGUE = re.compile(rf"[这那它他她你]|^我们?$|^(?:{_TIME})+$|大家|问题|关键|别人|有人|没人|[不没]")


def clauses(speaker: str, sentence: str) -> Iterator[Clause]:
    """The sentence's assertions. Questions, requests and suppositions give none."""
    if _UNREAL.search(sentence) or re.search(r"[，,](?:对|是)[吧吗]", sentence):
        return
    source = None
    for part in _JOINT.split(sentence):
        span = part.strip(" 。！!.～~")
        if not span or _ASKS.search(span):
            continue
        words = _OPENER.sub("", span)
        if hearsay := _HEARSAY.match(words):
            source = _owned(speaker, hearsay[1].strip())
            words = words[hearsay.end() :]
        words = _ADVERB.sub("", words).rstrip("了啦啊呀哦的")
        found = _of_a_person(speaker, source, words) or _of_a_thing(speaker, words)
        yield Clause(span, (found,) if found else (), source)


def _of_a_person(speaker: str, source: str | None, words: str) -> Statement | None:
    for pattern, attribute in _OF_A_PERSON:
        if not (match := pattern.fullmatch(words)):
            continue
        who = match["who"].strip()
        value = "".join(part or "" for part in match.groups()[1:])
        pronouns = {"我": speaker, "我们": speaker, "他": source, "她": source}
        subject = pronouns[who] if who in pronouns else _person(speaker, who)
        if subject and not re.search(r"^[这那它他她你]", value):
            return Statement(subject, attribute, value)
    return None


def _person(speaker: str, words: str) -> str | None:
    if re.fullmatch(r"我的?(?:妈妈?|爸爸?|老婆|老公|儿子|女儿|老板|[哥姐弟妹]{1,2})", words):
        return _owned(speaker, words)
    if re.fullmatch(r"[A-Z][a-z]+|[小老阿].", words):
        return words
    import rjieba

    return words if rjieba.tag(words) == [(words, "nr")] else None


def _of_a_thing(speaker: str, words: str) -> Statement | None:
    for pattern, attribute in _OF_A_THING:
        match = pattern.fullmatch(words)
        if not match or _VAGUE.search(match["thing"]):
            continue
        thing, value = _owned(speaker, match["thing"].strip()), match["a"].strip()
        if attribute == "change":
            attribute = "time" if is_time(value) else "location"
            attribute = "value" if _LABEL.search(thing) else attribute
        if attribute == "location":
            value = re.sub(r"(?<=..)(?:里面?|中|内)$", "", value)
        return Statement(thing, attribute, value)
    return None


def _owned(speaker: str, words: str) -> str:
    words = words.removeprefix("我们的").removeprefix("我们")
    return f"{speaker}的{words[1:].removeprefix('的')}" if words.startswith("我") else words
