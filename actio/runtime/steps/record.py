"""Step 7: the reply is stored as an event, with the events that it derives from."""

from collections.abc import Set

from actio.memory.change import Change
from actio.memory.event import Event, Reply
from actio.memory.history import supersede_replies
from actio.models.completion import first_message
from actio.models.messages import speech_of, thoughts_of
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.generate import Draft
from actio.runtime.steps.read import Placement
from actio.runtime.traces.trace import RecordStep
from actio.runtime.turn import Turn
from actio.store import path


async def record(turn: Turn, draft: Draft, spaces: Spaces) -> Event | None:
    """Raises `ConflictError` if what the reply drew on has been taken back."""
    placement, sources = draft.prompt.reading.placement, draft.prompt.sources
    assert placement and sources

    def write(change: Change) -> Event | None:
        sources.vouch_for(draft.completion, change.space)
        return _store(change, turn, placement, draft)

    with turn.step(RecordStep()) as step:
        _, stored = await spaces.change(placement.space.name, write)
        step.event = stored.id if stored else None
    return stored


def _store(change: Change, turn: Turn, placement: Placement, draft: Draft) -> Event | None:
    disclosure, message = placement.disclosure, first_message(draft.completion)
    conversation = disclosure.conversation
    text, calls = speech_of(message), tuple(message.get("tool_calls") or ())
    if placement.erased or not (text.strip() or calls):
        return None
    if placement.reply_id and (first := change.events.get(path(conversation, placement.reply_id))):
        return first
    if placement.answers and turn.trace.route == "completions":
        begun = placement.continues
        kept = placement.sources - {begun.key} if begun else placement.sources
        supersede_replies(change, placement.answers, disclosure.replier, kept)
        text = change.events[begun.key].text + text if begun else text
    thoughts = thoughts_of(message) if calls else None
    finish_reason = draft.completion["choices"][0].get("finish_reason")
    return change.add(
        conversation,
        "say",
        id=placement.reply_id,
        person=disclosure.replier,
        text=text,
        to=placement.to,
        sources=_nearest(change, draft.prompt.events),
        composed_at=disclosure.position,
        follows=placement.answers,
        reply_to=draft.prompt.reading.scene.reply_to,
        reply=Reply(
            turn.trace.id,
            disclosure.speaker,
            finish_reason,
            calls,
            turn.trace.model,
            thoughts or None,
        ),
    )


def _nearest(change: Change, sources: Set[str]) -> tuple[str, ...]:
    """Leave out what the other sources derive from: readers and erasure follow the chain."""
    implied = {key for source in sources for key in change.events[source].sources}
    return tuple(sorted(sources - implied))
