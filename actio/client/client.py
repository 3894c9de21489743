"""The two clients. They share their routes, and differ only in how they wait."""

import os
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import wraps
from typing import Any, Generic, ParamSpec, Self, TypeVar, overload

import httpx

from actio.client import routes
from actio.client.call import Call, explained
from actio.client.stream import AsyncStream, Stream
from actio.errors import InvalidRequestError

P = ParamSpec("P")
T = TypeVar("T")

DEFAULT_URL = "http://127.0.0.1:8400"
_CONNECT_SECONDS = 10
# Under the gateway's 5 seconds, so that a connection is never reused just as it closes.
_LIMITS = httpx.Limits(max_connections=None, keepalive_expiry=4)


class _Method(Generic[P, T]):
    """A route as a method: a plain one on `Client`, and a coroutine on `AsyncClient`."""

    def __init__(self, route: Callable[P, Call[T]]) -> None:
        self._route = route

    @overload
    def __get__(self, client: "Client", owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(
        self, client: "AsyncClient", owner: type
    ) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        return wraps(self._route)(lambda *args, **named: client._send(self._route(*args, **named)))


class _StreamingMethod(Generic[P]):
    def __init__(self, route: Callable[P, Call[Any]]) -> None:
        self._route = route

    @overload
    def __get__(self, client: "Client", owner: type) -> Callable[P, Stream]: ...
    @overload
    def __get__(self, client: "AsyncClient", owner: type) -> Callable[P, AsyncStream]: ...
    def __get__(self, client: Any, owner: type) -> Any:
        @wraps(self._route)
        def stream(*args: P.args, **named: P.kwargs) -> Any:
            call = self._route(*args, **named)
            return client._stream(replace(call, body={**call.body, "stream": True}))

        return stream


class _Routes:
    spaces = _Method(routes.spaces)
    space = _Method(routes.space)
    put_space = _Method(routes.put_space)
    put_conversation = _Method(routes.put_conversation)
    put_person = _Method(routes.put_person)
    add_events = _Method(routes.add_events)
    events = _Method(routes.events)
    witnesses = _Method(routes.witnesses)
    chat = _Method(routes.chat)
    stream_chat = _StreamingMethod(routes.chat)
    recall = _Method(routes.recall)
    mind = _Method(routes.mind)
    withheld = _Method(routes.withheld)
    restore_withheld = _Method(routes.restore_withheld)
    erase_withheld = _Method(routes.erase_withheld)
    export_space = _Method(routes.export_space)
    export_person = _Method(routes.export_person)
    erase_space = _Method(routes.erase_space)
    erase_person = _Method(routes.erase_person)
    handbooks = _Method(routes.handbooks)
    put_handbook = _Method(routes.put_handbook)
    remove_handbook = _Method(routes.remove_handbook)
    read = _Method(routes.read)
    traces = _Method(routes.traces)
    trace = _Method(routes.trace)
    feedback = _Method(routes.feedback)
    request = _Method(routes.request)
    stream = _StreamingMethod(routes.request)


class Client(_Routes):
    """Talks to a running Actio. Every failure is an `ActioError`, and nothing is retried.

    `url` defaults to ACTIO_URL, then to the local server, and `api_key` to ACTIO_API_KEY.
    """

    def __init__(
        self, url: str | None = None, *, api_key: str | None = None, timeout: float = 600
    ) -> None:
        self._http = httpx.Client(**_http_options(url, api_key, timeout))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _send(self, call: Call[T]) -> T:
        with explained(self._http.base_url):
            return call.result(self._http.send(call.request(self._http)))

    def _stream(self, call: Call[Any]) -> Stream:
        return Stream(self._http, call)


class AsyncClient(_Routes):
    """As `Client`, with `await`."""

    def __init__(
        self, url: str | None = None, *, api_key: str | None = None, timeout: float = 600
    ) -> None:
        self._http = httpx.AsyncClient(**_http_options(url, api_key, timeout))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def _send(self, call: Call[T]) -> T:
        with explained(self._http.base_url):
            return call.result(await self._http.send(call.request(self._http)))

    def _stream(self, call: Call[Any]) -> AsyncStream:
        return AsyncStream(self._http, call)


def _http_options(url: str | None, api_key: str | None, timeout: float) -> dict[str, Any]:
    base_url = _base_url(url or os.environ.get("ACTIO_URL") or DEFAULT_URL)
    headers = {"Content-Type": b"application/json"}
    if key := (api_key or os.environ.get("ACTIO_API_KEY", "")).strip():
        headers["Authorization"] = f"Bearer {key}".encode()
    return {
        "base_url": base_url,
        "headers": headers,
        "timeout": httpx.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
        "limits": _LIMITS,
        # A proxy in the environment could not reach this machine's loopback.
        "trust_env": base_url.host not in ("127.0.0.1", "localhost", "::1"),
    }


def _base_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text.rstrip("/").removesuffix("/v1"))
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url
    except httpx.InvalidURL:
        pass
    raise InvalidRequestError(f"url: expected an address such as {DEFAULT_URL}.", param="url")
