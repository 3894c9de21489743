"""The upstream's other routes for inference, passed on as they are. They use no memory."""

from contextlib import suppress
from urllib.parse import quote

import orjson
from fastapi import APIRouter, Request, Response
from starlette.types import Receive, Scope, Send

from actio.errors import ActioError, InvalidRequestError, NotFoundError, UpstreamError
from actio.keys import Key
from actio.models.upstream import Upstream, sending
from actio_gateway.bodies import work_on
from actio_gateway.dependencies import KeyDep, RuntimeDep
from actio_gateway.hang_up import unless_hung_up
from actio_gateway.limits import check_salt
from actio_gateway.roles import RELAYED
from actio_gateway.slots import slot_of
from actio_gateway.wire import error_response, json_response

router = APIRouter(tags=["relayed"])


@router.get("/v1/models/{name:path}")
async def model(name: str, runtime: RuntimeDep) -> Response:
    """Few servers have this route, so it is answered from their list."""
    for card in (await runtime.upstream.models())["data"]:
        if card.get("id") == name:
            return json_response(card)
    raise NotFoundError(f"model: the upstream lists no `{quote(name)}`.", param="model")


async def relay(request: Request, runtime: RuntimeDep, key: KeyDep) -> Response:
    """The upstream's own route, with its own body and answer."""
    body = await request.body()
    await work_on(body, lambda body: _check_salt(body, key))
    await slot_of(request).enter(None)
    route, kind = request.scope["path"].removeprefix("/v1"), request.headers.get("content-type")
    return _Relayed(runtime.upstream, route, body, kind or "application/json")


for path in RELAYED:
    router.add_api_route(path, relay, methods=["POST"])


class _Relayed(Response):
    def __init__(self, upstream: Upstream, route: str, body: bytes, kind: str) -> None:
        super().__init__()
        self._upstream, self._route, self._body, self._kind = upstream, route, body, kind
        self._started = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with sending({"Content-Type": self._kind}):
                await unless_hung_up(receive, self._pass_on(send))
        except UpstreamError as error:
            # An answer that is left unfinished makes the server break the connection.
            if not self._started:
                await error_response(self._explained(error))(scope, receive, send)

    async def _pass_on(self, send: Send) -> None:
        async with self._upstream.relay("POST", self._route, self._body) as answer:
            kind = answer.headers.get("Content-Type", "application/json").encode()
            headers = [(b"content-type", kind), (b"x-accel-buffering", b"no")]
            self._started = True
            await send({"type": "http.response.start", "status": answer.status, "headers": headers})
            async for packet in answer.content.iter_any():
                await send({"type": "http.response.body", "body": packet, "more_body": True})
            await send({"type": "http.response.body"})

    def _explained(self, error: UpstreamError) -> ActioError:
        if error.status == 404 and not error.relayed:
            return NotFoundError(f"The upstream does not serve /v1{self._route}.")
        return error


def _check_salt(body: bytes, key: Key) -> None:
    # The upstream's parser may take JSON that ours refuses, so a doubtful body is not passed on.
    with suppress(orjson.JSONDecodeError):
        if isinstance(fields := orjson.loads(body), dict):
            return check_salt(fields, key)
    if not body.startswith(b"--"):
        raise InvalidRequestError("body: expected a JSON object, or a form.", param="body")
    return None
