"""What must hold before a run does any work."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from actio.errors import ActioError, ConflictError, InvalidRequestError
from actio.lab.runs import read
from actio.lab.training.job import Job, StageFiles
from actio.lab.training.options import STAGES
from actio.models.local.download import ModelError, fetch_model, first_line

EXTRA = ("trl", "peft", "accelerate", "datasets")


def check_extra() -> None:
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        raise ActioError(
            f"`actio train` needs the train extra, and {missing[0]} is not installed. "
            'Run pip install "actio-runtime[train]", or pip install ".[train]" in a checkout.'
        )


def check_continues(out: Path, jobs: Sequence[Job]) -> None:
    """Refuses to change what an earlier command has learned in the folder."""
    if (out / "report.json").exists() and not (out / "stages").exists():
        message = f"{out} holds the report of something else. Use another --out."
        raise ConflictError(message, param="out")
    for job in jobs:
        files = StageFiles(out, job.stage)
        later = STAGES[STAGES.index(job.stage) + 1 :]
        if files.is_begun:
            _check_same(read(files.job, Job), job, out)
        elif begun := [stage for stage in later if StageFiles(out, stage).is_begun]:
            message = f"{out} has begun {begun[0]}, so {job.stage} cannot go before it."
            raise ConflictError(f"{message} Use another --out.", param="stages")


def check_memory(jobs: Sequence[Job]) -> None:
    import torch

    from actio.lab.training.footprint import Footprint
    from actio.models.local.hardware import best_device

    device, gpus = best_device(), torch.cuda.device_count()
    for job in jobs:
        if device.type == "cuda" and job.processes > gpus:
            message = f"processes: each needs a GPU, and there are {gpus}."
            raise InvalidRequestError(message, param="processes")
        footprint = Footprint.of(job)
        for place in [torch.device("cuda", n) for n in range(gpus)][: job.processes] or [device]:
            footprint.fitted(place, job)


def check_tokenizers(model: str, teacher: str | None) -> None:
    tokenizer = tokenizer_of(model)
    if teacher and tokenizer_of(teacher).get_vocab() != tokenizer.get_vocab():
        message = f"teacher: {teacher} has other tokens than {model}. Choose one of its family."
        raise InvalidRequestError(message, param="teacher")


def tokenizer_of(model: str) -> Any:
    from transformers import AutoTokenizer

    folder = fetch_model(model)
    try:
        return AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception as error:  # A damaged file fails in whichever library reads it.
        raise ModelError(f"The model {model} could not be loaded: {first_line(error)}") from error


def _check_same(earlier: Job, job: Job, out: Path) -> None:
    for name, value in earlier:
        if value != getattr(job, name):
            what = (
                "another --diagnosis" if name == "shares" else f"{name.replace('_', ' ')} {value}"
            )
            message = f"{out} has begun {job.stage} with {what}."
            raise ConflictError(f"{message} Give the same, or use another --out.", param=name)
