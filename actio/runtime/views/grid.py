"""A space's people against a page of its events, and one chain's view of them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from actio.memory.declarations import Id
from actio.memory.event import ASSISTANT, Event, EventType
from actio.memory.roster import PRESENCE_AFTER
from actio.memory.space import Space
from actio.pace import Pace
from actio.runtime.views.outlook import Outlook, outlooks
from actio.runtime.views.records import is_confidential, shown_text
from actio.supports.starling.reading.matters import LedgerMatters

_NAMED = 20


class GridQuery(BaseModel):
    chain: tuple[Id, ...] = Field(
        (), max_length=8, description="`chain=ann&chain=bo`: what Ann thinks Bo thinks."
    )
    conversation: Id | None = None
    speaker: Id | None = None
    q: str = Field("", max_length=1000, description="Words of the message or its speaker's name.")
    only: Literal["private", "missed"] | None = Field(
        None, description="What is private or withheld, or what the chain did not witness."
    )
    limit: int = Field(100, ge=0, le=1000)
    cursor: int | None = Field(None, ge=0, description="The last page's `next_cursor`.")
    around: str | None = Field(None, description="In place of a cursor, the key of an event.")
    after: int | None = Field(None, ge=0, description="Or else the page after this `position`.")
    people: int = Field(24, ge=1, le=200, description="The most to show.")
    beliefs: int = Field(100, ge=0, le=1000, description="The most to show.")
    about: str = Field("", max_length=1000, description="Words that a belief's lines must hold.")


class GridPerson(BaseModel):
    id: str
    name: str


class GridEvent(BaseModel):
    key: str = Field(description="Unique in the space, as in a trace's `events`.")
    id: str
    position: int
    conversation: str
    type: EventType
    time: str
    speaker: GridPerson | None
    text: str
    private: bool = Field(description="It was whispered, or told in confidence.")
    released: bool = Field(description="To the whole space.")
    forgotten: bool
    to: list[GridPerson] | None = Field(description=f"Of a whisper, the first {_NAMED} hearers.")
    witness_count: int = Field(description="Whether or not they are among the grid's people.")
    witnesses: list[str] = Field(description="Of the grid's people. For a movement, who moved.")
    away: list[str] = Field(description="Those of them who were members, but away.")
    in_view: bool = Field(description="The whole chain witnessed it.")
    trace_id: str | None


class Grid(BaseModel):
    people: list[GridPerson] = Field(description="The chain and the most active, by name.")
    more_people: int
    events: list[GridEvent] = Field(description="Oldest first.")
    more_events: bool
    next_cursor: int | None = Field(description="For the page before this one.")
    beliefs: list[Outlook] = Field(description="From the whole ledger. False beliefs come first.")
    more_beliefs: int


async def grid(space: Space, matters: LedgerMatters, wanted: GridQuery) -> Grid:
    beliefs = []
    if wanted.beliefs:
        beliefs = await outlooks(space, await matters.of(space), wanted.chain, wanted.about)
    found = await _page(space, wanted)
    events = sorted(found[: wanted.limit], key=lambda event: event.position)
    more = len(found) > wanted.limit if wanted.after is None else wanted.after > 0
    everyone = _most_involved_first(space, events, wanted.chain)
    people = named(space, everyone[: max(wanted.people, len(wanted.chain))])
    ids, pace, rows = [person.id for person in people], Pace(), []
    for event in events:
        rows.append(row_of(space, event, ids, wanted.chain))
        await pace()
    return Grid(
        people=people,
        more_people=len(everyone) - len(people),
        events=rows,
        more_events=more,
        next_cursor=events[0].position if more and events else None,
        beliefs=beliefs[: wanted.beliefs],
        more_beliefs=len(beliefs[wanted.beliefs :]),
    )


def named(space: Space, people: Iterable[str]) -> list[GridPerson]:
    """In the order of their names."""
    return sorted((_person(space, each) for each in people), key=lambda p: p.name.casefold())


async def _page(space: Space, wanted: GridQuery) -> list[Event]:
    """With one more than the limit, if there is one."""
    pace, words = Pace(), wanted.q.casefold().split()
    found: list[Event] = []
    for position in _to_scan(space, wanted):
        if len(found) > wanted.limit:
            break
        if _is_wanted(space, space.at[position], wanted, words):
            found.append(space.at[position])
        await pace()
    return found


def _to_scan(space: Space, wanted: GridQuery) -> Sequence[int]:
    """Positions, going away from where the page begins."""
    name = wanted.conversation
    positions = space.logs.get(name, []) if name else range(1, space.position + 1)
    if wanted.after is not None:
        return positions[bisect_left(positions, wanted.after + 1) :]
    end = len(positions)
    if wanted.cursor is not None:
        end = bisect_left(positions, wanted.cursor)
    elif centre := space.events.get(wanted.around or ""):
        end = bisect_left(positions, centre.position) + 1 + wanted.limit // 2
    return positions[:end][::-1]


def _is_wanted(space: Space, event: Event, wanted: GridQuery, words: Sequence[str]) -> bool:
    if not event.is_talk:
        is_filtered = words or wanted.speaker or wanted.only
        return event.type in PRESENCE_AFTER and not (event.erased or is_filtered)
    if wanted.speaker not in (None, event.person):
        return False
    is_declared = event.confidential or event.to is not None
    if wanted.only == "private" and not (is_declared or space.withholdings.on(event.position)):
        return False
    if wanted.only == "missed" and all(space.witnessed(p, event) for p in wanted.chain):
        return False
    if not words:
        return True
    names = space.directory.names_of(event.person or "")
    text = " ".join([event.text, *names]).casefold()
    return all(word in text for word in words)


def _most_involved_first(space: Space, events: Sequence[Event], chain: Sequence[str]) -> list[str]:
    talk = [event for event in events if event.is_talk]
    spoken = Counter(event.person for event in talk if event.person)
    whispered_to = sorted({person for event in talk for person in (event.to or ())[:_NAMED]})
    members = set().union(*map(space.members, {event.conversation for event in events}))
    others = sorted(members.union(*(event.to or () for event in events)))
    ranked = [*chain, *whispered_to, *(person for person, _ in spoken.most_common()), *others]
    return [person for person in dict.fromkeys(ranked) if person != ASSISTANT]


def _person(space: Space, person: str) -> GridPerson:
    name = "Assistant" if person == ASSISTANT else space.directory.name_of(person)
    return GridPerson(id=person, name=name)


def row_of(
    space: Space, event: Event, people: Sequence[str] = (), chain: Sequence[str] = ()
) -> GridEvent:
    absent = [person for person in people if not space.witnessed(person, event)]
    presence = (space.presence(person, event.conversation, event.heard_at) for person in absent)
    away = [person for person, state in zip(absent, presence, strict=True) if state == "away"]
    is_narrowed = is_confidential(space, event) or event.to is not None
    hearers = [person for person in event.to or () if person not in (event.person, ASSISTANT)]
    return GridEvent(
        key=event.key,
        id=event.id,
        position=event.position,
        conversation=event.conversation,
        type=event.type,
        time=event.time,
        speaker=_person(space, event.person) if event.person and event.is_talk else None,
        text=shown_text(space, event),
        private=event.is_talk and is_narrowed and not event.released_to_all,
        released=event.released_to_all,
        forgotten=space.withholdings.is_forgotten(event.position),
        to=named(space, hearers[:_NAMED]) if event.is_talk and event.to is not None else None,
        witness_count=len(space.witnesses(event)),
        witnesses=[person for person in people if person not in absent],
        away=away if event.is_talk and event.to is None else [],
        in_view=all(space.witnessed(person, event) for person in chain),
        trace_id=event.reply.trace_id if event.reply else None,
    )
