"""Marks a short open answer in code, where a set's labels allow it."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = {month[:3]: month for month in _MONTHS} | {
    word: str(number) for number, word in enumerate(_NUMBERS, 1)
}
_FILLERS = ("a", "an", "the", "and")
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_NUMBER = re.compile(r"\b0*(\d+)(?:st|nd|rd|th)?\b")


@dataclass(frozen=True, slots=True)
class Reference:
    METHOD: ClassVar[str] = (
        "an answer is right if it has every word of the reference, or a token F1 over 0.5 with all "
        "its numbers and months."
    )
    text: str

    def is_held_by(self, reply: str) -> bool:
        return _words(self.text).keys() <= _words(reply).keys()

    def accepts(self, reply: str) -> bool:
        wanted, said = _words(self.text), _words(reply)
        missing = wanted.keys() - said.keys()
        # Or the wrong day of the right month would pass.
        if any(word.isdecimal() or word in _MONTHS for word in missing):
            return False
        return not missing or 2 * (wanted & said).total() / (wanted + said).total() > 0.5


@dataclass(frozen=True, slots=True)
class Values:
    """Each is a regular expression."""

    METHOD: ClassVar[str] = (
        "an answer is right if it has every needed value, or else none of the forbidden ones. "
        "Refusing everything passes the second test, so read the kinds of checkpoint apart."
    )
    needed: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()

    def accepts(self, reply: str) -> bool:
        has_all = all(holds(reply, value) for value in self.needed)
        return has_all and not any(holds(reply, value) for value in self.forbidden)

    def __str__(self) -> str:
        return "; ".join([*self.needed, *(f"not {value}" for value in self.forbidden)])


def holds(text: str, pattern: str) -> bool:
    """Whatever its case, its line breaks and Markdown's stars."""
    plain = " ".join(text.replace("*", "").replace("’", "'").split())
    return re.search(pattern, plain, re.IGNORECASE) is not None


def _words(text: str) -> Counter[str]:
    """Stems, with one spelling for a date or a small number."""
    import Stemmer

    stem = Stemmer.Stemmer("english").stemWord
    text = _ISO_DATE.sub(lambda d: f"{d[3]} {_MONTHS[int(d[2]) - 1]} {d[1]}", text.casefold())
    words = [_SPELLINGS.get(w, w) for w in _WORD.findall(_NUMBER.sub(r"\1", text))]
    telling = [word for word in words if word not in _FILLERS] or words
    return Counter(word if word in _MONTHS else stem(word) for word in telling)
