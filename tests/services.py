"""Real processes for tests: Redis and Actio's services, each on a free loopback port."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=30):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} seconds"
        time.sleep(0.02)
    return value


def environment(**settings):
    """This process's environment, with these Actio settings and no others."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ACTIO_")}
    return inherited | {f"ACTIO_{name.upper()}": str(value) for name, value in settings.items()}


@contextmanager
def process(*command, **options):
    child = subprocess.Popen([str(word) for word in command], **options)
    try:
        yield child
    finally:
        child.terminate()
        try:
            child.wait(15)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()


def wait_until_ok(url, child, seconds=180):
    def answers():
        assert child.poll() is None, f"{child.args} exited with {child.returncode}"
        try:
            return httpx.get(url, verify=False).status_code == 200
        except httpx.TransportError:
            return False

    wait_for(lambda: answers() or time.sleep(0.2), seconds)


@contextmanager
def gateway(**settings):
    """A ready gateway's address. `upstream` and `data` are the settings that it needs."""
    port = free_port()
    env = environment(port=port, **settings)
    with process(sys.executable, "-m", "actio_gateway", env=env) as child:
        wait_until_ok(f"http://127.0.0.1:{port}/ready", child)
        yield f"http://127.0.0.1:{port}"


@contextmanager
def worker(**settings):
    with process(sys.executable, "-m", "actio_worker", env=environment(**settings)) as child:
        yield child


@contextmanager
def redis_server(folder, port=None, flags=()):
    """The URL of a Redis that Actio accepts, unless `flags` say otherwise. It never syncs."""
    program = shutil.which("redis-server")
    assert program, "redis-server is not installed; scripts/test installs it"
    port = port or free_port()
    url = f"redis://127.0.0.1:{port}/0"

    def answers():
        try:
            with redis.Redis.from_url(url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    usual = ["--port", port, "--bind", "127.0.0.1", "--dir", folder]
    usual += ["--appendonly", "yes", "--appendfsync", "no", "--save", ""]
    with process(program, *usual, *flags, stdout=subprocess.DEVNULL):
        wait_for(answers)
        yield url
