"""Builds a question from a row's options and its answer, however the two are spelled."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from actio.evaluation.item import Format, Question
from actio.evaluation.readers.rows import Row

_LETTERED = re.compile(r"\(?([A-Z])[.):、．：]\s*(.+)", re.DOTALL)
_LETTER = re.compile(r"\(?([A-Za-z])[.):]?")


def choice(
    row: Row, text: str, options: Sequence[str], answers: Sequence[str], kind: Format = "single"
) -> Question:
    """Each answer is an option's text or, failing that, its letter."""
    if not 2 <= len(options) <= len(ascii_uppercase):
        raise row.error(f"expected 2 to 26 options, found {len(options)}")
    if "" in options:
        raise row.error(f"option {ascii_uppercase[options.index('')]} is empty")
    if not answers:
        raise row.error("answer: missing or empty")
    bare = [_unlettered(option, index) for index, option in enumerate(options)]
    right = {bare[_position(row, answer, options, bare)] for answer in answers}
    # A reply could not tell a repeated option from its twin.
    distinct = tuple(dict.fromkeys(bare))
    positions = frozenset(map(distinct.index, right))
    return Question(text, "multiple" if len(right) > 1 else kind, distinct, positions)


def _unlettered(option: str, index: int) -> str:
    lettered = _LETTERED.fullmatch(option)
    return lettered[2] if lettered and lettered[1] == ascii_uppercase[index] else option


def _position(row: Row, answer: str, options: Sequence[str], bare: Sequence[str]) -> int:
    for spellings in (options, bare):
        if answer in spellings:
            return spellings.index(answer)
    folded = [_folded(option) for option in bare]
    if _folded(answer) in folded:
        return folded.index(_folded(answer))
    letter = _LETTER.fullmatch(answer)
    if letter and (index := ascii_uppercase.index(letter[1].upper())) < len(options):
        return index
    raise row.error(f"answer: {answer[:60]!r} is neither an option's text nor its letter")


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
