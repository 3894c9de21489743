"""All that is kept of a space, or of one person. Each part is read only as it is written."""

from collections.abc import AsyncIterator, Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import Trace
from actio.runtime.views.lazy_json import Document
from actio.runtime.views.records import LoggedEvent, SpaceView, logged, space_view
from actio.runtime.views.withheld import Withheld, withheld_in
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.lessons import Lessons
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.matters import matters_in
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.minds import HeldClaim

_FORMAT = 1
_EVENTS_AT_ONCE = 2000
_CLAIMS_AT_ONCE = 64
_TRACES_AT_ONCE = 8


class WitnessChange(BaseModel):
    since: int | None = Field(
        description="The `position` of the earlier event to start from. If null, start from nobody."
    )
    added: list[str]
    removed: list[str]


class ExportedEvent(LoggedEvent):
    witness_change: WitnessChange | None = Field(description="Who they are, if not in `witnesses`.")


class Export(BaseModel):
    format: int = _FORMAT
    space: SpaceView
    events: list[ExportedEvent]
    claims: list[HeldClaim] = Field(description="Only a later claim here supersedes one.")
    withheld: list[Withheld] = Field(description="A person's are those that they asked for.")
    traces: list[Trace]
    lessons: list[Lesson] = Field([], description="A person's are from their own requests.")


def export(space: Space, log: TraceLog, reader: QuickReader, person: str | None = None) -> Document:
    """As an `Export`: all of a space, or one person's words and the replies sent to them.

    A person's export has no traces, since a trace can hold what others said in confidence.
    """
    positions = range(1, space.position + 1)
    return {
        "format": _FORMAT,
        "space": space_view(space, person),
        "events": _exported(space, _events(space, positions, person)),
        "claims": _claims(space, reader, positions, person),
        "withheld": withheld_in(space, person),
        "traces": _traces(space, log) if person is None else [],
        "lessons": _lessons(space, person),
    }


def _events(space: Space, positions: Iterable[int], person: str | None) -> Iterator[Event | None]:
    for position in positions:
        event = space.at.get(position)
        kept = event and not event.erased and (person is None or _belongs_to(person, event))
        yield event if kept else None


def _exported(space: Space, events: Iterable[Event | None]) -> Iterator[dict[str, Any] | None]:
    """A crowd is given by how it differs from the last in the same conversation or its threads."""
    crowds: dict[str, tuple[int, frozenset[str]]] = {}

    def change_at(event: Event) -> WitnessChange:
        top, now = space.lineage(event.conversation)[-1], space.witnesses(event)
        since, then = crowds.get(top, (None, frozenset()))
        crowds[top] = (event.position, now)
        added, removed = ((), ()) if now is then else (now - then, then - now)
        return WitnessChange(since=since, added=sorted(added), removed=sorted(removed))

    def view(event: Event) -> dict[str, Any]:
        shown = logged(space, event)
        return {**shown, "witness_change": change_at(event) if shown["witnesses"] is None else None}

    return (view(event) if event else None for event in events)


async def _claims(
    space: Space, reader: QuickReader, positions: Sequence[int], person: str | None
) -> AsyncIterator[list[HeldClaim]]:
    """In two passes, since only a later event can show that a claim is superseded."""
    talk, last_on = Talk(space, reader.embedder, bool), dict[Hashable, tuple[int, Claim]]()
    made: list[tuple[Event, Claim, Hashable]] = []
    for start in range(0, len(positions), _EVENTS_AT_ONCE):
        events = _events(space, positions[start : start + _EVENTS_AT_ONCE], person)
        matters = await matters_in(space, reader, talk, [e for e in events if e and e.is_talk])
        made += ((e, c, matters.topic_of(c)) for e, claims in matters.read for c in claims)
    last_on.update((topic, (event.position, claim)) for event, claim, topic in made)

    def held(event: Event, claim: Claim, topic: Hashable) -> HeldClaim:
        superseded = last_on[topic] != (event.position, claim)
        where = {"event": event.id, "conversation": event.conversation}
        return HeldClaim.model_validate({**asdict(claim), **where, "superseded": superseded})

    for start in range(0, len(made), _CLAIMS_AT_ONCE):
        # Words may have been taken back while they were read.
        await space.catch_up()
        some = made[start : start + _CLAIMS_AT_ONCE]
        yield [held(e, c, t) for e, c, t in some if not space.outdated([e.key], e.edited_at or 0)]


async def _traces(space: Space, log: TraceLog) -> AsyncIterator[list[Trace]]:
    ids = await log.ids_in(space.name)
    for start in range(0, len(ids), _TRACES_AT_ONCE):
        yield await log.get_many(ids[start : start + _TRACES_AT_ONCE])


async def _lessons(space: Space, person: str | None) -> AsyncIterator[list[Lesson]]:
    lessons = (each for each in await Lessons(space.store).all() if each.space == space.name)
    yield [each for each in lessons if person is None or _taught_by(person, each, space)]


def _belongs_to(person: str, event: Event) -> bool:
    return event.person == person or bool(event.reply and event.reply.asked_by == person)


def _taught_by(person: str, lesson: Lesson, space: Space) -> bool:
    # In a discreet space, the message that a lesson was drawn from can hold others' secrets.
    discreet = space.settings.disclosure == "discreet"
    return lesson.source is not None and lesson.source.person == person and not discreet
