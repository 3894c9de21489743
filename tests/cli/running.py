"""The `actio` command, run as a user runs it."""

import subprocess
import sys
from contextlib import contextmanager

import psutil

from tests import services

ACTIO = (sys.executable, "-m", "actio")
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def actio(*arguments, stdin="", variables=None, **settings):
    return subprocess.run(
        [*ACTIO, *map(str, arguments)],
        env=services.environment(**settings) | (variables or {}),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=280,
    )


def refusal(result):
    """The one line that a failed command printed."""
    assert result.returncode == 1, result.stderr
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    return line


@contextmanager
def serving(*arguments, **settings):
    """A ready `actio serve`: its process, its address, and what it printed."""
    port = services.free_port()
    command = (*ACTIO, "serve", "--port", port, *arguments)
    options = {"env": services.environment(**settings), "stdout": subprocess.PIPE, "text": True}
    with services.process(*command, **options) as server, server.stdout:
        welcome = ""
        while "Ctrl-C" not in welcome:
            line = server.stdout.readline()
            assert line, "actio serve ended before it was ready"
            welcome += line
        yield server, f"http://127.0.0.1:{port}", welcome


def alive(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if lives(process)]
