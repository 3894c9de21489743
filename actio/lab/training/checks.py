"""What must hold before a run does any work."""

import os
from collections.abc import Sequence
from importlib.metadata import requires, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from actio.errors import ActioError, ConflictError, InvalidRequestError
from actio.lab.runs import read
from actio.lab.training.job import Job, StageFiles
from actio.lab.training.options import STAGES
from actio.models.local.download import (
    ModelError,
    fetch_model,
    first_line,
    folder_or_id,
)

EXTRA = ("trl", "peft", "accelerate", "datasets")

_RESULTS = ("adapter", "data", "report.json", "scores")
_FLAGS = {"shares": "diagnosis", "after": "stages", "judge": "judge-model"}


def check_extra() -> None:
    mend = 'Run pip install "actio-runtime[train]", or pip install ".[train]" in a checkout.'
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        message = f"`actio train` needs the train extra, and {missing[0]} is not installed."
        raise ActioError(f"{message} {mend}")
    for needed in map(Requirement, requires("actio-runtime") or ()):
        if needed.marker and needed.marker.evaluate({"extra": "train"}):
            found = version(needed.name)
            if not needed.specifier.contains(found, prereleases=True):
                message = f"`actio train` needs {needed.name}{needed.specifier}, not {found}."
                raise ActioError(f"{message} {mend}")


def check_continues(out: Path, jobs: Sequence[Job]) -> None:
    """Refuses to overwrite what is not a run's, or to change what a run has learned."""
    taken = [name for name in _RESULTS if os.path.lexists(out / name)]
    if taken and not (out / "stages").exists():
        message = f"{out / taken[0]} is not from `actio train`. Use another --out."
        raise ConflictError(message, param="out")
    for job in jobs:
        files = StageFiles(out, job.stage)
        later = STAGES[STAGES.index(job.stage) + 1 :]
        if files.is_begun:
            _check_same(read(files.job, Job), job, out)
        elif begun := [stage for stage in later if StageFiles(out, stage).is_begun]:
            message = f"{out} has begun {begun[0]}, so {job.stage} cannot go before it."
            raise ConflictError(f"{message} Use another --out.", param="stages")


def check_models(jobs: Sequence[Job], local_judge: str | None) -> None:
    """That they fit in memory, and that a teacher suits its student. It fetches no weights."""
    import torch

    from actio.lab.training.footprint import Footprint, room_on, skeleton
    from actio.models.local.hardware import best_device

    def tokens(name: str) -> tuple[int, dict[str, int]]:
        return skeleton(name).config.get_text_config().vocab_size, tokenizer_of(name).get_vocab()

    device, gpus = best_device(), torch.cuda.device_count()
    for job in jobs:
        if device.type == "cuda" and job.processes > gpus:
            message = f"processes: each needs a GPU, and there are {gpus}."
            raise InvalidRequestError(message, param="processes")
        places = [torch.device("cuda", n) for n in range(gpus)][: job.processes] or [device]
        room = min(room_on(place, job) for place in places)
        Footprint.of(job, job.judge and local_judge).fitted(device, job, room)
        if job.teacher and tokens(job.teacher) != tokens(job.model):
            message = f"teacher: {job.teacher} has other tokens than {job.model}, or more of them."
            raise InvalidRequestError(message, param="teacher")


def tokenizer_of(model: str) -> Any:
    from transformers import AutoTokenizer

    try:
        return AutoTokenizer.from_pretrained(folder_or_id(model), trust_remote_code=False)
    except Exception as error:  # A damaged file fails in whichever library reads it.
        fetch_model(model)  # It has the clearer words for a model that is not there.
        raise ModelError(f"The model {model} could not be loaded: {first_line(error)}") from error


def _check_same(earlier: Job, job: Job, out: Path) -> None:
    for name, value in earlier:
        if value != getattr(job, name):
            flag = _FLAGS.get(name, name.replace("_", "-"))
            was = f"--{flag} {value}" if isinstance(value, int | str) and name != "after" else None
            message = f"{out} has begun {job.stage} with {was or f'another --{flag}'}."
            raise ConflictError(f"{message} Give the same, or use another --out.", param=name)
