"""What a chain of people holds on each topic, beside what is so."""

import asyncio
from collections.abc import Container, Mapping, Sequence

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.supports.starling.belief import held_claims, is_arranged
from actio.supports.starling.grammar.utterance.topic import Topic, topic_of
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.claims import as_moments, claims_of
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.bearing import unsettled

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
    read = []
    for event in sorted(events, key=lambda event: event.order):
        read.append((event, claims_of(event, space.readings.get(event.position), space.directory)))
        # Reading an event takes milliseconds, and replies must not wait for a thousand.
        await asyncio.sleep(0)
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
    changes = await reader.changes_among(events, space)
    in_doubt = _in_doubt(real, unsettled(space, read, (), changes))
    in_doubt |= _in_doubt(believed, unsettled(space, read, chain, changes)) if chain else set()
    settled = (topic for topic in reversed(real) if topic not in in_doubt)
    found = [_outlook(space, believed.get(topic), real[topic]) for topic in settled]
    return sorted(found, key=lambda outlook: (not outlook.differs, outlook.held is None))


def _in_doubt(stated: Mapping[Topic, _Stated], doubted: Container[tuple[int, Claim]]) -> set[Topic]:
    return {topic for topic, (event, claim) in stated.items() if (event.position, claim) in doubted}


def _outlook(space: Space, believed: _Stated | None, real: _Stated) -> Outlook:
    held, actual = _evidence(space, *believed) if believed else None, _evidence(space, *real)
    return Outlook(
        subject=_named(space, real[1].subject),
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
