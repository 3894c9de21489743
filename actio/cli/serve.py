"""`actio serve`: start the services, and keep them running until told to stop."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from actio.cli import flags
from actio.cli.flags import flag

if TYPE_CHECKING:
    from actio.settings import Settings

_QUESTION = (
    "Ann puts her keys in the drawer and leaves. Bo moves the keys to the shelf. "
    "Where will Ann look for her keys?"
)


def serve(
    context: typer.Context,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    engine: flags.Engine = None,
    engine_args: Annotated[str | None, flag("TEXT", "More flags for the engine, quoted.")] = None,
    host: flags.Host = None,
    port: flags.Port = None,
    data: flags.Data = None,
    redis: flags.Redis = None,
    workers: Annotated[int | None, flag("N", "Worker processes. Default: 1.")] = None,
    activation_workers: Annotated[
        int | None, flag("N", "Processes that save the model's states. Default: 0.")
    ] = None,
    space: Annotated[str | None, flag("ID", "The space for requests that name none.")] = None,
    person: Annotated[str | None, flag("ID", "The speaker of requests that name none.")] = None,
    kind: Annotated[
        str | None, flag("KIND", "group, channel, scene or direct, for conversations with none.")
    ] = None,
    person_header: Annotated[str | None, flag("NAME", "A header that names the speaker.")] = None,
    conversation_header: Annotated[
        str | None, flag("NAME", "A header that names the conversation.")
    ] = None,
) -> None:
    """Serve a model, with Actio in front of it.

    Each flag is also a variable: --person-header is ACTIO_PERSON_HEADER. Keys are variables only:
    ACTIO_API_KEY or a file, ACTIO_KEYS, for callers, and ACTIO_UPSTREAM_KEY for the upstream.
    """
    from actio.cli.server import Server, prepare
    from actio.logs import configure_logging
    from actio.settings import load_settings

    settings = load_settings(**context.params)
    prepare(settings)
    if settings.log_format == "json":
        configure_logging(settings, "serve")
    with Server(settings) as server:
        # It is slow to import, and the services are starting meanwhile.
        from actio.runtime.jobs.reading import reading_notice

        if server.wait_until_ready():
            notice = asyncio.run(reading_notice(settings))
            typer.echo(_welcome(settings, server.url, server.health(), notice))
            server.wait()


def _welcome(settings: "Settings", url: str, health: dict[str, str], notice: str) -> str:
    keyed = settings.api_key or settings.keys
    key = ' -H "Authorization: Bearer $ACTIO_API_KEY"' if keyed else ""
    store = "Redis" if settings.redis else settings.data
    return f"""\
Actio is ready at {url}

  OpenAI base URL  {url}/v1
  Dashboard        {url}/
  API reference    {url}/docs
  Data             {store}
  Model            {_model(settings, health)}

{notice}

Try it:

  curl {url}/v1/chat/completions -H 'Content-Type: application/json'{key} \\
    -d '{{"messages": [{{"role": "user", "content": "{_QUESTION}"}}]}}'

Ctrl-C stops it."""


def _model(settings: "Settings", health: dict[str, str]) -> str:
    from actio.settings import EMBEDDED_MODEL

    name = settings.model or ("the upstream's first" if settings.upstream else EMBEDDED_MODEL)
    is_stated = health.keys() >= {"device", "precision"}
    return f"{name}, in {health['precision']} on {health['device']}" if is_stated else name
