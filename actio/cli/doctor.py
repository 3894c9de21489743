"""`actio doctor`: check all that `actio serve` needs, and say how to mend what is wrong."""

from collections.abc import Callable
from functools import partial

import typer

from actio.cli import flags
from actio.errors import ActioError


def doctor(
    context: typer.Context,
    upstream: flags.Upstream = None,
    model: flags.Model = None,
    engine: flags.Engine = None,
    host: flags.Host = None,
    port: flags.Port = None,
    data: flags.Data = None,
    redis: flags.Redis = None,
) -> None:
    """Check the upstream, the store, the models and the server.

    Give it the flags that you give `actio serve`. It downloads nothing, and exits with 1 if
    anything needs mending.
    """
    from actio.cli import checks
    from actio.cli.local_models import local_models
    from actio.cli.server import url_of
    from actio.settings import load_settings

    settings = load_settings(**context.params)
    examined: list[tuple[str, Callable[[], str]]] = [
        ("upstream", partial(checks.check_upstream, settings)),
        ("store", partial(checks.check_store, settings)),
        ("skills", partial(checks.check_folders, settings)),
        *(("model", local.check) for local in local_models(settings)),
        ("server", partial(checks.check_server, settings, url_of(settings))),
    ]
    sound = [(part, _report(part, check)) for part, check in examined]
    if ("store", True) in sound:
        for caution in checks.store_cautions(settings):
            _print(typer.style("warn", fg="yellow"), "store", caution)
        for finding in checks.reader_findings(settings):
            _print("note", "reader", finding)
    if not all(passed for _, passed in sound):
        raise typer.Exit(1)


def _report(part: str, check: Callable[[], str]) -> bool:
    try:
        sound, finding = True, check()
    except ActioError as error:
        sound, finding = False, error.message
    mark = typer.style("ok  ", fg="green") if sound else typer.style("FAIL", fg="red")
    _print(mark, part, finding)
    return sound


def _print(mark: str, part: str, finding: str) -> None:
    typer.echo(f"{mark}  {part:<8}  {finding}")
