"""One person's view of a space, or their view of another's, as an app may inspect it."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.words import terms
from actio.supports.starling.belief import held_claims
from actio.supports.starling.moment import Attitude
from actio.supports.starling.reading.claims import as_moments
from actio.supports.starling.reading.matters import Matters, matters_in
from actio.supports.starling.reading.quick_reader import QuickReader

# How many of the latest events are looked through for a change to what `about` found.
_LATER_EVENTS = 1000
_LONGEST_TOPIC = 2000
_UNRELATED_COSINE = 0.2
_FLOOR = 0.125
_SHARE_OF_BEST = 0.4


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
        is_forgotten = space.withholdings.is_forgotten(event.position)
        return not is_forgotten and all(space.witnessed(person, event) for person in chain)

    talk = Talk(space, reader.embedder, in_view)
    latest = talk.newest(np.ones(talk.size, np.bool_))
    events = await _about(about, talk, space, limit) if about else [*islice(latest, limit)]
    first = min((event.order for event in events), default=None)
    later = [e for e in islice(latest, _LATER_EVENTS) if first and e.order > first] if about else []
    matters = await matters_in(
        space, reader, talk, [*{e.key: e for e in (*events, *later)}.values()]
    )
    found = {event.position for event in events}
    topics = {
        matters.topic_of(c) for e, claims in matters.read if e.position in found for c in claims
    }
    found |= {matters.unsettled[at].position for at in found & matters.unsettled.keys()}
    matters.read = [
        (event, claims)
        for event, claims in matters.read
        if event.position in found or not topics.isdisjoint(map(matters.topic_of, claims))
    ]
    shown = [WitnessedEvent.model_validate(e, from_attributes=True) for e, _ in matters.read]
    return Mind(chain=list(chain), events=shown, claims=_held(space, matters, chain))


async def _about(topic: str, talk: Talk, space: Space, limit: int) -> list[Event]:
    people = space.directory.mentioned(topic)
    names = " ".join(name for person in people for name in space.directory.names_of(person))
    scores = talk.with_words(terms(f"{topic[:_LONGEST_TOPIC]} {names}"))
    if (vectors := await talk.embed([topic])) is not None:
        scores += (talk.along(vectors)[0] - _UNRELATED_COSINE).clip(0)
    scores += _FLOOR * talk.said_by(people)
    events = [*islice(talk.best(np.where(scores >= _FLOOR, scores, 0)), limit)]
    return [e for e in events if scores[e.position] >= _SHARE_OF_BEST * scores[events[0].position]]


def _held(space: Space, matters: Matters, chain: Sequence[str]) -> list[HeldClaim]:
    moments = as_moments(matters.read, space, chain)
    positions = list(moments)
    chosen = held_claims(list(moments.values()), tuple(chain), matters.topic_of)
    held = {(positions[index], claim) for index, claim in chosen}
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
            superseded=(event.position, claim) not in held or event.position in matters.unsettled,
        )
        for event, made in matters.read
        for claim in made
    ]
