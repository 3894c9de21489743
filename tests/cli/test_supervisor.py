import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from actio.cli.child import Child
from actio.cli.supervisor import Supervisor
from actio.errors import ActioError
from tests.cli.running import alive
from tests.services import process, wait_for

# Each argument is a shell script, and a stage of its own.
SUPERVISE = """
import os, sys
from actio.cli.child import Child
from actio.cli.supervisor import Supervisor
stages = [[Child("shell", ["sh", "-c", text], os.environ, grace=200)] for text in sys.argv[1:]]
with Supervisor(stages) as supervisor:
    supervisor.wait_until(lambda: True)
    print("ready", flush=True)
    supervisor.wait()
"""
IDLE = "echo up >>log; while :; do sleep 0.05; done"


def shell(script):
    return Child("shell", ["sh", "-c", script], os.environ)


@contextmanager
def supervising(folder, *scripts):
    log = folder / "log"
    log.touch()
    options = {"cwd": folder, "stdout": subprocess.PIPE, "text": True}
    with process(sys.executable, "-c", SUPERVISE, *scripts, **options) as parent, parent.stdout:
        assert parent.stdout.readline() == "ready\n"
        wait_for(lambda: log.read_text().count("up") == len(scripts))
        yield parent, psutil.Process(parent.pid).children(recursive=True), log


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stages_stop_in_order(tmp_path, number):
    slow = f"trap 'sleep 0.3; echo first >>log; exit' TERM; {IDLE}"
    quick = f"trap 'echo second >>log; exit' TERM; {IDLE}"
    with supervising(tmp_path, slow, quick) as (parent, children, log):
        parent.send_signal(number)
        assert parent.wait(30) == 0
        assert log.read_text().split() == ["up", "up", "first", "second"]
        wait_for(lambda: not alive(children))


def test_a_second_signal_ends_a_stubborn_child_and_its_own_children(tmp_path):
    stubborn = f"trap 'echo asked >>log' TERM; sleep 300 & {IDLE}"
    with supervising(tmp_path, stubborn) as (parent, children, log):
        parent.terminate()
        wait_for(lambda: "asked" in log.read_text())
        assert parent.poll() is None
        parent.terminate()
        assert parent.wait(30) == 0
        wait_for(lambda: not alive(children))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux signals a parent's death")
def test_children_end_when_the_supervisor_is_killed(tmp_path):
    with supervising(tmp_path, IDLE, IDLE) as (parent, children, _):
        parent.kill()
        wait_for(lambda: not alive(children))


def test_a_crash_loop_backs_off_and_gives_up(capsys):
    healthy = shell("exec sleep 300")
    supervisor = Supervisor([[shell("exit 3"), healthy]], first_delay=0.01)
    giving_up = r"stopped 5 times in a row \(exit status 3\)"
    with pytest.raises(ActioError, match=giving_up), supervisor:
        supervisor.wait()
    delays = [line.split()[-2] for line in capsys.readouterr().err.splitlines()]
    assert delays == ["0.01", "0.02", "0.04", "0.08"]
    assert not healthy.running


def test_a_child_that_dies_while_starting_is_not_retried():
    supervisor = Supervisor([[shell("exit 2")]])
    with pytest.raises(ActioError, match=r"could not start \(exit status 2\)"), supervisor:
        supervisor.wait_until(lambda: False)


def test_a_child_that_outstays_its_grace_is_killed(tmp_path):
    script = f"trap '' TERM; touch {tmp_path}/up; exec sleep 600"
    deaf = Child("shell", ["sh", "-c", script], os.environ, grace=0.1)
    with Supervisor([[deaf]]) as supervisor:
        supervisor.wait_until((tmp_path / "up").exists)
    assert not deaf.running
