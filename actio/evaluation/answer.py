"""Finds the options that a reply picks. Every arm is read by these same rules."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from actio.evaluation.item import Question
from actio.evaluation.prompt import openings
from actio.text import without_thoughts

_LONGEST = 4000
_BRACKETED = re.compile(r"\[\[([^\[\]]{1,200})\]\]|\\boxed\{(?:\\text\{)?([^{}]{1,200})\}")
_ANNOUNCED = re.compile(
    r"\b(?:answers?|(?:best|correct|right) (?:options?|choices?))[*\"']{0,3}"
    r"(?: (?:is|are|would be)\b[:：]?| ?[:：])|答案[是为]?[:：]?|选择?(?= ?[A-Z])",
    re.IGNORECASE,
)
_OPTION_WORD = re.compile(
    r"^\W{0,6}(?:(?:the )?(?:options?|choices?|letters?)|选项)", re.IGNORECASE
)
# "A" and "I" are words too, so before another word they are not taken for letters.
_LETTER = r"(?:[B-HJ-Z]|[AI](?! (?!(?:and|or|is|because)\b)[A-Za-z]))(?![A-Za-z0-9'’])"
_JOINT = r"(?:[\W和或]{1,6}(?:(?:and|or)\W{1,3})?|[和或])"
_LEADING = re.compile(rf"\W{{0,8}}({_LETTER}(?:{_JOINT}{_LETTER}){{0,25}})")
_RUN_OF_LETTERS = re.compile(r"\W{0,4}[A-Z]{2,8}\W{0,4}")
_MARKED = re.compile(r"\(([A-Z])\)|(?:^|\s)([A-Z])[.)](?=\s|$)|\b[Oo]ption ([A-Z])\b")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_SENTENCE_END = re.compile(r"(?<=[.!?。])\s+|\n")


def picked(reply: str, question: Question) -> frozenset[int] | None:
    """The options' positions. None if the reply picks none, or several where one is asked for."""
    reply = without_thoughts(reply).strip()
    if stated := _json_answers(reply):
        readings: Iterable[set[int]] = [set().union(*(_picks(s, question) for s in stated))]
    else:
        readings = (_picks(passage.strip(), question) for passage in _passages(reply))
    for found in readings:
        if len(found) == 1 or (found and question.format == "multiple"):
            return frozenset(found)
    return None


def _passages(reply: str) -> Iterator[str]:
    """Where to look, from the most explicit statement of an answer to the least."""
    if len(reply) > _LONGEST:
        reply = f"{reply[: _LONGEST // 2]}\n{reply[-_LONGEST // 2 :]}"
    bracketed = list(_BRACKETED.finditer(reply))
    if bracketed:
        last_line = reply.rfind("\n", 0, bracketed[-1].start())
        yield ", ".join(b[1] or b[2] for b in bracketed if b.start() > last_line)
        yield bracketed[-1][1] or bracketed[-1][2]
    for announced in reversed(list(_ANNOUNCED.finditer(reply))):
        yield reply[announced.end() :].strip().partition("\n\n")[0]
    yield reply
    # The last line of a copied list is no conclusion.
    if not _MARKED.match(reply.rpartition("\n")[2]):
        yield _SENTENCE_END.split(reply)[-1]


def _json_answers(reply: str) -> list[str]:
    try:
        value = json.loads(reply.removeprefix("```json").strip("`"))
    except (ValueError, RecursionError):
        return []
    answer = value.get("answer") if isinstance(value, dict) else None
    listed = answer if isinstance(answer, list) else [answer]
    return [entry for entry in listed if isinstance(entry, str)]


def _picks(passage: str, question: Question) -> set[int]:
    options = question.options
    for spellings in (options, openings(options)):
        if passage in spellings:
            return {spellings.index(passage)}
    spelled = [_words(option) for option in options]
    if _words(passage).strip() and _words(passage) in spelled:
        return {spelled.index(_words(passage))}
    passage = _OPTION_WORD.sub("", passage)
    if len(passage.strip("().")) == 1:
        passage = passage.upper()
    if question.format == "multiple" and _RUN_OF_LETTERS.fullmatch(passage):
        passage = ",".join(passage)
    opening = _words(re.split("[,.，。]", passage, maxsplit=1)[0])
    if question.format == "judgement" and opening in spelled:
        return {spelled.index(opening)}
    leading = _LEADING.match(passage)
    first = _positions(re.findall(r"[A-Z]", leading[1]) if leading else [], options)
    marked = _positions(["".join(mark) for mark in _MARKED.findall(passage)], options)
    if question.format == "multiple":
        return first | marked or _named(passage, spelled)
    # A reply that copies out the whole list has not picked its first entry.
    if len(options) == len(marked) and len(_named(passage, spelled)) == len(options):
        return marked
    return first or marked or _named(passage, spelled)


def _positions(letters: Sequence[str], options: Sequence[str]) -> set[int]:
    return {index for index in map(ascii_uppercase.index, letters) if index < len(options)}


def _named(passage: str, spelled: list[str]) -> set[int]:
    """The options whose words the passage holds. "The red box" does not also name "box"."""
    words, named = _words(passage), set()
    for index in sorted(range(len(spelled)), key=lambda index: -len(spelled[index])):
        if spelled[index].strip() and spelled[index] in words:
            named.add(index)
            words = words.replace(spelled[index], " | ")
    return named


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "
