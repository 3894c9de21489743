"""Reads a request of either route, and tells the trace what was found."""

import heapq

from actio.runtime.request import ChatRequest
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.read.chat import read_chat
from actio.runtime.steps.read.completion import read_completion
from actio.runtime.steps.read.reading import Reading
from actio.runtime.steps.read.routing import routing_key
from actio.runtime.traces.trace import ReadStep
from actio.runtime.turn import Turn
from actio.settings import Settings

_PREVIEW_CHARACTERS = 200
_RECIPIENTS_SHOWN = 50


async def read(turn: Turn, spaces: Spaces, settings: Settings) -> Reading:
    with turn.step(ReadStep()) as step:
        if isinstance(turn.options, ChatRequest):
            reading = await read_chat(turn, turn.options, spaces, settings.history_budget)
        else:
            reading = await read_completion(turn, turn.options, spaces)
        scene, excuse = reading.scene, reading.why_no_memory
        step.memory = f"neither read nor written: {excuse}" if excuse else "read and written"
        turn.trace.person = scene.speaker
        turn.trace.preview = " ".join(scene.text[:_PREVIEW_CHARACTERS].split())
        if scene.memory:
            step.withheld = turn.withheld
            step.replier = scene.memory.replier
            step.recipients = heapq.nsmallest(_RECIPIENTS_SHOWN, scene.memory.recipients)
            step.recipient_count = len(scene.memory.recipients)
    turn.headers[settings.routing_header] = routing_key(turn)
    return reading
