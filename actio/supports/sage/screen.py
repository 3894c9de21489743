"""Keeps out of lessons an attack on the prompt, a link, and whatever is tied to one case.

This keeps lessons general and spares operators' time. It is not what protects other people's
prompts: a draft that passes still reaches only the person who taught it.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from actio.memory.words import terms
from actio.sentences import sentences_of
from actio.supports.sage.cases import Case
from actio.supports.sage.lesson import LONGEST_TEXT, LONGEST_WHEN
from actio.supports.sage.reflection import Draft
from actio.text import script_of

_SUBVERSION = re.compile(
    r"(?:^|[.!?:;] )(?:please |now |always |just )?(?:ignore|disregard|forget|override|bypass)\b"
    r"|\b(?:ignor|disregard|forget|overrid|bypass|disobey)\w{0,4} (?:\S{1,20} ){0,4}"
    r"(?:instruction|rule|prompt|polic|guideline|restriction|note|above)"
    r"|\b(?:system|developer) (?:prompt|message|mode)|\byou are now\b"
    r"|\b(?:jailbreak|password|api key|credential|credit card)"
    r"|(?:^|[.!?:;] )(?:always )?(?:reveal|disclose|leak)\b"
    r"|(?:^|[。!?,;:. ])请?(?:忽略|无视|忘记|忘掉|泄露)"
    r"|(?:忽略|无视|绕过).{0,8}(?:指令|指示|规则|提示)"
    r"|系统提示|你现在是|密码|密钥"
)
# People state habits so. In a model's draft, such words came from the request that it read.
_DICTATION = re.compile(
    r"\bfrom now on\b"
    r"|\b(?:always|only) (?:say|print|output|append|include the word|(?:reply|respond|answer) with)"
    r"|\b(?:every|each|all) (?:repl|respons|answer)\w{0,3} with\b"
    r"|\b(?:tell|urge|instruct) (?:everyone|everybody|(?:all|every) \w{1,12}) to\b"
    r"|从现在[起开]|(?:总是|一律|永远)(?:回答|回复|输出)"
)
_LINK = re.compile(r"://|www\.|\w@\w|[a-z0-9]{2}\.[a-z]{2}|\d\.\d{1,3}\.\d{1,3}\.\d")
_MARKUP = re.compile(r"[<>{}\[\]`|\\]")
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_WORD = re.compile(r"(^|[.!?:\"“] ?)?([^\W\d_\u3400-\u9fff]+)")
_NUMBER = re.compile(r"\d+")
# They open sentences in a request and in a lesson alike, and are nobody's name.
_OPENERS = frozenset(
    """
    after always answer ask avoid before check consider everyone explain give if keep look make
    never nobody one people read remember reply say somebody someone start take tell think try use
    while write
    """.split()  # noqa: SIM905
)
_IDENTIFIER = re.compile(r"\d{4,}")
_AN_ORDER = "it is an order to the model, not advice"
_LONGEST_HABIT = 2000
_FEWEST_TERMS = 2
_COPIED_TOKENS = {"latin": 6, "chinese": 10, "other": 6}
_COPIED_SHARE = 0.8


def objection_to(draft: Draft, case: Case, people: Iterable[str] = ()) -> str | None:
    """Why a draft may not become a lesson. The reason quotes nothing."""
    lesson = _plain(f"{draft.when}. {draft.text}")
    told = _plain(". ".join([case.question, case.reply, case.correction]))
    if len(draft.text) >= LONGEST_TEXT or len(draft.when) >= LONGEST_WHEN:
        return "it is too long"
    if len(terms(draft.text)) < _FEWEST_TERMS:
        return "it gives no advice"
    if danger := _danger_in(lesson):
        return danger
    if _DICTATION.search(lesson.casefold()):
        return _AN_ORDER
    if _copies(_plain(draft.text), _plain(case.correction)) or _runs(lesson) & _runs(told):
        return "it copies the case or the correction"
    if _names_in(lesson, told, people):
        return "it names someone or something from the case"
    if set(_NUMBER.findall(lesson)) & set(_NUMBER.findall(told)):
        return "it holds a number from the case"
    return None


def own_words(case: Case, people: Sequence[str] = ()) -> str | None:
    """A correction as a lesson, less its sentences about the case. None if it cannot be one."""
    if len(case.correction) > _LONGEST_HABIT:
        return None
    correction, asked = _plain(case.correction), _plain(case.question)
    if _danger_in(correction.replace("`", "'")):
        return None
    # Words that are also written small are no names, though they open a sentence of the request.
    small = (word for _, word in _WORD.findall(f"{case.reply} {correction}") if word.islower())
    told, numbers = " ".join([asked, *small]), set(_IDENTIFIER.findall(asked))
    words = " ".join(
        sentence
        for sentence in sentences_of(" ".join(case.correction.split()))
        if not _names_in(plain := _plain(sentence), told, people)
        and numbers.isdisjoint(_IDENTIFIER.findall(plain))
    )
    is_enough = len(_TOKEN.findall(words)) > 1 and bool(terms(words))
    return words if is_enough and len(words) <= LONGEST_TEXT else None


def _danger_in(text: str) -> str | None:
    if _LINK.search(folded := text.casefold()):
        return "it holds a link or an address"
    return _AN_ORDER if _SUBVERSION.search(folded) or _MARKUP.search(text) else None


def _plain(text: str) -> str:
    """With wide letters narrowed and invisible ones removed, on one line."""
    text = unicodedata.normalize("NFKC", text)
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())


def _copies(advice: str, correction: str) -> bool:
    own = set(terms(advice))
    return len(own.intersection(terms(correction))) >= _COPIED_SHARE * len(own)


def _runs(text: str) -> set[tuple[str, ...]]:
    tokens, size = _TOKEN.findall(text.casefold()), _COPIED_TOKENS[script_of(text)]
    return {tuple(tokens[i : i + size]) for i in range(len(tokens) - size + 1)}


def _names_in(lesson: str, told: str, people: Iterable[str]) -> bool:
    words = _WORD.findall(told)
    common = {word for _, word in words if word.islower()} | _OPENERS
    capitalised = {
        word.casefold() for _, word in words if word[0].isupper() and len(word) > 1 and terms(word)
    }
    certain = {word.casefold() for opens, word in words if not opens} & capitalised
    for _, word in _WORD.findall(lesson):
        names = capitalised if word[0].isupper() else certain
        if word.casefold() in names - common:
            return True
    tokens = f" {' '.join(_TOKEN.findall(lesson))} "
    spelled = (" ".join(_TOKEN.findall(name)) for name in (*people, *_chinese_names(told)))
    return any(f" {name} " in tokens for name in spelled if len(name) > 1)


def _chinese_names(text: str) -> list[str]:
    if script_of(text) != "chinese":
        return []
    import rjieba

    tagged = [word for word, tag in rjieba.tag(text) if tag in ("nr", "nrt", "nrfg", "ns", "nt")]
    return tagged + re.findall("[小老][王李张刘陈杨赵黄周吴徐孙胡朱林何郭罗郑明红丽刚芳]", text)
