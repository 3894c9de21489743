"""Search by exact words: terms of a text, and a BM25 index that grows and shrinks in place."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_HAN = r"\u3400-\u9fff"
_UNSPACED = r"\u3040-\u30ff\uac00-\ud7af\u0e00-\u0e7f"
_TOKEN = re.compile(rf"([{_HAN}]+)|([{_UNSPACED}]+)|([^\W_{_HAN}{_UNSPACED}]+)")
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
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.4


def terms(text: str) -> list[str]:
    """Stemmed English words, Chinese words and the words of other scripts, less stop words."""
    found: list[str] = []
    plain = _CLITIC.sub("", unicodedata.normalize("NFKC", text).casefold())
    for han, unspaced, word in _TOKEN.findall(plain):
        if han:
            import rjieba

            found += (w for w in rjieba.cut_for_search(han) if w not in _STOP_WORDS)
        elif unspaced:
            found += (unspaced[i : i + 2] for i in range(max(1, len(unspaced) - 1)))
        elif word not in _STOP_WORDS:
            found.append(_stemmer().stemWord(word))
    return found


@cache
def _stemmer() -> Any:
    import Stemmer

    return Stemmer.Stemmer("english")


class WordIndex:
    """Documents are small non-negative integers that the caller chooses."""

    def __init__(self) -> None:
        self._postings: dict[str, dict[int, int]] = {}
        self._lengths = np.zeros(64, dtype=np.float32)
        self._count = 0
        self._total_length = 0

    def add(self, document: int, words: Sequence[str]) -> None:
        if document >= len(self._lengths):
            self._lengths = np.pad(self._lengths, (0, document + 1))
        for word, count in Counter(words).items():
            self._postings.setdefault(word, {})[document] = count
        self._lengths[document] = len(words)
        self._count += 1
        self._total_length += len(words)

    def remove(self, document: int, words: Sequence[str]) -> None:
        """Undo `add`, given the same words."""
        for word in set(words):
            del self._postings[word][document]
            if not self._postings[word]:
                del self._postings[word]
        self._count -= 1
        self._total_length -= len(words)

    def weight(self, word: str) -> float:
        """How rare a word is. An average document that has it once scores this much for it."""
        having = len(self._postings.get(word, ()))
        return math.log(1 + (self._count - having + 0.5) / (having + 0.5))

    def __contains__(self, word: str) -> bool:
        return word in self._postings

    def having(self, words: Iterable[str]) -> set[int]:
        """The documents that have any of these words."""
        return {document for word in words for document in self._postings.get(word, ())}

    def scores(self, words: Iterable[str], size: int) -> NDArray[np.float32]:
        """The BM25 score of documents 0 to `size` - 1."""
        scores = np.zeros(size, dtype=np.float32)
        for word in set(words) & self._postings.keys():
            posting = self._postings[word]
            documents = np.fromiter(posting, np.intp, len(posting))
            counts = np.fromiter(posting.values(), np.float32, len(posting))
            length = self._lengths[documents] * (self._count / self._total_length)
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * length)
            scores[documents] += self.weight(word) * counts * (_SATURATION + 1) / (counts + damping)
        return scores
