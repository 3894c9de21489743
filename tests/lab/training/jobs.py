"""Jobs and runs that are small enough for a test."""

from actio.lab.training.job import Job
from actio.lab.training.mix import Mix
from actio.lab.training.options import Options
from actio.lab.training.run import Run
from actio.settings import Settings


def job(stage="sft", **changes):
    fields = {"model": "m", "after": None, "steps": 25, "batch_size": 8, "processes": 1}
    fields |= {"learning_rate": 1e-3, "rank": 4, "seed": 0, "shares": Mix.even().shares}
    return Job(stage=stage, **fields | changes)


def prepared(model, out, judge=None, **flags):
    """A run whose checks have passed and whose data is written."""
    flags = {"steps": "2", "batch_size": 4, "rank": 4, "limit": 0, "processes": 1} | flags
    run = Run(Options(model=str(model), out=out, **flags), judge)
    run.check()
    run.write_data(Settings(data=out.parent / "store", redis=None))
    return run
