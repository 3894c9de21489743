"""Marks where the reader cannot be sure what someone knows, so that it abstains there."""

from itertools import dropwhile

from actio.supports.starling.prose.acts import Clause, Kind
from actio.supports.starling.prose.hindsight import Beat

# A story with this much that was not understood is literature, where anything may be implied.
_MURKY_CLAUSES = 5
_MURKY_SHARE = 0.38

_SETTLES = frozenset({Kind.ARRIVE, Kind.RETURN, Kind.JOIN, Kind.WATCH, Kind.TUNE_IN, Kind.BE})


class Doubts:
    def __init__(self, clauses: list[Clause]) -> None:
        self._murky = _is_murky(clauses)
        self._drifting: set[str] = set()
        """Who may have wandered off."""
        self._in_company: set[str] = set()
        """Who has been said to be with the others, and so stays until said to leave."""

    def weigh(self, beat: Beat) -> None:
        clause = beat.clause
        if clause.later:
            self._drifting |= beat.witnesses - self._in_company
        if len(clause.actors) > 1:
            self._in_company.update(clause.actors)
        for act in clause.acts:
            if act.kind is Kind.DRIFT:
                self._drifting.update(act.people)
            elif act.kind is not Kind.DOUBT:
                self._drifting.difference_update(act.people)
            if act.kind in _SETTLES:
                self._in_company.update(act.people)
        if beat.changes:
            assumed = beat.witnesses - beat.noticed_by - set(clause.actors)
            beat.doubts |= assumed if self._murky else assumed & self._drifting
        if self._murky and not beat.claims and not _only_moves(clause):
            beat.doubts.update(clause.mentions)


def _is_murky(clauses: list[Clause]) -> bool:
    story = list(dropwhile(lambda clause: not clause.actors, clauses))
    unread = [clause.end - clause.start for clause in story if not clause.understood]
    length = sum(clause.end - clause.start for clause in story)
    return len(unread) >= _MURKY_CLAUSES and sum(unread) >= _MURKY_SHARE * length


def _only_moves(clause: Clause) -> bool:
    plain = _SETTLES | {Kind.LEAVE, Kind.GO, Kind.TUNE_OUT}
    return bool(clause.acts) and all(act.kind in plain for act in clause.acts)
