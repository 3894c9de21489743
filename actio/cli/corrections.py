"""`actio corrections`: read what users corrected, and decide what `actio train` may learn."""

import json
from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from actio.cli.flags import Data, Redis
from actio.cli.norms import AsJson, Space

if TYPE_CHECKING:
    from actio.lab.training.corrections import Correction

app = typer.Typer(
    help="Review users' corrections before they are trained on.", no_args_is_help=True
)


class Status(StrEnum):
    waiting = "waiting"
    approved = "approved"
    rejected = "rejected"


Ids = Annotated[list[str], typer.Argument(help="As `list` shows them.", metavar="ID...")]


@app.command("list")
def list_corrections(
    space: Space = None,
    status: Annotated[Status, typer.Option(help="Which ones.")] = Status.waiting,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Show each correction with its talk, as it would be trained on. The newest come first."""
    import asyncio

    from actio.lab.training.corrections import read_corrections
    from actio.settings import load_settings

    settings = load_settings(data=data, redis=redis)
    found = asyncio.run(read_corrections(settings, [space] if space else []))
    shown = {"waiting": found.waiting, "approved": found.usable, "rejected": found.rejected}[status]
    if as_json:
        listed = [{"id": correction.id, **asdict(correction)} for correction in shown]
        typer.echo(json.dumps({"corrections": listed}, ensure_ascii=False))
    else:
        typer.echo("\n\n".join(map(_described, shown)) or f"No corrections are {status}.")


@app.command()
def approve(ids: Ids, data: Data = None, redis: Redis = None) -> None:
    """Let corrections be trained on. Anyone who uses the model may then draw their words out."""
    typer.echo(f"Approved {_review(ids, True, data, redis)}.")


@app.command()
def reject(ids: Ids, data: Data = None, redis: Redis = None) -> None:
    """Keep corrections out of training, even if they were approved."""
    typer.echo(f"Rejected {_review(ids, False, data, redis)}.")


def _review(ids: list[str], approved: bool, data: str | None, redis: str | None) -> int:
    import asyncio

    from actio.lab.training.corrections import review_corrections
    from actio.settings import load_settings

    return asyncio.run(review_corrections(load_settings(data=data, redis=redis), ids, approved))


def _described(correction: "Correction") -> str:
    lines = [f"{correction.id}  in {correction.space}"]
    for message in correction.messages:
        lines += (f"{message['role']:>10} | {line}" for line in message["content"].split("\n"))
    lines.append(f"correction > {correction.answer}")
    # Users wrote these words, and a terminal obeys control characters.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
