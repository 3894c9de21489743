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

TRACE_HEADER = "X-Actio-Trace"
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
        self._started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await unless_hung_up(receive, self._respond(scope, receive, send))

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        turn = self._turn
        turn.traceparent = Headers(scope=scope).get("traceparent")
        if turn.request.stream:
            turn.sink = lambda chunks: self._stream(send, chunks, more=True)
        try:
            body = await self._answer()
        except ActioError as error:
            if self._started:
                return await self._stream(send, [orjson.dumps(error.body())], more=False)
            response = error_response(error, self._own_headers())
        else:
            if turn.sink:
                return await self._stream(send, [DONE], more=False)
            response = json_response(body, headers=self._own_headers())
        return await response(scope, receive, send)

    def _own_headers(self) -> dict[str, str]:
        headers = {
            TRACE_HEADER: self._turn.trace.id,
            "X-Actio-Withheld": ",".join(self._turn.withheld),
        }
        return {name: value for name, value in headers.items() if value}

    async def _stream(self, send: Send, chunks: list[bytes], *, more: bool) -> None:
        if not self._started:
            self._started = True
            own = ((name.lower().encode(), v.encode()) for name, v in self._own_headers().items())
            headers = [*_STREAM_HEADERS, *own]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": frame(chunks), "more_body": more})
