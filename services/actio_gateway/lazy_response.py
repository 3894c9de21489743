"""Answers with JSON that is made as the client takes it, and stops if the client hangs up."""

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from actio.runtime.views.lazy_json import Document, write_json
from actio.store import Mirror
from actio_gateway.hang_up import unless_hung_up


class LazyResponse(Response):
    """A failure after the first piece breaks the connection, so a part never passes for all."""

    media_type = "application/json"

    def __init__(self, document: Document, source: Mirror) -> None:
        super().__init__()
        self._document = document
        self._source = source
        self._started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await unless_hung_up(receive, self._respond(scope, receive, send))

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        last = await write_json(self._document, self._source, lambda piece: self._send(send, piece))
        if self._started:
            await send({"type": "http.response.body", "body": last})
        else:
            await Response(last, media_type=self.media_type)(scope, receive, send)

    async def _send(self, send: Send, piece: bytes) -> None:
        if not self._started:
            self._started = True
            headers = [(b"content-type", self.media_type.encode())]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
        # The server waits for a slow client before it writes, not after. The empty piece takes
        # that wait, or the next one would grow stale in it.
        for body in (piece, b""):
            await send({"type": "http.response.body", "body": body, "more_body": True})
