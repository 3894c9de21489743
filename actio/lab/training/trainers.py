"""TRL's trainer for each stage."""

import copy
from typing import Any

from datasets import Dataset
from trl import (
    DistillationConfig,
    DistillationTrainer,
    GRPOConfig,
    GRPOTrainer,
    SFTConfig,
    SFTTrainer,
)
from trl.experimental.sdft import SDFTConfig, SDFTTrainer
from trl.trainer import utils

from actio.lab.training.job import LONGEST_REPLY, WITHOUT_THINKING
from actio.lab.training.options import GROUP
from actio.lab.training.rubric import Rubric

Arguments = dict[str, Any]

# The data is in a seeded order already.
_SAMPLING: Arguments = {
    "max_completion_length": LONGEST_REPLY,
    "shuffle_dataset": False,
    **WITHOUT_THINKING,
}


def skip_prompt_logits() -> None:
    """Off a GPU, TRL computes logits for the prompt too, to keep shapes fixed for a compiler.

    On a CPU nothing is compiled, and they are a third of a small model's step. In that module
    the switch decides nothing else.
    """
    utils._use_triton = lambda device: True  # type: ignore[attr-defined]


def fine_tuning(data: Dataset, shared: Arguments, **parts: Any) -> Any:
    config = SFTConfig(max_length=None, train_sampling_strategy="sequential", **shared)
    return SFTTrainer(args=config, train_dataset=data, **parts)


def distillation(data: Dataset, shared: Arguments, teacher: Any, **parts: Any) -> Any:
    """Reverse KL from a larger model, on the student's own samples."""
    config = DistillationConfig(beta=1.0, **_SAMPLING, **shared)
    return DistillationTrainer(teacher_model=teacher, args=config, train_dataset=data, **parts)


def self_distillation(data: Dataset, shared: Arguments, model: Any, **parts: Any) -> Any:
    """The teacher is the student as the stage began, with the right reply after its prompt.

    TRL's `live` teacher moves with the student, and the two agree soonest by ignoring the prompt.
    Its `base` and `ema` teachers lack what `sft` taught.
    """
    shared_weights = {id(each): each for each in model.parameters() if not each.requires_grad}
    teacher = copy.deepcopy(model, shared_weights).requires_grad_(False).eval()
    config = SDFTConfig(
        teacher_model_kind="live", num_generations=1, max_prompt_length=None, **_SAMPLING, **shared
    )
    trainer = SDFTTrainer(model=model, args=config, train_dataset=data, **parts)
    trainer.teacher_model = teacher
    return trainer


def reinforcement(data: Dataset, shared: Arguments, rubric: Rubric, **parts: Any) -> Any:
    config = GRPOConfig(num_generations=GROUP, **_SAMPLING, **shared)
    return GRPOTrainer(reward_funcs=[rubric], args=config, train_dataset=data, **parts)
