"""Find cue phrases in English or Chinese text, whatever their inflection."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

import Stemmer

T = TypeVar("T")

STOPS = frozenset(".?")
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]{1,30}(?:'[a-z]{1,2}\b)?|[.?]")
_PUNCTUATION = str.maketrans("’‘。！!？\n", "''...?.")
_GAP = re.compile(r"\.\.\.|…+")
_GAP_TOKENS = 8

_SUFFIXES = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_TAKES_IS = frozenset(("it", "he", "she", "that", "what", "who", "where", "there", "how"))
# What a stemmer cannot do: short forms and irregular verbs.
_IRREGULAR = """
can't=can not, cant=can not, cannot=can not, won't=will not, wont=will not, dont=do not,
doesnt=doe not, didnt=did not, isnt=is not, wasnt=was not, hasnt=have not, havent=have not,
shouldnt=should not, im=i am, ive=i have, whats=what is, youre=you are, u=you, ur=your,
wanna=want to, gonna=go to, idk=i do not know, bf=boyfriend, gf=girlfriend, has=have, an=a,
thought=think, felt=feel, meant=mean, knew=know, said=say, told=tell, took=take, kept=keep,
fought=fight, hid=hide, lying=lie, dying=die, apologise=apolog, apologised=apolog,
apologising=apolog, customers=customer, managers=manager, exceptions=exception, quitting=quit
"""
# Words that a stemmer would confuse with others, as `customer` with `custom`.
_UNSTEMMED = """
acceptable authority awful capitalism capitalize civilization comfortable controlling customer
dating defensive exception founded hardly hurtful ironic kindly lately likely longing manager
marinate marked marketing multiplication political politics pressuring probability quite relatives
secrete secretes shipping socially texted touched
"""
_READ_AS = {word: (word,) for word in _UNSTEMMED.split()} | {
    written: tuple(meant.split())
    for written, meant in (pair.strip().split("=") for pair in _IRREGULAR.split(","))
}


def tokenize(text: str) -> list[str]:
    """English stems, Chinese characters, and `.` or `?` wherever a sentence or line ends."""
    found = _TOKEN.findall(text.lower().translate(_PUNCTUATION))
    return [token for word in found for token in _stems(word)]


def words(listing: str) -> frozenset[str]:
    """The words of a list written with spaces, as they stand."""
    return frozenset(listing.split())


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    if word in _READ_AS:
        return _READ_AS[word]
    if word.endswith("n't") and len(word) > 3:
        return (*_stems(word[:-3]), "not")
    base, apostrophe, suffix = word.partition("'")
    if not apostrophe:
        # A stemmer may not be shared between threads, and is cheap to make.
        return (Stemmer.Stemmer("english", 0).stemWord(word),)
    if suffix == "s" and base in _TAKES_IS:
        return (base, "is")
    return (*_stems(base), *([_SUFFIXES[suffix]] if suffix in _SUFFIXES else []))


@dataclass(slots=True)
class _Node(Generic[T]):
    values: list[T] = field(default_factory=list)
    following: dict[str, "_Node[T]"] = field(default_factory=dict)
    after_gap: dict[str, "_Node[T]"] = field(default_factory=dict)


class Phrases(Generic[T]):
    """A trie of phrases. In a phrase, `...` stands for a few more words of the same sentence."""

    def __init__(self) -> None:
        self._root: _Node[T] = _Node()

    def add(self, phrase: str, value: T) -> None:
        node = self._root
        for part in split_phrase(phrase):
            for position, token in enumerate(part):
                skips = position == 0 and node is not self._root
                node = (node.after_gap if skips else node.following).setdefault(token, _Node())
        if node is not self._root:
            node.values.append(value)

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, T]]:
        """The start, end and value of each match, in order of start. Matches may overlap."""
        first = self._root.following
        for start, token in enumerate(tokens):
            if token not in first:
                continue
            open_matches = [(first[token], start + 1)]
            while open_matches:
                node, end = open_matches.pop()
                for value in node.values:
                    yield start, end, value
                if end < len(tokens) and tokens[end] in node.following:
                    open_matches.append((node.following[tokens[end]], end + 1))
                if node.after_gap:
                    open_matches += _across_gap(node, tokens, end)


def _across_gap(node: _Node[T], tokens: Sequence[str], start: int) -> list[tuple[_Node[T], int]]:
    resumed = []
    for end, token in enumerate(tokens[start + 1 : start + 1 + _GAP_TOKENS], start + 2):
        if tokens[end - 2] in STOPS:
            break
        if token in node.after_gap:
            resumed.append((node.after_gap[token], end))
    return resumed


def split_phrase(phrase: str) -> tuple[tuple[str, ...], ...]:
    """A phrase's tokens, in runs between its gaps."""
    runs = (tuple(t for t in tokenize(run) if t not in STOPS) for run in _GAP.split(phrase))
    return tuple(run for run in runs if run)
