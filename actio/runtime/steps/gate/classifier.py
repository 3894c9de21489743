"""A linear model over the gate's features, with its weights in a text file."""

import math
from functools import cache
from pathlib import Path

from actio.runtime.traces.decision import QUESTION_KINDS, QuestionKind

WEIGHTS = Path(__file__).with_name("weights.tsv")
SOCIAL_KINDS = QUESTION_KINDS[1:]
BIAS = "bias"


class Classifier:
    """A row of the file is a feature, its weight for being social, then one for each kind."""

    def __init__(self, table: str) -> None:
        rows = [line.split("\t") for line in table.splitlines()[1:]]
        self._social = {row[0]: float(row[1]) for row in rows}
        self._kinds = {row[0]: tuple(map(float, row[2:])) for row in rows if row[2:]}

    def weight(self, feature: str) -> float:
        return self._social.get(feature, 0.0)

    def score(self, values: dict[str, float]) -> float:
        """The probability that the request is social."""
        weights = self._social
        logit = weights[BIAS] + sum(weights.get(name, 0.0) * x for name, x in values.items())
        return 0.5 + 0.5 * math.tanh(logit / 2)

    def kind(self, values: dict[str, float]) -> QuestionKind:
        """The likeliest kind, given that the request is social."""
        rows = [(self._kinds[name], x) for name, x in values.items() if name in self._kinds]
        rows.append((self._kinds[BIAS], 1.0))
        totals = [sum(row[k] * x for row, x in rows) for k in range(len(SOCIAL_KINDS))]
        return SOCIAL_KINDS[totals.index(max(totals))]


@cache
def classifier() -> Classifier:
    return Classifier(WEIGHTS.read_text(encoding="utf-8"))
