"""The recent turns of a conversation that Actio keeps, as the messages of a prompt."""

import time
from collections.abc import Iterator, Sequence

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.showing import day_of, with_names
from actio.memory.tool_calls import results_in
from actio.models.completion import Json
from actio.models.messages import merge_neighbours
from actio.runtime.steps.read.speakers import label_speakers
from actio.text import defuse, estimate_tokens

# The window's start moves in strides, not turn by turn, so the upstream's prefix cache holds.
_STRIDE = 24
# No id can hold a control character.
_NARRATOR = "\0"


def recent_turns(disclosure: Disclosure, message: Event | None, budget: int) -> list[Event]:
    """The allowed turns, oldest first, up to the message being answered.

    A discreet space's secrets are left to the notes, where they can be marked.
    """
    window = [message] if message else []
    start = 0
    for place, event in disclosure.latest():
        if place < start:
            break
        later = message is not None and event.position >= message.position
        if later or disclosure.is_guarded(event):
            continue
        window.append(event)
        if len(window) == _STRIDE:
            start = place - place % _STRIDE
    return _within(budget, window[::-1])


def as_messages(
    disclosure: Disclosure, system: str | None, turns: Sequence[Event], tool_steps: Sequence[Event]
) -> list[Json]:
    def name_of(person: str) -> str:
        return "(Narration)" if person == _NARRATOR else disclosure.directory.name_of(person)

    steps = {event.key for event in tool_steps}
    spoken = [_as_message(event, disclosure) for event in turns if event.key not in steps]
    messages = merge_neighbours(
        label_speakers(spoken, name_of), lambda a, b: a["role"] == b["role"]
    )
    # Many chat templates insist that a user speaks first and last.
    if not messages or messages[0]["role"] != "user":
        messages.insert(0, {"role": "user", "content": "(The conversation begins.)"})
    if messages[-1]["role"] != "user":
        messages.append({"role": "user", "content": "(Nobody has spoken since.)"})
    for step in tool_steps:
        messages += _tool_messages(step)
    return [{"role": "system", "content": system}, *messages] if system else messages


def halves(turns: Sequence[Event]) -> Iterator[Sequence[Event]]:
    """Ever fewer of the latest turns, down to the last, for a model with little room."""
    while len(turns) > 1:
        turns = turns[len(turns) // 2 :]
        yield turns


def _within(budget: int, turns: list[Event]) -> list[Event]:
    """As if the turns came one by one, and half had to go whenever they outgrew the budget."""
    start = tokens = 0
    for last, event in enumerate(turns):
        tokens += estimate_tokens(event.text)
        if tokens > budget:
            while tokens > budget // 2 and start < last:
                tokens -= estimate_tokens(turns[start].text)
                start += 1
    return turns[start:]


def _as_message(event: Event, disclosure: Disclosure) -> Json:
    if event.person == disclosure.replier and event.type == "say":
        return {"role": "assistant", "content": defuse(disclosure.text_of(event))}
    speaker = _NARRATOR if event.type == "narrate" else event.person
    aside = "(in private) " if event.to is not None and event.type == "say" else ""
    day, today = (day_of(at, disclosure.timezone) for at in (event.seconds, time.time()))
    dated = "" if day == today else f"({day}) "
    text = with_names(disclosure.text_of(event), disclosure.directory, disclosure.conversations)
    return {"role": "user", "name": speaker, "content": dated + aside + text}


def _tool_messages(step: Event) -> list[Json]:
    if step.reply:
        fields = {"tool_calls": list(step.reply.tool_calls), **(step.reply.thoughts or {})}
        return [{"role": "assistant", "content": step.text or None, **fields}]
    results = results_in(step).items()
    return [{"role": "tool", "tool_call_id": call, "content": text} for call, text in results]
