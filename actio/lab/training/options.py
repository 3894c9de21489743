"""What a user can ask of a training run. Each field is a flag of `actio train`."""

from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, Field, PositiveInt, model_validator

from actio.errors import InvalidRequestError

Stage = Literal["sft", "distill", "rl"]
STAGES: tuple[Stage, ...] = get_args(Stage)

GROUP = 4
"""The replies to one prompt that GRPO compares."""

# Learning from its own samples unsettles a model at the rate that suits checked answers.
_RATE_SHARE: dict[Stage, float] = {"sft": 1, "distill": 0.05, "rl": 0.05}
_MOST_STEPS = 100_000
_FEWEST_SCORED, _MOST_SCORED = 24, 300


def _listed(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _stages(text: str) -> list[str]:
    names = _listed(text)
    if unknown := [name for name in names if name not in STAGES]:
        raise ValueError(f"{unknown[0]!r} is not one of {', '.join(STAGES)}")
    if not names or names != [stage for stage in STAGES if stage in names]:
        raise ValueError(f"name each at most once, in the order {','.join(STAGES)}")
    return names


Steps = Annotated[PositiveInt, Field(le=_MOST_STEPS)]


class Options(BaseModel):
    model: str = Field(min_length=1)
    out: Path = Path("actio-train")
    stages: Annotated[tuple[Stage, ...], BeforeValidator(_stages)] = STAGES
    steps: Annotated[tuple[Steps, ...], BeforeValidator(_listed)] = (200,)
    diagnosis: Path | None = None
    space: list[str] = []
    teacher: str | None = None
    judge_model: str | None = None
    judge_upstream: str | None = None
    batch_size: int = Field(8, ge=GROUP, le=1024, multiple_of=GROUP)
    learning_rate: float = Field(3e-4, gt=0, lt=1)
    rank: int = Field(16, ge=1, le=512)
    seed: int = Field(0, ge=0, lt=2**31)
    processes: int | None = Field(None, ge=1, le=64)
    eval_data: list[Path] = []
    limit: int | None = Field(None, ge=0)
    data_only: bool = False

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if len(self.steps) not in (1, len(self.stages)):
            message = f"steps: give one number, or one for each of {', '.join(self.stages)}."
            raise InvalidRequestError(message, param="steps")
        if self.teacher and "distill" not in self.stages:
            raise InvalidRequestError("teacher: only the distill stage has one.", param="teacher")
        if self.has_judge and "rl" not in self.stages:
            raise InvalidRequestError("judge: only the rl stage has one.", param="judge_model")
        return self

    @property
    def has_judge(self) -> bool:
        return bool(self.judge_model or self.judge_upstream)

    @property
    def scored_items(self) -> int:
        """For each set. By default, a short run does not spend most of its time being scored."""
        if self.limit is not None:
            return self.limit
        return min(max(sum(map(self.steps_of, self.stages)), _FEWEST_SCORED), _MOST_SCORED)

    def steps_of(self, stage: Stage) -> int:
        return self.steps[self.stages.index(stage) % len(self.steps)]

    def rate_of(self, stage: Stage) -> float:
        return self.learning_rate * _RATE_SHARE[stage]
