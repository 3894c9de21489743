"""How far each person has read in one conversation, for those whose app says so."""

from bisect import bisect_left, insort
from collections import defaultdict

from actio.memory.event import Event, Order


class ReadMarks:
    def __init__(self) -> None:
        self.markers: dict[str, list[Order]] = {}
        self._spoken: defaultdict[str, list[Order]] = defaultdict(list)

    def add(self, event: Event) -> None:
        if event.person and event.seen_up_to:
            insort(self.markers.setdefault(event.person, []), event.seen_up_to)
        elif event.person and event.type == "say":
            insort(self._spoken[event.person], event.order)

    def remove(self, event: Event) -> None:
        if event.person and event.seen_up_to:
            self.markers[event.person].remove(event.seen_up_to)
            if not self.markers[event.person]:
                del self.markers[event.person]
        elif event.person and event.type == "say":
            spoken = self._spoken[event.person]
            del spoken[bisect_left(spoken, event.order)]

    def has_read(self, person: str, order: Order) -> bool:
        return person in self.markers and order <= self.markers[person][-1]

    def is_behind(self, person: str, order: Order, but_for: Order | None = None) -> bool:
        """Whether a line lies past a person's marker, and past their own last message."""
        if person not in self.markers or order <= self.markers[person][-1]:
            return False
        return not self.has_spoken_since(person, order, but_for)

    def has_spoken_since(self, person: str, order: Order, but_for: Order | None) -> bool:
        return any(own >= order and own != but_for for own in self._spoken.get(person, ())[-2:])
