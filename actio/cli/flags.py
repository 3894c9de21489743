"""Flags that stand for settings. One that is not given is None, and its variable applies."""

from typing import Annotated, Any

import typer


def flag(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


def redis_unless_data(redis: str | None, data: str | None) -> str | None:
    """--data outranks ACTIO_REDIS, which is likely to be set during a move."""
    return "" if data and not redis else redis


Upstream = Annotated[
    str | None, flag("URL", "An OpenAI base URL, ending in /v1. Without it, an engine starts.")
]
Model = Annotated[
    str | None, flag("NAME", "One of the upstream's models, or a hub id or folder for the engine.")
]
Engine = Annotated[str | None, flag("embedded|vllm", "The engine to start. Default: embedded.")]
Host = Annotated[str | None, flag("ADDRESS", "The address to listen on. Default: 127.0.0.1.")]
Port = Annotated[int | None, flag("N", "The port to listen on. Default: 8400.")]
Data = Annotated[str | None, flag("DIR", "The data folder.")]
Redis = Annotated[str | None, flag("URL", "A Redis URL, to use in place of SQLite.")]
