"""Finds a text's words inside other texts, whatever their case and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Set

from actio.memory.words import terms
from actio.pace import Pace

Phrase = tuple[str, ...]

_LONGEST = 6
_SHORTEST_SENTENCE = 4
# With more than these, looking for each costs more than reading every word.
_MOST_GLANCED_AT = 200
# Scripts that are written with no spaces, and emoji: each character counts as a word.
_UNSPACED = r"\u0e00-\u0eff\u2600-\u27bf\u3040-\u30ff\u3400-\u9fff\U0001f300-\U0001faff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")
_SENTENCE_END = re.compile(r"[.!?]\s|[。\n]")
# Four characters or more with a digit among them, and not a year.
_CODE = re.compile(r"(?!(?:19|20)\d\d$)(?=.*\d).{4}")
_ESCAPED_SPACE = re.compile(r"\\+[nrt]")
_ESCAPED_LETTER = re.compile(r"\\+u([0-9a-fA-F]{4})")
_LONGEST_GLANCE = 2**18
_BLOCK = 2**15
_OVERLAP = 2**10


def phrases_of(text: str) -> set[Phrase]:
    """The text and each of its sentences in runs of a few words, and each word like a code."""
    sentences = [_WORD.findall(sentence) for sentence in _SENTENCE_END.split(_folded(text))]
    whole = [word for words in sentences for word in words]
    if len(whole) < _SHORTEST_SENTENCE and not terms(text):
        return set()  # "No" and "it is" are in almost any text.
    found: set[Phrase] = {(word,) for word in whole if _CODE.match(word)}
    for words in (whole, *(words for words in sentences if len(words) >= _SHORTEST_SENTENCE)):
        starts = range(0, len(words) - _LONGEST, _LONGEST)
        found.update(tuple(words[start : start + _LONGEST]) for start in starts)
        found.add(tuple(words[-_LONGEST:]))
    return found - {()}


async def phrases_in(texts: Iterable[str], wanted: Set[Phrase]) -> set[Phrase]:
    found: set[Phrase] = set()
    pace = Pace()
    for block in _blocks(texts) if wanted else ():
        if _glance(block, wanted):
            words = _WORD.findall(block)
            for length in range(1, _LONGEST + 1):
                runs = zip(*(words[start:] for start in range(length)), strict=False)
                found.update(filter(wanted.__contains__, runs))
        await pace()
    return found


def may_hold(text: str, wanted: Set[Phrase]) -> bool:
    """A quick look, which also does for a text that is still JSON."""
    return bool(wanted) and (len(text) > _LONGEST_GLANCE or _glance(_folded(text), wanted))


def _glance(block: str, wanted: Set[Phrase]) -> bool:
    return len(wanted) > _MOST_GLANCED_AT or any(all(map(block.__contains__, p)) for p in wanted)


def _blocks(texts: Iterable[str]) -> Iterator[str]:
    """The texts, folded, in blocks that are quick to search. No phrase falls between two."""
    waiting: list[str] = []
    size = 0
    for text in texts:
        for start in range(0, len(text), _BLOCK):
            waiting.append(_folded(text[start : start + _BLOCK + _OVERLAP]))
            if (size := size + len(waiting[-1])) >= _BLOCK:
                yield "\n".join(waiting)
                waiting, size = [], 0
    yield "\n".join(waiting)


def _folded(text: str) -> str:
    """Escapes are undone too, since quotes and tools' arguments are JSON within a text."""
    if "\\" in text:
        text = _ESCAPED_LETTER.sub(lambda code: chr(int(code[1], 16)), text)
        text = _ESCAPED_SPACE.sub(" ", text)
    return unicodedata.normalize("NFKC", text).casefold()
