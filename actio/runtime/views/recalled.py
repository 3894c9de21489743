"""What a reply would be told, for an app that calls the model itself."""

from dataclasses import replace

from pydantic import BaseModel, Field

from actio.memory.declarations import Declaration, Id, People, Text
from actio.runtime.request import ChatRequest
from actio.runtime.spaces.spaces import Spaces
from actio.runtime.steps.compose import Recipe, compose
from actio.runtime.steps.read.chat import read_chat
from actio.runtime.traces.trace import ComposeStep
from actio.runtime.turn import Turn
from actio.runtime.views.records import LoggedEvent, logged
from actio.supports.starling.starling import Starling


class RecallRequest(Declaration):
    person: Id
    conversation: Id
    text: Text
    to: People | None = Field(None, description="Only these and `person` will read the reply.")
    replier: Id | None = Field(None, alias="as", description="The character who will reply.")
    reply_to: Id | None = Field(None, description="The event that the message answers.")


class Recalled(BaseModel):
    events: list[LoggedEvent] = Field(description="Those that the note quotes, oldest first.")
    note: str = Field(description="To put after the message. Empty if nothing is worth recalling.")


async def recalled(
    name: str, wanted: RecallRequest, spaces: Spaces, starling: Starling, model: str | None
) -> Recalled:
    body = wanted.model_dump(by_alias=True, exclude={"conversation"}, exclude_none=True)
    turn = Turn.for_chat(name, wanted.conversation, body)
    turn.dry_run, turn.fields["model"] = True, model or ""
    assert isinstance(turn.request, ChatRequest)
    reading = await read_chat(turn, turn.request, spaces, budget=0)
    assert reading.placement
    space, memory = reading.placement.space, reading.placement.disclosure
    # The app has none of the turns that Actio would put in a prompt of its own.
    notes = await starling.remember(replace(reading.scene, shown=frozenset()), memory)
    notes = [note for note in notes if all(map(memory.event, note.events))]
    compose(turn, Recipe(reading, notes, budget=0))
    [added] = (step.added for step in turn.trace.steps if isinstance(step, ComposeStep))
    events = (space.events[key] for key in {key for note in notes for key in note.events})
    ordered = sorted(events, key=lambda event: event.order)
    shown = (logged(space, event) | {"text": memory.text_of(event)} for event in ordered)
    return Recalled(events=[*map(LoggedEvent.model_validate, shown)], note=added)
