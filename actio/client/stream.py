"""A reply as it is written."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing
from typing import Any

import httpx

from actio.client.call import Call, broke_off, explained, json_object, refusal
from actio.client.types import ChatReply
from actio.errors import ActioError
from actio.models.sse import DONE, EventFramer


class _Stream:
    def __init__(self, http: httpx.Client | httpx.AsyncClient, call: Call[Any]) -> None:
        self.trace_id: str | None = None
        """Known from the first piece on."""
        self._request = call.request(http)
        self._framer = EventFramer()
        self._answer: ChatReply | None = None
        self._begun = self._done = False

    @property
    def answer(self) -> ChatReply:
        """What `chat` would have returned. It is there once the stream has ended."""
        if self._answer is None:
            raise ActioError("The stream has no answer until it has been read to its end.")
        return self._answer

    def _begin(self) -> httpx.Request:
        if self._begun:
            raise ActioError("A stream can be read only once.")
        self._begun = True
        return self._request

    def _pieces(self, packet: bytes, response: httpx.Response) -> Iterator[str]:
        self.trace_id = response.headers.get("X-Actio-Trace")
        for data in self._framer.feed(packet):
            if data == DONE:
                self._done = True
                return
            chunk = json_object(data)
            if chunk is None or chunk.get("error"):
                raise refusal(chunk, response)
            self._answer = chunk.get("actio", self._answer)
            for choice in chunk.get("choices") or ():
                text = (choice.get("delta") or {}).get("content")
                if text and not choice.get("index"):
                    yield text

    def _end(self) -> None:
        if not self._done:
            raise broke_off(self._request.url)


class Stream(_Stream):
    """Iterate to send the request and get the reply's text in pieces. Leaving early cancels it."""

    def __init__(self, http: httpx.Client, call: Call[Any]) -> None:
        super().__init__(http, call)
        self._http = http

    def __iter__(self) -> Iterator[str]:
        request = self._begin()
        with explained(request.url), closing(self._http.send(request, stream=True)) as response:
            if not response.is_success:
                raise refusal(json_object(response.read()), response)
            for packet in response.iter_bytes():
                yield from self._pieces(packet, response)
        self._end()


class AsyncStream(_Stream):
    """As `Stream`, with `async for`."""

    def __init__(self, http: httpx.AsyncClient, call: Call[Any]) -> None:
        super().__init__(http, call)
        self._http = http

    async def __aiter__(self) -> AsyncIterator[str]:
        request = self._begin()
        with explained(request.url):
            async with aclosing(await self._http.send(request, stream=True)) as response:
                if not response.is_success:
                    raise refusal(json_object(await response.aread()), response)
                async for packet in response.aiter_bytes():
                    for piece in self._pieces(packet, response):
                        yield piece
        self._end()
