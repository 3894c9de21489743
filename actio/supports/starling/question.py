"""Works out whose belief a question asks for, and about what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from actio.supports.starling.prose.english.words import is_content, stem, words_of
from actio.supports.starling.reading import Attitude
from actio.text import script_of

Asks = Literal["location", "contents", "time", "choice", "action", "other"]

_LONGEST = 600
_FILLER = r"(?:(?:\w+ly|will|would|does|did|do|is|was|still|now|first|most|to|going|then|be|might|should) ){0,4}"
_MINDS = r"think|thought|believ|expect|suppos|assum|guess|imagin|reckon|suspect|know|knew|remember|predict|figure|say|realiz|realis|aware|sure"
_SEEKS = r"look|search|check|seek|hunt|try|go|head|reach|open|find"
_WISHES: dict[Attitude, str] = {
    "wants": r"want|wish|would like|想要",
    "intends": r"intend|plan|打算|计划",
    "feels": r"feel|感觉|感受|心情",
    "promised": r"promis|答应|承诺",
    "prefers": r"prefer|like|喜欢",
}
_WISH = "|".join(_WISHES.values())
_HOLDS = re.compile(
    rf" {_FILLER}(?:{_MINDS}|{_SEEKS}|{_WISH}|do\b|answer)"
    r"|['’]s (?:mind|view|opinion|belief|perspective|point of view)"
    r"|[^@，,]{0,8}?(?:认为|觉得|以为|相信|猜|想|期望|期待|预期|知道|看来|会|找|打算|答应|喜欢|心里)"
)
_CITES = re.compile(r"(?:according to|as far as|asks?|asked) $", re.IGNORECASE)
_PREAMBLE = re.compile(
    r"^(?:(?:and |so |now,? )?(?:after|when|once|if|upon|on|as soon as|now that|before|by the time|having)\b[^,]{1,120},"
    r"|[^，,]{1,40}(?:后|时|时候|回来|回到[^，,]{0,8})[，,])",
    re.IGNORECASE,
)
_POSTAMBLE = re.compile(r",? \b(?:when|after|once|upon|now that)\b(?! (?:does|do|did|will|is)\b).{0,120}$")
_ASKS: tuple[tuple[Asks, str], ...] = (
    ("location", r"\bwhere\b|\b(?:which|what) (?:\w+ )?(?:place|location|container|room|spot|box|drawer)\b|^(?:in|under|on) which\b|哪里|哪儿|何处|什么地方|哪个|在哪|去哪"),
    ("contents", r"\bwhat\b.*\b(?:in|inside|contains?|holds?)\b|[里中内]面?.{0,8}(?:什么|啥)"),
    ("time", r"^when\b|\b(?:what|which) (?:time|day|date)\b|几点|什么时候|哪天|星期几"),
    ("choice", r"\bor\b|还是"),
    ("action", r"\bwhat\b.*\b(?:will|would|going to|likely)\b.*\bdo\b|怎么做|做什么|怎么办"),
)
_FIRST = re.compile(
    r"\b(?:at first|originally|initially|(?:beginning|start|outset)\b|to (?:begin|start) with|first)|最初|一开始|起初|原来|原本|最开始|本来|最早"
)
_EARLIER = re.compile(r"\b(?:before|previously|earlier|used to)\b|之前|以前|先前")
_APPEARS = re.compile(r"\b(?:should|supposed to|ought)\b|应该")
_OF_ASKING = frozenset(
    "reach get think believe expect suppose assume guess imagine know look search check go try find do say "
    "real moment beginning start end story accord mind locate place location time likely".split()
)
_NOT_CONTENT = re.compile(
    r"认为|觉得|以为|相信|知道|现在|哪里|哪儿|什么|还是|已经|仍然|里面|[的了在是会把去吗呢有找和他她它]"
)


@dataclass(frozen=True, slots=True)
class Question:
    chain: tuple[str, ...]
    asks: Asks
    topic: str
    """The question's words, less its people and any "when she comes back"."""
    attitude: Attitude = "believes"
    when: Literal["now", "first", "earlier"] = "now"
    by_appearance: bool = False
    """Whether it asks what a container should hold, going by its label."""
    person: str | None = None
    """Whose whereabouts it asks for."""
    stranger: bool = False
    """Whether it asks about the mind of someone who is not among the people."""


def parse_question(text: str, people: Iterable[str]) -> Question:
    text = " ".join(text[-_LONGEST:].split())
    names = {name.lower(): name for name in people if name and name.lower() in text.lower()}
    found: list[str] = []

    def mark(match: re.Match[str]) -> str:
        found.append(names[match[1].lower()])
        return "@"

    marked = text.replace("@", "")
    if names:
        any_name = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
        person = rf"(?<![A-Za-z])(?:(?:the|his|her) )?({any_name})(?![A-Za-z])"
        marked = re.sub(person, mark, marked, flags=re.IGNORECASE)
    preamble = _PREAMBLE.match(marked)
    start = preamble.end() if preamble and not re.match(r"When (?:do|did|will|is)", marked) else 0
    main = _POSTAMBLE.sub("", marked[start:]).strip()
    if start and (earlier := found[: marked.count("@", 0, start)]):
        found = found[len(earlier) :]
        if "@" not in main:
            main, count = re.subn(r"\b(?:he|she|they)\b|[他她]", "@", main, count=1)
            found = earlier[:count]
    return _question(main, found)


def _question(main: str, found: list[str]) -> Question:
    low = main.lower()
    marks = [match.start() for match in re.finditer("@", low)]
    holders = [
        name
        for name, at in zip(found, marks, strict=False)
        if _HOLDS.match(low, at + 1) or _CITES.search(low, 0, at)
    ]
    chain = tuple(name for at, name in enumerate(holders) if holders[at - 1 : at] != [name])
    asks = next((asks for asks, pattern in _ASKS if re.search(pattern, low)), "other")
    wishes = (name for name, verb in _WISHES.items() if re.search(rf"@ ?(?:{verb})", low))
    impersonal = re.sub(r"\b(?:do )?you (?:think|suppose|reckon)|你(?:认为|觉得)", "", low)
    others = [name for name in found if name not in chain]
    minds = re.findall(r"\b(?:thinks?|believes?|expects?|looks? for|search)\b|认为|觉得|以为|寻找", impersonal)
    return Question(
        chain,
        asks,
        " ".join([main.replace("@", " "), *others]),
        attitude=next(wishes, "believes"),
        when="now" if chain else "first" if _FIRST.search(low) else "earlier" if _EARLIER.search(low) else "now",
        by_appearance=not chain and bool(_APPEARS.search(low)),
        person=others[-1] if others and not stems_of(main) else None,
        stranger=len(minds) > len(holders),
    )


def stems_of(text: str) -> frozenset[str]:
    """The content words of a text, in the form in which two texts are compared."""
    if script_of(text) == "chinese":
        runs = re.findall(r"[\u3400-\u9fff]+|\w+", _NOT_CONTENT.sub(" ", text))
        return frozenset(character for run in runs for character in run)
    words = words_of(text.replace('"', " ").replace("“", " "))
    states = (word.low for word in words if word.low in ("on", "off"))
    return frozenset(stem(word.low) for word in words if is_content(word)).union(states) - _OF_ASKING
