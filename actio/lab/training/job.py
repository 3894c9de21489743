"""One stage of one run: all that decides its result, and where its files are."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from actio.lab.training.options import GROUP, Stage

LONGEST_ROW = 1024
LONGEST_REPLY = 48
# Every stage and the scoring ask alike. A model that thinks first would not reach its answer.
WITHOUT_THINKING: dict[str, Any] = {"chat_template_kwargs": {"enable_thinking": False}}
WHOLE = "whole"
"""A file that is put in a checkpoint once every process has saved its part."""


class Job(BaseModel):
    format: Literal[1] = 1
    stage: Stage
    model: str
    after: Stage | None = Field(description="The stage whose adapter it starts from.")
    steps: int
    batch_size: int
    processes: int
    learning_rate: float
    rank: int
    seed: int
    shares: dict[str, float]
    teacher: str | None = None
    judge: str | None = None

    @property
    def rows(self) -> int:
        replies = self.steps * self.batch_size * self.processes
        return replies // GROUP if self.stage == "rl" else replies


class Curve(BaseModel):
    """One value a step."""

    loss: list[float]
    reward: list[float | None] | None = Field(
        None, description="For rl, the mean from 0 to 1. Null where the judge marked no reply."
    )
    seconds: float = Field(description="Spent on the steps, however the stage was broken up.")


class StageFiles:
    def __init__(self, out: Path, stage: str) -> None:
        self.folder = out / "stages" / stage
        self.job = self.folder / "job.json"
        self.data = out / "data" / f"{stage}.jsonl"
        self.checkpoints = self.folder / "checkpoints"
        self.adapter = self.folder / "adapter"
        self.curve = self.folder / "curve.json"
        """Written last, so it marks a finished stage."""

    @property
    def is_finished(self) -> bool:
        return self.curve.exists()

    @property
    def is_begun(self) -> bool:
        """Whether it has learned anything that a rerun would keep."""
        return self.is_finished or self.last_checkpoint is not None

    @property
    def last_checkpoint(self) -> Path | None:
        whole = [mark.parent for mark in self.checkpoints.glob(f"checkpoint-*/{WHOLE}")]
        return max(whole, key=lambda path: int(path.name.rpartition("-")[2]), default=None)
