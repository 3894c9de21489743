"""A space's records as an app sees them: events with their witnesses, conversations and people."""

from bisect import bisect_right
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field

from actio.memory.conversations import is_public
from actio.memory.declarations import Person, SpaceSettings
from actio.memory.event import Event, EventType
from actio.memory.roster import PRESENCE_AFTER
from actio.memory.space import Space
from actio.runtime.views.lazy_json import Document
from actio.settings import Kind

MOST_WITNESSES_LISTED = 1000

_MOVED = {"join": "joined", "leave": "left", "away": "stepped away", "back": "came back"}


class PostedEvent(BaseModel):
    id: str
    text: str
    witnesses: list[str] | None = Field(
        description="All of them, or null above 1,000. The event's `/witnesses` has any number."
    )
    witness_count: int
    reply_to: str | None
    metadata: dict[str, Any] | None
    withheld: list[str] = Field(description="The withholdings that it gave rise to, or is under.")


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


class WitnessPage(BaseModel):
    witnesses: list[str] = Field(description="In the order of their ids.")
    witness_count: int = Field(description="On all pages.")
    next_cursor: str | None


class ConversationView(BaseModel):
    id: str
    name: str | None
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


_COPIED = [name for name in LoggedEvent.model_fields if name in Event.__dataclass_fields__]


def posted(space: Space, event: Event) -> dict[str, Any]:
    """As a `PostedEvent`."""
    people = space.witnesses(event)
    return {
        "id": event.id,
        "text": shown_text(space, event),
        "witnesses": _sorted(people) if len(people) <= MOST_WITNESSES_LISTED else None,
        "witness_count": len(people),
        "reply_to": event.reply_to,
        "metadata": event.metadata,
        "withheld": [each.id for each in space.withholdings.on(event.position)],
    }


def logged(space: Space, event: Event) -> dict[str, Any]:
    """As a `LoggedEvent`."""
    return {
        **{name: getattr(event, name) for name in _COPIED},
        **posted(space, event),
        "confidential": is_confidential(space, event),
        "edited": event.edited_at is not None,
        "trace_id": event.reply and event.reply.trace_id,
    }


def is_confidential(space: Space, event: Event) -> bool:
    """Whether the app said so, or its words or those around it did."""
    keeps = space.withholdings.keeps(event.position)
    return event.confidential or any(each.audience != "members" for each in keeps)


def shown_text(space: Space, event: Event) -> str:
    """An event's words, or a sentence for a movement."""
    if event.type not in PRESENCE_AFTER or event.erased:
        return event.text
    people = event.to or (event.person or "",)
    who = space.directory.name_of(people[0]) if len(people) == 1 else f"{len(people)} people"
    return f"{who} {_MOVED[event.type]}."


def witness_page(space: Space, event: Event, after: str, limit: int) -> WitnessPage:
    people = _sorted(space.witnesses(event))
    start = bisect_right(people, after)
    page = people[start : start + limit]
    return WitnessPage(
        witnesses=list(page),
        witness_count=len(people),
        next_cursor=page[-1] if start + limit < len(people) else None,
    )


def conversation_view(space: Space, name: str) -> ConversationView:
    return ConversationView(
        id=name,
        name=space.conversations[name].name,
        kind=space.kind_of(name),
        parent=space.conversations[name].parent,
        public=is_public(space.conversations, name),
        members=sorted(space.members(name)),
    )


def person_view(space: Space, person: str) -> PersonView:
    return PersonView(id=person, **space.directory.people[person].model_dump())


def space_view(space: Space, person: str | None = None) -> Document:
    """As a `SpaceView`: all of it, or one person and their conversations."""
    return {
        "id": space.name,
        **space.settings.model_dump(),
        "conversations": (
            conversation_view(space, name)
            if name in space.conversations and (person is None or person in space.members(name))
            else None
            for name in sorted(space.conversations)
        ),
        "people": (
            person_view(space, each) if each in space.directory.people else None
            for each in (sorted(space.directory.people) if person is None else [person])
        ),
    }


@lru_cache(maxsize=16)
def _sorted(people: frozenset[str]) -> tuple[str, ...]:
    """A large channel's witnesses are the same from one event, or page, to the next."""
    return tuple(sorted(people))
