"""What was said on one matter, in time order, and the line at which each person's news stops."""

from collections import defaultdict
from collections.abc import Hashable

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.pace import Pace
from actio.runtime.views.grid import GridEvent, GridPerson, named, row_of
from actio.supports.starling.reading.matters import LedgerMatters, Matters

_MOST_LINES = 50
_MOST_NAMED = 100


class Crowd(BaseModel):
    named: list[GridPerson] = Field(description=f"At most {_MOST_NAMED}.")
    count: int


class TimelineLine(BaseModel):
    event: GridEvent
    belongs: bool = Field(description="If not, it only may be on this matter, and does not count.")
    changes: str | None = Field(description="The key of the line that it was read as changing.")
    sure: bool = Field(description="False if it only may change that line.")
    last_heard_by: Crowd = Field(description="For the last that belongs, those up to date.")


class Timeline(BaseModel):
    lines: list[TimelineLine] = Field(description="Oldest first.")
    earlier_lines: int = Field(description="Left out, as nobody's news stops at them.")
    unaware: Crowd = Field(description="Members of its conversations who heard none of these.")


async def timeline_of(space: Space, ledger_matters: LedgerMatters, key: str) -> Timeline:
    start, pace = space.line(key), Pace()
    matters = await ledger_matters.of(space)
    sure = await _matter_of(start, matters)
    # A doubtful link is wrong far more often than not, so it is only offered.
    doubts = {
        later.position: space.at[at]
        for at, later in matters.unsettled.items()
        if (at in sure and later.position not in sure) or later.position == start.position
    }
    positions = {*sure, *doubts, *(earlier.position for earlier in doubts.values())}
    every = sorted((e for at in positions if (e := space.at[at]).is_talk), key=lambda e: e.order)
    unaware = set().union(
        *map(space.members, {e.conversation for e in every if e.position in sure})
    )
    shown = {start.position, *(event.position for event in every[-_MOST_LINES:])}
    lines, told = [], set[str]()
    for event in reversed(every):
        belongs = event.position in sure
        hearers = space.witnesses(event) - told if belongs else frozenset()
        told |= hearers
        await pace()
        if not (hearers or event.position in shown):
            continue
        linked = next(iter(matters.changed.get(event.position, ())), None)
        earlier = linked or doubts.get(event.position)
        lines.append(
            TimelineLine(
                event=row_of(space, event),
                belongs=belongs,
                changes=earlier.key if earlier else None,
                sure=earlier is linked,
                last_heard_by=_people(space, hearers),
            )
        )
    return Timeline(
        lines=lines[::-1],
        earlier_lines=len(every) - len(lines),
        unaware=_people(space, frozenset(unaware - told)),
    )


async def _matter_of(start: Event, matters: Matters) -> set[int]:
    """The lines that share a topic with one, or that are surely linked to it, at any remove."""
    joined: defaultdict[tuple[str, Hashable], list[tuple[str, Hashable]]] = defaultdict(list)
    pace = Pace()
    for event, claims in matters.read:
        others: list[tuple[str, Hashable]] = [("topic", matters.topic_of(c)) for c in claims]
        others += (("line", each.position) for each in matters.changed.get(event.position, ()))
        for other in others:
            joined["line", event.position].append(other)
            joined[other].append(("line", event.position))
        await pace()
    pending: list[tuple[str, Hashable]] = [("line", start.position)]
    found = {*pending}
    while pending:
        new = {*joined[pending.pop()]} - found
        found |= new
        pending += new
    return {at for kind, at in found if kind == "line" and isinstance(at, int)}


def _people(space: Space, people: frozenset[str]) -> Crowd:
    return Crowd(named=named(space, sorted(people)[:_MOST_NAMED]), count=len(people))
