"""Who was in one conversation when. It grows with movements, never with talk."""

from bisect import bisect_right, insort
from collections.abc import KeysView
from operator import itemgetter
from typing import Literal

from actio.memory.event import Event, EventType

Presence = Literal["present", "away", "gone"]

PRESENCE_AFTER: dict[EventType, Presence] = {
    "join": "present",
    "back": "present",
    "away": "away",
    "leave": "gone",
}


class Roster:
    def __init__(self) -> None:
        self.members: set[str] = set()
        self._moves: dict[str, list[tuple[int, Presence]]] = {}
        self._present: tuple[int, frozenset[str]] | None = None
        self._last_move = 0

    @property
    def ever(self) -> KeysView[str]:
        return self._moves.keys()

    def add(self, movement: Event) -> None:
        for person in movement.to or ():
            moves = self._moves.setdefault(person, [])
            insort(moves, (movement.position, PRESENCE_AFTER[movement.type]))
            self._settle(person)
        self._last_move = max(self._last_move, movement.position)

    def remove(self, movement: Event) -> None:
        for person in movement.to or ():
            self._moves[person].remove((movement.position, PRESENCE_AFTER[movement.type]))
            self._settle(person)

    def presence(self, person: str, position: int) -> Presence:
        moves = self._moves.get(person, ())
        made = bisect_right(moves, position, key=itemgetter(0))
        return moves[made - 1][1] if made else "gone"

    def present(self, position: int) -> frozenset[str]:
        position = min(position, self._last_move)
        if self._present is None or self._present[0] != position:
            here = (p for p in self._moves if self.presence(p, position) == "present")
            self._present = (position, frozenset(here))
        return self._present[1]

    def _settle(self, person: str) -> None:
        self._present = None
        moves = self._moves[person]
        if moves and moves[-1][1] != "gone":
            self.members.add(person)
        else:
            self.members.discard(person)
