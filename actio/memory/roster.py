"""Who was in one conversation when. It grows with movements, never with talk."""

from bisect import bisect_right, insort
from collections.abc import KeysView
from operator import attrgetter, itemgetter
from typing import Literal

from actio.memory.event import Event, EventType

Presence = Literal["present", "away", "gone"]

PRESENCE_AFTER: dict[EventType, Presence] = {
    "join": "present",
    "back": "present",
    "away": "away",
    "leave": "gone",
}
_POSITION = attrgetter("position")


class Roster:
    def __init__(self) -> None:
        self.members: set[str] = set()
        self.last_joined: dict[str, int] = {}
        """A member has been one ever since this position."""
        self._moves: dict[str, list[tuple[int, Presence]]] = {}
        self._movements: list[Event] = []
        # Who was present after so many movements. Questions come in order, so it moves a little.
        self._present: tuple[int, frozenset[str]] = (0, frozenset())

    @property
    def ever(self) -> KeysView[str]:
        return self._moves.keys()

    def add(self, movement: Event) -> None:
        self._forget_present_from(movement.position)
        insort(self._movements, movement, key=_POSITION)
        for person in movement.to or ():
            moves = self._moves.setdefault(person, [])
            insort(moves, (movement.position, PRESENCE_AFTER[movement.type]))
            joined = movement.position if movement.type == "join" else 0
            self.last_joined[person] = max(joined, self.last_joined.get(person, 0))
            self._settle(person)

    def remove(self, movement: Event) -> None:
        self._forget_present_from(movement.position)
        del self._movements[bisect_right(self._movements, movement.position, key=_POSITION) - 1]
        for person in movement.to or ():
            self._moves[person].remove((movement.position, PRESENCE_AFTER[movement.type]))
            self._settle(person)

    def presence(self, person: str, position: int) -> Presence:
        moves = self._moves.get(person, ())
        made = bisect_right(moves, position, key=itemgetter(0))
        return moves[made - 1][1] if made else "gone"

    def exits(self, person: str) -> list[int]:
        """The positions at which a person left or stepped away."""
        return [at for at, presence in self._moves.get(person, ()) if presence != "present"]

    def present(self, position: int) -> frozenset[str]:
        made = bisect_right(self._movements, position, key=_POSITION)
        known, people = self._present
        if made != known:
            between = self._movements[min(made, known) : max(made, known)]
            moved = {person for movement in between for person in movement.to or ()}
            here = {person for person in moved if self.presence(person, position) == "present"}
            self._present = (made, people - moved | here)
        return self._present[1]

    def _forget_present_from(self, position: int) -> None:
        known, _ = self._present
        if known and self._movements[known - 1].position >= position:
            self._present = (0, frozenset())

    def _settle(self, person: str) -> None:
        moves = self._moves[person]
        if moves and moves[-1][1] != "gone":
            self.members.add(person)
        else:
            self.members.discard(person)
