"""All that is kept of a space, or of one person. Each part is read only as it is written."""

from collections.abc import AsyncIterator, Hashable, Iterable, Iterator
from typing import Any

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.runtime.lazy_json import Document
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import Trace
from actio.runtime.views import LoggedEvent, SpaceView, logged, space_view
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.lessons import Lessons
from actio.supports.starling.minds import HeldClaim, claims_held
from actio.supports.starling.reading import Claim
from actio.supports.starling.utterance import topic_of

_FORMAT = 1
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
    claims: list[HeldClaim]
    traces: list[Trace]
    lessons: list[Lesson] = Field([], description="A person's are from their own requests.")


def export(space: Space, log: TraceLog, person: str | None = None) -> Document:
    """As an `Export`: all of a space, or one person's words and the replies sent to them.

    A person's export has no traces, since a trace can hold what others said in confidence.
    """
    positions = range(1, space.position + 1)
    return {
        "format": _FORMAT,
        "space": space_view(space, person),
        "events": _exported(space, _events(space, positions, person)),
        "claims": _claims(space, _events(space, positions, person)),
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


def _claims(space: Space, events: Iterable[Event | None]) -> Iterator[HeldClaim | None]:
    """In two passes, since only a later event can show that a claim is superseded."""
    last_on: dict[Hashable, int] = {}
    claiming = []
    for event in events:
        if event and (claims := _claims_in(space, event)):
            claiming.append(event.position)
            last_on.update(dict.fromkeys(map(_topic, claims), event.position))
        yield None
    for event in _events(space, claiming, None):
        if event is None:
            continue
        for claim in _claims_in(space, event):
            claim.superseded |= last_on.get(_topic(claim), 0) > event.position
            # The event may have lost its words while its previous claim was sent.
            yield None if space.outdated([event.key], event.edited_at or 0) else claim


def _claims_in(space: Space, event: Event) -> list[HeldClaim]:
    return claims_held(space, [event], ()) if event.is_talk else []


def _topic(claim: HeldClaim) -> Hashable:
    return topic_of(Claim(claim.subject, claim.attribute, claim.value, claim.span))


async def _traces(space: Space, log: TraceLog) -> AsyncIterator[list[Trace]]:
    ids = (await log.in_space(space.name, lambda _: True))[::-1]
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
