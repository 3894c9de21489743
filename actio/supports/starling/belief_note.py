"""Words a belief as a note that a small model will follow."""

import re
from collections.abc import Container

from actio.supports.base import Expectation, Note
from actio.supports.starling.moment import Belief
from actio.text import quote

_LONGEST_QUOTE = 240
_CAN_BE_CHECKED = ("location", "contents", "time", None)

_SAID_WITH_IS = ("location", "contents", "time", "state", "value", "is")

_ENGLISH = {
    "thinks": "{who} thinks ",
    "behind": "{who} does not know about the later change.",
    "noticed": "{who} knows that this happened: {what}",
    "missed": "{who} does not know about this: {what}",
    "as before": "So {who} thinks and acts as if it had not happened.",
    "unknown": "So {who} does not know.",
    "so": "So {fact}.",
    "fact": "{fact}.",
}
_CHINESE = {
    "thinks": "{who}认为",
    "behind": "{who}不知道后来的变化。",
    "noticed": "{who}知道这件事：{what}",
    "missed": "{who}不知道这件事：{what}",
    "as before": "所以{who}会以为它没有发生。",
    "unknown": "所以{who}不知道。",
    "so": "所以{fact}。",
    "fact": "{fact}。",
}


def note_for(
    belief: Belief,
    *,
    chinese: bool = False,
    source: str = "reader:fast",
    noticed: tuple[str, ...] = (),
    people: Container[str] = (),
) -> Note | None:
    """None if the belief has no value, and its person neither `noticed` nor missed anything.

    `people` are known to be names, however they are spelt.
    """
    wording = _CHINESE if chinese else _ENGLISH
    names = [_plain(name if chinese else _with_article(name, people)) for name in belief.chain]
    fact = "".join(wording["thinks"].format(who=name) for name in names)
    fact += _chinese_fact(belief) if chinese else _english_fact(belief, people)
    what = quote(" ".join(text[:_LONGEST_QUOTE] for text in (noticed or belief.missed)[-3:]))
    who = names[0] if names else ""
    keys = _sentences(belief, noticed=bool(noticed))
    lines = [_capital(wording[key].format(who=who, what=what, fact=fact)) for key in keys]
    if not lines:
        return None
    text = ("" if chinese else " ").join(lines)
    if belief.value is None:
        return Note(support="starling", text=text, short=lines[0], source=source)
    expects = Expectation(value=belief.value, rivals=belief.rivals)
    return Note(
        support="starling",
        text=text,
        short=_capital(wording["fact"].format(fact=fact)),
        source=source,
        expects=expects if belief.attribute in _CAN_BE_CHECKED else None,
    )


def note_of_ignorance(person: str, *, chinese: bool = False) -> Note:
    """For "does Ann know where it is?", where her outdated belief would be the wrong answer."""
    wording = _CHINESE if chinese else _ENGLISH
    who = _plain(person if chinese else _with_article(person))
    lines = (_capital(wording[key].format(who=who)) for key in ("behind", "unknown"))
    text = ("" if chinese else " ").join(lines)
    return Note(support="starling", text=text, source="reader:fast")


def _sentences(belief: Belief, *, noticed: bool) -> list[str]:
    if len(belief.chain) != 1:
        return [] if belief.value is None else ["fact"]
    if belief.value is not None:
        # What was missed is not quoted here: it names the wrong answer, which a small model copies.
        return ["behind", "so"] if belief.missed else ["fact"]
    reason = ["noticed"] if noticed else ["missed"] if belief.missed else []
    return ["missed", "as before"] if reason == ["missed"] else reason


def _english_fact(belief: Belief, people: Container[str]) -> str:
    if belief.subject is None or belief.attribute not in _SAID_WITH_IS:
        return f"that the answer is {quote((belief.value or '')[:_LONGEST_QUOTE])}"
    subject, value = (
        _plain(_with_article(belief.subject, people)),
        _plain(belief.phrase or belief.value or ""),
    )
    if belief.attribute == "contents":
        return f"{subject} contains {value}"
    if belief.attribute == "location" and belief.phrase is None:
        has_preposition = re.match(r"(?:in|on|at|under|behind|with|by|near|inside) ", value)
        value = value if has_preposition else f"in {_with_article(value)}"
    plural = subject.startswith("the ") and subject.endswith("s") and not subject.endswith("ss")
    return f"{subject} {'are' if plural else 'is'} {value}"


def _chinese_fact(belief: Belief) -> str:
    verb = {"location": "在", "contents": "里面是"}.get(belief.attribute or "", "是")
    subject = belief.subject if belief.attribute in _SAID_WITH_IS else None
    return _plain(subject or "答案") + _plain(belief.phrase or f"{verb}{belief.value}")


def _with_article(name: str, people: Container[str] = ()) -> str:
    is_definite = re.match(
        r"[^a-z]|\w+ \d|\w+'s |(?:the|an?|my|your|his|her|their|our|you)\b", name
    )
    return name if is_definite or name in people else f"the {name}"


def _plain(words: str) -> str:
    """A few of the user's words: bare if they are only words, and quoted otherwise."""
    return words if re.fullmatch(r"[\w ,.:'’-]{0,60}", words) else quote(words[:_LONGEST_QUOTE])


def _capital(line: str) -> str:
    return line[:1].upper() + line[1:]
