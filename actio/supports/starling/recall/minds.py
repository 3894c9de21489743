"""One person's view of a space, or their view of another's, as an app may inspect it."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.search import Search
from actio.memory.space import Space
from actio.supports.starling.belief import held_claims
from actio.supports.starling.grammar.utterance import topic_of
from actio.supports.starling.moment import Attitude, Claim
from actio.supports.starling.reading.claims import as_moments, claims_of
from actio.supports.starling.recall.bearing import unsettled

# How many of the latest events are looked through for a change to what `about` found.
_LATER_EVENTS = 1000


class WitnessedEvent(BaseModel):
    id: str
    text: str
    type: Literal["say", "narrate"]
    person: str | None
    conversation: str
    time: str


class HeldClaim(BaseModel):
    holder: str | None = Field(description="Whose attitude it is. None for what simply happened.")
    attitude: Attitude
    subject: str
    attribute: str
    value: str
    heard_from: str | None = Field(description="Who the holder has it from, if not first-hand.")
    span: str = Field(description="The words that support it.")
    event: str
    conversation: str
    superseded: bool = Field(
        description="Whether another claim on the topic is held, or later words may change it."
    )


class Mind(BaseModel):
    chain: list[str]
    events: list[WitnessedEvent] = Field(description="Oldest first.")
    claims: list[HeldClaim]


async def mind_of(
    space: Space, search: Search, chain: Sequence[str], about: str | None, limit: int
) -> Mind:
    """The latest events that the whole chain witnessed, or those that bear most on `about`.

    With those come the later events that may change their claims.
    """

    def in_view(event: Event) -> bool:
        return event.is_talk and all(space.witnessed(person, event) for person in chain)

    def latest(count: int) -> list[Event]:
        newest_first = (space.at[position] for position in range(space.position, 0, -1))
        return list(islice(filter(in_view, newest_first), count))

    if about:
        found = _read(space, [hit.event for hit in await search(space, about, in_view, limit)])
        lines: dict[int, tuple[Event, list[Claim]]]
        lines = {event.position: (event, []) for event in latest(_LATER_EVENTS)}
        lines |= {event.position: (event, claims) for event, claims in found}
        changes = unsettled(space, [lines[position] for position in sorted(lines)], chain)
        events = list({e.key: e for e in (*(e for e, _ in found), *changes.values())}.values())
    else:
        events = latest(limit)
    events.sort(key=lambda event: event.position)
    shown = [WitnessedEvent.model_validate(event, from_attributes=True) for event in events]
    return Mind(chain=list(chain), events=shown, claims=claims_held(space, events, chain))


def claims_held(space: Space, events: Sequence[Event], chain: Sequence[str]) -> list[HeldClaim]:
    """The events' claims. With no chain, the latest on each topic is the one held."""
    claims = _read(space, events)
    moments = as_moments(claims, space, chain)
    positions = list(moments)
    chosen = held_claims(list(moments.values()), tuple(chain), topic_of)
    held = {(positions[index], claim) for index, claim in chosen}
    held -= unsettled(space, claims, chain).keys()
    return [
        HeldClaim(
            holder=claim.holder,
            attitude=claim.attitude,
            subject=claim.subject,
            attribute=claim.attribute,
            value=claim.value,
            heard_from=claim.heard_from,
            span=claim.span,
            event=event.id,
            conversation=event.conversation,
            superseded=(event.position, claim) not in held,
        )
        for event, made in claims
        for claim in made
    ]


def _read(space: Space, events: Sequence[Event]) -> list[tuple[Event, list[Claim]]]:
    return [(e, claims_of(e, space.readings.get(e.position), space.directory)) for e in events]
