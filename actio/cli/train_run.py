"""A training run from end to end. Each model is loaded in a process of its own, one at a time."""

import asyncio
import os
import sys
from contextlib import ExitStack

import typer
from rich.console import Console

from actio.cli.child import Child
from actio.cli.long_run import STOPPED, engine, patient, progress, until_stopped
from actio.cli.server import free_port
from actio.cli.supervisor import Supervisor
from actio.cli.train_summary import show
from actio.errors import ActioError, InvalidRequestError
from actio.evaluation.outcome import Outcome
from actio.lab.folder_lock import writing_to
from actio.lab.training.checks import check_extra
from actio.lab.training.job import Job, StageFiles
from actio.lab.training.options import Options
from actio.lab.training.report import scores_by_set
from actio.lab.training.rubric import try_judge
from actio.lab.training.run import Run
from actio.models.upstream import Upstream
from actio.settings import Settings

_STAGE = "actio.cli.train_stage"


def run_training(options: Options, settings: Settings) -> None:
    if "LOCAL_RANK" in os.environ:
        raise ActioError("Run `actio train` by itself. It starts Accelerate, with --processes.")
    if not options.data_only:
        check_extra()
    run = Run(options, _judge_of(options))
    run.check()
    with writing_to(run.out):
        run.write_data(settings)
        if options.data_only:
            typer.echo("\n".join([*run.remarks(), f"The data is in {run.out / 'data'}"]))
            return
        # Said now as well as at the end, which may be hours away.
        for remark in run.remarks():
            typer.echo(remark, err=True)
        before = _score(run, "base", run.model, settings)
        for job in run.remaining:
            _train(run, job, settings)
            run.publish({})
        after = _score(run, run.finished[-1], str(run.last_adapter), settings)
        failed = sum(outcome.status == "error" for outcome in before + after)
        remarks = (
            [f"Calls that failed and count as wrong: {failed}. Run it again."] if failed else []
        )
        show(run.publish(scores_by_set(before, after), remarks), Console())
    typer.echo(f"The report is {run.out / 'report.json'}")
    typer.echo(f"Serve the adapter: actio serve --model {run.out / 'adapter'}")


def _judge_of(options: Options) -> str | None:
    """The judge's model, once it is known to be there."""

    async def ask(url: str) -> str:
        upstream = Upstream(url, os.environ.get("ACTIO_JUDGE_KEY"))
        try:
            model = options.judge_model or await upstream.first_model()
            await try_judge(upstream, model)
        finally:
            await upstream.close()
        return model

    if options.judge_upstream:
        try:
            return asyncio.run(ask(options.judge_upstream))
        except ActioError as error:
            raise InvalidRequestError(f"The judge cannot be used. {error.message}") from error
    return options.judge_model


def _score(run: Run, name: str, model: str, settings: Settings) -> list[Outcome]:
    if not run.options.scored_items:
        return []
    typer.echo(f"Scoring {model}", err=True)
    evaluation = run.evaluation(name)
    with engine(_serving(model, settings)) as local, progress() as advance:
        until_stopped(evaluation.run(local, advance, settings.engine))
    return evaluation.outcomes


def _serving(model: str, settings: Settings) -> Settings:
    return patient(settings).model_copy(update={"model": model, "upstream": None})


def _train(run: Run, job: Job, settings: Settings) -> None:
    # As -P does, but also in Accelerate's processes: the user's files must not shadow our imports.
    environment = {"PYTHONWARNINGS": "ignore", **os.environ, "PYTHONSAFEPATH": "1"}
    if job.processes == 1:
        # transformers would spread one process over every GPU, which TRL refuses.
        environment["CUDA_VISIBLE_DEVICES"] = os.getenv("CUDA_VISIBLE_DEVICES", "0").split(",")[0]
    with ExitStack() as stack:
        judge = run.options.judge_upstream
        if job.judge and not judge:
            # vLLM would take nearly all of the GPU.
            modest = settings.model_copy(update={"engine": "embedded", "engine_args": ""})
            judge = stack.enter_context(engine(_serving(job.judge, modest))).upstream
            environment["ACTIO_JUDGE_KEY"] = ""
        # Not on the command line, where other users could read a password in it.
        environment["ACTIO_JUDGE_UPSTREAM"] = judge or ""
        command = [*_launcher(job.processes), _STAGE, str(run.out), job.stage]
        ending = _wait_for(Child(job.stage, command, environment))
    if not StageFiles(run.out, job.stage).is_finished:
        raise ActioError(f"The {job.stage} stage stopped ({ending}). Its checkpoints are kept.")


def _launcher(processes: int) -> list[str]:
    python = [sys.executable, "-m"]
    if processes == 1:
        return python
    flags = ["--multi_gpu", f"--num_processes={processes}", f"--main_process_port={free_port()}"]
    flags += ["--num_machines=1", "--mixed_precision=no", "--dynamo_backend=no"]
    return [*python, "accelerate.commands.launch", *flags, "--module"]


def _wait_for(child: Child) -> str | None:
    """How it ended. A stop signal ends it, and the command."""
    # Accelerate's processes are in groups of their own, which only it can stop, given its grace.
    with Supervisor([[child]]) as supervisor:
        ending = supervisor.outlast(child)
    if supervisor.stopping:
        raise typer.Exit(STOPPED)
    return ending
