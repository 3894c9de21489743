"""What a study of the chaser and the explorer found."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from actio.lab.ablation.result import Measure
from actio.lab.estimate import Estimate
from actio.lab.runs import Result


class ChaseSetup(BaseModel):
    pairs: int = Field(description="In each condition.")
    iterations: int
    units: int
    seed: int

    @property
    def title(self) -> str:
        return f"{self.pairs} social and {self.pairs} non-social pairs, {self.units} units"


class Curve(BaseModel):
    """One measure at each stage of learning. Intervals are across pairs."""

    name: str
    social: list[Estimate | None]
    non_social: list[Estimate | None]
    difference: Estimate | None = Field(description="Social less non-social, at the last stage.")


class Chase(Result):
    FILE: ClassVar[str] = "chase.json"

    kind: Literal["chase"] = "chase"
    setup: ChaseSetup
    stages: list[int] = Field(description="The iterations at which the pairs were measured.")
    curves: list[Curve]
    ablation: list[Measure] = Field(description="Of the social chasers. `episodes` counts pairs.")
    variance: float | None = Field(description="The mean share of a state that a removal takes.")
    chaser: list[tuple[int, int]] = Field(description="Its cells in the first pair's first game.")
    explorer: list[tuple[int, int]]
