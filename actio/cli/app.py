"""The list of commands."""

from typing import Annotated

import typer

from actio.cli import (
    chat,
    connect,
    corrections,
    demo,
    doctor,
    keys,
    lab,
    lessons,
    norms,
    serve,
    skills,
    society,
    store,
)
from actio.cli.eval import evaluate
from actio.cli.importing import import_
from actio.cli.train import train

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    # Plain help needs no slow import, and a plain traceback shows no key among its locals.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (serve.serve, chat.chat, demo.demo, doctor.doctor):
    app.command()(command)
app.command("import")(import_)
app.add_typer(connect.app, name="connect")
app.command("eval")(evaluate)
app.command()(train)
app.add_typer(keys.app, name="keys")
app.add_typer(store.app, name="store")
app.add_typer(norms.app, name="norms")
app.add_typer(skills.app, name="skills")
app.add_typer(lessons.app, name="lessons")
app.add_typer(corrections.app, name="corrections")
app.add_typer(lab.app, name="lab")
app.add_typer(society.app, name="society")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"actio {version('actio-runtime')}")
        raise typer.Exit


@app.callback()
def actio(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Actio gives a frozen language model a social mind. Start with `actio serve`."""
