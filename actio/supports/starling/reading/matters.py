"""Some lines' claims, grouped by the matter that they are about."""

import asyncio
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from actio.memory.event import Event
from actio.memory.masking import shown
from actio.memory.space import Space
from actio.memory.talk import Talk, is_question
from actio.pace import Pace
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.changes import LIKELY, LOOKED_BACK, Changes, Link
from actio.supports.starling.reading.claims import (
    claims_of,
    identified,
    is_of_its_speaker,
    whole_line,
)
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
    changed: dict[int, list[Event]] = field(default_factory=dict)
    """By position, the lines that are sure to change earlier ones, and those."""
    _topics: dict[Claim, Hashable] = field(default_factory=dict)

    def topic_of(self, claim: Claim) -> Hashable:
        if claim in self._topics:
            return self._topics[claim]
        return claim.topic if _is_parsed(claim) else claim

    def join(self, claim: Claim, earlier: Claim) -> None:
        self._topics[claim] = self.topic_of(earlier)


class _Basis(NamedTuple):
    seen_by_later_lines: tuple[object, ...]
    own: tuple[object, ...]


class _Reading(NamedTuple):
    """What was made of one line. It holds no other line's words, as those may be erased."""

    basis: _Basis
    claims: list[Claim]
    links: list[tuple[int, float]]
    changing: float


class LedgerMatters:
    """The matters of whole spaces. A line is read again only once it has changed."""

    def __init__(self, reader: QuickReader) -> None:
        self._reader = reader
        self._known: WeakKeyDictionary[Space, tuple[asyncio.Lock, dict[int, _Reading]]]
        self._known = WeakKeyDictionary()

    async def of(self, space: Space) -> Matters:
        def stands(event: Event) -> bool:
            return event.is_talk and not space.withholdings.is_forgotten(event.position)

        lock, known = self._known.setdefault(space, (asyncio.Lock(), {}))
        async with lock:
            events = [*filter(stands, space.at.values())]
            for position in known.keys() - {event.position for event in events}:
                del known[position]
            talk = Talk(space, self._reader.embedder, stands)
            return await matters_in(space, self._reader, talk, events, known)


async def matters_in(
    space: Space,
    reader: QuickReader,
    talk: Talk,
    events: Sequence[Event],
    known: dict[int, _Reading] | None = None,
) -> Matters:
    await reader.start()
    known, matters, pace = {} if known is None else known, Matters(), Pace()
    ordered = sorted(events, key=lambda event: event.order)
    await talk.embed([], ordered[-_EMBEDDED_IF_NEW:])
    lines: dict[int, Event] = {}
    bases: list[_Basis] = []
    stale_until = 0
    for place, event in enumerate(ordered):
        at, text = event.position, shown(space, event)
        lines[at] = event if text == event.text else replace(event, text=text)
        before = ordered[place - 1].position if place else None
        outward = text, at in space.index.unembedded, before
        bases.append(_Basis(outward, (space.readings.get(at), space.links.get(at))))
        if at not in known or known[at].basis.seen_by_later_lines != outward:
            stale_until = place + LOOKED_BACK + 1
        if place < stale_until:
            known.pop(at, None)
        await pace()
    in_order, changes = [*lines.values()], None
    claimed: dict[int, list[Claim]] = {}
    for place, (line, basis) in enumerate(zip(in_order, bases, strict=True)):
        at = line.position
        # A stretch at a time, so that the vectors in hand do not grow with the space.
        changes = changes if place % LOOKED_BACK else None
        if at not in known or known[at].basis != basis:
            stretch = slice(max(place - LOOKED_BACK, 0), place + LOOKED_BACK)
            changes = changes or Changes(reader, talk, in_order[stretch])
            known[at] = _Reading(basis, *await _read(line, space, reader, talk, changes))
        claimed[at] = identified(known[at].claims, space.directory)
        matters.read.append((line, claimed[at]))
        if judged := [lines[p] for p, yes in space.links.get(at, {}).items() if yes and p in lines]:
            matters.changed[at] = judged
        links = (Link(lines[p], line, chance) for p, chance in known[at].links if p in claimed)
        if possible := [link for link in links if _may_change(link, claimed)]:
            _relate(matters, possible, claimed, known[at].changing)
        await pace()
    return matters


async def _read(
    line: Event, space: Space, reader: QuickReader, talk: Talk, changes: Changes
) -> tuple[list[Claim], list[tuple[int, float]], float]:
    [marks], [voice] = reader.read(Marks, [line], talk), reader.read(Voices, [line], talk)
    read = partial(claims_of, line, marks, voice, space)
    claims = await asyncio.to_thread(read) if len(line.text) > _QUICKLY_PARSED else read()
    links = [(link.earlier.position, link.chance) for link in changes.links_of(line)]
    changing = reader.read(Revisions, [line], talk)[0].changing if links else 0
    return claims, links, max(changing, marks.change)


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
        matters.changed.setdefault(later.position, [best.earlier])
        return
    enough = _ASKS_FOR_A_CHANGE if is_question(later.text) else _READS_AS_A_CHANGE
    least = _CONCEIVABLE if changing >= enough else _POSSIBLE
    for link in links[:_UNSETTLED_BY_ONE]:
        if link.chance > least:
            matters.unsettled[link.earlier.position] = later


def _is_parsed(claim: Claim) -> bool:
    return claim.attribute not in Marks._fields
