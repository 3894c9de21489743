"""`actio lessons`: look after SAGE's lessons, straight on the store. A server sees it at once."""

import json
import sys
from collections.abc import Awaitable, Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

import typer

from actio.cli.flags import Data, Redis
from actio.cli.norms import AsJson, Space
from actio.errors import InvalidRequestError

if TYPE_CHECKING:
    from pydantic import BaseModel

    from actio.supports.sage.curator import Curator
    from actio.supports.sage.lesson import Lesson, LessonStatus

T = TypeVar("T")
M = TypeVar("M", bound="BaseModel")

app = typer.Typer(help="List, approve, release, export and import lessons.", no_args_is_help=True)


class Status(StrEnum):
    draft = "draft"
    trial = "trial"
    active = "active"
    retired = "retired"


Id = Annotated[str, typer.Argument(help="The lesson's id, as `list` shows it.")]
When = Annotated[str | None, typer.Option(help="The kind of request that it is for.")]
Example = Annotated[str | None, typer.Option(help="Such a request, to steer recall.")]
Always = Annotated[
    bool | None, typer.Option("--always/--not-always", help="Whether it holds for every reply.")
]
Avoid = Annotated[list[str] | None, typer.Option(help="Its check: words that a reply must lack.")]
Include = Annotated[list[str] | None, typer.Option(help="Its check: words that a reply must hold.")]
MostWords = Annotated[int | None, typer.Option(help="Its check: the length of a reply.")]
Question = Annotated[str | None, typer.Option(help="Its check: the model must say yes to this.")]


@app.command("list")
def list_lessons(
    space: Space = None,
    status: Annotated[Status | None, typer.Option(help="Only lessons with this status.")] = None,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Show the lessons, oldest first."""
    wanted = cast("LessonStatus | None", status)
    lessons = _run(lambda curator: curator.find(space=space, status=wanted), data, redis)
    if as_json:
        dumped = [lesson.model_dump(mode="json") for lesson in lessons]
        typer.echo(json.dumps({"lessons": dumped}, ensure_ascii=False))
    else:
        typer.echo("\n".join(map(_described, lessons)) or "No lessons.")


@app.command()
def get(id: Id, data: Data = None, redis: Redis = None, as_json: AsJson = False) -> None:
    """Show a lesson, with its counts."""
    _show(_run(lambda curator: curator.get(id), data, redis), as_json)


@app.command()
def add(
    text: Annotated[str, typer.Argument(help="The advice.")],
    when: When = None,
    example: Example = None,
    always: Always = None,
    avoid: Avoid = None,
    include: Include = None,
    most_words: MostWords = None,
    question: Question = None,
    space: Space = None,
    trial: Annotated[bool, typer.Option("--trial", help="Wait for a replayed gain.")] = False,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Add a lesson. Adding it twice adds it once."""
    from actio.supports.sage.lesson import NewLesson

    status = "trial" if trial else "active"
    check = _check(avoid=avoid, include=include, most_words=most_words, question=question)
    words = {"text": text, "when": when, "example": example, "always": always, "check": check}
    new = _valid(NewLesson, **words, space=space, status=status)
    _show(_run(lambda curator: curator.add([new]), data, redis).lessons[0], as_json)


@app.command()
def edit(
    id: Id,
    text: Annotated[str | None, typer.Option(help="The advice.")] = None,
    when: When = None,
    example: Example = None,
    always: Always = None,
    avoid: Avoid = None,
    include: Include = None,
    most_words: MostWords = None,
    question: Question = None,
    data: Data = None,
    redis: Redis = None,
    as_json: AsJson = False,
) -> None:
    """Reword a lesson. Its counts start again."""
    from actio.supports.sage.lesson import LessonEdit

    check = _check(avoid=avoid, include=include, most_words=most_words, question=question)
    words = _valid(LessonEdit, text=text, when=when, example=example, always=always, check=check)
    if not words.model_fields_set:
        raise InvalidRequestError("Give --text, --when, --example, --always or a check.")
    _show(_run(lambda curator: curator.edit(id, words), data, redis), as_json)


@app.command()
def approve(id: Id, data: Data = None, redis: Redis = None, as_json: AsJson = False) -> None:
    """Make a lesson active without a replayed gain. Its audience stays."""
    _show(_run(lambda curator: curator.approve(id), data, redis), as_json)


@app.command()
def release(id: Id, data: Data = None, redis: Redis = None, as_json: AsJson = False) -> None:
    """Widen a lesson's audience to its space, or to everyone if it has none."""
    _show(_run(lambda curator: curator.release(id), data, redis), as_json)


@app.command()
def retire(id: Id, data: Data = None, redis: Redis = None, as_json: AsJson = False) -> None:
    """Stop using a lesson, and keep it from being learned again."""
    _show(_run(lambda curator: curator.retire(id), data, redis), as_json)


@app.command()
def delete(id: Id, data: Data = None, redis: Redis = None) -> None:
    """Delete a lesson for good."""
    typer.echo(f"Deleted {_run(lambda curator: curator.delete(id), data, redis).id}.")


@app.command()
def export(space: Space = None, data: Data = None, redis: Redis = None) -> None:
    """Print the released lessons as JSON."""
    typer.echo(_run(lambda curator: curator.export(space), data, redis).model_dump_json(indent=2))


@app.command("import")
def import_lessons(
    file: Annotated[
        Path, typer.Argument(help="An export, JSON or JSON Lines; - is standard input.")
    ],
    space: Space = None,
    data: Data = None,
    redis: Redis = None,
) -> None:
    """Add the lessons in a file. A fault adds none, and importing twice adds once."""
    from actio.supports.sage.reader import read_lessons

    try:
        content = sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes()
    except OSError as error:
        raise InvalidRequestError(f"{file}: {error.strerror}.") from error
    given = read_lessons(content, str(file), space)
    added = _run(lambda curator: curator.add(given), data, redis)
    typer.echo(f"Added {added.new} of {len(given)}; {len(given) - added.new} already there.")


def _check(**parts: Any) -> dict[str, Any] | None:
    return {name: value for name, value in parts.items() if value is not None} or None


def _valid(model: type[M], **fields: Any) -> M:
    from pydantic import ValidationError

    try:
        return model(**{name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        raise InvalidRequestError.from_validation(error.errors()) from None


def _run(work: "Callable[[Curator], Awaitable[T]]", data: str | None, redis: str | None) -> T:
    import asyncio

    from actio.settings import load_settings
    from actio.store import store_for
    from actio.supports.sage.curator import Curator
    from actio.supports.sage.lessons import Lessons

    async def run() -> T:
        store = store_for(load_settings(data=data, redis=redis))
        try:
            await store.check_format()
            return await work(Curator(Lessons(store)))
        finally:
            await store.close()

    return asyncio.run(run())


def _show(lesson: "Lesson", as_json: bool) -> None:
    typer.echo(lesson.model_dump_json() if as_json else _described(lesson))


def _described(lesson: "Lesson") -> str:
    audience = {
        "nobody": "for nobody until released",
        "person": f"for {lesson.owner} alone",
        "space": "for all",
        "everyone": "for everyone",
    }[lesson.audience]
    lines = [
        f"{lesson.id}  {lesson.status}, {audience}"
        + (f" in {lesson.space}" if lesson.space else ""),
        lesson.gist + (" (for every reply)" if lesson.always else ""),
        lesson.reason,
        *(
            f"{model}: helped {c.helped} and harmed {c.harmed} of {c.replayed} replayed; "
            f"praised {c.praised}, blamed {c.blamed}"
            for model, c in lesson.counts.items()
        ),
    ]
    # Users had a hand in these words, and a terminal obeys control characters.
    return "\n    ".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
