"""Tool results in the ledger. They serve the reply that asked for them, and are never recalled."""

from collections.abc import Mapping

import orjson

from actio.errors import InvalidRequestError
from actio.memory.change import Change
from actio.memory.event import Event

# How far back in a conversation the call that a result answers may lie.
_RECENT_EVENTS = 1000


def add_tool_results(
    change: Change, conversation: str, replier: str, results: Mapping[str, str]
) -> list[Event]:
    """Store results, and return the whole exchange that they extend: call, results, call..."""
    call = _call_with(change, conversation, replier, set(results))
    text = orjson.dumps(results).decode()
    known = (change.events[key] for key in change.space.followers.get(call.key, ()))
    steps = [
        next((event for event in known if event.text == text), None)
        or change.add(
            conversation,
            "tool",
            person=replier,
            text=text,
            to=call.to,
            composed_at=call.heard_at,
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


def _call_with(change: Change, conversation: str, replier: str, ids: set[str]) -> Event:
    for position in reversed(change.space.logs[conversation][-_RECENT_EVENTS:]):
        event = change.at[position]
        calls = event.reply.tool_calls if event.reply and event.person == replier else ()
        if (called := {call.get("id") for call in calls}) & ids:
            if called == ids:
                return event
            message = f"tool_results: give one result for each of {sorted(map(str, called))}."
            raise InvalidRequestError(message, param="tool_results")
    message = f"tool_results: no recent reply here called `{min(ids)}`."
    raise InvalidRequestError(message, param="tool_results")
