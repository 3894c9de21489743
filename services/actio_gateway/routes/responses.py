"""OpenAI's Responses API."""

from collections.abc import Awaitable, Callable
from functools import partial

import orjson
from fastapi import APIRouter, Request, Response

from actio.errors import ActioError
from actio.models.completion import Json, chunks_of
from actio.runtime.request import parse
from actio.runtime.responses import response
from actio.runtime.responses.continuing import earlier_messages, history_of
from actio.runtime.responses.request import ResponseRequest
from actio.runtime.turn import Turn
from actio_gateway.bodies import read_object, work_on
from actio_gateway.dependencies import KeyDep, RuntimeDep
from actio_gateway.limits import check_completion, check_salt
from actio_gateway.openapi import MAY_STREAM, raw_body
from actio_gateway.options import read_options
from actio_gateway.roles import require_space
from actio_gateway.slots import slot_of
from actio_gateway.turn_response import TurnResponse

router = APIRouter(prefix="/v1", tags=["completions"])


@router.post("/responses", responses=MAY_STREAM, openapi_extra=raw_body(ResponseRequest))
async def respond(request: Request, runtime: RuntimeDep, key: KeyDep) -> Response:
    """OpenAI's response, with the same memory, disclosure and trace as a chat completion."""

    def checked(body: Json) -> tuple[Json, ResponseRequest]:
        check_salt(body, key)
        return body, parse(ResponseRequest, read_options(body, request))

    body, asked = await read_object(request, checked)
    space = asked.actio.space if asked.actio else None
    if space is not None:
        require_space(key, space)
    await slot_of(request).enter(space)
    earlier = await earlier_messages(asked, runtime.traces)

    def as_turn(_: bytes) -> Turn:
        completion, messages = asked.as_completion(earlier)
        check_completion(completion, runtime.settings)
        turn = Turn.for_completion(completion)
        turn.trace.history = None if asked.store is False else history_of(asked, messages)
        turn.continues = bool(earlier)
        return turn

    turn = await work_on(await request.body(), as_turn)

    async def answer() -> Json:
        return (await runtime.run(turn)).completion

    return _AsResponse(turn, answer, response.Response(body, turn.trace))


class _AsResponse(TurnResponse):
    def __init__(
        self, turn: Turn, answer: Callable[[], Awaitable[Json]], made: response.Response
    ) -> None:
        super().__init__(turn, answer)
        self._made = made

    def whole(self, answer: Json) -> Json:
        self._made.begin()
        for chunk in chunks_of(answer):
            self._made.add(chunk)
        self._made.finish(answer)
        return self._made.body

    def framed(self, chunks: list[bytes]) -> bytes:
        return self._frames(*(partial(self._made.add, orjson.loads(chunk)) for chunk in chunks))

    def ending(self, answer: Json) -> bytes:
        return self._frames(partial(self._made.finish, answer))

    def failure(self, error: ActioError) -> bytes:
        return self._frames(partial(self._made.fail, error))

    def _frames(self, *steps: Callable[[], list[Json]]) -> bytes:
        events = (
            e for step in ([] if self.started else [self._made.begin]) + [*steps] for e in step()
        )
        return b"".join(
            b"event: %b\ndata: %b\n\n" % (e["type"].encode(), orjson.dumps(e)) for e in events
        )
