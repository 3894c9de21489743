"""`actio connect`: a live bot, between a chat platform and a running Actio."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from importlib.resources import files
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from actio.cli.flags import flag
from actio.errors import InvalidRequestError

if TYPE_CHECKING:
    from actio.connectors.bridge import Bridge

app = typer.Typer(help="Run a Slack or Discord bot on a running Actio.", no_args_is_help=True)

Space = Annotated[str | None, flag("ID", "The space to keep in step. Default: ACTIO_SPACE.")]
Url = Annotated[str | None, flag("URL", "Actio's address. Default: ACTIO_URL.")]
System = Annotated[str | None, flag("TEXT", "The bot's system prompt.")]


@app.command()
def slack(
    space: Space = None,
    url: Url = None,
    system: System = None,
    manifest: Annotated[bool, typer.Option("--manifest", help="Print the app's manifest.")] = False,
) -> None:
    """Needs SLACK_BOT_TOKEN (xoxb-) and SLACK_APP_TOKEN (xapp-)."""
    if manifest:
        return typer.echo(files("actio.connectors").joinpath("slack_manifest.yaml").read_text())
    _require("slack_bolt", "slack")
    from actio.connectors.slack import run

    bot, sockets = _token("SLACK_BOT_TOKEN"), _token("SLACK_APP_TOKEN")
    return _serve(lambda bridge: run(bridge, bot, sockets), space, url, system)


@app.command()
def discord(
    space: Space = None,
    url: Url = None,
    system: System = None,
    server: Annotated[int | None, flag("ID", "The server, if the bot is in several.")] = None,
) -> None:
    """Needs DISCORD_TOKEN."""
    _require("discord", "discord")
    from actio.connectors.discord import run

    token = _token("DISCORD_TOKEN")
    _serve(lambda bridge: run(bridge, token, server), space, url, system)


def _require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InvalidRequestError(f"Install its library first: pip install '.[{extra}]'")


def _token(variable: str) -> str:
    if not (token := os.environ.get(variable, "").strip()):
        raise InvalidRequestError(f"Set {variable} to the bot's token.")
    return token


def _serve(
    run: "Callable[[Bridge], Awaitable[None]]",
    space: str | None,
    url: str | None,
    system: str | None,
) -> None:
    from actio.client import AsyncClient
    from actio.connectors.bridge import SYSTEM, Bridge
    from actio.logs import configure_logging
    from actio.settings import load_settings

    settings = load_settings(space=space)
    if not (name := settings.space):
        raise InvalidRequestError("Give --space, the id of the space to keep in step.")
    configure_logging(settings, "connect")

    async def serve() -> None:
        async with AsyncClient(url) as actio:
            await actio.put_space(name)
            await run(Bridge(actio, name, system or SYSTEM))

    asyncio.run(serve())
