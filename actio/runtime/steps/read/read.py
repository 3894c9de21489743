"""Reads a request of either route, and tells the trace what was found."""

import heapq

from actio.models.cards import Cards
from actio.runtime.request import ChatRequest
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.read.chat import read_chat
from actio.runtime.steps.read.completion import read_completion
from actio.runtime.steps.read.reading import Reading
from actio.runtime.steps.read.routing import routing_key
from actio.runtime.traces.trace import ReadStep
from actio.runtime.turn import Turn
from actio.settings import Settings

_RECIPIENTS_SHOWN = 50
_FOR_NOTES_AND_REPLY = 3000
_LEAST_SHARE = 0.4


async def read(turn: Turn, spaces: Spaces, cards: Cards, settings: Settings) -> Reading:
    model = turn.fields["model"]
    with turn.step(ReadStep()) as step:
        if isinstance(turn.options, ChatRequest):
            room = _room_for_turns(cards.context_of(model)) or settings.history_budget
            reading = await read_chat(
                turn, turn.options, spaces, min(room, settings.history_budget)
            )
        else:
            seen = _room_for_turns(cards.cut_at(model))
            reading = await read_completion(turn, turn.options, spaces, settings.person, seen)
        scene, excuse = reading.scene, reading.why_no_memory
        step.memory = f"neither read nor written: {excuse}" if excuse else "read and written"
        turn.trace.person = scene.speaker
        turn.trace.note_message(scene.text)
        if scene.memory:
            record = scene.memory.directory.people.get(scene.speaker or "")
            turn.trace.person_name = record.name if record else None
            step.withheld = turn.withheld
            step.replier = scene.memory.replier
            step.recipients = heapq.nsmallest(_RECIPIENTS_SHOWN, scene.memory.recipients)
            step.recipient_count = len(scene.memory.recipients)
    turn.headers[settings.routing_header] = routing_key(turn)
    return reading


def _room_for_turns(context: int | None) -> int | None:
    return context and max(context - _FOR_NOTES_AND_REPLY, int(context * _LEAST_SHARE))
