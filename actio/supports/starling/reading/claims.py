"""What a line states, as claims.

Narration and plain statements of where or when have a parsed value. Any other line that matters
is one claim, whose value is its words, so that no language or wording is beyond it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from pydantic import TypeAdapter

from actio.memory.directory import Directory
from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import is_question
from actio.memory.words import terms
from actio.supports.starling.grammar.english.words import is_a_word
from actio.supports.starling.moment import Attitude, Claim, Moment
from actio.supports.starling.reading.marks import Marks, Voices
from actio.supports.starling.stories import fast_reader
from actio.supports.starling.stories.prose.reading import stated_in
from actio.text import abridge

_STORED = TypeAdapter(tuple[Claim, ...])
_OF_THE_SPEAKER: dict[str, Attitude] = {
    "fact": "believes",
    "want": "wants",
    "feeling": "feels",
    "promise": "promised",
}
_LONGEST_VALUE = 400
_SUBJECT_WORDS = 3


def pack_claims(claims: Iterable[Claim]) -> bytes:
    return _STORED.dump_json(tuple(claims), exclude_defaults=True)


def stated(event: Event) -> list[Claim]:
    """With people as the line names them. The replier's own words make none."""
    if event.type == "narrate":
        return [claim for m in fast_reader.read(event.text).moments for claim in m.claims]
    return [] if event.reply else [*stated_in(event.person or "", event.text)]


def identified(claims: Iterable[Claim], directory: Directory) -> list[Claim]:
    """With people as ids."""
    return [_with_people(claim, directory.identify) for claim in claims]


def claims_of(event: Event, marks: Marks, voice: Voices, space: Space) -> list[Claim]:
    parsed = identified(stated(event), space.directory)
    if parsed or not event.is_speech:
        return parsed
    by_model = _STORED.validate_json(space.readings.get(event.position, b"[]"))
    claims = identified((c for c in by_model if c.span in event.text), space.directory)
    if not voice.is_own:
        return claims or _reported(event, space.directory)
    kind = marks._fields[marks.index(max(marks))]
    if kind not in ("chatter", "request") and not is_question(event.text):
        claims.append(whole_line(event, kind))
    return claims


def whole_line(event: Event, kind: str) -> Claim:
    """Its attribute is the kind of line that it is."""
    speaker = event.person or ""
    subject = speaker if kind in _OF_THE_SPEAKER else _opening_words(event.text)
    attitude, span = _OF_THE_SPEAKER.get(kind, "believes"), event.text[:_LONGEST_VALUE]
    return Claim(subject, kind, abridge(event.text, _LONGEST_VALUE), span, attitude, speaker)


def is_of_its_speaker(claim: Claim) -> bool:
    return claim.attribute in _OF_THE_SPEAKER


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


def _reported(event: Event, directory: Directory) -> list[Claim]:
    """Words that are not the speaker's make a claim only if they open with whose they are."""
    first = (re.findall(r"\w+", event.text[:_LONGEST_VALUE]) or [""])[0]
    source = directory.identify(first)
    is_a_name = source in directory.people or (first.istitle() and not is_a_word(first))
    if source == event.person or not is_a_name:
        return []
    return [replace(whole_line(event, "news"), subject=source, heard_from=source)]


def _opening_words(text: str) -> str:
    words = re.findall(r"[\w'’-]{1,24}", text[:_LONGEST_VALUE])
    opening = takewhile(terms, dropwhile(lambda word: not terms(word), words))
    return " ".join([*opening][:_SUBJECT_WORDS])


def _with_people(claim: Claim, rename: Callable[[str], str]) -> Claim:
    return replace(
        claim,
        subject=rename(claim.subject),
        holder=claim.holder and rename(claim.holder),
        heard_from=claim.heard_from and rename(claim.heard_from),
    )
