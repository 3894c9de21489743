"""`actio skills`: see and check PRISM's skills. Needs no running server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from actio.cli.flags import Data
from actio.errors import InvalidRequestError
from actio.files import read_text

if TYPE_CHECKING:
    from actio.supports.prism import Library

app = typer.Typer(help="List, show and check PRISM's skills.", no_args_is_help=True)

Skills = Annotated[
    Path | None, typer.Option(help="A folder of your skills.", envvar="ACTIO_SKILLS")
]


@app.command("list")
def list_skills(data: Data = None, skills: Skills = None) -> None:
    """List the scenes, each with its steps."""
    library = _library(data, skills)
    for name in library:
        scene = library.get(name)
        if scene.level == "scene":
            origin = "" if library.is_built_in(name) else f" ({library.path(name)})"
            typer.echo(f"{typer.style(name, bold=True)}{origin}\n  {scene.when}")
            if steps := [step for step in scene.steps if step in library]:
                typer.echo(f"  steps: {', '.join(steps)}")
    _report(library)


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="A scene or a step.")],
    language: Annotated[str, typer.Option(help="en or zh.")] = "en",
    data: Data = None,
    skills: Skills = None,
) -> None:
    """Print a skill's file. Save it in your folder to override the skill."""
    if language not in ("en", "zh"):
        raise InvalidRequestError(f"--language: {language!r} is neither en nor zh")
    library = _library(data, skills)
    _report(library)
    path = library.path(name, "zh" if language == "zh" else "en")
    typer.echo(read_text(path).rstrip())


@app.command()
def check(
    path: Annotated[
        Path | None, typer.Argument(help="A folder or file to check on top of those in force.")
    ] = None,
    data: Data = None,
    skills: Skills = None,
) -> None:
    """Report each broken file with its line and cause, and exit with 1 if there is one."""
    library = _library(data, skills, path)
    _report(library)
    if library.problems:
        raise typer.Exit(1)
    own = [name for name in library if not library.is_built_in(name)]
    names = f": {', '.join(own)}" if own else ""
    typer.echo(f"{len(list(library))} skills are in order, {len(own)} of them yours{names}")


def _library(data: str | None, skills: Path | None, extra: Path | None = None) -> "Library":
    from actio.settings import load_settings
    from actio.supports.prism.library import Library, user_folders

    folders = user_folders(load_settings(data=data, skills=skills))
    if extra is None:
        return Library(folders)
    if not extra.exists():
        raise InvalidRequestError(f"{extra}: no such file or folder")
    return Library([*(folder for folder in folders if not folder.samefile(extra)), extra])


def _report(library: "Library") -> None:
    for problem in library.problems:
        typer.echo(problem.message, err=True)
