"""`actio import`: a chat platform's export into a space."""

import asyncio
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from actio.cli.flags import Data, Redis, flag, redis_unless_data
from actio.errors import InvalidRequestError

if TYPE_CHECKING:
    from actio.importers.history import History
    from actio.importers.whatsapp_times import DateOrder
    from actio.settings import Settings


class Platform(StrEnum):
    slack = "slack"
    discord = "discord"
    telegram = "telegram"
    whatsapp = "whatsapp"


def import_(
    platform: Annotated[Platform, typer.Argument(case_sensitive=False, show_default=False)],
    path: Annotated[Path, typer.Argument(help="The export: a ZIP, a folder or a file.")],
    space: Annotated[str | None, flag("ID", "The space to fill. Default: ACTIO_SPACE.")] = None,
    data: Data = None,
    redis: Redis = None,
    timezone: Annotated[
        str | None, flag("ZONE", "Set the space's time zone, such as Europe/Lisbon.")
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        flag("dmy|mdy|ymd", "For WhatsApp, where the dates leave it open."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Read it, and store nothing.")] = False,
) -> None:
    """Import a chat history. Actio may be running, and a repeat adds only what is new."""
    from actio.importers.history import Line
    from actio.memory.declarations import SpaceSettings
    from actio.runtime.request import Options, parse
    from actio.settings import load_settings

    settings = load_settings(space=space, data=data, redis=redis_unless_data(redis, data))
    if not (name := parse(Options, {"space": settings.space}).space):
        raise InvalidRequestError("Give --space, the id of the space to fill.")
    zone = timezone and parse(SpaceSettings, {"timezone": timezone}).timezone
    history = _read(platform, path, date_order)
    total = sum(isinstance(entry, Line) for chat in history.chats for entry in chat.log)
    found = f"messages: {total:,}, conversations: {len(history.chats):,}"
    found += f", people: {len(history.people):,}"
    if dry_run:
        typer.echo(f"Found {found}. Nothing was stored.")
    else:
        new = asyncio.run(_store(history, total, name, zone, settings))
        typer.echo(f"Found {found}. New in `{name}`: {new:,}.")
    for what, count in (+history.skipped).most_common():
        typer.echo(f"Skipped {what}: {count:,}")


def _read(platform: Platform, path: Path, order: "DateOrder | None") -> "History":
    from functools import partial

    from actio.importers import discord, slack, telegram, whatsapp
    from actio.importers.export_files import export_files

    readers = {"slack": slack.read, "discord": discord.read, "telegram": telegram.read}
    with export_files(path.expanduser()) as files:
        return readers.get(platform, partial(whatsapp.read, order=order))(files)


async def _store(
    history: "History", total: int, name: str, zone: str | None, settings: "Settings"
) -> int:
    from rich.console import Console
    from rich.progress import Progress

    from actio.importers.loading import load
    from actio.store import store_for

    store = store_for(settings)
    try:
        with Progress(console=Console(stderr=True)) as progress:
            task = progress.add_task("Importing", total=total)
            return await load(
                history, store, settings, name, zone, lambda n: progress.advance(task, n)
            )
    finally:
        await store.close()
