"""What a chain of people holds on each topic, beside what is so."""

from collections.abc import Hashable, Sequence

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.supports.starling.belief import held_claims, is_arranged
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.claims import as_moments
from actio.supports.starling.reading.matters import matters_in
from actio.supports.starling.reading.quick_reader import QuickReader

_Stated = tuple[Event, Claim]


class Evidence(BaseModel):
    attribute: str
    value: str
    span: str = Field(description="The words that support it.")
    event: str = Field(description="The key of the event that holds them.")


class Outlook(BaseModel):
    subject: str
    held: Evidence | None = Field(description="None if the chain witnessed nothing on the topic.")
    actual: Evidence = Field(description="What was last narrated, or else what was last said.")
    differs: bool


async def outlooks(
    space: Space, reader: QuickReader, events: Sequence[Event], chain: Sequence[str]
) -> list[Outlook]:
    """False beliefs, then true ones, then what the chain does not know. No chain knows all.

    A topic is left out if later words may have changed what is held, or what is so.
    """
    events = [e for e in events if not space.withholdings.is_forgotten(e.position)]
    matters = await matters_in(space, reader, Talk(space, reader.embedder, bool), events)
    read, topic_of = matters.read, matters.topic_of
    said = {topic_of(claim): (event, claim) for event, claims in read for claim in claims}
    real = said | {
        topic_of(claim): (event, claim)
        for event, claims in read
        for claim in claims
        if event.type == "narrate" and claim.holder is None and not is_arranged(claim)
    }
    believed = real
    if chain:
        moments = as_moments(read, space, chain)
        positions = [*moments]
        held = held_claims([*moments.values()], tuple(chain), topic_of)
        believed = {topic_of(claim): (space.at[positions[at]], claim) for at, claim in held}

    def is_settled(topic: Hashable) -> bool:
        held = believed.get(topic)
        doubt = held and matters.unsettled.get(held[0].position)
        is_heard = doubt and all(space.witnessed(person, doubt) for person in chain)
        return not is_heard and real[topic][0].position not in matters.unsettled

    settled = filter(is_settled, reversed(real))
    subjects = {topic_of(c): c.subject for _, claims in reversed(read) for c in claims}
    found = [_outlook(space, subjects[t], believed.get(t), real[t]) for t in settled]
    return sorted(found, key=lambda outlook: (not outlook.differs, outlook.held is None))


def _outlook(space: Space, subject: str, believed: _Stated | None, real: _Stated) -> Outlook:
    held, actual = _evidence(space, *believed) if believed else None, _evidence(space, *real)
    return Outlook(
        subject=_named(space, subject),
        held=held,
        actual=actual,
        differs=held is not None and _gist(held) != _gist(actual),
    )


def _evidence(space: Space, event: Event, claim: Claim) -> Evidence:
    value = _named(space, claim.value)
    return Evidence(attribute=claim.attribute, value=value, span=claim.span, event=event.key)


def _named(space: Space, word: str) -> str:
    return space.directory.name_of(word) if word in space.directory.people else word


def _gist(evidence: Evidence) -> tuple[str, str]:
    return evidence.attribute, evidence.value.casefold().removeprefix("the ")
