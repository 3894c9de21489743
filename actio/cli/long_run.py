"""What commands that put many questions to a model share: an engine, progress, a clean stop."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from actio.cli.child import Child
from actio.cli.server import engine_command, free_port
from actio.cli.supervisor import Supervisor
from actio.settings import Settings

T = TypeVar("T")

STOPPED = 130

_ENGINE_PATIENCE = 4 * 3600


def until_stopped(work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C or SIGTERM cancels the work, and ends the command."""

    async def supervise() -> T:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        return await task

    try:
        return asyncio.run(supervise())
    except asyncio.CancelledError:
        raise typer.Exit(STOPPED) from None


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal; in a log, a line for each tenth."""
    console = Console(stderr=True)
    on_terminal = console.is_terminal
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not on_terminal) as bar:
        task = bar.add_task("Loading", total=None)

        def advance(stage: str, done: int, total: int) -> None:
            if not done:
                bar.reset(task, total=total, description=stage)
            if on_terminal:
                bar.update(task, completed=done)
            elif total and done * 10 // total != (done - 1) * 10 // total:
                typer.echo(f"{stage}: {done} of {total}", err=True)

        yield advance


@contextmanager
def engine(settings: Settings) -> Iterator[Settings]:
    """The settings with a local engine as their upstream, for as long as it runs."""
    if settings.engine == "vllm" and settings.model:
        from actio.models.local.download import ModelError, fetch_model

        # Only its files say whether a hub id is an adapter. vLLM reads more formats than we do.
        with suppress(ModelError):
            fetch_model(settings.model)
    port = free_port()

    def is_listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    typer.echo("Loading the model...", err=True)
    with Supervisor([[Child("engine", engine_command(settings, port), os.environ)]]) as supervisor:
        if not supervisor.wait_until(is_listening):
            raise typer.Exit(STOPPED)
        local = {"upstream": f"http://127.0.0.1:{port}/v1", "upstream_key": None}
        yield settings.model_copy(update=local)


def patient(settings: Settings) -> Settings:
    """On a CPU, long replies queue for many minutes, which is no failure of the model's."""
    if "upstream_timeout" in settings.model_fields_set:
        return settings
    return settings.model_copy(update={"upstream_timeout": _ENGINE_PATIENCE})
