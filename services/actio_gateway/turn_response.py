"""Answers with a turn, whole or as a stream, and cancels it the moment the client hangs up."""

from collections.abc import Awaitable, Callable
from typing import Any

import orjson
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from actio.errors import ActioError
from actio.models.sse import DONE, frame
from actio.runtime.turn import Turn
from actio_gateway.hang_up import unless_hung_up
from actio_gateway.wire import error_response, json_response

OWN_HEADERS = ("X-Actio-Trace", "X-Actio-Withheld", "X-Actio-Warning")
_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-cache"),
    (b"x-accel-buffering", b"no"),
]


class TurnResponse(Response):
    """A stream's status is not sent until its first chunk, so a refusal keeps its real status."""

    def __init__(self, turn: Turn, answer: Callable[[], Awaitable[Any]]) -> None:
        super().__init__()
        self._turn = turn
        self._answer = answer
        self.started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await unless_hung_up(receive, self._respond(scope, receive, send))

    def whole(self, answer: Any) -> Any:
        return answer

    def framed(self, chunks: list[bytes]) -> bytes:
        return frame(chunks)

    def ending(self, answer: Any) -> bytes:
        return frame([DONE])

    def failure(self, error: ActioError) -> bytes:
        return frame([orjson.dumps(error.body())])

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        turn = self._turn
        turn.traceparent = Headers(scope=scope).get("traceparent")
        if turn.request.stream:
            turn.sink = lambda chunks: self._stream(send, self.framed(chunks), more=True)
        try:
            body = await self._answer()
        except ActioError as error:
            if self.started:
                return await self._stream(send, self.failure(error), more=False)
            response = error_response(error, self._own_headers())
        else:
            if turn.sink:
                return await self._stream(send, self.ending(body), more=False)
            response = json_response(self.whole(body), headers=self._own_headers())
        return await response(scope, receive, send)

    def _own_headers(self) -> dict[str, str]:
        values = (self._turn.trace.id, ",".join(self._turn.withheld), self._turn.warning)
        return {name: value for name, value in zip(OWN_HEADERS, values, strict=True) if value}

    async def _stream(self, send: Send, frames: bytes, *, more: bool) -> None:
        if not self.started:
            self.started = True
            own = ((name.lower().encode(), v.encode()) for name, v in self._own_headers().items())
            headers = [*_STREAM_HEADERS, *own]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": frames, "more_body": more})
