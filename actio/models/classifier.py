"""A linear classifier on a text's embedding, which carries across languages, and on its words."""

import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from actio.models.embedder import Vectors

_WORD = re.compile(r"[\u3400-\u9fff@#?:>~`*\"]|[^\W\u3400-\u9fff]+")
_NUMBER = re.compile(r"\d+")
_IGNORED = re.compile(r"['’]|(?<=@)[a-z]+")
_BUCKETS = 2**15
_MOST_WORDS = 60
_PREFIX = 4
_WORD_WEIGHT = 0.8
_TRUST_IN_EXAMPLES = 25
_RIDGE = 0.6
# Least squares gives scores near 0 and 1. This spreads them into odds.
_SHARPNESS = 7
_NEGLIGIBLE = 0.03


class Classifier(NamedTuple):
    by_meaning: Vectors
    by_words: Vectors
    bias: Vectors

    @classmethod
    def fit(
        cls, texts: Sequence[str], vectors: Vectors, labels: Sequence[int], *, gently: bool = False
    ) -> Self:
        """Fitted `gently`, by least squares, it ranks better where examples are few."""
        from scipy import sparse
        from sklearn.linear_model import LogisticRegression, Ridge

        words = sparse.lil_matrix((len(texts), _BUCKETS), dtype=np.float32)
        for row, text in enumerate(texts):
            buckets, weight = _features(text)
            words[row, buckets] = weight
        features = sparse.hstack([sparse.csr_matrix(vectors), words]).tocsr()
        if gently:
            targets = _SHARPNESS * np.eye(max(labels) + 1)[[*labels]]
            fitted = Ridge(_RIDGE).fit(features, targets)
        else:
            fitted = LogisticRegression(C=_TRUST_IN_EXAMPLES, max_iter=500).fit(features, labels)
        weights = np.vstack([fitted.coef_.T, fitted.intercept_]).astype(np.float32)
        if weights.shape[1] == 1:  # Of two labels, only the second's odds are given.
            weights = np.hstack([np.zeros_like(weights), weights])
        by_meaning, by_words = np.split(weights[:-1], [vectors.shape[1]])
        return cls(by_meaning, np.where(abs(by_words) < _NEGLIGIBLE, 0, by_words), weights[-1])

    @classmethod
    def named(cls, name: str, arrays: Mapping[str, Vectors]) -> Self:
        return cls(*(arrays[f"{name}.{part}"] for part in cls._fields))

    def arrays(self, name: str) -> dict[str, Vectors]:
        return {f"{name}.{part}": array for part, array in self._asdict().items()}

    def __call__(self, texts: Sequence[str], vectors: Vectors | None = None) -> NDArray[np.float32]:
        """For each text, the chance of each label. With no vector, its words decide."""
        features = [*map(_features, texts)]
        starts = [0, *accumulate(len(buckets) for buckets, _ in features)][:-1]
        rows = self.by_words[[*chain.from_iterable(buckets for buckets, _ in features)]]
        weights = np.array([weight for _, weight in features], np.float32)
        scores = np.add.reduceat(rows, np.array(starts, np.intp)) * weights[:, None] + self.bias
        if vectors is not None:
            scores += vectors @ self.by_meaning
        odds = np.exp(scores)
        chances: NDArray[np.float32] = odds / odds.sum(axis=1, keepdims=True)
        return chances


def words_in(text: str) -> list[str]:
    return _WORD.findall(_NUMBER.sub("0", _IGNORED.sub("", text.casefold())))


def _features(text: str) -> tuple[list[int], float]:
    """The buckets of its words, their openings and their pairs, and what each counts for."""
    words = words_in(text[:1000])[:_MOST_WORDS]
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    openings = [f"{word[:_PREFIX]}~" for word in words if len(word) >= _PREFIX]
    grams = "\n".join([*words, *pairs, *openings]).encode(errors="replace").split(b"\n")
    buckets = {code % _BUCKETS for code in map(zlib.crc32, grams)}
    return [*buckets], _WORD_WEIGHT / len(buckets) ** 0.5
