"""How one arm did on one item, with all that it sent and received."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from actio.evaluation.arms import Arm
from actio.runtime.traces.decision import QuestionKind
from actio.runtime.traces.trace import GateStep, Trace

Status = Literal["right", "wrong", "unparsed", "cut", "error"]


class ModelCall(BaseModel):
    request: dict[str, Any]
    reply: str
    prompt_tokens: int
    completion_tokens: int


class Exchange(BaseModel):
    """One question of the item."""

    question: str
    expected: str
    status: Status = "error"
    reply: str = ""
    error: str | None = None
    scores: dict[str, int] | None = Field(None, description="The judge's, for an open answer.")
    thought: bool | None = Field(None, description="Whether it did, in the `thinking` arm.")
    calls: list[ModelCall] = Field([], description="The arm's own; the judge's are left out.")
    seconds: float = Field(0, description="For a cached call, the time that it first took.")
    trace: Trace | None = None

    @property
    def kind(self) -> QuestionKind | None:
        """What the gate took the question for."""
        steps = self.trace.steps if self.trace else []
        return next(
            (s.decision.kind for s in steps if isinstance(s, GateStep) and s.decision), None
        )


class Outcome(BaseModel):
    dataset: str
    item: str
    position: int = Field(description="The item's place in the run. Arms are paired by it.")
    story_key: str
    facets: dict[str, str]
    arm: Arm
    exchanges: list[Exchange]

    @property
    def status(self) -> Status:
        return next((e.status for e in self.exchanges if e.status != "right"), "right")

    @property
    def right(self) -> bool:
        return self.status == "right"

    @property
    def noted(self) -> bool:
        """Whether Actio added a note."""
        return any(exchange.trace and exchange.trace.supports for exchange in self.exchanges)
