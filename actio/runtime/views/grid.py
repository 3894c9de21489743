"""A space's people against its latest events, and one chain's view of them."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from pydantic import BaseModel, Field

from actio.memory.event import ASSISTANT, Event, EventType
from actio.memory.roster import PRESENCE_AFTER
from actio.memory.space import Space
from actio.runtime.views.outlook import Outlook, outlooks
from actio.runtime.views.records import is_confidential, shown_text
from actio.supports.starling.reading.quick_reader import QuickReader

MOST_PEOPLE = 24


class GridPerson(BaseModel):
    id: str
    name: str


class GridEvent(BaseModel):
    key: str = Field(description="Unique in the space, as in a trace's `events`.")
    conversation: str
    type: EventType
    time: str
    speaker: GridPerson | None
    text: str
    private: bool = Field(description="It was whispered, or told in confidence.")
    witnesses: list[str] = Field(description="Of the grid's people. For a movement, who moved.")
    away: list[str] = Field(description="Those of them who were members, but away.")
    in_view: bool = Field(description="The whole chain witnessed it.")
    trace_id: str | None


class Grid(BaseModel):
    people: list[GridPerson] = Field(description="The chain and the most active, by name.")
    more_people: int
    events: list[GridEvent] = Field(description="Oldest first.")
    more_events: bool
    beliefs: list[Outlook] = Field(description="From these events. False beliefs come first.")


async def grid(
    space: Space, reader: QuickReader, chain: Sequence[str], conversation: str | None, limit: int
) -> Grid:
    positions = space.logs.get(conversation, []) if conversation else range(1, space.position + 1)
    newest_first = (space.at[position] for position in reversed(positions))
    latest = list(islice(filter(_is_shown, newest_first), limit + 1))
    events = latest[:limit][::-1]
    everyone = _most_active_first(space, events, chain)
    people = [_person(space, person) for person in everyone[: max(MOST_PEOPLE, len(chain))]]
    people.sort(key=lambda person: person.name.casefold())
    ids = [person.id for person in people]
    return Grid(
        people=people,
        more_people=len(everyone) - len(people),
        events=[_row(space, event, ids, chain) for event in events],
        more_events=len(latest) > limit,
        beliefs=await outlooks(space, reader, [event for event in events if event.is_talk], chain),
    )


def _is_shown(event: Event) -> bool:
    return event.is_talk or (event.type in PRESENCE_AFTER and not event.erased)


def _most_active_first(space: Space, events: Sequence[Event], chain: Sequence[str]) -> list[str]:
    spoken = Counter(event.person for event in events if event.person and event.is_talk)
    members = set().union(*map(space.members, {event.conversation for event in events}))
    others = members.union(*(event.to or () for event in events))
    ranked = dict.fromkeys([*chain, *(p for p, _ in spoken.most_common()), *sorted(others)])
    return [person for person in ranked if person != ASSISTANT]


def _person(space: Space, person: str) -> GridPerson:
    name = "Assistant" if person == ASSISTANT else space.directory.name_of(person)
    return GridPerson(id=person, name=name)


def _row(space: Space, event: Event, people: Sequence[str], chain: Sequence[str]) -> GridEvent:
    absent = [person for person in people if not space.witnessed(person, event)]
    presence = (space.presence(person, event.conversation, event.heard_at) for person in absent)
    away = [person for person, state in zip(absent, presence, strict=True) if state == "away"]
    return GridEvent(
        key=event.key,
        conversation=event.conversation,
        type=event.type,
        time=event.time,
        speaker=_person(space, event.person) if event.person and event.is_talk else None,
        text=shown_text(space, event),
        private=event.is_talk and (is_confidential(space, event) or event.to is not None),
        witnesses=[person for person in people if person not in absent],
        away=away if event.is_talk and event.to is None else [],
        in_view=all(space.witnessed(person, event) for person in chain),
        trace_id=event.reply.trace_id if event.reply else None,
    )
