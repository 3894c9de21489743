"""scripts/setup, in a copy of the project whose Python only records what it is asked."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a checkout"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def installs(project):
    python = project / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(
        f'#!/bin/sh\necho "$*" >>"{project}/log"\n[ "$2" != pip ] || [ -z "$FAIL" ]\n'
    )
    python.chmod(0o755)
    (python.parent / "redis-server").symlink_to(python)
    return lambda: (project / "log").read_text().count("pip install")


def script(project, name, *arguments, **variables):
    command = [project / "scripts" / name, *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_it_installs_only_when_something_changed(project, installs):
    counts = []
    for arguments in ([], [], ["--dev"], ["--dev"], []):
        assert script(project, "setup", *arguments).returncode == 0
        counts.append(installs())
    assert counts == [1, 1, 2, 2, 2]
    (project / "constraints.txt").write_text("numpy==2.0\n")
    script(project, "setup")
    assert installs() == 3


def test_a_failed_install_is_tried_again(project, installs):
    assert script(project, "setup", FAIL="1").returncode == 1
    assert script(project, "setup").returncode == 0
    assert installs() == 2


def test_run_passes_its_arguments_on(project, installs):
    script(project, "run", "--port", "9")
    assert (project / "log").read_text().endswith("actio serve --port 9\n")


def test_it_says_what_to_install_without_a_recent_python(project):
    result = script(project, "setup", PYTHON="false")
    assert result.returncode == 1
    assert "Python 3.11 or newer. Install it" in result.stderr
