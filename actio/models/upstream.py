"""The one HTTP client for every model: vLLM, the embedded engine, llama-server, hosted APIs."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import orjson

from actio.errors import InvalidRequestError, UpstreamError
from actio.models.cards import Cards
from actio.models.completion import Json, are_objects, chunks_of, is_choice
from actio.models.sse import DONE, EventFramer

_CONNECT_SECONDS = 10
# Under uvicorn's and llama-server's 5 seconds, so we never reuse a connection as they close it.
_KEEP_ALIVE_SECONDS = 4
# Anything shorter is a stand-in such as "EMPTY", and may be a word of an error's own.
_SHORTEST_KEY = 8
_LOOPBACK = {"127.0.0.1", "localhost", "::1"}

_headers: ContextVar[Mapping[str, str] | None] = ContextVar("headers", default=None)


@contextmanager
def sending(headers: Mapping[str, str]) -> Iterator[None]:
    """Every call made inside the block, by whichever step, has the headers as they then stand."""
    token = _headers.set(headers)
    try:
        yield
    finally:
        _headers.reset(token)


class Upstream:
    """Every failure is an `UpstreamError`. Cancelling a call closes its connection."""

    def __init__(self, base_url: str, key: str | None = None, timeout: float = 600) -> None:
        try:
            address = urlsplit(base_url)
            usable = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InvalidRequestError(
                "upstream: expected an OpenAI base URL, such as http://127.0.0.1:8000/v1.",
                param="upstream",
            )
        self._base_url = base_url.rstrip("/")
        self.address = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
        direct = address.hostname in _LOOPBACK or proxy_bypass(address.hostname or "")
        self._proxy = None if direct else getproxies().get(address.scheme)
        self._headers = {"Content-Type": "application/json"}
        self._key = key = (key or "").strip()
        if key and (address.username is not None or not key.isprintable()):
            message = "upstream_key: must be one line, and the URL must then hold no password."
            raise InvalidRequestError(message, param="upstream_key")
        if key:
            self._headers["Authorization"] = f"Bearer {key}"
        self._timeout = timeout
        self._session: aiohttp.ClientSession | None = None
        self.remedies: dict[str, list[str]] = {}
        """For each model, the changes to a request that it has been found to need."""
        self.cards = Cards(self.models)

    async def models(self) -> Json:
        try:
            return await self._models()
        except UpstreamError as error:
            if error.status != 401 or not self._key:
                raise
        # Anthropic takes a bearer key for completions, but lists models only for its own headers.
        with sending({"x-api-key": self._key, "anthropic-version": "2023-06-01"}):
            return await self._models()

    async def model_names(self) -> list[str]:
        listed = (model.get("id") for model in (await self.models())["data"])
        return [name for name in listed if isinstance(name, str)]

    async def first_model(self) -> str:
        if names := await self.model_names():
            return names[0]
        raise UpstreamError(f"The upstream at {self.address} serves no model.")

    async def complete(self, body: Json) -> Json:
        async with self._request("POST", "/chat/completions", body, self._timeout) as response:
            return self._parse(await response.read(), "choices")

    @asynccontextmanager
    async def stream(self, body: Json) -> AsyncIterator[AsyncIterator[list[bytes]]]:
        """Yields, once the upstream has accepted the request, each packet's events as raw JSON."""
        async with self._request("POST", "/chat/completions", body, self._timeout) as response:
            yield self._events(response)

    def relay(
        self, method: str, route: str, body: bytes
    ) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        """Any other of its routes, with the body as it came."""
        return self._request(method, route, body or None, self._timeout)

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()

    async def _models(self) -> Json:
        async with self._request("GET", "/models", None, _CONNECT_SECONDS) as response:
            return self._parse(await response.read(), "data")

    async def _events(self, response: aiohttp.ClientResponse) -> AsyncIterator[list[bytes]]:
        if response.content_type == "application/json":
            completion = self._parse(await response.read(), "choices")
            yield [*map(orjson.dumps, chunks_of(completion)), DONE]
            return
        framer = EventFramer()
        async for packet in response.content.iter_any():
            if events := framer.feed(packet):
                yield events
        if events := framer.finish():
            yield events

    @asynccontextmanager
    async def _request(
        self, method: str, route: str, body: Json | bytes | None, patience: float
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        if self._session is None:
            connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=_KEEP_ALIVE_SECONDS)
            self._session = aiohttp.ClientSession(
                connector=connector, headers=self._headers, cookie_jar=aiohttp.DummyCookieJar()
            )
        with self._explained(patience):
            async with self._session.request(
                method,
                self._base_url + route,
                data=orjson.dumps(body) if isinstance(body, dict) else body,
                headers=_headers.get(),
                proxy=self._proxy,
                timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_SECONDS, sock_read=patience),
            ) as response:
                if response.status >= 400:
                    raw = await response.read()
                    raise refusal(raw, response.status, response.headers.get("Retry-After"))
                yield response

    @contextmanager
    def _explained(self, patience: float) -> Iterator[None]:
        try:
            yield
        except UpstreamError as error:
            self._hide_key(error)
            raise
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            message = f"Cannot reach the upstream at {self.address}. Is it running?"
            raise UpstreamError(message, code="upstream_unreachable") from error
        except aiohttp.ServerTimeoutError as error:
            message = f"The upstream at {self.address} was silent for {patience:g} seconds."
            raise UpstreamError(message, status=504, code="upstream_timeout") from error
        except aiohttp.ClientError as error:
            message = f"The upstream at {self.address} broke off ({type(error).__name__})."
            raise UpstreamError(message, code="upstream_disconnected") from error

    def _hide_key(self, error: UpstreamError) -> None:
        """Some servers repeat the key that they refuse."""
        if len(self._key) >= _SHORTEST_KEY:
            error.message = error.message.replace(self._key, "***")
            error.args = (error.message,)
            as_sent = orjson.dumps(self._key)[1:-1]
            error.relayed = _json_or_none(orjson.dumps(error.relayed).replace(as_sent, b"***"))

    def _parse(self, raw: bytes, listed: str) -> Json:
        body = _json_or_none(raw)
        if isinstance(body, dict):
            if are_objects(body.get(listed)) and all(map(is_choice, body[listed])):
                return body
            if body.get("error"):
                raise refusal(raw, 502)
        raise UpstreamError(
            f"The upstream at {self.address} answered with no `{listed}`. "
            "Is it an OpenAI base URL, ending in /v1?",
            code="upstream_invalid",
        )


def refusal(raw: bytes, status: int, retry_after: str | None = None) -> UpstreamError:
    """An upstream's error body as an exception. It is relayed as it is if it has OpenAI's shape."""
    body = _json_or_none(raw)
    error = body.get("error", body) if isinstance(body, dict) else None
    message = error.get("message") if isinstance(error, dict) else error
    if not isinstance(message, str):
        words = " ".join(raw[:500].decode(errors="replace").split())
        message = f"The upstream answered {status}: {words}"
    shaped = isinstance(body, dict) and isinstance(body.get("error"), dict)
    return UpstreamError(
        message, status=status, relayed=body if shaped else None, retry_after=retry_after
    )


def _json_or_none(raw: bytes) -> Any:
    try:
        return orjson.loads(raw)
    except orjson.JSONDecodeError:
        return None
