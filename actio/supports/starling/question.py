"""Works out whose belief a question asks for, and about what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from actio.supports.starling.grammar.english.words import is_content, stem, words_of
from actio.supports.starling.moment import Attitude
from actio.text import script_of

Asks = Literal["location", "contents", "time", "choice", "action", "other"]
When = Literal["now", "first", "earlier"]

_LONGEST = 600
_WISHES: dict[Attitude, str] = {
    "wants": r"want|wish|would like|想要",
    "intends": r"intend|plan|打算|计划",
    "feels": r"feel|感觉|感受|心情",
    "promised": r"promis|答应|承诺",
    "prefers": r"prefer|like\b|喜欢",
}
# What follows a person whose mind is asked about.
_HOLDS = re.compile(
    r" (?:(?:\w+ly|will|would|does|did|do|is|was|still|now|first|most|to|going|then|be"
    r"|might) ){0,4}"
    r"(?:think|thought|believ|expect|suppos|assum|guess|imagin|reckon|suspect|know|knew|remember"
    r"|predict|figure|say|reali[sz]|aware|sure|look|search|check|seek|hunt|try|go\b|head|reach"
    rf"|open|find|do\b|answer|{'|'.join(_WISHES.values())})"
    r"|['’]s (?:mind|view|opinion|belief|perspective|point of view)"
    r"|[^@，,]{0,8}?(?:认为|觉得|以为|相信|猜|想|期望|期待|预期|知道|看来|会|找|打算|答应|喜欢|心里)"
)
_CITES = re.compile(r"(?:according to|as far as|asks?|asked) $")
_THINKS = re.compile(r"\b(?:think|believe|expect|suppose|assume)s?\b|认为|觉得|以为")
_SEARCHES = re.compile(r"\b(?:look|search|check|hunt|try|go|head|reach)s?\b|找")
_ASKS_THE_READER = re.compile(r"\b(?:do )?you (?:think|suppose|reckon)|你(?:认为|觉得)")
_PREAMBLE = re.compile(
    r"(?:and |so |now,? )?(?:after|when(?! (?:do|does|did|will|is)\b)|once|if|upon|on|as soon as"
    r"|now that|before|by the time|having)\b[^,]{1,120},"
    r"|[^，,]{1,40}(?:后|时|时候|回来|回到[^，,]{0,8})[，,]",
    re.IGNORECASE,
)
_POSTAMBLE = re.compile(
    r",? (?:when|after|once|upon|now that|(?P<before>before))\b"
    r"(?! (?:do|does|did|will|is)\b).{1,120}$"
)
_LEAD_IN = re.compile(
    r"(?!According|As far|In \S+['’]s|From \S+['’]s)\S+ .+?"
    r"(?=[,;] (?:so )?(?:where|what|which|does|will)\b| Wh(?:ere|at|ich)\b)"
    r"|[^，,]{3,40}?(?<![最然])(?:后|的时候)(?=.*[会认觉以])"
)
_ASKS: dict[Asks, str] = {
    "location": r"\bwhere\b|^(?:in|under|on) which\b|^which .*\b(?:look|search|check|open)\b"
    r"|哪里|哪儿|何处|什么地方|哪个|在哪|去哪"
    r"|\b(?:which|what) (?:\w+ )?(?:place|location|container|room|spot|box|drawer)\b",
    "contents": r"\bwhat\b.*\b(?:in|inside|contains?|holds?)\b|[里中内]面?.{0,8}(?:什么|啥)",
    "time": r"^when\b|\b(?:what|which) (?:time|day|date)\b|几点|什么时候|哪天|星期几",
    "choice": r"\bor\b|还是",
    "action": r"\b(?:will|would|going to|likely)\b.*\bdo\b|怎么做|做什么|怎么办",
}
_WHEN: dict[When, str] = {
    "first": r"\b(?:first|originally|initially|beginning|start|outset|to begin with)\b"
    r"|最初|一开始|起初|原来|原本|最开始|本来|最早",
    "earlier": r"\b(?:before|previously|earlier|used to)\b|之前|以前|先前",
}
_OF_ASKING = frozenset(
    [
        "think",
        "believe",
        "expect",
        "suppose",
        "assume",
        "guess",
        "imagine",
        "know",
        "look",
        "search",
        "check",
        "go",
        "try",
        "find",
        "do",
        "say",
        "reach",
        "get",
        "real",
        "moment",
        "beginning",
        "start",
        "end",
        "story",
        "accord",
        "mind",
        "locate",
        "place",
        "location",
        "time",
    ]
)
_OF_ASKING_IN_CHINESE = re.compile(
    r"认为|觉得|以为|相信|知道|现在|哪里|哪儿|什么|还是|已经|仍然|里面|[的了在是会把去吗呢有找和他她它]"
)


@dataclass(frozen=True, slots=True)
class Question:
    chain: tuple[str, ...]
    asks: Asks
    topic: str
    """The question's words, less its chain and any "when she comes back"."""
    attitude: Attitude = "believes"
    when: When = "now"
    person: str | None = None
    """Whom it is about, if it is about nothing else."""
    stranger: bool = False
    """Whether it asks about the mind of someone who is not among the people."""


def parse_question(text: str, people: Iterable[str]) -> Question:
    main, found = _main_clause(*_marked(" ".join(text[-_LONGEST:].split()), people))
    low = main.lower()
    marks = (mark.start() for mark in re.finditer("@", low))
    holders = [
        name
        for name, at in zip(found, marks, strict=False)
        if _HOLDS.match(low, at + 1) or _CITES.search(low, 0, at)
    ]
    chain = tuple(name for at, name in enumerate(holders) if holders[at - 1 : at] != [name])
    others = [name for name in found[: low.count("@")] if name not in chain]
    asks: Asks = next((asks for asks, cue in _ASKS.items() if re.search(cue, low)), "other")
    wishes = (name for name, verb in _WISHES.items() if re.search(rf"@ ?(?:{verb})", low))
    whens = (when for when, cue in _WHEN.items() if not chain and re.search(cue, low))
    impersonal = _ASKS_THE_READER.sub("", low)
    # A chain's names would only add noise to the topic, but alternatives need all their words.
    unmarked = (name if name in others or asks == "choice" else " " for name in found)
    minds = len(_THINKS.findall(impersonal)) or bool(_SEARCHES.search(impersonal))
    return Question(
        chain,
        asks,
        re.sub("@", lambda _: next(unmarked), main),
        attitude=next(wishes, "believes"),
        when=next(whens, "now"),
        person=others[-1] if others and not stems_of(main) else None,
        stranger=minds > len(holders),
    )


def premise_of(text: str) -> str:
    """What a question says has happened by then, as "after Bo rings her" does. It may be empty."""
    text = " ".join(text[-_LONGEST:].split())
    lead, tail = _LEAD_IN.match(text) or _PREAMBLE.match(text), _POSTAMBLE.search(text)
    parts = [lead[0] if lead else "", tail[0] if tail and not tail["before"] else ""]
    return "\n".join(filter(None, (part.strip(" ,，?？") for part in parts)))


def stems_of(text: str) -> frozenset[str]:
    """The content words of a text, in the form in which two texts are compared."""
    if script_of(text) == "chinese":
        return frozenset(re.findall(r"\w", _OF_ASKING_IN_CHINESE.sub("", text)))
    words = words_of(text.replace('"', " ").replace("“", " "))
    content = (word for word in words if is_content(word) or word.low in ("on", "off"))
    return frozenset(stem(word.low) for word in content) - _OF_ASKING


def _marked(text: str, people: Iterable[str]) -> tuple[str, list[str]]:
    """The text with `@` for each person, and those people in order."""
    text = text.replace("@", "")
    names = {name.lower(): name for name in people if name and name.lower() in text.lower()}
    if not names:
        return text, []
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    person = re.compile(rf"(?<![a-z])(?:(?:the|his|her) )?({any_name})(?![a-z])", re.IGNORECASE)
    # "Will" and "May" are people only with their capital, and not as the question's first word.
    found, parts, at = [], [], 0
    for match in person.finditer(text):
        if match[1] not in ("will", "may") and (name := names.get(match[1].lower())):
            found.append(name)
            parts.append(text[at : match.start()])
            at = match.end()
    return "@".join([*parts, text[at:]]), found


def _main_clause(marked: str, found: list[str]) -> tuple[str, list[str]]:
    """Drops "when Ann comes back", but lets it say who "she" is."""
    preamble = _PREAMBLE.match(marked)
    start = preamble.end() if preamble else 0
    main = _POSTAMBLE.sub(lambda tail: " before" if tail["before"] else "", marked[start:]).strip()
    dropped = marked.count("@", 0, start)
    if not dropped or "@" in main:
        return main, found[dropped:]
    main, pronouns = re.subn(r"\b(?:he|she|they)\b|[他她]", "@", main, count=1)
    if not pronouns and script_of(main) == "chinese":
        main = f"@{main}"
    return main, found[: main.count("@")]
