"""What must hold before Actio can serve. A check says what it found, or raises how to mend it."""

import asyncio
import errno
import shlex
import socket
from importlib.util import find_spec
from typing import TYPE_CHECKING

from actio.errors import ActioError, UnavailableError, UpstreamError
from actio.keys import read_keys
from actio.settings import Settings, is_loopback
from actio.store import UnsafeStoreError, store_for

if TYPE_CHECKING:
    from actio.models.upstream import Upstream

_MODELS_SHOWN = 5
_PROBE_SECONDS = 30
_SERVER_SECONDS = 15


def check_address(settings: Settings) -> None:
    host, port = settings.host, settings.port
    if settings.keys:
        read_keys(settings.keys)
    elif settings.api_key is None and not is_loopback(host):
        raise ActioError(f"Set ACTIO_API_KEY to serve on {host}: with no key, anyone could use it.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as listener:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((host, port))
    except (OSError, TypeError) as error:  # A name too long to encode is a TypeError.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what listens there, or choose another --port."
        else:
            cause = getattr(error, "strerror", error)
            message = f"Cannot listen on {host}:{port} ({cause}). Choose another --host or --port."
        raise ActioError(message) from error


def check_folders(settings: Settings) -> str:
    """The user's skills and gate profiles."""
    found = []
    if settings.skills or _has_folder(settings, "skills"):
        from actio.supports.prism import Library

        library = Library.from_settings(settings)
        if problems := library.problems:
            more = f" ({len(problems) - 1} more: `actio skills check`)" if problems[1:] else ""
            raise ActioError(problems[0].message + more)
        found.append(f"{sum(not library.is_built_in(name) for name in library)} of your own skills")
    if settings.profiles or _has_folder(settings, "profiles"):
        from actio.runtime.steps.gate.profile import load_profiles

        found.append(f"{len(load_profiles(settings))} profiles")
    return ", ".join(found) or "only the built-in skills and profiles"


def check_store(settings: Settings) -> str:
    """Writes to the store, and so creates it if it is new."""

    async def write() -> None:
        store = store_for(settings)
        try:
            await store.check_format()
            await store.remove("meta", ["probe"])
        finally:
            await store.close()

    try:
        asyncio.run(write())
    except UnsafeStoreError:
        raise
    except UnavailableError as error:
        mend = "Start it, or check --redis." if settings.redis else "Choose another with --data."
        raise ActioError(f"{error.message.rstrip('.')}. {mend}") from error
    return "Redis" if settings.redis else f"SQLite in {settings.data}"


def store_cautions(settings: Settings) -> list[str]:
    """What is amiss with a store that has passed its check."""

    async def ask() -> list[str]:
        store = store_for(settings)
        try:
            return await store.cautions()
        finally:
            await store.close()

    return asyncio.run(ask())


def reader_findings(settings: Settings) -> list[str]:
    """The model reader's calls today, and each exam that a worker has set."""
    from actio.runtime.jobs.reading import reader_status, reading_notice
    from actio.supports.starling.reading.model_reader.allowance import Allowance
    from actio.supports.starling.reading.model_reader.exam import Exams

    async def ask() -> list[str]:
        store = store_for(settings)
        try:
            status = await reader_status(Exams(store), Allowance(store, settings.reader_calls))
        finally:
            await store.close()
        spent = (
            f"{status.calls_today:,} of {status.calls_a_day:,} calls today (ACTIO_READER_CALLS)."
        )
        exams = [*map(str, status.exams)] or ["No model has sat the exam yet."]
        return [f"{await reading_notice(settings)} {spent}", *exams]

    return asyncio.run(ask())


def check_upstream(settings: Settings) -> str:
    """The upstream and its model, or else the engine that stands in for one."""
    if settings.upstream is None:
        return _check_engine(settings)

    from actio.models.upstream import Upstream

    if settings.engine != "embedded":
        raise ActioError(f"Give either --upstream or --engine {settings.engine}, not both.")
    key = settings.upstream_key.get_secret_value() if settings.upstream_key else None
    upstream = Upstream(settings.upstream, key, _PROBE_SECONDS)

    async def ask() -> str:
        try:
            return await _served_model(upstream, settings.model)
        finally:
            await upstream.close()

    return f"{upstream.address} serves {asyncio.run(ask())}"


def check_server(settings: Settings, url: str) -> str:
    """That Actio is ready at `url`, or could start there."""
    from actio.client import Client

    with Client(url, timeout=_SERVER_SECONDS) as client:
        try:
            client.request("GET", "/ready")
            client.request("GET", "/v1/models")
        except ActioError as error:
            if error.status == 401:
                if settings.keys and settings.api_key is None:
                    return f"ready at {url}, with {len(read_keys(settings.keys))} keys"
                raise ActioError(f"Actio at {url} wants another key. Set ACTIO_API_KEY.") from error
            if error.status == 503 and error.code is None:
                raise ActioError(f"Actio at {url} is not ready. {error.message}") from error
            if error.type != UpstreamError.type:
                check_address(settings)
                return f"not running; `actio serve` starts it at {url}"
    return f"ready at {url}"


def _check_engine(settings: Settings) -> str:
    try:
        shlex.split(settings.engine_args)
    except ValueError as error:
        raise ActioError(f"engine_args: {str(error).lower()}.") from error
    if settings.engine == "vllm" and find_spec("vllm") is None:
        raise ActioError("vLLM is not installed here. Run `pip install vllm`, or give --upstream.")
    return f"none is set, so the {settings.engine} engine starts"


async def _served_model(upstream: "Upstream", wanted: str | None) -> str:
    try:
        served = [str(model.get("id")) for model in (await upstream.models())["data"]]
    except UpstreamError as error:
        # Some hosted APIs list no models.
        if error.status not in (404, 405) or wanted is None:
            raise ActioError(_explain(upstream, error)) from error
        served = []
    if wanted is None:
        if not served:
            raise ActioError(f"The upstream at {upstream.address} lists no model. Give --model.")
        return served[0]
    if wanted not in served and await _refuses(upstream, wanted):
        shown = ", ".join(served[:_MODELS_SHOWN]) + (", ..." if served[_MODELS_SHOWN:] else "")
        mend = f"It has: {shown}" if served else "Check --model, and that the URL ends in /v1."
        raise ActioError(f"The upstream at {upstream.address} has no model {wanted}. {mend}")
    return wanted


async def _refuses(upstream: "Upstream", model: str) -> bool:
    """A model that is not listed may be an alias, and only a request can tell."""
    messages = [{"role": "user", "content": "Hi"}]
    try:
        await upstream.complete({"model": model, "messages": messages, "max_tokens": 1})
    except UpstreamError as error:
        return error.status == 404 or (error.status == 400 and model in error.message)
    return False


def _explain(upstream: "Upstream", error: UpstreamError) -> str:
    if error.code:
        return error.message
    answered = f"The upstream at {upstream.address} answered {error.status}"
    if error.status in (401, 403):
        return f"{answered}. Set ACTIO_UPSTREAM_KEY to a key that it accepts."
    if error.status in (404, 405):
        return f"{answered} for /models. Check that the URL ends in /v1, or give --model."
    return f"{answered}: {' '.join(error.message.split())}"


def _has_folder(settings: Settings, name: str) -> bool:
    try:
        return (settings.data / name).is_dir()
    except OSError:  # The store's check reports a data folder that cannot be read.
        return False
