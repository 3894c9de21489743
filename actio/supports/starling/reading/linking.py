"""Which of some earlier lines a later one changes, if any: one choice among them all."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from actio.memory.talk import is_question
from actio.memory.words import terms
from actio.models.embedder import Vectors
from actio.supports.starling.reading.marks import Revisions

_LONGEST = 400
_RESTATES = 0.45
_RIDGE = 0.05


class Line(NamedTuple):
    person: str | None
    vector: Vectors
    marks: Revisions
    words: frozenset[str]
    numbers: frozenset[str]
    asks: bool

    @classmethod
    def of(cls, person: str | None, text: str, vector: Vectors, marks: Revisions) -> Self:
        numbers = frozenset(re.findall(r"\d+", text[:_LONGEST]))
        words = frozenset(terms(text[:_LONGEST])) - numbers
        return cls(person, vector, marks, words, numbers, is_question(text))


def features(later: Line, earlier: Sequence[Line], distances: Iterable[float]) -> Vectors:
    """A row for each earlier line. A distance counts lines, and is 1 for the line before."""
    rows = []
    for line, distance in zip(earlier, distances, strict=True):
        alike, shared = float(line.vector @ later.vector), len(line.words & later.words)
        rows.append(
            [
                1,
                _log_odds(later.marks.changing),
                _log_odds(1 - line.marks.other),
                alike,
                alike * later.marks.changing,
                max(alike - _RESTATES, 0),
                max(alike - _RESTATES, 0) * (line.person == later.person),
                min(shared, 3),
                shared / (min(len(line.words), len(later.words)) + 1),
                distance == 1,
                math.exp(-distance / 4),
                line.person == later.person,
                bool(line.numbers and later.numbers - line.numbers),
                bool(line.numbers & later.numbers),
                bool(line.numbers) != bool(later.numbers),
                later.asks,
                line.asks,
            ]
        )
    return np.array(rows, np.float32)


def chances(rows: Vectors, weights: Vectors) -> Vectors:
    """What is left of 1 is the chance that it changes none."""
    odds = np.exp(rows @ weights)
    shares: Vectors = odds / (1 + odds.sum())
    return shares


def fit(choices: Sequence[tuple[Vectors, Sequence[int]]]) -> Vectors:
    """By greatest likelihood. Each choice has its features, and the rows that are right."""
    from scipy.optimize import minimize

    def loss(weights: Vectors) -> tuple[float, Vectors]:
        total, slope = _RIDGE * float(weights @ weights), 2 * _RIDGE * weights
        for rows, right in choices:
            shares = chances(rows, weights)
            found = shares[right].sum() if right else 1 - shares.sum()
            total -= np.log(found + 1e-12)
            slope += shares @ rows - (shares[right] @ rows[right] / found if right else 0)
        return total, slope

    start = np.zeros(choices[0][0].shape[1])
    return np.asarray(minimize(loss, start, jac=True, method="L-BFGS-B").x, np.float32)


def _log_odds(chance: float) -> float:
    return math.log((chance + 0.02) / (1 - chance + 0.02))
