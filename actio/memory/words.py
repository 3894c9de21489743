"""Search by exact words: terms of a text, and a BM25 index that grows and shrinks in place."""

import math
import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import filterfalse
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

_HAN = r"\u3400-\u9fff"
_UNSPACED = r"\u3040-\u30ff\uac00-\ud7af\u0e00-\u0e7f"
# Python's own `\w` leaves out the marks that Hindi and Arabic put on their letters.
_TOKEN = regex.compile(
    rf"(?V1)([{_HAN}]+)|([{_UNSPACED}]+)|([[\p{{L}}\p{{N}}\p{{M}}]--[{_HAN}{_UNSPACED}]]+)"
)
_ACCENT = regex.compile(r"(?<=[a-z])\p{M}+|(?<=е)\u0308")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_CLITIC = re.compile(r"(?<=\w)['’](?:s|d|m|t|ll|re|ve)\b")
_STOP_WORDS = frozenset(
    """
    a about again all also am an and any are aren as at be been being but by can could couldn did
    didn do does doesn don for from had has have he her here hers him his how i if in into is isn it
    its just me mine my no not now of on or our ours please she should so some than that the their
    them then there these they this those to too us very was wasn we were what when where which
    who whom whose why will with would you your yours
    的 了 是 在 我 你 您 他 她 它 们 我们 你们 他们 她们 吗 呢 吧 啊 呀 和 与 也 都 就 还 很 把
    被 给 这 那 这个 那个 一个 一下 有 会 要 请 请问 什么 哪 哪里 哪儿 哪个 谁 怎么 多少
    为什么 来着 不 没
    """.split()  # noqa: SIM905
)
# Languages in Latin letters cannot be told apart by one word, and rely on `WordIndex.variants`.
_STEMMED_AS = {"CYRILLIC": "russian", "DEVANAGARI": "hindi", "GREEK": "greek", "ARABIC": "arabic"}
_SHORTEST_VARIED = 4
_VARIANT_WEIGHT = 0.6
_MOST_VARIANTS = 8
# A word that nobody has used cannot tell lines apart, so it counts for little.
_UNKNOWN_WEIGHT = 0.25
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.4


def terms(text: str) -> list[str]:
    """The stems of its words, with no accents and no stop words."""
    found: list[str] = []
    plain = unicodedata.normalize("NFKC", text).casefold()
    if "'" in plain or "’" in plain:
        plain = _CLITIC.sub("", plain)
    if plain.isascii():
        words = filterfalse(_STOP_WORDS.__contains__, _ASCII_WORD.findall(plain))
        return [*map(_stemmer("english").stemWord, words)]
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", plain)))
    for han, unspaced, word in _TOKEN.findall(plain):
        if han:
            import rjieba

            found += (w for w in rjieba.cut_for_search(han) if w not in _STOP_WORDS)
        elif unspaced:
            found += (unspaced[i : i + 2] for i in range(max(1, len(unspaced) - 1)))
        elif word not in _STOP_WORDS:
            found.append(_stem(word))
    return found


def _stem(word: str) -> str:
    script = "LATIN" if word.isascii() else unicodedata.name(word[0], "").partition(" ")[0]
    stem: str = _stemmer(_STEMMED_AS.get(script, "english")).stemWord(word)
    return stem


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language)


class WordIndex:
    """Documents are small non-negative integers that the caller chooses."""

    def __init__(self) -> None:
        self._postings: dict[str, array[int]] = {}
        """In order, a document as many times as it has the word."""
        self._arrays: dict[str, tuple[NDArray[np.intp], NDArray[np.float32]]] = {}
        """Postings that were searched and have not changed since."""
        self._lengths = np.zeros(64, dtype=np.float32)
        self._alike: defaultdict[str, set[str]] = defaultdict(set)
        self._count = 0
        self._total_length = 0
        self._last = 0

    def add(self, document: int, words: Sequence[str]) -> None:
        if document >= len(self._lengths):
            self._lengths = np.pad(self._lengths, (0, document + 1))
        self._last = max(self._last, document)
        put = array.append if document == self._last else insort
        for word in words:
            if (posting := self._postings.get(word)) is None:
                posting = self._postings[word] = array("i")
                for end in _ends(word):
                    self._alike[end].add(word)
            put(posting, document)
        for word in words if self._arrays else ():
            self._arrays.pop(word, None)
        self._lengths[document] = len(words)
        self._count += 1
        self._total_length += len(words)

    def remove(self, document: int, words: Sequence[str]) -> None:
        """Undo `add`, given the same words."""
        for word in set(words):
            posting = self._postings[word]
            del posting[bisect_left(posting, document) : bisect_right(posting, document)]
            self._arrays.pop(word, None)
            if not posting:
                del self._postings[word]
                for end in _ends(word):
                    self._alike[end].discard(word)
        self._count -= 1
        self._total_length -= len(words)

    def count(self, word: str) -> int:
        return len(self._counts(word)[0]) if word in self else 0

    def weight(self, word: str) -> float:
        """How rare a word is. An average document that has it once scores this much for it."""
        having = self.count(word)
        return math.log(1 + (self._count - having + 0.5) / (having + 0.5))

    def __contains__(self, word: str) -> bool:
        return word in self._postings

    def having(self, words: Iterable[str]) -> set[int]:
        """The documents that have any of these words."""
        return {document for word in words for document in self._postings.get(word, ())}

    def variants(self, word: str) -> list[str]:
        """The known words that may be this one misspelt, inflected or in a compound."""
        alike = set().union(*(self._alike.get(end, ()) for end in _ends(word))) - {word}
        found = (other for other in alike if _is_variant(word, other, word in self))
        return sorted(found, key=lambda other: (abs(len(other) - len(word)), other))[
            :_MOST_VARIANTS
        ]

    def scores(self, words: Iterable[str], size: int) -> NDArray[np.float32]:
        """The BM25 score of documents 0 to `size` - 1."""
        scores = np.zeros(size, dtype=np.float32)
        for word in set(words) & self._postings.keys():
            documents, strengths = self._strengths(word)
            scores[documents] += self.weight(word) * strengths
        return scores

    def shares(self, words: Iterable[str], size: int, *, loosely: bool) -> NDArray[np.float32]:
        """As `scores`, where an average document with all the words has 1."""
        scores, total = np.zeros(size, dtype=np.float32), 1e-6
        best = np.zeros(size, dtype=np.float32)
        for word in set(words):
            variants, rarity = self.variants(word) if loosely else [], self.weight(word)
            total += rarity * (1 if variants or word in self else _UNKNOWN_WEIGHT)
            touched = []
            for form in (*variants, word) if word in self else variants:
                documents, strengths = self._strengths(form)
                weight = (
                    rarity if form == word else min(rarity, self.weight(form)) * _VARIANT_WEIGHT
                )
                best[documents] = strengths * weight
                touched.append(documents)
            for documents in touched:
                scores[documents] += best[documents]
                best[documents] = 0
        scores /= total
        return scores

    def _counts(self, word: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        if word not in self._arrays:
            posting = np.array(self._postings[word], np.intp)
            bounds = np.concatenate([[True], posting[1:] != posting[:-1], [True]]).nonzero()[0]
            self._arrays[word] = posting[bounds[:-1]], (bounds[1:] - bounds[:-1]).astype(np.float32)
        return self._arrays[word]

    def _strengths(self, word: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        documents, counts = self._counts(word)
        slope = _SATURATION * _LENGTH_WEIGHT * self._count / self._total_length
        damping = self._lengths[documents] * slope + _SATURATION * (1 - _LENGTH_WEIGHT)
        return documents, counts * (_SATURATION + 1) / (counts + damping)


def _ends(word: str) -> tuple[str, ...]:
    """A variant shares its first letters or its last. A number or a code has no variants."""
    varies = len(word) >= _SHORTEST_VARIED and word.isalpha()
    return (f"{word[:2]}-", f"-{word[-_SHORTEST_VARIED:]}") if varies else ()


def _is_variant(word: str, other: str, is_known: bool) -> bool:
    short, long = sorted((word, other), key=len)
    is_long = len(short) > _SHORTEST_VARIED
    if long.startswith(short):
        return is_long or len(long) - len(short) <= 2
    # One letter parts many short words that are both spelt right.
    may_be_misspelt = len(short) > _SHORTEST_VARIED + 1 or (
        not is_known and len(long) > _SHORTEST_VARIED
    )
    if may_be_misspelt and OSA.distance(word, other, score_cutoff=1) == 1:
        return True
    return is_long and long.endswith(short)
