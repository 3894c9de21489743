"""The part of a message that routing reads. Its size is bounded, and so is the time taken."""

import re
from dataclasses import dataclass
from typing import Self

from actio.supports.prism.phrases import tokenize, words
from actio.text import estimate_tokens

_WINDOW = 6000
_ASCII_HEAD, _ASCII_TAIL = 500, 900
_OTHER_HEAD, _OTHER_TAIL = 150, 270
_ASK = 240
_BRIEF_TOKENS = 30

_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_SPEAKER = re.compile(r"\n(?:\[[^\]\n]{1,20}\] ?)?([^\W\d][\w .]{0,19})(?:: |：)")
_HEADINGS = words("question answer q a note task input output error example subject 问题 输入 输出")
_QUOTED = re.compile(
    r"""\"[^"\n]{1,400}"|“[^“”]{1,400}”|「[^「」]{1,400}」|(?<!\w)['‘]\w.{0,300}?['’](?!\w)"""
)
# "Where do you think Ann will look?" is about one mind, not two.
_YOUR_VIEW = re.compile(r"\bdo you (?:think|believe|reckon|suppose)\b|你觉得|你认为", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.!?。！？\n]+[.!?。！？]*")


@dataclass(frozen=True, slots=True)
class Excerpt:
    text: str
    """The start and the end of the message, less fenced code."""
    narration: str
    """The text less what is quoted or spoken in a transcript: the writer's own words."""
    ask: str
    """The writer's last question, or else their last sentence."""
    tokens: list[str]
    ask_tokens: list[str]
    has_code: bool
    is_transcript: bool

    @classmethod
    def of(cls, message: str) -> Self:
        prose, fences = _FENCED.subn("\n", _ends(message, _WINDOW // 3, _WINDOW))
        mostly_ascii = len(prose[:600].encode("ascii", "ignore")) > 0.7 * len(prose[:600])
        size = (_ASCII_HEAD, _ASCII_TAIL) if mostly_ascii else (_OTHER_HEAD, _OTHER_TAIL)
        text = _YOUR_VIEW.sub("", _ends(prose, *size)).strip()

        speakers = [s for s in _SPEAKER.findall(f"\n{prose}") if s.lower() not in _HEADINGS]
        is_transcript = len(speakers) >= 3 and 2 <= len(set(speakers)) < len(speakers)
        narration = _without_turns(text, set(speakers)) if is_transcript else text
        narration = _QUOTED.sub(" ", narration)
        ask = _ask(narration if narration.strip() else text)
        return cls(
            text=text,
            narration=narration,
            ask=ask,
            tokens=tokenize(text),
            ask_tokens=tokenize(ask),
            has_code=fences > 0,
            is_transcript=is_transcript,
        )


def is_brief(message: str) -> bool:
    """Whether the message is short enough to lean on the turn before it."""
    return len(message) <= 4 * _BRIEF_TOKENS and estimate_tokens(message) <= _BRIEF_TOKENS


def _ends(text: str, head: int, tail: int) -> str:
    if len(text) <= head + tail:
        return text
    ending = text[-tail:]
    # Starting on a line keeps a transcript's turns whole.
    return f"{text[:head]}\n{ending[ending.find(chr(10), 0, tail // 2) + 1 :]}"


def _without_turns(text: str, speakers: set[str]) -> str:
    turns = ((line, _SPEAKER.match(f"\n{line}")) for line in text.split("\n"))
    return "\n".join(line for line, turn in turns if not (turn and turn[1] in speakers))


def _ask(text: str) -> str:
    question = max(text.rfind("?"), text.rfind("？"))
    end = question + 1 if question >= 0 else len(text)
    sentences = [s for s in _SENTENCE.findall(text[max(end - _ASK, 0) : end]) if s.strip()]
    return sentences[-1].strip() if sentences else ""
