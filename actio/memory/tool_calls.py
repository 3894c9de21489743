"""Tool results in the ledger. They serve the reply that asked for them, and are never recalled."""

from collections.abc import Mapping

import orjson

from actio.errors import ConflictError, InvalidRequestError
from actio.memory.change import Change
from actio.memory.event import Event
from actio.memory.posting import addressees

# How far back in a conversation the call that a result answers may lie.
_RECENT_EVENTS = 1000


def add_tool_results(
    change: Change,
    conversation: str,
    replier: str,
    asker: str | None,
    to: tuple[str, ...] | None,
    results: Mapping[str, str],
) -> list[Event]:
    """Store results, and return the whole exchange that they extend: call, results, call...

    They are addressed to those for whom the call was made, or to those of them in `to`.
    """
    text = orjson.dumps(results).decode()
    call = _call_with(change, conversation, replier, asker, set(results))
    audience = change.space.addressed(call) | {replier}
    members = change.members(conversation) | {replier}
    is_open = call.to is None and to is None and audience == members
    audience &= members if call.to is None else audience
    steps = [
        next((event for event in _results_of(change, call) if event.text == text), None)
        or change.add(
            conversation,
            "tool",
            person=replier,
            text=text,
            to=None if is_open else addressees(audience if to is None else audience & {*to}),
            sources=(call.key,),
            follows=call.key,
        )
    ]
    while (before := change.events.get(steps[0].follows or "")) and _is_tool_step(before):
        steps.insert(0, before)
    return steps


def results_in(event: Event) -> dict[str, str]:
    results: dict[str, str] = orjson.loads(event.text)
    return results


def _is_tool_step(event: Event) -> bool:
    return event.type == "tool" or bool(event.reply and event.reply.tool_calls)


def _results_of(change: Change, call: Event) -> list[Event]:
    return [change.events[key] for key in change.space.followers.get(call.key, ())]


def _call_with(
    change: Change, conversation: str, replier: str, asker: str | None, ids: set[str]
) -> Event:
    """Some upstreams give every call the same id, so the id alone may not say whose it is."""
    recent = (change.at[p] for p in reversed(change.space.logs[conversation][-_RECENT_EVENTS:]))
    calls = [
        (event, reply)
        for event in recent
        if (reply := event.reply) and event.person == replier and asker in (None, reply.asked_by)
        if ids & {call.get("id") for call in reply.tool_calls}
    ]
    if not calls:
        message = f"tool_results: no recent reply here called `{min(ids)}`."
        raise InvalidRequestError(message, param="tool_results")
    waiting = [(event, reply) for event, reply in calls if not _results_of(change, event)]
    if len({reply.asked_by for _, reply in waiting or calls}) > 1:
        message = f"person: several people have a call `{min(ids)}`. Say whose this answers."
        raise ConflictError(message, param="person")
    event, reply = calls[0] if not waiting else waiting[0]
    if (called := {call.get("id") for call in reply.tool_calls}) != ids:
        message = f"tool_results: give one result for each of {sorted(map(str, called))}."
        raise InvalidRequestError(message, param="tool_results")
    return event
