"""OpenAI's routes, and the plan of what they would send."""

from fastapi import APIRouter, Request, Response

from actio.models.completion import Json
from actio.runtime.request import CompletionRequest, parse
from actio.runtime.runtime import Plan, Runtime
from actio.runtime.turn import Turn
from actio.runtime.views.text_reading import ReadRequest, ReadResult, read_text
from actio_gateway.bodies import read_object
from actio_gateway.dependencies import RuntimeDep
from actio_gateway.hang_up import unless_hung_up
from actio_gateway.limits import check_completion, check_salt
from actio_gateway.openapi import MAY_STREAM, raw_body
from actio_gateway.options import read_options
from actio_gateway.roles import key_of, require_operator, require_space
from actio_gateway.slots import slot_of
from actio_gateway.turn_response import TurnResponse
from actio_gateway.wire import json_response

router = APIRouter(prefix="/v1", tags=["completions"])


@router.post("/chat/completions", responses=MAY_STREAM, openapi_extra=raw_body(CompletionRequest))
async def complete(request: Request) -> Response:
    """OpenAI's chat completion. The header `X-Actio-Trace` names its trace."""
    runtime: Runtime = request.app.state.runtime
    turn = await _turn(request, runtime)

    async def answer() -> Json:
        return (await runtime.run(turn)).completion

    return TurnResponse(turn, answer)


@router.post("/plan", openapi_extra=raw_body(CompletionRequest))
async def plan(request: Request, runtime: RuntimeDep) -> Plan:
    """What the upstream would be sent for this request. Generates and stores nothing."""
    turn = await _turn(request, runtime)
    if turn.trace.space is not None:
        require_operator(key_of(request), "a plan in a space")
    return await runtime.plan(turn)


@router.get("/models")
async def models(runtime: RuntimeDep) -> Response:
    """The upstream's models."""
    return json_response(await runtime.upstream.models())


@router.post("/read", response_model=ReadResult, openapi_extra=raw_body(ReadRequest))
async def read(request: Request, runtime: RuntimeDep) -> ReadResult | Response:
    """Who witnessed what in a story or a transcript, and the belief that a question asks for."""
    body = await read_object(request, lambda body: parse(ReadRequest, body))
    await slot_of(request).enter(None)
    reading = read_text(body, runtime.upstream, runtime.starling.stories, runtime.default_model)
    return await unless_hung_up(request.receive, reading) or Response()


async def _turn(request: Request, runtime: Runtime) -> Turn:
    def checked(body: Json) -> Turn:
        body = read_options(body, request)
        check_completion(body, runtime.settings)
        check_salt(body, key_of(request))
        return Turn.for_completion(body)

    turn = await read_object(request, checked)
    # Checked once parsed, so that it is the very space that the turn will use.
    if turn.trace.space is not None:
        require_space(key_of(request), turn.trace.space)
    await slot_of(request).enter(turn.trace.space)
    return turn
