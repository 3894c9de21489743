"""Marks where the reader cannot be sure what someone knows, so that it abstains there."""

from itertools import dropwhile

from actio.supports.starling.prose.acts import MOVES, Clause, Kind
from actio.supports.starling.prose.beat import Beat

# A story with this many content words unread, and this share of them, may imply anything.
_MURKY_WORDS = 5
_MURKY_SHARE = 0.22
# About how many content words an act accounts for. The rest of a long clause is unread.
_WORDS_READ = 4

_SETTLES = frozenset({Kind.ARRIVE, Kind.RETURN, Kind.JOIN, Kind.WATCH, Kind.TUNE_IN, Kind.BE})
_TEACHES_NOTHING = MOVES | {Kind.TUNE_IN, Kind.TUNE_OUT, Kind.BE, Kind.ASIDE}


class Doubts:
    def __init__(self, clauses: list[Clause]) -> None:
        self._murky = _is_murky(clauses)
        self._met: set[str] = set()
        self._drifting: set[str] = set()
        """Who may have wandered off."""
        self._in_company: set[str] = set()
        """Who has been said to be with the others, and so stays until said to leave."""
        self._behind: set[str] = set()
        """Who has missed a change, and might hear of it in words that were not understood."""

    def weigh(self, beat: Beat) -> None:
        clause = beat.clause
        self._follow(beat)
        if beat.changes:
            assumed = beat.witnesses - beat.noticed_by - set(clause.actors)
            unsure = self._drifting | (
                assumed - self._in_company if self._murky or not clause.actors else set()
            )
            beat.doubts |= assumed & unsure
            self._behind |= self._met - beat.witnesses
        elif self._murky and not beat.claims and not _teaches_nothing(clause):
            beat.doubts |= self._behind.intersection(clause.mentions) - beat.noticed_by
            if clause.has(Kind.NOTICE, Kind.SPY):
                beat.doubts.update(clause.actors)

    def _follow(self, beat: Beat) -> None:
        clause = beat.clause
        self._met.update(clause.actors)
        if clause.later:
            self._drifting |= beat.witnesses - self._in_company
        if len(clause.actors) > 1:
            self._in_company.update(clause.actors)
        if self._murky and not clause.understood:
            self._drifting.update(clause.actors)
        for act in clause.acts:
            if act.kind is Kind.DRIFT:
                self._drifting.update(act.people)
            elif act.kind not in (Kind.DOUBT, Kind.ASIDE):
                self._drifting.difference_update(act.people)
            if act.kind in _SETTLES:
                self._in_company.update(act.people)


def _is_murky(clauses: list[Clause]) -> bool:
    story = list(dropwhile(lambda clause: not clause.understood, clauses))
    unread = sum(
        max(len(clause.words) - (_WORDS_READ if clause.understood else 0), 0) for clause in story
    )
    length = sum(len(clause.words) for clause in story)
    return unread >= max(_MURKY_WORDS, _MURKY_SHARE * length)


def _teaches_nothing(clause: Clause) -> bool:
    return bool(clause.acts) and all(act.kind in _TEACHES_NOTHING for act in clause.acts)
