"""What a study of synchrony found."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from actio.lab.estimate import Estimate
from actio.lab.runs import Result
from actio.lab.sync.pairing import ControlName

Protocol = Literal["validated", "paper"]
Outcome = Literal["judge_score", "found"]
OUTCOMES: dict[Outcome, str] = {"judge_score": "the judge's score", "found": "the facts found"}


class Control(BaseModel):
    name: ControlName
    rows: int = Field(description="In both directions together.")
    score: Estimate
    unclipped: Estimate
    matched: Estimate = Field(description="The real pairing's score on the same rows.")
    advantage: Estimate = Field(
        description="The real pairing's unclipped score less the control's."
    )


class Direction(BaseModel):
    source: str
    target: str
    rows: int
    score: Estimate
    layer_map: list[list[float]] = Field(description="Held-out R² by source and target layer.")


class Measurement(BaseModel):
    """The synchrony of one pair of agents."""

    title: str
    dialogues: int
    scenarios: int
    rows: int = Field(description="In both directions together.")
    score: Estimate = Field(description="SyncR², the mean of both directions.")
    unclipped: Estimate = Field(description="The same, with R² below zero left as it is.")
    directions: list[Direction]
    controls: list[Control]
    judge_score: Estimate | None = Field(None, description="The episodes' overall score.")
    found: Estimate | None = Field(None, description="The share of hidden facts that were found.")


class Correlation(BaseModel):
    """Pearson's, of SyncR² with an outcome, across pairs of agents."""

    outcome: Outcome = Field("judge_score", description="The field of a pair that it is with.")
    pairs: int
    r: Estimate
    p: float


class Synchrony(Result):
    FILE: ClassVar[str] = "synchrony.json"

    kind: Literal["synchrony"] = "synchrony"
    protocol: Protocol
    seed: int
    pairs: list[Measurement]
    correlation: Correlation | None = None
