"""Some lines' claims, grouped by the matter that they are about."""

import asyncio
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from actio.memory.event import Event
from actio.memory.masking import shown
from actio.memory.space import Space
from actio.memory.talk import Talk, is_question
from actio.pace import Pace
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.changes import LIKELY, Changes, Link
from actio.supports.starling.reading.claims import claims_of, is_of_its_speaker, whole_line
from actio.supports.starling.reading.marks import Marks, Revisions, Voices
from actio.supports.starling.reading.quick_reader import QuickReader

_EMBEDDED_IF_NEW = 64
_QUICKLY_PARSED = 700
_POSSIBLE = 0.12
_CONCEIVABLE = 0.002
_READS_AS_A_CHANGE = 0.3
# Asking about a plan reads a little like changing it.
_ASKS_FOR_A_CHANGE = 0.5
_UNSETTLED_BY_ONE = 2


@dataclass(slots=True)
class Matters:
    read: list[tuple[Event, list[Claim]]] = field(default_factory=list)
    """Oldest first, with forgotten values masked."""
    unsettled: dict[int, Event] = field(default_factory=dict)
    """By position, the lines that a later one may change though it is not sure to, and that one."""
    _topics: dict[Claim, Hashable] = field(default_factory=dict)

    def topic_of(self, claim: Claim) -> Hashable:
        if claim in self._topics:
            return self._topics[claim]
        return claim.topic if _is_parsed(claim) else claim

    def join(self, claim: Claim, earlier: Claim) -> None:
        self._topics[claim] = self.topic_of(earlier)


async def matters_in(
    space: Space, reader: QuickReader, talk: Talk, events: Sequence[Event]
) -> Matters:
    await reader.start()
    ordered = sorted(events, key=lambda event: event.order)
    await talk.embed([], ordered[-_EMBEDDED_IF_NEW:])
    lines = [replace(event, text=shown(space, event)) for event in ordered]
    matters, changes, pace = Matters(), Changes(reader, talk, lines), Pace()
    claimed: dict[int, list[Claim]] = {}
    for line in lines:
        [marks], [voice] = reader.read(Marks, [line], talk), reader.read(Voices, [line], talk)
        read = partial(claims_of, line, marks, voice, space)
        claims = await asyncio.to_thread(read) if len(line.text) > _QUICKLY_PARSED else read()
        claimed[line.position] = claims
        matters.read.append((line, claims))
        if links := [link for link in changes.links_of(line) if _may_change(link, claimed)]:
            [revision] = reader.read(Revisions, [line], talk)
            _relate(matters, links, claimed, max(revision.changing, marks.change))
        await pace()
    return matters


def _may_change(link: Link, claimed: dict[int, list[Claim]]) -> bool:
    """Nobody takes another's word about themselves."""
    claims = claimed.get(link.earlier.position, ())
    return any(link.later.person == c.holder or not is_of_its_speaker(c) for c in claims)


def _relate(
    matters: Matters, links: list[Link], claimed: dict[int, list[Claim]], changing: float
) -> None:
    """A sure change joins the matter of what it changes. An unsure one leaves that in doubt."""
    best, later = links[0], links[0].later
    claims, earlier = claimed[later.position], claimed[best.earlier.position]
    is_parsed = any(map(_is_parsed, claims))
    if is_parsed and all(map(_is_parsed, earlier)):
        return  # What was parsed names its own matter.
    if best.chance >= LIKELY and len(earlier) == 1 and not (is_parsed or is_question(later.text)):
        claims[:] = claims or [whole_line(later, "change")]
        matters.join(claims[-1], earlier[0])
        return
    enough = _ASKS_FOR_A_CHANGE if is_question(later.text) else _READS_AS_A_CHANGE
    least = _CONCEIVABLE if changing >= enough else _POSSIBLE
    for link in links[:_UNSETTLED_BY_ONE]:
        if link.chance > least:
            matters.unsettled[link.earlier.position] = later


def _is_parsed(claim: Claim) -> bool:
    return claim.attribute not in Marks._fields
