"""`actio store`: back the store up, restore it, or move it between SQLite and Redis."""

import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from actio.cli.flags import Data, Redis, redis_unless_data
from actio.errors import NotFoundError

if TYPE_CHECKING:
    from actio.settings import Settings
    from actio.store import Store
    from actio.store.backup import Counts

app = typer.Typer(help="Back the store up, restore it, or move it.", no_args_is_help=True)

File = Annotated[Path, typer.Argument(help="The export, such as actio.jsonl.gz.")]


@app.command()
def export(file: File, data: Data = None, redis: Redis = None) -> None:
    """Write all that the store holds to one file. Actio may keep running."""
    from actio.store import sqlite_file

    settings = _settings(data, redis)
    if not settings.redis and not sqlite_file(settings).exists():
        raise NotFoundError(f"There is no store in {settings.data}. Give --data or --redis.")
    counts = _run(_export_if_used, settings, file)
    typer.echo(f"Exported {_described(counts)} from {_place(settings)} to {file}.")


@app.command("import")
def import_(file: File, data: Data = None, redis: Redis = None) -> None:
    """Fill an empty store from an export. Start Actio on it afterwards."""
    from actio.store.backup import import_store

    settings = _settings(data, redis)
    counts = _run(import_store, settings, file)
    typer.echo(f"Imported {_described(counts)} into {_place(settings)}.")


def _settings(data: str | None, redis: str | None) -> "Settings":
    from actio.settings import load_settings

    return load_settings(data=data, redis=redis_unless_data(redis, data))


async def _export_if_used(store: "Store", file: Path) -> "Counts":
    """A mistyped database must not put an empty export in the place of the last good one."""
    from actio.store.backup import export_store

    if not await store.tables(""):
        raise NotFoundError("Actio has never used that store. Check --data or --redis.")
    return await export_store(store, file)


def _run(
    work: "Callable[[Store, Path], Awaitable[Counts]]", settings: "Settings", file: Path
) -> "Counts":
    import asyncio

    from actio.store import store_for

    async def run() -> "Counts":
        store = store_for(settings)
        working = asyncio.ensure_future(work(store, file))
        # So that work that is stopped clears up after itself, as it does for Ctrl-C.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, working.cancel)
        try:
            return await working
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except asyncio.CancelledError:
        raise typer.Exit(128 + signal.SIGTERM) from None


def _described(counts: "Counts") -> str:
    rows, tables, jobs = (
        f"{counts[kind]:,} {kind}{'s' * (counts[kind] != 1)}" for kind in ("row", "table", "job")
    )
    return f"{tables}, {rows} and {jobs}"


def _place(settings: "Settings") -> str:
    return "Redis" if settings.redis else f"SQLite in {settings.data}"
