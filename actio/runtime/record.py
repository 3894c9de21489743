"""Step 7: the reply is stored as an event, with the events that it derives from."""

from collections.abc import Set

from actio.memory.change import Change
from actio.memory.event import Event, Reply
from actio.memory.history import supersede_replies
from actio.models.completion import first_message
from actio.models.messages import speech_of
from actio.runtime.spaces import Spaces
from actio.runtime.traces.trace import RecordStep
from actio.runtime.turn import Placement, Turn
from actio.store import path


async def record(turn: Turn, placement: Placement, spaces: Spaces) -> None:
    with turn.step(RecordStep()) as step:
        message = first_message(turn.completion)
        if speech_of(message).strip() or message.get("tool_calls"):
            _, turn.stored = await spaces.change(
                turn.trace.space or "", lambda change: _store(change, turn, placement)
            )
            step.event = turn.stored.id if turn.stored else None


def _store(change: Change, turn: Turn, placement: Placement) -> Event | None:
    disclosure, sources = placement.disclosure, turn.events_in_prompt
    conversation = disclosure.conversation
    if placement.reply_id and (first := change.events.get(path(conversation, placement.reply_id))):
        return first
    if change.space.outdated(sources, disclosure.position):
        return None
    if placement.answers and turn.trace.route == "completions":
        supersede_replies(change, placement.answers, disclosure.replier)
    message = first_message(turn.completion)
    calls = tuple(message.get("tool_calls") or ())
    finish_reason = turn.completion["choices"][0].get("finish_reason")
    return change.add(
        conversation,
        "say",
        id=placement.reply_id,
        person=disclosure.replier,
        text=speech_of(message),
        to=placement.to,
        sources=_nearest(change, sources),
        composed_at=disclosure.position,
        follows=placement.answers,
        reply=Reply(turn.trace.id, disclosure.speaker, finish_reason, calls, turn.trace.model),
    )


def _nearest(change: Change, sources: Set[str]) -> tuple[str, ...]:
    """Leave out what the other sources derive from: readers and erasure follow the chain."""
    implied = {key for source in sources for key in change.events[source].sources}
    return tuple(sorted(sources - implied))
