"""A linear classifier on a text's embedding, which carries across languages, and on its words."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from actio.models.embedder import Vectors

_WORD = re.compile(r"[\u3400-\u9fff@#?]|[^\W\u3400-\u9fff]+")
_BUCKETS = 2**14
_MOST_WORDS = 60
_WORD_WEIGHT = 0.9
_RIDGE = 0.6
# Ridge scores lie near 0 and 1. This spreads them into odds that hold on left-out examples.
_SHARPNESS = 7


@dataclass(frozen=True, slots=True)
class Classifier:
    by_meaning: Vectors
    by_words: Vectors
    bias: Vectors

    @classmethod
    def fit(cls, texts: Sequence[str], vectors: Vectors, labels: Sequence[int]) -> Self:
        """Ridge regression, solved over the examples, of which there are fewer than features."""
        words = np.zeros((len(texts), _BUCKETS), np.float32)
        for row, text in zip(words, texts, strict=True):
            buckets, weight = _features(text)
            row[buckets] = weight
        used = np.flatnonzero(words.any(axis=0))
        features = np.hstack([vectors, words[:, used], np.ones((len(texts), 1), np.float32)])
        targets = np.eye(max(labels) + 1)[list(labels)]
        gram = features @ features.T + _RIDGE * np.eye(len(texts))
        weights = (features.T @ np.linalg.solve(gram, targets)).astype(np.float32)
        by_words = np.zeros((_BUCKETS, targets.shape[1]), np.float32)
        by_words[used] = weights[vectors.shape[1] : -1]
        return cls(weights[: vectors.shape[1]], by_words, weights[-1])

    @classmethod
    def load(cls, file: Path, stamp: str) -> Self | None:
        """None if it was fitted with another stamp."""
        with np.load(file) as stored:
            arrays = (stored[name].astype(np.float32) for name in cls.__dataclass_fields__)
            return cls(*arrays) if stored["stamp"] == stamp else None

    def save(self, file: Path, stamp: str) -> None:
        arrays = {name: getattr(self, name).astype("<f2") for name in self.__dataclass_fields__}
        np.savez_compressed(file, stamp=stamp, **arrays)

    def __call__(self, texts: Sequence[str], vectors: Vectors) -> NDArray[np.float32]:
        """For each text, the chance of each label. A vector of zeros leaves it to the words."""
        scores = vectors @ self.by_meaning + self.bias
        for row, text in zip(scores, texts, strict=True):
            buckets, weight = _features(text)
            row += self.by_words[buckets].sum(axis=0) * weight
        odds = np.exp(_SHARPNESS * scores)
        chances: NDArray[np.float32] = odds / odds.sum(axis=1, keepdims=True)
        return chances


def _features(text: str) -> tuple[list[int], float]:
    """The buckets of its words and pairs of words, and what each counts for."""
    plain = re.sub(r"\d+", "0", re.sub(r"['’]|(?<=@)\w+", "", text[:1000].casefold()))
    words = _WORD.findall(plain)[:_MOST_WORDS]
    grams = {*words, *map(" ".join, pairwise(["^", *words, "$"]))}
    buckets = {zlib.crc32(gram.encode(errors="replace")) % _BUCKETS for gram in grams}
    return [*buckets], _WORD_WEIGHT / len(buckets) ** 0.5
