"""One person's view of a space, or their view of another's, as an app may inspect it."""

from collections.abc import Container, Sequence
from itertools import islice
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from actio.memory.event import Event, Order
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.words import terms
from actio.pace import Pace
from actio.supports.starling.belief import held_claims
from actio.supports.starling.grammar.utterance import topic_of
from actio.supports.starling.moment import Attitude, Claim
from actio.supports.starling.reading.claims import as_moments, claims_of
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.bearing import unsettled

# How many of the latest events are looked through for a change to what `about` found.
_LATER_EVENTS = 1000
_LONGEST_TOPIC = 2000
_UNRELATED_COSINE = 0.2
_FLOOR = 0.125
_SHARE_OF_BEST = 0.4

_Read = tuple[Event, list[Claim]]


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
    space: Space, reader: QuickReader, chain: Sequence[str], about: str | None, limit: int
) -> Mind:
    """The latest events that the whole chain witnessed, or those that bear most on `about`.

    With those come the later events that may change their claims.
    """

    def in_view(event: Event) -> bool:
        return event.is_talk and all(space.witnessed(person, event) for person in chain)

    talk = Talk(space, reader.embedder, in_view)
    latest = talk.newest(np.ones(talk.size, np.bool_))
    events = await _about(about, talk, space, limit) if about else [*islice(latest, limit)]
    later = [*islice(latest, _LATER_EVENTS)] if about else []
    lines: dict[Order, _Read] = {event.order: (event, []) for event in later}
    lines |= {event.order: (event, claims) for event, claims in await _read(space, events)}
    changes = await reader.changes_among([event for event, _ in lines.values()], space)
    doubts = unsettled(space, [lines[order] for order in sorted(lines)], chain, changes)
    wanted = {event.key: event for event in (*events, *doubts.values())}
    events = sorted(wanted.values(), key=lambda event: event.order)
    claims = _held(space, await _read(space, events), chain, changes)
    shown = [WitnessedEvent.model_validate(event, from_attributes=True) for event in events]
    return Mind(chain=list(chain), events=shown, claims=claims)


async def _about(topic: str, talk: Talk, space: Space, limit: int) -> list[Event]:
    people = space.directory.mentioned(topic)
    names = " ".join(name for person in people for name in space.directory.names_of(person))
    scores = talk.with_words(terms(f"{topic[:_LONGEST_TOPIC]} {names}"))
    if (vectors := await talk.embed([topic])) is not None:
        scores += (talk.along(vectors)[0] - _UNRELATED_COSINE).clip(0)
    scores += _FLOOR * talk.said_by(people)
    events = [*islice(talk.best(np.where(scores >= _FLOOR, scores, 0)), limit)]
    return [e for e in events if scores[e.position] >= _SHARE_OF_BEST * scores[events[0].position]]


def _held(
    space: Space, claims: Sequence[_Read], chain: Sequence[str], changes: Container[int]
) -> list[HeldClaim]:
    moments = as_moments(claims, space, chain)
    positions = list(moments)
    chosen = held_claims(list(moments.values()), tuple(chain), topic_of)
    held = {(positions[index], claim) for index, claim in chosen}
    held -= unsettled(space, claims, chain, changes).keys()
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


async def _read(space: Space, events: Sequence[Event]) -> list[_Read]:
    read, pace = [], Pace()
    for event in events:
        read.append((event, claims_of(event, space.readings.get(event.position), space.directory)))
        await pace()
    return read
