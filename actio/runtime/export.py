"""A space's records as an app sees them: events with their witnesses, and whole exports."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field

from actio.memory.conversations import is_public
from actio.memory.declarations import Person, SpaceSettings
from actio.memory.event import Event, EventType
from actio.memory.roster import PRESENCE_AFTER
from actio.memory.space import Space
from actio.runtime.trace import Trace
from actio.runtime.trace_log import TraceLog
from actio.settings import Kind
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.lessons import Lessons
from actio.supports.starling.minds import HeldClaim, claims_held

_MOVED = {"join": "joined", "leave": "left", "away": "stepped away", "back": "came back"}


class PostedEvent(BaseModel):
    id: str
    text: str
    witnesses: list[str]


class LoggedEvent(PostedEvent):
    type: EventType
    conversation: str
    position: int
    time: str
    person: str | None
    to: list[str] | None
    confidential: bool
    released_to: list[str]
    released_to_all: bool
    edited: bool
    erased: bool
    abandoned: bool
    sources: list[str]
    trace_id: str | None


class ConversationView(BaseModel):
    id: str
    kind: Kind
    parent: str | None
    public: bool
    members: list[str]


class PersonView(Person):
    id: str


class SpaceView(SpaceSettings):
    id: str
    conversations: list[ConversationView]
    people: list[PersonView]


class Export(BaseModel):
    format: int = 1
    space: SpaceView
    events: list[LoggedEvent]
    claims: list[HeldClaim]
    traces: list[Trace]
    lessons: list[Lesson] = Field([], description="A person's are from their own requests.")


def posted(space: Space, events: Iterable[Event]) -> list[dict[str, Any]]:
    """As `PostedEvent`s."""
    return [
        {"id": event.id, "text": _text(space, event), "witnesses": _sorted(space.witnesses(event))}
        for event in events
    ]


@lru_cache(maxsize=16)
def _sorted(people: frozenset[str]) -> tuple[str, ...]:
    """A large channel's witnesses are the same from one event to the next."""
    return tuple(sorted(people))


def logged(space: Space, events: list[Event]) -> list[LoggedEvent]:
    copied = LoggedEvent.model_fields.keys() & Event.__dataclass_fields__.keys()
    return [
        LoggedEvent(
            **{name: getattr(event, name) for name in copied} | brief,
            edited=event.edited_at is not None,
            trace_id=event.reply and event.reply.trace_id,
        )
        for event, brief in zip(events, posted(space, events), strict=True)
    ]


def conversation_view(space: Space, name: str) -> ConversationView:
    return ConversationView(
        id=name,
        kind=space.kind_of(name),
        parent=space.conversations[name].parent,
        public=is_public(space.conversations, name),
        members=sorted(space.members(name)),
    )


def person_view(space: Space, person: str) -> PersonView:
    return PersonView(id=person, **space.directory.people[person].model_dump())


def space_view(space: Space) -> SpaceView:
    return SpaceView(
        id=space.name,
        conversations=[conversation_view(space, name) for name in sorted(space.conversations)],
        people=[person_view(space, person) for person in sorted(space.directory.people)],
        **space.settings.model_dump(),
    )


async def export(space: Space, log: TraceLog, person: str | None = None) -> Export:
    """All of a space, or what is one person's: their words, and the replies sent to them.

    A person's export has no traces, since a trace can hold what others said in confidence.
    """
    view = space_view(space)
    events = [space.at[position] for position in sorted(space.at) if not space.at[position].erased]
    lessons = [lesson for lesson in await Lessons(space.store).all() if lesson.space == space.name]
    traces = []
    if person is None:
        ids = await log.in_space(space.name, lambda _: True)
        traces = await log.get_many(ids[::-1])
    else:
        events = [event for event in events if _belongs_to(person, event)]
        lessons = [lesson for lesson in lessons if _taught_by(person, lesson, space)]
        view.people = [record for record in view.people if record.id == person]
        view.conversations = [c for c in view.conversations if person in c.members]
    claims = claims_held(space, [event for event in events if event.is_talk], ())
    return Export(
        space=view, events=logged(space, events), claims=claims, traces=traces, lessons=lessons
    )


def _belongs_to(person: str, event: Event) -> bool:
    return event.person == person or bool(event.reply and event.reply.asked_by == person)


def _taught_by(person: str, lesson: Lesson, space: Space) -> bool:
    # In a discreet space, the message that a lesson was drawn from can hold others' secrets.
    discreet = space.settings.disclosure == "discreet"
    return lesson.source is not None and lesson.source.person == person and not discreet


def _text(space: Space, event: Event) -> str:
    if event.type not in PRESENCE_AFTER or event.erased:
        return event.text
    people = event.to or (event.person or "",)
    who = space.directory.name_of(people[0]) if len(people) == 1 else f"{len(people)} people"
    return f"{who} {_MOVED[event.type]}."
