"""`report.json`: what each stage learned, and the scores before and after."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field

from actio.evaluation.arms import Arm
from actio.evaluation.difference import Difference
from actio.evaluation.outcome import Outcome
from actio.evaluation.report import grouped
from actio.lab.training.job import Curve
from actio.lab.training.mix import Mix


class Accuracy(BaseModel):
    """In percent, with a 95% interval that counts stories."""

    accuracy: float
    low: float
    high: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        above_none = Difference.of([(outcome.story_key, outcome.right) for outcome in outcomes])
        return cls(accuracy=above_none.points, low=max(above_none.low, 0), high=above_none.high)

    def __str__(self) -> str:
        return f"{self.accuracy:.1f} [{self.low:.1f}, {self.high:.1f}]"


class Scores(BaseModel):
    """One set's, each by arm: `alone`, `cot` and `actio`."""

    items: int
    before: dict[Arm, Accuracy]
    after: dict[Arm, Accuracy]
    change: dict[Arm, Difference] = Field(description="After less before, paired by item.")

    @classmethod
    def of(cls, before: Sequence[Outcome], after: Sequence[Outcome]) -> Self:
        was_right = {(outcome.arm, outcome.position): outcome.right for outcome in before}
        earlier, later = (grouped(outcomes, lambda o: o.arm) for outcomes in (before, after))
        return cls(
            items=len(later["alone"]),
            before={arm: Accuracy.of(outcomes) for arm, outcomes in earlier.items()},
            after={arm: Accuracy.of(outcomes) for arm, outcomes in later.items()},
            change={
                arm: Difference.of(
                    [(o.story_key, o.right - was_right[arm, o.position]) for o in of]
                )
                for arm, of in later.items()
            },
        )


def scores_by_set(before: Sequence[Outcome], after: Sequence[Outcome]) -> dict[str, Scores]:
    earlier, later = (grouped(outcomes, lambda o: o.dataset) for outcomes in (before, after))
    return {name: Scores.of(earlier[name], outcomes) for name, outcomes in later.items()}


class Report(BaseModel):
    """A stage that has not finished is left out."""

    format: Literal[1] = 1
    model: str
    mix: Mix
    sft: Curve | None = None
    distill: Curve | None = None
    rl: Curve | None = None
    scores: dict[str, Scores] = Field({}, description="By set, of the base and the last adapter.")
    remarks: list[str] = []
    versions: dict[str, str]
