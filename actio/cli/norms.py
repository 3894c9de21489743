"""`actio norms`: handbooks and their norms, straight on the store. A server need not restart."""

import json
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from actio.cli.flags import Data, Redis
from actio.errors import InvalidRequestError

if TYPE_CHECKING:
    from actio.supports.norms import NewNorm, Norms
    from actio.supports.norms.norms import Added

T = TypeVar("T")

app = typer.Typer(help="Add, list, search and remove handbooks and norms.", no_args_is_help=True)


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
        typer.Argument(
            help="Word, PDF, Excel, HTML, text, Markdown, reStructuredText, CSV, JSON or YAML "
            "files; - is standard input."
        ),
    ],
    space: Space = None,
    name: Annotated[
        str | None,
        typer.Option(help="The handbook's name, in place of its file's.", callback=_not_empty),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the norms as JSON Lines and add none.")
    ] = False,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Add files as handbooks. Each replaces any of its name, and a fault in one adds none."""
    from rich.console import Console
    from rich.progress import Progress

    names = [name or (None if str(file) == "-" else file.name) for file in files]
    if len(set(names)) < len(names):
        raise InvalidRequestError("Two files would have one name. Add each with its own --name.")
    given = [_read(file, space) for file in files]
    if dry_run:
        for norm in chain.from_iterable(given):
            typer.echo(norm.model_dump_json(exclude_none=True))
        return
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        tell = partial(progress.advance, progress.add_task("Adding", total=sum(map(len, given))))

        async def add_each(norms: "Norms") -> "list[Added]":
            named = zip(names, given, strict=True)
            return [await norms.add(own, tell, handbook=name) for name, own in named]

        added = _run(add_each, data, redis)
    ids = [id for each in added for id in each.ids]
    new, removed = sum(each.new for each in added), sum(each.removed for each in added)
    if as_json:
        _print_json({"added": new, "removed": removed, "ids": ids})
        return
    known = f"; {len(set(ids)) - new} already there" if len(set(ids)) > new else ""
    gone = f"; removed {removed} that only the earlier edition had" if removed else ""
    typer.echo(f"Added {_count(new)}{known}{gone}.")


@app.command("list")
def list_handbooks(
    space: Space = None, data: Data = None, redis: Redis = None, as_json: AsJson = False
) -> None:
    """Show a space's handbooks, or else those that hold everywhere."""
    handbooks = _run(lambda norms: norms.handbooks(space), data, redis)
    if as_json:
        _print_json({"handbooks": [handbook.model_dump() for handbook in handbooks]})
        return
    lines = (f"{handbook.name}  {_count(handbook.norms)}" for handbook in handbooks)
    where = f"in {space}" if space else "holds everywhere; for a space's, give --space"
    typer.echo("\n".join(lines) or f"No handbook {where}.")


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
    handbook: Annotated[str | None, typer.Option(help="Remove the handbook of this name.")] = None,
    source: Annotated[
        str | None, typer.Option(help="Remove all that cite this source, such as a file's name.")
    ] = None,
    space: Space = None,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Remove a handbook, the norms that cite a source, or norms by id, starter norms too."""
    if sum(map(bool, (ids, handbook, source))) != 1:
        raise InvalidRequestError("Give one of ids, --handbook and --source.")
    if handbook:
        removed = _run(lambda norms: norms.remove_handbook(handbook, space=space), data, redis)
    elif source:
        removed = _run(lambda norms: norms.remove_source(source, space=space), data, redis)
    else:
        removed = _run(lambda norms: norms.remove(ids or [], space=space), data, redis)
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
