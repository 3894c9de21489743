"""What a chain of people holds on each topic, beside what is so."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from pydantic import BaseModel, Field

from actio.memory.event import Event
from actio.memory.space import Space
from actio.pace import Pace
from actio.supports.starling.belief import held_claims, is_arranged
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.claims import as_moments
from actio.supports.starling.reading.matters import Matters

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
    space: Space, matters: Matters, chain: Sequence[str], about: str = ""
) -> list[Outlook]:
    """False beliefs, then true ones, then what the chain does not know. No chain knows all.

    A topic is left out if later words may have changed what is held, or what is so.
    """
    topics: defaultdict[Hashable, list[_Stated]] = defaultdict(list)
    pace, words, found = Pace(), about.casefold().split(), []
    for event, claims in matters.read:
        for claim in claims:
            topics[matters.topic_of(claim)].append((event, claim))
        await pace()
    for stated in sorted(topics.values(), key=lambda stated: stated[-1][0].order, reverse=True):
        subject = stated[0][1].subject
        text = " ".join([_named(space, subject), *(claim.span for _, claim in stated)]).casefold()
        if all(word in text for word in words):
            real = next(filter(_is_narrated, reversed(stated)), stated[-1])
            believed = _believed(space, stated, chain) if chain else real
            doubt = believed and matters.unsettled.get(believed[0].position)
            is_heard = doubt and all(space.witnessed(person, doubt) for person in chain)
            if not is_heard and real[0].position not in matters.unsettled:
                found.append(_outlook(space, subject, believed, real))
        await pace()
    return sorted(found, key=lambda outlook: (not outlook.differs, outlook.held is None))


def _is_narrated(stated: _Stated) -> bool:
    event, claim = stated
    return event.type == "narrate" and claim.holder is None and not is_arranged(claim)


def _believed(space: Space, stated: Sequence[_Stated], chain: Sequence[str]) -> _Stated | None:
    lines: dict[int, tuple[Event, list[Claim]]] = {}
    for event, claim in stated:
        lines.setdefault(event.position, (event, []))[1].append(claim)
    moments = as_moments([*lines.values()], space, chain)
    for at, claim in held_claims([*moments.values()], tuple(chain), key=lambda _: None):
        return lines[[*moments][at]][0], claim
    return None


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
