"""Fit weights.tsv to the examples and the lexicon: `python -m actio.runtime.steps.gate.fit`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from actio.runtime.steps.gate.classifier import BIAS, SOCIAL_KINDS, WEIGHTS
from actio.runtime.steps.gate.features import features_of
from actio.runtime.traces.decision import QUESTION_KINDS, QuestionKind
from actio.supports.prism.excerpt import Excerpt

Example = tuple[str, QuestionKind]

_INVERSE_PENALTY = 2.0
_SMALLEST_KIND_WEIGHT = 0.05


def read_examples() -> list[Example]:
    folder = Path(__file__).with_name("examples")
    return [
        (line.replace("\\n", "\n"), kind)
        for kind in QUESTION_KINDS
        for line in (folder / f"{kind}.txt").read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("# ")
    ]


def fit(examples: Sequence[Example]) -> str:
    """The table of weights: one regression for being social, and one for the kind."""
    rows = [features_of(Excerpt.of(text)).values for text, _ in examples]
    seen = Counter(name for row in rows for name in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({n: x for n, x in row.items() if seen[n] > 1} for row in rows)
    labels = [QUESTION_KINDS.index(kind) for _, kind in examples]
    social_rows = [index for index, label in enumerate(labels) if label]

    social = _regression().fit(matrix, [label > 0 for label in labels])
    kinds = _regression().fit(matrix[social_rows], [labels[index] for index in social_rows])

    lines = ["\t".join(("feature", "social", *SOCIAL_KINDS))]
    lines.append(_line(BIAS, social.intercept_[0], kinds.intercept_))
    for name, weight, by_kind in zip(
        vectorizer.feature_names_, social.coef_[0], kinds.coef_.T, strict=True
    ):
        lines.append(
            _line(name, weight, by_kind if max(abs(by_kind)) > _SMALLEST_KIND_WEIGHT else ())
        )
    return "\n".join(lines) + "\n"


def _regression() -> LogisticRegression:
    return LogisticRegression(C=_INVERSE_PENALTY, class_weight="balanced", tol=1e-6, max_iter=2000)


def _line(name: str, weight: float, by_kind: Sequence[float]) -> str:
    return "\t".join((name, *(f"{value:z.2f}" for value in (weight, *by_kind))))


if __name__ == "__main__":
    WEIGHTS.write_text(fit(read_examples()), encoding="utf-8")
