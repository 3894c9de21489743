"""Parts a message into the story that it tells and the question that it poses."""

import re
from dataclasses import dataclass

from actio.sentences import sentence_spans
from actio.supports.starling.grammar.english.words import CLOSED

_LONGEST_MESSAGE = 20_000
_LONGEST_QUESTION = 600
_NOT_US = r"(?!(?:you|i|we|it|this|that|anyone)\b)"
ASKS_OF_A_MIND = re.compile(
    rf"\b(?:does|do|did|will|would) {_NOT_US}.{{1,50}}?"
    r"\b(?:thinks?|believe|expect|assume|suppose|know|reali[sz]e)\b"
    r"|\b(?:thinks|believes|expects)\b"
    r"|\b(?:where|which)\b(?!.{0,12}\b(?:i|we)\b).{0,80}\b(?:look|search|check)(?:s|es)?\b"
    rf"|\bwhere (?:will|would) {_NOT_US}.{{1,60}}\b(?:go|head|try|reach)\b"
    rf"|\bwhat (?:will|would) {_NOT_US}.{{1,40}}\b(?:do|say)\b"
    r"|(?<![你我您])(?:认为|以为|觉得|相信|期望)|(?<![你我])会.{0,6}哪.{0,8}找|会怎么做",
    re.IGNORECASE,
)
_ASKS_OF_A_THING = re.compile(
    r"\bwhere (?:is|are|was|were)\b|\bwhat is (?:\w+ )?in|在哪|里面?.{0,4}什么",
    re.IGNORECASE,
)
_IS_QUESTION = re.compile(
    r"[?？]\W{0,3}$|^\W{0,3}where (?:will|would|does|do|is)\b"
    r"|^(?:please )?(?:tell me|say|predict) (?:where|what)\b|哪[里儿][^。]*$",
    re.IGNORECASE,
)
# One word that heads a passage, whatever the word is.
_HEADING = re.compile(
    r"[#* ]{0,6}(?:[\[【]\w+[\]】][:：]?|\w{1,12}\*{0,2}(?::(?!\d)|：|$))\*{0,2}\s*"
)
_MARK = r"(?:[(（]?(?:[A-Za-z]|\d{1,2})[.):、．：）]|[-*•])"
_OPENS_ITEM = re.compile(rf"{_MARK}(?:\s|$|[^\x00-\x7f])")
_LEADS_TO_ITEM = re.compile(rf"\s{_MARK} {{1,3}}$")
_NAME = re.compile(r"\b[A-Z][a-z]+|^[\u4e00-\u9fff]{2}")
_PRONOUN = re.compile(r"\b(?:s?he|him|his|her)\b|[他她]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Posed:
    story: str
    question: str
    says_more: bool
    """Whether the message holds more than its story and its question."""


@dataclass(frozen=True, slots=True)
class _Sentence:
    text: str
    listed: bool
    """Whether it is an item of a list, which after a question narrates nothing."""


def posed_in(text: str) -> Posed | None:
    """The story and its last question. None if the story may go on after that question."""
    sentences = _sentences(text) if len(text) <= _LONGEST_MESSAGE else []
    asked = [at for at, each in enumerate(sentences) if _is_question(each.text)]
    if not asked:
        return None
    question = sentences[asked[-1]].text
    story = [each.text for at, each in enumerate(sentences[: asked[-1]]) if at not in asked]
    after = [each.text for each in sentences[asked[-1] + 1 :] if not each.listed]
    if story and _tells_more(after, [*story, question]):
        return None
    story = story or after
    says_more = len(sentences) > len(story) + 1
    return Posed("\n".join(story), question, says_more) if story else None


def _sentences(text: str) -> list[_Sentence]:
    found = []
    for start, end in sentence_spans(text):
        lead = f"\n{text[:start]}" if start < 8 else text[start - 8 : start]
        listed = bool(_LEADS_TO_ITEM.search(lead) or _OPENS_ITEM.match(text, start, end))
        heading = _HEADING.match(text, start, end) if lead.endswith("\n") else None
        if sentence := text[heading.end() if heading else start : end]:
            found.append(_Sentence(sentence, listed))
    return found


def _is_question(sentence: str) -> bool:
    if len(sentence) > _LONGEST_QUESTION or not set('"“”').isdisjoint(sentence[:1] + sentence[-1:]):
        return False
    asks = ASKS_OF_A_MIND.search(sentence) or _ASKS_OF_A_THING.search(sentence)
    return bool(asks and _IS_QUESTION.search(sentence))


def _tells_more(sentences: list[str], earlier: list[str]) -> bool:
    """Whether any of the sentences speaks of the people in the earlier ones."""
    names = {name for each in earlier for name in _NAME.findall(each) if name.lower() not in CLOSED}
    return any(
        _PRONOUN.search(each) or names.intersection(_NAME.findall(each)) for each in sentences
    )
