"""The processes under measurement, each on a free loopback port."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

from benchmarks.proxy.instant import INSTANT, PACED

_START_SECONDS = 600
_PROBE = httpx.Client(verify=False, headers={"Connection": "close"})


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    headers: dict[str, str] = field(default_factory=dict)

    def cpu_seconds(self) -> float:
        times = [each.cpu_times() for each in (self.process, *self.process.children(True))]
        return sum(each.user + each.system for each in times)

    def memory_mb(self) -> float:
        return self.process.memory_info().rss / 2**20


@contextmanager
def instant() -> Iterator[Server]:
    port = _free_port()
    with _serving([sys.executable, "-m", "benchmarks.proxy.instant", port], port) as server:
        yield server


@contextmanager
def relay(upstream: Server) -> Iterator[Server]:
    port = _free_port()
    command = [sys.executable, "-m", "benchmarks.proxy.relay", port, f"{upstream.url}/v1"]
    with _serving(command, port) as server:
        yield server


@contextmanager
def litellm(upstream: Server, program: Path) -> Iterator[Server]:
    """With its defaults, but that it fetches no price list."""
    port, key = _free_port(), f"sk-{secrets.token_hex(16)}"
    shared = {"api_base": f"{upstream.url}/v1", "api_key": "unused"}
    models = [
        {"model_name": name, "litellm_params": {"model": f"openai/{name}", **shared}}
        for name in (INSTANT, PACED)
    ]
    variables = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LITELLM_MASTER_KEY": key}
    with TemporaryDirectory() as folder:
        config = Path(folder, "config.yaml")
        config.write_text(json.dumps({"model_list": models}))
        command = [program, "--config", config, "--host", "127.0.0.1", "--port", port]
        with _serving(command, port, variables, "/health/liveliness") as server:
            yield Server(server.url, server.process, {"Authorization": f"Bearer {key}"})


@contextmanager
def actio(upstream_url: str, redis: bool = False) -> Iterator[Server]:
    """One gateway with its defaults and a key, on an empty store. No worker runs."""
    with empty_store(redis) as store, gateway(upstream_url, store) as server:
        yield server


@contextmanager
def empty_store(redis: bool) -> Iterator[dict[str, str]]:
    """The settings that name it."""
    with TemporaryDirectory() as folder, _redis(folder, redis) as redis_url:
        yield {"data": folder, "redis": redis_url} if redis else {"data": folder}


@contextmanager
def gateway(upstream_url: str, store: dict[str, str]) -> Iterator[Server]:
    port, key = _free_port(), secrets.token_hex(16)
    variables = _variables(upstream=upstream_url, port=port, api_key=key, **{"redis": "", **store})
    with _serving([sys.executable, "-m", "actio_gateway"], port, variables, "/ready") as server:
        yield Server(server.url, server.process, {"Authorization": f"Bearer {key}"})


@contextmanager
def actio_serve(**settings: str) -> Iterator[Server]:
    """The gateway and its worker, as `actio serve` starts them."""
    port = _free_port()
    variables = _variables(**settings)
    command: list[str | Path] = [sys.executable, "-m", "actio", "serve", "--port", port]
    with _serving(command, port, variables, "/ready") as server:
        yield server


@contextmanager
def _redis(folder: str, wanted: bool) -> Iterator[str]:
    if not wanted:
        yield ""
        return
    port = _free_port()
    flags = ["--bind", "127.0.0.1", "--port", port, "--dir", folder, "--appendonly", "yes"]
    with _running(["redis-server", *flags], {}):
        yield f"redis://127.0.0.1:{port}"


@contextmanager
def _serving(
    command: list[str | Path], port: str, variables: dict[str, str] | None = None, probe: str = ""
) -> Iterator[Server]:
    url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + _START_SECONDS
    with _running(command, variables or {}) as child:
        while not _answers(url + probe, must_be_ok=bool(probe)):
            if child.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"This did not start: {' '.join(map(str, command))}")
            time.sleep(0.05)
        yield Server(url, psutil.Process(child.pid))


@contextmanager
def _running(
    command: list[str | Path], variables: dict[str, str]
) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL) as child:
        try:
            yield child
        finally:
            child.terminate()


def _variables(**settings: str) -> dict[str, str]:
    return {f"ACTIO_{name.upper()}": value for name, value in settings.items()}


def _answers(url: str, must_be_ok: bool) -> bool:
    try:
        return _PROBE.get(url).is_success or not must_be_ok
    except httpx.TransportError:
        return False


def _free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])
