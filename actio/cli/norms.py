"""`actio norms`: add, search and remove norms, straight on the store. A server sees it at once."""

import json
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from actio.cli.flags import Data, Redis
from actio.errors import InvalidRequestError

if TYPE_CHECKING:
    from actio.supports.norms import NewNorm, Norms

T = TypeVar("T")

app = typer.Typer(help="Add, search and remove norms.", no_args_is_help=True)


def _not_empty(space: str | None) -> str | None:
    # An unset shell variable must not turn one team's handbook into everybody's.
    if space == "":
        raise typer.BadParameter("it is empty")
    return space


Space = Annotated[str | None, typer.Option(help="One space, in place of all.", callback=_not_empty)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def add(
    files: Annotated[
        list[Path],
        typer.Argument(help="CSV, TSV, JSON, JSON Lines or Markdown files; - is standard input."),
    ],
    space: Space = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the norms as JSON Lines and add none.")
    ] = False,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Add the norms in files. A fault in any of them adds none, and adding twice adds once."""
    from rich.console import Console
    from rich.progress import Progress

    given = [norm for file in files for norm in _read(file, space)]
    if dry_run:
        for norm in given:
            typer.echo(norm.model_dump_json(exclude_none=True))
        return
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Adding norms", total=len(given))
        added = _run(
            lambda norms: norms.add(given, lambda done: progress.update(task, completed=done)),
            data,
            redis,
        )
    if as_json:
        _print_json({"added": added.new, "ids": added.ids})
    else:
        known = len(set(added.ids)) - added.new
        typer.echo(f"Added {_count(added.new)}" + (f"; {known} already there." if known else "."))


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="A situation or a question.")],
    k: Annotated[int, typer.Option("--k", "-k", min=1, help="The most norms to show.")] = 3,
    space: Annotated[
        str | None, typer.Option(help="Search this space's norms too.", callback=_not_empty)
    ] = None,
    culture: Annotated[str, typer.Option(help="The culture of the situation.")] = "",
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Show the norms that pass the threshold."""
    context = {"culture": culture}
    matches = _run(lambda norms: norms.search(query, k, space=space, context=context), data, redis)
    if as_json:
        _print_json({"norms": [match.model_dump() for match in matches]})
        return
    for match in matches:
        typer.echo(f"{match.score:.2f}  {match.passage}")
        if match.exceptions:
            typer.echo(f"      Exceptions: {match.exceptions}")
        typer.secho(f"      {match.id}  {match.source or ''}".rstrip(), dim=True)
    if not matches:
        typer.echo("No norm applies.")


@app.command()
def remove(
    ids: Annotated[list[str] | None, typer.Argument(help="Ids, as search shows them.")] = None,
    source: Annotated[
        str | None, typer.Option(help="Remove all that cite this source, such as a file's name.")
    ] = None,
    space: Space = None,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Remove norms by id, starter norms too, or by source."""
    if ids and not source:
        removed = _run(lambda norms: norms.remove(ids, space=space), data, redis)
    elif source and not ids:
        removed = _run(lambda norms: norms.remove_source(source, space=space), data, redis)
    else:
        raise InvalidRequestError("Give either ids or --source.")
    if as_json:
        _print_json({"removed": removed})
    else:
        typer.echo(f"Removed {_count(removed)}.")


def _read(file: Path, space: str | None) -> "list[NewNorm]":
    from actio.supports.norms import read_norms

    piped = str(file) == "-"
    try:
        content = sys.stdin.buffer.read() if piped else file.read_bytes()
    except OSError as error:
        raise InvalidRequestError(f"{file}: {error.strerror}.") from error
    norms, ignored = read_norms(content, "stdin" if piped else file.name, space=space)
    if not norms:
        raise InvalidRequestError(f"{file}: it holds no norms.")
    if ignored:
        typer.echo(f"{file}: not used: {', '.join(ignored)}", err=True)
    return norms


def _run(work: "Callable[[Norms], Awaitable[T]]", data: str | None, redis: str | None) -> T:
    import asyncio

    from actio.models.embedder import Embedder
    from actio.settings import load_settings
    from actio.store import store_for
    from actio.supports.norms import Norms

    settings = load_settings(data=data, redis=redis)

    async def run() -> T:
        store, embedder = store_for(settings), Embedder(settings.embedder)
        try:
            await store.check_format()
            return await work(Norms(store, embedder, settings))
        finally:
            embedder.close()
            await store.close()

    return asyncio.run(run())


def _count(norms: int) -> str:
    return "1 norm" if norms == 1 else f"{norms} norms"


def _print_json(value: Any) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False))
