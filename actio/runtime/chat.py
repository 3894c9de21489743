"""The chat API's answer, and the first answer again for a request that is repeated."""

import asyncio
import time
from typing import Any
from weakref import WeakValueDictionary

import orjson
from pydantic import BaseModel, Field

from actio.errors import ConflictError
from actio.memory.event import Event
from actio.memory.space import Space
from actio.models.completion import Json, chunks_of, first_message
from actio.models.messages import speech_of
from actio.runtime.request import ChatRequest
from actio.runtime.runtime import Outcome, Runtime
from actio.runtime.steps.read.chat import reply_id
from actio.runtime.turn import Turn
from actio.store import path

_in_progress: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class ChatReply(BaseModel):
    reply: str
    tool_calls: list[dict[str, Any]] | None = None
    recipients: list[str] = Field(description="Deliver the reply to these people and no others.")
    event_id: str | None = Field(description="None if the reply was empty, and so not stored.")
    trace_id: str
    finish_reason: str | None = None
    withheld: list[str] = Field([], description="The withholdings that the message is part of.")


async def chat(runtime: Runtime, turn: Turn) -> ChatReply:
    """Answer a chat turn. A stream ends with a chunk that holds this answer under `actio`."""
    assert isinstance(turn.request, ChatRequest)
    name, first = turn.trace.space or "", reply_id(turn.request)
    key = path(turn.trace.conversation or "", first or turn.trace.id)
    async with _in_progress.setdefault(path(name, key), asyncio.Lock()):
        space = await runtime.ledger.space(name)
        if stored := space.events.get(key):
            answer = _repeated(space, stored, turn.request)
            turn.trace.id = answer.trace_id
            completion = _as_completion(answer)
            if turn.sink:
                await turn.sink([orjson.dumps(chunk) for chunk in chunks_of(completion)])
        else:
            outcome = await runtime.run(turn)
            answer = _fresh(space, turn.trace.id, outcome, turn.request)
            answer.withheld, completion = turn.withheld, outcome.completion
    if turn.sink:
        last = {**completion, "usage": None, "choices": [{"index": 0, "finish_reason": None}]}
        await turn.sink([orjson.dumps({**chunks_of(last)[0], "actio": answer.model_dump()})])
    return answer


def _fresh(space: Space, trace_id: str, outcome: Outcome, request: ChatRequest) -> ChatReply:
    stored = outcome.stored
    if stored and not stored.erased and stored.reply and stored.reply.trace_id != trace_id:
        return _repeated(space, stored, request)
    message = first_message(outcome.completion)
    return ChatReply(
        reply=speech_of(message),
        tool_calls=message.get("tool_calls") or None,
        recipients=sorted(outcome.recipients),
        event_id=stored.id if stored else None,
        trace_id=trace_id,
        finish_reason=next((c.get("finish_reason") for c in outcome.completion["choices"]), None),
    )


def _repeated(space: Space, stored: Event, request: ChatRequest) -> ChatReply:
    if stored.erased:
        raise ConflictError(f"id: the reply to `{request.id}` has been erased.", param="id")
    if stored.reply is None or request.person not in (None, stored.reply.asked_by):
        raise ConflictError(f"id: `{request.id}` is another event's id.", param="id")
    return ChatReply(
        reply=stored.text,
        tool_calls=list(stored.reply.tool_calls) or None,
        recipients=sorted(space.addressed(stored)),
        event_id=stored.id,
        trace_id=stored.reply.trace_id,
        finish_reason=stored.reply.finish_reason,
    )


def _as_completion(answer: ChatReply) -> Json:
    message = {"role": "assistant", "content": answer.reply, "tool_calls": answer.tool_calls}
    choice = {"index": 0, "message": message, "finish_reason": answer.finish_reason}
    return {"id": answer.trace_id, "created": int(time.time()), "model": "", "choices": [choice]}
