"""The ledger's events as claims and moments, from the fast readers and the model's readings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from actio.memory.directory import Directory
from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.space import Space
from actio.supports.starling.grammar.utterance import claims_in, own_claims
from actio.supports.starling.moment import Claim, Moment
from actio.supports.starling.stories import fast_reader

_STORED = TypeAdapter(tuple[Claim, ...])


def pack_claims(claims: Iterable[Claim]) -> bytes:
    return _STORED.dump_json(tuple(claims), exclude_defaults=True)


def claims_of(event: Event, model_reading: bytes | None, directory: Directory) -> list[Claim]:
    """An event's claims, with people as ids. The replier's own words make none."""
    if event.reply is not None:
        return []
    stored = _STORED.validate_json(model_reading or b"[]")
    if event.type == "narrate":
        claims = [claim for m in fast_reader.read(event.text).moments for claim in m.claims]
    else:
        claims = list(claims_in(event.person or "", event.text))
        stored = own_claims(event.text, stored)
    spans = {claim.span for claim in claims}
    claims += (claim for claim in stored if claim.span not in spans)
    return [_with_people(claim, directory.identify) for claim in claims]


def as_moments(
    claims: Sequence[tuple[Event, Sequence[Claim]]],
    ledger: Space | Disclosure,
    people: Iterable[str],
    name_of: Callable[[str], str] = str,
) -> dict[int, Moment]:
    """The events by position, in order, as far as these people and the speakers witnessed them.

    Among them are wordless moments for who stayed where something was seen when another left,
    since hearsay is believed only from someone who could know better.
    """
    cast = {*people, *(event.person for event, _ in claims if event.person)}
    moments = {
        order: Moment("", frozenset(map(name_of, stayed)), place=place)
        for place in {event.conversation for event, _ in claims if event.type == "narrate"}
        for order, stayed in ledger.stayed(place, cast).items()
    }
    for event, made in claims:
        moments[event.order] = Moment(
            event.text,
            frozenset(name_of(person) for person in cast if ledger.witnessed(person, event)),
            actor=event.person and name_of(event.person),
            spoken=event.type == "say",
            claims=tuple(_with_people(claim, name_of) for claim in made),
            place=event.conversation,
        )
    return {position: moments[time, position] for time, position in sorted(moments)}


def _with_people(claim: Claim, rename: Callable[[str], str]) -> Claim:
    return replace(
        claim,
        subject=rename(claim.subject),
        holder=claim.holder and rename(claim.holder),
        heard_from=claim.heard_from and rename(claim.heard_from),
    )
