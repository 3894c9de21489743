"""Turns a message that holds a story and a question into a note for the model."""

import re

from actio.supports.base import Expectation, Note
from actio.supports.starling.fast_reader import read
from actio.supports.starling.reading import Belief
from actio.supports.starling.sentences import sentence_spans
from actio.text import defuse, quote, script_of

_LONGEST = 40_000
_LONGEST_QUOTE = 240
_ASKS_OF_A_MIND = re.compile(
    r"\b(?!you\b|i\b|we\b)[\w.'’-]{1,30} (?:\w+ly |still |now |first ){0,2}(?:thinks?|believes?|expects?|assumes?|supposes?)\b"
    r"|\b(?:where|which)\b.{0,80}\b(?:look|looks|search|searches|check|checks)\b"
    r"|\bwhere (?:will|would) (?!you\b|i\b|we\b).{1,60}\b(?:go|head|try)\b"
    r"|\bwhat (?:will|would) (?!you\b|i\b|we\b|it\b|this\b|that\b).{1,40}\b(?:do|say)\b"
    r"|\b(?:does|did) (?!it\b|anyone\b).{1,40} (?:know|realize|realise)\b"
    r"|(?<![你我])(?:认为|以为|觉得|相信|期望)|哪.{0,6}找|找.{0,8}哪|会怎么做",
    re.IGNORECASE,
)
_ASKS_OF_A_THING = re.compile(
    r"\bwhere (?:is|are|was|were)\b|\bwhat (?:is|should be) (?:\w+ )?in|在哪|里面?.{0,4}什么", re.IGNORECASE
)
_IS_QUESTION = re.compile(
    r"[?？]\W{0,3}$|^\W{0,3}(?:where (?:will|would|does|do|is)|(?:please )?(?:tell me|say|predict) (?:where|what))\b|哪里|哪儿",
    re.IGNORECASE,
)
_HEADING = re.compile(r"[#*\[【 ]{0,6}(?:question|q|story|context|问题|故事|问)(?:[\]】][:：]?|\*{0,2}[:：])\*{0,2}\s*", re.IGNORECASE)
_NOT_STORY = re.compile(
    r"\(?[A-Za-z][.):：、](?:\s|$)|[#*\[【 ]{0,6}(?:options?|choices?|answer|note|instructions?|candidate|选项|答案|请)"
    r"|(?:please|reply|respond|choose|pick|select|read the|you (?:should|will be|are given))\b",
    re.IGNORECASE,
)
_CAN_BE_CHECKED = ("location", "contents", "time")


def story_notes(text: str) -> list[Note]:
    """The note for a whole user message. Nothing if it asks for no belief, or if unsure."""
    found = story_and_question(text)
    if found is None:
        return []
    story, question = found
    reading = read(story, question)
    belief = reading.belief
    if belief is None or (not belief.chain and not belief.rivals):
        return []
    noticed = [m.text for m in reading.moments if belief.chain and m.noticed_by >= set(belief.chain)]
    note = note_for(belief, chinese=script_of(story) == "chinese", noticed=tuple(noticed))
    return [note] if note else []


def asks_belief(text: str) -> str | None:
    """The message's question, if it asks what someone believes or will do. Loads nothing."""
    found = story_and_question(text)
    return found[1] if found and _ASKS_OF_A_MIND.search(found[1]) else None


def story_and_question(text: str) -> tuple[str, str] | None:
    """Parts a message into its story and its last question, less options and instructions."""
    if len(text) > _LONGEST:
        return None
    spans = [_past_heading(text, start, end) for start, end in sentence_spans(text)]
    asked = [span for span in spans if _is_question(text[span[0] : span[1]])]
    if not asked:
        return None
    start, end = asked[-1]
    kept = [
        text[begin:stop]
        for begin, stop in spans
        if (begin, stop) not in asked and not _NOT_STORY.match(text, begin, stop)
        if not _follows_option(text, begin)
    ]
    story = "\n".join(filter(None, kept))
    return (story, text[start:end]) if story else None


def note_for(
    belief: Belief,
    *,
    chinese: bool = False,
    source: str = "reader:fast",
    noticed: tuple[str, ...] = (),
) -> Note | None:
    """Words a belief. None if it holds neither a value nor anything noticed or missed."""
    words = _chinese if chinese else _english
    lines = words(belief, noticed)
    if not lines:
        return None
    expects = None
    if belief.value is not None and belief.attribute in (*_CAN_BE_CHECKED, None):
        expects = Expectation(value=belief.value, rivals=belief.rivals)
    text = ("" if chinese else " ").join(lines)
    return Note(support="starling", text=text, short=lines[-1], source=source, expects=expects)


def _english(belief: Belief, noticed: tuple[str, ...]) -> list[str]:
    names = [_plain(f"the {name}" if name.islower() and name != "you" else name) for name in belief.chain]
    thinks = "".join(f"{name} thinks " for name in names)
    if belief.value is not None:
        fact = f"{thinks}{_english_fact(belief)}."
        if belief.missed and len(names) == 1:
            return [_capital(f"{names[0]} does not know about the later change."), f"So {fact}"]
        return [_capital(fact)]
    if len(names) != 1:
        return []
    if noticed:
        return [_capital(f"{names[0]} knows that this happened: {_quoted(noticed)}")]
    if not belief.missed:
        return []
    return [
        _capital(f"{names[0]} does not know about this: {_quoted(belief.missed)}"),
        f"So {names[0]} thinks and acts as if it had not happened.",
    ]


def _english_fact(belief: Belief) -> str:
    value = _plain(belief.phrase or belief.value or "")
    if belief.subject is None:
        return f"the answer is {quote(value)}"
    subject = _plain(belief.subject if "'s " in belief.subject else f"the {belief.subject}")
    if belief.attribute == "contents":
        return f"{subject} contains {value}"
    if belief.attribute == "location" and belief.phrase is None:
        value = f"in the {value}"
    plural = subject.endswith("s") and not subject.endswith("ss")
    return f"{subject} {'are' if plural else 'is'} {value}"


def _chinese(belief: Belief, noticed: tuple[str, ...]) -> list[str]:
    names = [_plain(name) for name in belief.chain]
    thinks = "".join(f"{name}认为" for name in names)
    if belief.value is not None:
        subject, value = _plain(belief.subject or "答案"), _plain(belief.value)
        verb = {"location": "在", "contents": "里面是"}.get(belief.attribute or "", "是")
        fact = f"{thinks}{subject}{_plain(belief.phrase) if belief.phrase else verb + value}。"
        if belief.missed and len(names) == 1:
            return [f"{names[0]}不知道后来的变化。", f"所以{fact}"]
        return [fact]
    if len(names) != 1:
        return []
    if noticed:
        return [f"{names[0]}知道这件事：{_quoted(noticed)}"]
    if not belief.missed:
        return []
    return [f"{names[0]}不知道这件事：{_quoted(belief.missed)}", f"所以{names[0]}会以为它没有发生。"]


def _plain(words: str) -> str:
    """A few of the user's words, bare if they are only words and quoted otherwise."""
    words = words[:_LONGEST_QUOTE]
    return words if re.fullmatch(r"[\w ,.:'’-]*", words) else quote(defuse(words))


def _quoted(texts: tuple[str, ...]) -> str:
    return quote(" ".join(text[:_LONGEST_QUOTE] for text in texts[-3:]))


def _capital(line: str) -> str:
    return line[0].upper() + line[1:]


def _past_heading(text: str, start: int, end: int) -> tuple[int, int]:
    heading = _HEADING.match(text, start, end)
    return (heading.end() if heading else start), end


def _is_question(sentence: str) -> bool:
    if len(sentence) > 600 or sentence[:1] in '"“' or sentence[-1:] in '"”':
        return False
    asks = _ASKS_OF_A_MIND.search(sentence) or _ASKS_OF_A_THING.search(sentence)
    return bool(asks and _IS_QUESTION.search(sentence))


def _follows_option(text: str, start: int) -> bool:
    """Whether a sentence is the text of a lettered option, whose letter looks like a sentence."""
    return bool(re.search(r"(?:^|[\s(])[A-Z][.)]\s{1,3}$", text[max(start - 6, 0) : start]))
