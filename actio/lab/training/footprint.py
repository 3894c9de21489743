"""The memory that a stage needs, from the models' configurations alone. No weights are fetched."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import torch
from transformers import AutoConfig, AutoModelForCausalLM

from actio.errors import ActioError
from actio.lab.training.job import LONGEST_ROW, Job
from actio.lab.training.options import GROUP
from actio.models.loading import LOADING
from actio.models.local.download import ModelError, fetch_model, first_line, folder_or_id
from actio.models.local.hardware import best_dtype, free_memory

_GB = 2**30
# The libraries, the kernels' workspace and the logits of a reply.
_OVERHEAD = _GB
# In float32: a LoRA weight, its gradient and Adam's two moments.
_BYTES_A_TRAINED_WEIGHT = 16
# What autograd keeps for a token, for each input and output of a linear layer with LoRA.
_BYTES_AN_ACTIVATION = 4
_PROBE_TOKENS = 400
# A token's keys and values, as a share of its activations.
_CACHED_SHARE = 0.05


class Fit(NamedTuple):
    rows: int
    """Read at once. The step's other rows follow, and their gradients add up."""
    recompute: bool
    """Activations are computed twice, and so not kept."""


@dataclass(frozen=True, slots=True)
class Footprint:
    weights: int
    """How many there are, with the teacher's and the judge's."""
    widths: int
    """The inputs and outputs of all the linear layers that get LoRA."""
    layers: int

    @classmethod
    def of(cls, job: Job, judge: str | None = None) -> Self:
        """`judge` is a model that is yet to be loaded beside it."""
        student = skeleton(job.model)
        linear = (m for m in student.base_model.modules() if isinstance(m, torch.nn.Linear))
        beside = sum(skeleton(name).num_parameters() for name in (job.teacher, judge) if name)
        return cls(
            weights=student.num_parameters() + beside,
            widths=sum(layer.in_features + layer.out_features for layer in linear),
            layers=getattr(student.config.get_text_config(), "num_hidden_layers", 1),
        )

    def needs(self, device: torch.device, job: Job, fit: Fit) -> int:
        """Bytes for one process."""
        tokens = fit.rows * (LONGEST_ROW if job.stage == "sft" else _PROBE_TOKENS)
        kept = min(3 / self.layers, 1) if fit.recompute else 1
        # All of a step's replies are sampled at once. Their keys and values are kept.
        sampled = 0 if job.stage == "sft" else job.batch_size * _PROBE_TOKENS * _CACHED_SHARE
        return int(
            _OVERHEAD
            + self.weights * training_dtype(device).itemsize
            + self.widths * job.rank * _BYTES_A_TRAINED_WEIGHT
            + self.widths * (tokens * kept + sampled) * _BYTES_AN_ACTIVATION
        )

    def fitted(self, device: torch.device, job: Job, free: int) -> Fit:
        """The fastest way that fits in so many bytes. Raises `ActioError` if none does."""
        # A CPU is as busy with one row as with several, which would need padding.
        fits = [Fit(GROUP, False), Fit(GROUP, True)] if device.type == "cuda" else []
        fits += [Fit(1, False), Fit(1, True)]
        if fit := next((fit for fit in fits if self.needs(device, job, fit) <= free), None):
            return fit
        needed = self.needs(device, job, fits[-1])
        smaller = "model or teacher" if job.teacher else "model or judge" if job.judge else "model"
        raise ActioError(
            f"The {job.stage} stage needs about {needed / _GB:.1f} GB of memory on the "
            f"{device.type} for each process, and {free / _GB:.1f} GB is free. "
            f"Free some, or choose a smaller {smaller}."
        )


def room_on(device: torch.device, job: Job) -> int:
    """The bytes free for one process. Each has a GPU to itself, or else they share."""
    return free_memory(device) // (1 if device.type == "cuda" else job.processes)


def training_dtype(device: torch.device) -> torch.dtype:
    """Never float16, in which gradients underflow."""
    return torch.bfloat16 if best_dtype(device) == torch.bfloat16 else torch.float32


@cache
def skeleton(name: str) -> Any:
    """The network with no memory behind its weights."""
    try:
        config = AutoConfig.from_pretrained(folder_or_id(name))
        with LOADING, torch.device("meta"):
            return AutoModelForCausalLM.from_config(config)  # type: ignore[no-untyped-call]
    except Exception as error:  # The hub, the file and the architecture each fail in their own way.
        fetch_model(name)  # It has the clearer words for a model that is not there.
        raise ModelError(f"The model {name} cannot be trained: {first_line(error)}") from error
