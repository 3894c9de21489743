"""The process of one training stage: `python -m actio.cli.train_stage OUT STAGE`."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

from actio.errors import ActioError


def main(out: Path, name: str) -> None:
    # TRL would report each run to the hub, and the rest would bury the progress.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("TRL_EXPERIMENTAL_SILENCE", "1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("ACCELERATE_LOG_LEVEL", "ERROR")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_DATASETS_DISABLE_PROGRESS_BARS", "1")
    # Threads that spin while they wait make a step many times slower on a busy machine.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")

    from actio.cli.long_run import progress
    from actio.lab.runs import read
    from actio.lab.training.job import Job, StageFiles
    from actio.lab.training.rubric import Rubric
    from actio.lab.training.stage import train_stage
    from actio.models.upstream import Upstream

    job = read(StageFiles(out, name).job, Job)
    url, key = os.environ.get("ACTIO_JUDGE_UPSTREAM", ""), os.environ.get("ACTIO_JUDGE_KEY")
    rubric = Rubric((Upstream(url, key), job.judge) if job.judge else None)
    with progress() if os.getenv("RANK", "0") == "0" else nullcontext(lambda *_: None) as advance:
        advance(name, 0, job.steps)
        train_stage(out, job.stage, rubric, lambda done: advance(name, done, job.steps))


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2])
    except ActioError as error:
        sys.exit(error.message)
