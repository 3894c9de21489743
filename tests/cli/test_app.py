import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.main import get_command

from actio.cli.app import app
from actio.settings import Settings
from tests.cli.running import actio

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "cli.md").read_text()
COMMANDS = get_command(app).commands


def test_version():
    assert actio("--version").stdout == f"actio {version('actio-runtime')}\n"


@pytest.mark.parametrize("arguments", [["--help"], ["serve", "--help"], ["--version"]])
def test_help_imports_nothing_slow(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "actio", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"aiohttp", "httpx", "numpy", "pydantic_settings", "rich", "torch"}


def test_each_flag_of_serve_is_a_setting_and_none_is_a_key():
    flags = {option.name for option in COMMANDS["serve"].params}
    assert flags <= Settings.model_fields.keys()
    assert not [flag for flag in flags if "key" in flag]


def test_the_manual_has_every_setting():
    variables = [f"ACTIO_{name.upper()}" for name in Settings.model_fields]
    assert [name for name in variables if f"| `{name}` |" not in MANUAL] == []


def test_the_manual_has_the_right_defaults():
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, int | float):
            row = MANUAL.partition(f"| `ACTIO_{name.upper()}` |")[2].partition("\n")[0]
            assert f"| `{str(field.default).lower()}` |" in row, name


def test_the_manual_has_every_command_and_flag():
    def missing(name, command):
        if f"actio {name}" not in MANUAL:
            yield name
        for option in command.params:
            flags = [flag for flag in option.opts if flag.startswith("--")]
            yield from (f"{name} {flag}" for flag in flags if f"`{flag}`" not in MANUAL)
        for inner, subcommand in getattr(command, "commands", {}).items():
            yield from missing(f"{name} {inner}", subcommand)

    assert [gap for name, command in COMMANDS.items() for gap in missing(name, command)] == []
