"""The chat API: conversations, their events, and replies drawn from them."""

from bisect import bisect_left
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, RootModel

from actio.errors import NotFoundError
from actio.memory.declarations import ConversationUpdate, NewEvent
from actio.memory.posting import post_events, update_conversation
from actio.runtime.chat import ChatReply, chat
from actio.runtime.request import ChatRequest, Model, parse
from actio.runtime.turn import Turn
from actio.runtime.views.records import (
    ConversationView,
    LoggedEvent,
    PostedEvent,
    WitnessPage,
    conversation_view,
    logged,
    posted,
    witness_page,
)
from actio.store import path
from actio_gateway.bodies import read_json, read_object
from actio_gateway.dependencies import PathId, RuntimeDep
from actio_gateway.lazy_response import LazyResponse
from actio_gateway.limits import check_chat, check_declarations, check_salt
from actio_gateway.openapi import MAY_STREAM, raw_body
from actio_gateway.roles import key_of
from actio_gateway.turn_response import TurnResponse

_BULKY_EVENTS = 200
_BULKY_TEXT = 100_000

router = APIRouter(prefix="/v1/spaces/{space}/conversations/{conversation}", tags=["conversations"])


class NewEvents(RootModel[list[NewEvent]]):
    pass


class PostedEvents(BaseModel):
    events: list[PostedEvent]


class EventPage(BaseModel):
    events: list[LoggedEvent]
    next_cursor: int | None


@router.put("", openapi_extra=raw_body(ConversationUpdate))
async def put_conversation(
    space: PathId, conversation: PathId, request: Request, runtime: RuntimeDep
) -> ConversationView:
    """Set the fields that the body states."""
    update = await _declared(request, ConversationUpdate)
    change, _ = await runtime.spaces.change(
        space, lambda change: update_conversation(change, conversation, update)
    )
    return conversation_view(change.space, conversation)


@router.post("/events", response_model=PostedEvents, openapi_extra=raw_body(NewEvents))
async def add_events(
    space: PathId, conversation: PathId, request: Request, runtime: RuntimeDep
) -> Response:
    """Store events, all or none. It answers once they are durable."""
    events = (await _declared(request, NewEvents)).root
    bulky = len(events) > _BULKY_EVENTS or sum(len(e.text or "") for e in events) > _BULKY_TEXT
    said = [event.text for event in events if event.text and event.type != "edit"]
    change, stored = await runtime.spaces.post(
        space, lambda change: post_events(change, conversation, events), said, bulky=bulky
    )
    ledger = change.space
    return LazyResponse({"events": (posted(ledger, ledger.at[e.position]) for e in stored)}, ledger)


@router.get("/events", response_model=EventPage)
async def list_events(
    space: PathId,
    conversation: PathId,
    runtime: RuntimeDep,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    cursor: Annotated[int | None, Query(description="The last page's `next_cursor`.")] = None,
) -> Response:
    """The latest events, oldest first. The next page is the one before."""
    ledger = await runtime.ledger.space(space)
    log = ledger.logs.get(conversation, [])
    end = len(log) if cursor is None else bisect_left(log, cursor)
    start = max(0, end - limit)
    events = (logged(ledger, ledger.at[position]) for position in log[start:end])
    return LazyResponse({"events": events, "next_cursor": log[start] if start else None}, ledger)


@router.get("/events/{event}/witnesses")
async def list_witnesses(
    space: PathId,
    conversation: PathId,
    event: PathId,
    runtime: RuntimeDep,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 1000,
    cursor: Annotated[str, Query(description="The last page's `next_cursor`.")] = "",
) -> WitnessPage:
    """Who witnessed an event, however many they are."""
    ledger = await runtime.ledger.space(space)
    if (found := ledger.events.get(path(conversation, event))) is None:
        message = f"event: `{conversation}` has no event `{event}`."
        raise NotFoundError(message, param="event", code="unknown_event")
    return witness_page(ledger, found, cursor, limit)


@router.post(
    "/chat", response_model=ChatReply, responses=MAY_STREAM, openapi_extra=raw_body(ChatRequest)
)
async def chat_turn(
    space: PathId, conversation: PathId, request: Request, runtime: RuntimeDep
) -> Response:
    """Store a message and reply to it, with all that every recipient may read."""

    def checked(body: dict[str, Any]) -> Turn:
        check_chat(body, runtime.settings)
        check_salt(body, key_of(request))
        return Turn.for_chat(space, conversation, body)

    turn = await read_object(request, checked)

    async def answer() -> dict[str, Any]:
        return (await chat(runtime, turn)).model_dump()

    return TurnResponse(turn, answer)


async def _declared(request: Request, model: type[Model]) -> Model:
    def checked(body: Any) -> Model:
        check_declarations(body, request.app.state.runtime.settings)
        return parse(model, body)

    return await read_json(request, checked)
