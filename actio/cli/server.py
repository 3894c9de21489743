"""The processes that make a whole Actio. Each starts by its command line, and none is imported."""

import json
import os
import shlex
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from pydantic import SecretStr

from actio.cli import checks
from actio.cli.child import Child
from actio.cli.supervisor import Supervisor, handle_stop_signals
from actio.settings import EMBEDDED_MODEL, Settings

# -P keeps the user's own files in the current folder from shadowing our imports.
_MODULE = (sys.executable, "-P", "-m")
_MOST_EMBEDDING_THREADS = 4
_ONE_THREAD = {
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
_WORKER_NICENESS = 15
# After its open requests, the gateway writes their traces. A job that is cut short runs again.
_TRACES_GRACE = 10
_WORKER_GRACE = 2


class Server(Supervisor):
    def __init__(self, settings: Settings) -> None:
        self.url = url_of(settings)
        engines = []
        if settings.upstream is None:
            port = free_port(but=settings.port)
            engines.append(Child("engine", engine_command(settings, port), os.environ))
            local = {"upstream": f"http://127.0.0.1:{port}/v1", "upstream_key": None}
            settings = settings.model_copy(update=local)
        environment = _environment(settings)
        grace = settings.drain_seconds + _TRACES_GRACE
        gateway = Child("gateway", [*_MODULE, "actio_gateway"], environment, grace=grace)
        # Workers give way to all else, so they may share out the cores to embed an import.
        cores = min((os.cpu_count() or 1) // max(settings.workers, 1), _MOST_EMBEDDING_THREADS)
        threads = {"OMP_NUM_THREADS": str(max(cores, 1)), **_ONE_THREAD}
        workers = [
            Child(
                "worker",
                [*_MODULE, "actio_worker"],
                environment | threads,
                niceness=_WORKER_NICENESS,
                grace=_WORKER_GRACE,
            )
            for _ in range(settings.workers)
        ]
        workers += (
            Child(
                "activation worker",
                [*_MODULE, "actio_worker.activations"],
                environment,
                niceness=_WORKER_NICENESS,
                grace=_WORKER_GRACE,
            )
            for _ in range(settings.activation_workers)
        )
        super().__init__([[gateway, *workers], engines])

    def wait_until_ready(self) -> bool:
        """False if a stop signal came first."""
        print("Loading the models...", file=sys.stderr)
        return self.wait_until(lambda: self._get("/ready") is not None)

    def health(self) -> dict[str, str]:
        return dict(json.loads(self._get("/health") or "{}"))

    def _get(self, path: str) -> bytes | None:
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=2)
        try:
            with closing(connection):
                connection.request("GET", path)
                response = connection.getresponse()
                return response.read() if response.status == 200 else None
        except (OSError, HTTPException):
            return None


def prepare(settings: Settings) -> None:
    """Raise the first fault in the settings, and download what is missing, with progress."""
    # The hub's download threads would hold up an ordinary exit until they had finished.
    handlers = handle_stop_signals(lambda number, _: os._exit(128 + number))
    try:
        checks.check_address(settings)
        checks.check_folders(settings)
        checks.check_store(settings)
        checks.check_upstream(settings)
        # Imported only now, so that a fault above is reported sooner.
        from actio.cli.local_models import local_models

        for model in local_models(settings):
            model.download()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def url_of(settings: Settings) -> str:
    """Where a client on this machine finds the gateway."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def engine_command(settings: Settings, port: int) -> list[str]:
    model = settings.model or EMBEDDED_MODEL
    if settings.engine == "vllm":
        from actio.cli.vllm_arguments import vllm_arguments

        engine = ["vllm.entrypoints.cli.main", "serve", *vllm_arguments(model)]
        engine += ["--enable-prompt-tokens-details", "--disable-uvicorn-access-log"]
    else:
        engine = ["actio_engine", "--model", model]
    address = ["--host", "127.0.0.1", "--port", str(port)]
    return [*_MODULE, *engine, *shlex.split(settings.engine_args), *address]


def free_port(but: int | None = None) -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
        return free_port() if port == but else port


def _environment(settings: Settings) -> dict[str, str]:
    """Settings travel as variables, because other users can read a command line."""
    # Libraries' warnings are for their developers, and a user could only be alarmed by them.
    environment = {"PYTHONWARNINGS": "ignore", **os.environ}
    for name in settings.model_fields_set:
        value = getattr(settings, name)
        if isinstance(value, SecretStr):
            value = value.get_secret_value()
        # What is not a plain value has no flag, so its variable is there already.
        if not isinstance(value, list | tuple | dict | frozenset):
            environment[f"ACTIO_{name.upper()}"] = "" if value is None else str(value)
    return environment
