"""Applies "Ann saw it all" and "Bo did not notice" to what was narrated before them."""

from dataclasses import dataclass, field
from itertools import groupby

from actio.supports.starling.prose.acts import MOVES, Act, Clause, Kind
from actio.supports.starling.prose.whereabouts import Room
from actio.supports.starling.reading import Claim

_REACH = 24
_SENTENCES = 4


@dataclass(slots=True)
class Beat:
    """A clause as it has been played. Its witnesses may yet change."""

    clause: Clause
    room: Room
    witnesses: set[str] = field(default_factory=set)
    unseen: set[str] = field(default_factory=set)
    noticed_by: set[str] = field(default_factory=set)
    doubts: set[str] = field(default_factory=set)
    claims: list[Claim] = field(default_factory=list)
    whereabouts: list[tuple[str, str]] = field(default_factory=list)
    """Who it shows to be in which place."""
    spoken: bool = False
    changes: bool = False
    settled: bool = False
    """Whether an act has decided its witnesses."""


def look_back(beats: list[Beat], act: Act) -> bool:
    """Changes the witnesses of what the last beat points back to. Says if there was any such."""
    found = False
    for person in act.people:
        for beat in _meant(beats, act, person):
            if act.kind is Kind.MISS:
                beat.witnesses.discard(person)
                beat.doubts.discard(person)
            else:
                found |= person not in beat.witnesses and beat.changes
                if person not in beat.witnesses:
                    beat.unseen.add(person)
                beat.witnesses.add(person)
                beat.noticed_by.add(person)
                beat.doubts.discard(person)
    return found


def missed_claims(beats: list[Beat], teller: str, hearers: tuple[str, ...]) -> tuple[Claim, ...]:
    """What a teller has seen and the hearers have not."""
    return tuple(
        claim
        for beat in beats[-_REACH:]
        if teller in beat.witnesses and not beat.spoken and not beat.witnesses.issuperset(hearers)
        for claim in beat.claims
    )


def _meant(beats: list[Beat], act: Act, person: str) -> list[Beat]:
    now = beats[-1].clause
    recent = [list(each) for _, each in groupby(beats[-_REACH:-1], lambda b: b.clause.sentence)]
    # What came before a person's own last doing is not what they now notice or miss.
    own = [at for at, each in enumerate(recent) if all(person in b.clause.actors for b in each) and any(b.changes for b in each)]
    recent = recent[own[-1] + 1 :] if own else recent
    candidates = [
        others
        for sentence in recent[-_SENTENCES:]
        if (others := [b for b in sentence if b.clause.backdrop or person not in b.clause.actors])
        and any(_is_news(beat.clause) for beat in others)
    ]
    if not candidates:
        return []
    changes = [at for at, each in enumerate(candidates) if any(b.changes or b.spoken for b in each)]
    echoes = [at for at, each in enumerate(candidates) if any(now.words & b.clause.words for b in each)]
    if act.kind in (Kind.SPY, Kind.WATCH) or (not echoes and not now.words - _PERCEIVING and changes):
        at = changes[-1] if changes else len(candidates) - 1
        if act.kind is not Kind.MISS and _left_since(beats, candidates[at][-1], person):
            return []
    elif act.vague and not echoes and not candidates[-1][0].clause.actors == ():
        return []
    else:
        at = len(candidates) - 1
        if echoes and (changes and echoes[-1] == changes[-1] or echoes[-1] == at):
            at = echoes[-1]
    meant = [beat for sentence in candidates[at:] for beat in sentence]
    if act.kind is Kind.NOTICE and act.things and any(_is_hidden_change(beat) for beat in meant):
        return []
    return meant


_PERCEIVING = frozenset({"see", "notice", "know", "thing", "idea", "realize", "hear", "看", "见"})


def _is_news(clause: Clause) -> bool:
    """Whether there is anything to notice or miss in a clause, beyond comings and goings."""
    aside = MOVES | {Kind.NOTICE, Kind.MISS, Kind.SPY}
    return not clause.backdrop and not (clause.acts and all(a.kind in aside for a in clause.acts))


def _is_hidden_change(beat: Beat) -> bool:
    """Seeing the box does not show what someone has put in it."""
    shut_away = ("location", "contents") if beat.clause.actors else ("contents",)
    return any(claim.attribute in shut_away for claim in beat.claims)


def _left_since(beats: list[Beat], beat: Beat, person: str) -> bool:
    """Whether the person saw the beat before leaving, so that their watching is of what follows."""
    return person in beat.witnesses and any(
        person in act.people and act.kind in (Kind.LEAVE, Kind.GO, Kind.TUNE_OUT)
        for later in beats[-_REACH:]
        if later.clause.start > beat.clause.start
        for act in later.clause.acts
    )
