"""What routes a request to a skill: its cues, and the words of what its author wrote."""

import re
from collections import Counter
from collections.abc import Iterable

from actio.supports.prism.phrases import STOPS, split_phrase, tokenize, words
from actio.supports.prism.skill import Skill

ENOUGH_CUES = 8
"""A skill with fewer cues is routed by its other words too."""

_WEAK = 0.4
_SCENE_BONUS = 1.25
_FIELD_WEIGHTS = {"name": 0.8, "when": 0.8, "examples": 0.6, "question": 0.2, "method": 0.25}

_EMPTY_WORDS = frozenset(
    tokenize("""
    a about after again all also always am and another any anyone anything apply are as ask at back
    be because been before being but by can come could did do does each even for from get give go
    had have he her here him his how i if in into is it its just let like make may me might more
    most must my need never new no not now of off on once one only or other our out over own people
    person please put reply request say see she should skill so some somebody someone something such
    take tell than that the their them then there these they thing this those to too up us use user
    very want was way we were what when whenever where whether which while who why will with without
    would you your handle handling respond help
    """)
) | words(
    """
    一个 一下 一些 不要 不是 为什么 什么 他们 但是 使用 别人 可以 可能 因为 如何 如果 对方 已经 应该
    怎么 想要 我们 或者 所以 技能 时候 有人 某人 没有 然后 用户 自己 要求 询问 这个 这样 那个 进行
    适用 问题 需要 处理 提出 表示 回复
    """
)
# Words that turn up in requests of every kind. One of them alone is too little to route on.
_COMMON_WORDS = frozenset(
    tokenize("""
    think believe know where why mean feel tell move return replace switch really originally appear
    group team meeting private cause conversation prefer favourite favorite hide aware trick react
    alone empty cold loud failed include repair remind chase host guest tip custom culture senior
    director authority signal nod literally sometime appropriate acceptable resist seller vendor
    supplier label greet interrupt time day work good first name number long right change problem
    question answer write message company week year pitch terminal published marked
    boss manager supervisor professor advisor ceo
    """)
) | words(
    """
    以为 认为 觉得 知道 了解 对话 找 哪里 哪儿 在哪 为什么 为何 打算 想要 目的 原因 意思 感觉 心里
    告诉 私下 公开 趁 放进 放到 换成 接下来 下一步 复杂 同意 争取 大家 团队 小组 开会 群里 集体 班里
    员工 顾客 文化 沟通 提醒 指出 反馈 双方 两边 互相 两个人 走了 失败 工资 包装 写着 装着 新人 点头
    才知道 向上 对不对 万一 工作 时间 公司 第三次 领导 老板 经理 主管 反应 合适 有问题 其实是
    """
)
_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W\d_\u3400-\u9fff]+(?:'[a-z]+)?")


def terms_of(skill: Skill, *, built_in: bool) -> dict[str, float]:
    """Each phrase that speaks for the skill, and its weight. A weight of 1 is enough to route."""
    terms = _described_by(skill) if len(skill.cues) < ENOUGH_CUES and not built_in else {}
    # A scene's cues name the act itself (refuse, apologise), and a step's only its circumstances.
    bonus = _SCENE_BONUS if skill.level == "scene" else 1
    return terms | {cue: bonus * _cue_weight(cue) for cue in skill.cues}


def is_found_by(query: str, versions: Iterable[Skill]) -> bool:
    """Whether each word of a search, in any inflection, begins one that describes the skill."""
    if not (wanted := set(tokenize(query)) - STOPS):
        return True
    text = " ".join(" ".join([s.name, s.when, *s.cues, *s.examples]) for s in versions)
    known = {*tokenize(text), *_WORD.findall(text.lower())}
    return all(any(word.startswith(stem) for word in known) for stem in wanted)


def _cue_weight(cue: str) -> float:
    runs = split_phrase(cue)
    tokens = [token for run in runs for token in run]
    if "".join(tokens).removeprefix("my") in _COMMON_WORDS:
        return _WEAK
    length = sum(1 if token.isascii() else 0.5 for token in tokens) + len(runs) - 1
    return 1 + 0.25 * min(max(length - 1, 0), 4)


def _described_by(skill: Skill) -> dict[str, float]:
    weights: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for field, weight in _FIELD_WEIGHTS.items():
        value = getattr(skill, field)
        found = _content_words(value if isinstance(value, str) else "\n".join(value))
        spellings |= found
        weights.update(dict.fromkeys(found, weight))
    return {
        spellings[stem]: min(weight, 1.6) * (_WEAK if stem in _COMMON_WORDS else 1)
        for stem, weight in weights.items()
    }


def _content_words(text: str) -> dict[str, str]:
    """The words that carry meaning, by stem."""
    found: list[str] = []
    for run in _WORD.findall(text.lower()):
        found += _cut(run) if "\u3400" <= run[0] <= "\u9fff" else [run.partition("'")[0]]
    stems = {"".join(tokenize(word)): word for word in found if len(word) > 1}
    return {stem: word for stem, word in stems.items() if stem not in _EMPTY_WORDS}


def _cut(chinese: str) -> list[str]:
    import rjieba  # Its dictionary is slow to load, and only a user's Chinese skill needs it.

    return list(rjieba.cut_for_search(chinese))
