"""The rule for abstaining: what was not wholly understood may have done anything that it could.

An unread clause may have moved any thing, told whoever had missed a change, or taken away
whomever it names. `believe` gives no answer across such a doubt.
"""

from collections import deque

from actio.supports.starling.grammar.english.words import stem
from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.acts import MOVES, Clause, Kind
from actio.supports.starling.stories.prose.beat import Beat
from actio.supports.starling.stories.prose.whereabouts import LARGEST_CAST

_REMEMBERED = 60
_JOINS = frozenset({Kind.ARRIVE, Kind.RETURN, Kind.JOIN, Kind.WATCH, Kind.TUNE_IN, Kind.BE})


def cast_doubts(beats: list[Beat], people: tuple[str, ...]) -> None:
    _doubt_what_was_missed(beats, set(people[:LARGEST_CAST]))
    _doubt_what_was_witnessed(beats)


def _doubt_what_was_missed(beats: list[Beat], everyone: set[str]) -> None:
    latest: dict[str, Claim] = {}
    missed: dict[str, dict[str, tuple[Claim, Claim]]] = {person: {} for person in everyone}
    """For each person and thing, the claims before and after a change that they did not see."""
    unread: deque[Clause] = deque(maxlen=_REMEMBERED)
    for beat in beats:
        clause = beat.clause
        facts = [] if beat.spoken else beat.claims
        # A thing that is put out for the first time may be a message.
        is_new = beat.changes and any(_is_put_out(claim, latest) for claim in facts)
        if is_new:
            beat.doubts.update(person for person in everyone if missed[person])
        for claim in facts:
            before = latest.pop(claim.subject, claim)
            latest[claim.subject] = claim
            for person in everyone:
                if person in beat.witnesses:
                    missed[person].pop(claim.subject, None)
                elif beat.changes:
                    missed[person][claim.subject] = before, claim
            if any(_foretells(each, claim) for each in unread):
                beat.doubts |= everyone - beat.witnesses
        latest = dict(list(latest.items())[-_REMEMBERED:])
        for person in () if beat.spoken else everyone.intersection(clause.actors):
            for thing in latest.keys() & missed[person].keys():
                if any(_comes_upon(clause, claim) for claim in missed[person][thing]):
                    beat.doubts.add(thing)
        if clause.unread:
            unread.append(clause)
            told = (person for person in everyone if clause.talk or facts or missed[person])
            beat.doubts.update(latest, clause.mentions, told)


def _doubt_what_was_witnessed(beats: list[Beat]) -> None:
    """A witness is mostly only assumed to be one, because nothing said that they had gone."""
    adrift: set[str] = set()
    in_company: set[str] = set()
    all_read = True
    for beat, leaving in zip(beats, _yet_to_leave(beats), strict=True):
        clause = beat.clause
        all_read &= not clause.unread
        if clause.later:
            adrift |= beat.witnesses
        if clause.unread:
            adrift.update(clause.mentions)
        elif clause.has(Kind.ASIDE):
            adrift.update(set(clause.actors) - (leaving & in_company))
        else:
            adrift.difference_update(clause.actors)
            if len(clause.actors) > 1 or clause.has(*_JOINS):
                in_company.update(clause.actors)
        if beat.claims and not beat.spoken:
            assumed = beat.witnesses - beat.noticed_by - set(clause.actors)
            beat.doubts |= assumed & adrift
            if beat.changes and not (all_read and clause.actors):
                beat.doubts |= assumed - in_company


def _yet_to_leave(beats: list[Beat]) -> list[frozenset[str]]:
    """At each beat, whose next move is out of a room by name, which shows that they stayed."""
    leaving: frozenset[str] = frozenset()
    found = []
    for beat in reversed(beats):
        for act in reversed(beat.clause.acts):
            if act.kind is Kind.LEAVE and act.place and act.place == beat.room.name:
                leaving = leaving.union(act.people) if len(leaving) < LARGEST_CAST else leaving
            elif act.kind in MOVES:
                leaving = leaving.difference(act.people)
        found.append(leaving)
    return found[::-1]


def _is_put_out(claim: Claim, latest: dict[str, Claim]) -> bool:
    return claim.attribute == "location" and claim.subject not in latest


def _foretells(clause: Clause, claim: Claim) -> bool:
    """Whether an earlier unread clause may be the plan, or the habit, that a change follows."""
    is_shared = clause.talk or len(set(clause.mentions)) > 1
    return _names(clause, claim.value) or (is_shared and _names(clause, claim.subject))


def _comes_upon(clause: Clause, claim: Claim) -> bool:
    """Whether a person's own doings bring them to where they could see if a claim holds."""
    if claim.attribute == "location":
        sees_it = clause.has(Kind.NOTICE) and _names(clause, claim.subject)
        return sees_it or (not claim.held and _names(clause, claim.value))
    return _names(clause, claim.subject) and not any(act.things for act in clause.acts)


def _names(clause: Clause, name: str) -> bool:
    if name.isascii():
        return stem(name.rpartition(" ")[2].lower()) in clause.words
    return any(word in name or name in word for word in clause.words)
