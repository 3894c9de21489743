"""What a chain of people holds on each topic, beside what is so."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.supports.starling.belief import believe
from actio.supports.starling.ledger_claims import as_moments, claims_of
from actio.supports.starling.reading import Claim
from actio.supports.starling.utterance import topic_of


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


class _Stated(NamedTuple):
    event: Event
    claim: Claim


async def outlooks(space: Space, events: Sequence[Event], chain: Sequence[str]) -> list[Outlook]:
    topics: defaultdict[object, list[_Stated]] = defaultdict(list)
    for event in events:
        for claim in claims_of(event, space.readings.get(event.position), space.directory):
            topics[topic_of(claim)].append(_Stated(event, claim))
        # Reading an event takes milliseconds, and replies must not wait for a thousand.
        await asyncio.sleep(0)
    found = []
    for stated in reversed(topics.values()):
        narrated = [s for s in stated if s.event.type == "narrate" and s.claim.holder is None]
        actual = _evidence(space, (narrated or stated)[-1])
        belief = _held(space, stated, chain) if chain else None
        held = _evidence(space, belief) if belief else None if chain else actual
        differs = held is not None and _gist(held) != _gist(actual)
        subject = _named(space, stated[-1].claim.subject)
        found.append(Outlook(subject=subject, held=held, actual=actual, differs=differs))
        await asyncio.sleep(0)
    return sorted(found, key=lambda outlook: (not outlook.differs, outlook.held is None))


def _held(space: Space, stated: list[_Stated], chain: Sequence[str]) -> _Stated | None:
    """The latest claim in view. Where hearsay meets what was seen, Starling weighs the two."""
    seen = [s for s in stated if all(space.witnessed(person, s.event) for person in chain)]
    if len({s.event.type for s in seen}) < 2 or seen[-1].claim.attribute != "location":
        return seen[-1] if seen else None
    events = list({s.event.key: s.event for s in stated}.values())
    cast = {*chain, *(event.person for event in events if event.person)}
    name_of = space.directory.name_of
    moments = as_moments(
        events,
        lambda event: [s.claim for s in stated if s.event is event],
        lambda event: (person for person in cast if space.witnessed(person, event)),
        lambda word: name_of(word) if word in cast else word,
    )
    first, *rest = map(name_of, chain)
    nested = "".join(f"{name} thinks " for name in rest)
    question = f"Where does {first} think {nested}the {seen[-1].claim.subject} is?"
    belief = believe(moments, question, map(name_of, cast))
    weighed = [s for s in seen if belief and s.event.text in belief.evidence]
    return (weighed or seen)[-1]


def _evidence(space: Space, stated: _Stated) -> Evidence:
    event, claim = stated
    value = _named(space, claim.value)
    return Evidence(attribute=claim.attribute, value=value, span=claim.span, event=event.key)


def _named(space: Space, word: str) -> str:
    return space.directory.name_of(word) if word in space.directory.people else word


def _gist(evidence: Evidence) -> tuple[str, str]:
    return evidence.attribute, evidence.value.casefold().removeprefix("the ")
