"""A room, the people in it and one fact that changes: the ground truth of the probes.

It shares no code and no word lists with Starling, which it is there to test.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

_LEAVING = (
    "{} was called away to deal with a delivery.",
    "{} headed off to see about the parking.",
    "{} took a long phone call out in the yard.",
    "An errand took {} across town.",
    "{} left to fetch some sandwiches.",
)
_RETURNING = (
    "Some time later {} reappeared.",
    "At last {} rejoined the others.",
    "{} got back a while after that.",
)


@dataclass(frozen=True, slots=True)
class Happening:
    sentence: str
    """With people as `{0}`, `{1}`..."""
    witnesses: frozenset[int]
    value: str | None = None
    """What the fact is from now on, as far as the witnesses know."""


@dataclass(frozen=True, slots=True)
class Cast:
    names: Sequence[str]
    narrator: int | None = None

    def fill(self, text: str) -> str:
        return text.format(*("I" if i == self.narrator else n for i, n in enumerate(self.names)))


class World:
    def __init__(self, dice: random.Random, room: str, people: set[int]) -> None:
        self._dice = dice
        self._present = set(people)
        self._leaving = dice.sample(_LEAVING, len(_LEAVING))
        self.events: list[Happening] = []
        *others, last = (f"{{{person}}}" for person in sorted(people, reverse=True))
        self.happen(f"{', '.join(others)} and {last} were spending the afternoon in the {room}.")

    def happen(self, sentence: str, value: str | None = None) -> None:
        self.events.append(Happening(sentence, frozenset(self._present), value))

    def leave(self, person: int) -> None:
        self.happen(self._leaving[person].format(f"{{{person}}}"))
        self._present.remove(person)

    def come_back(self, person: int) -> None:
        self._present.add(person)
        self.happen(self._dice.choice(_RETURNING).format(f"{{{person}}}"))

    def confide(self, teller: int, hearer: int, news: str, value: str) -> None:
        sentence = f"That evening {{{teller}}} rang {{{hearer}}}, and nobody else, to say {news}."
        self.events.append(Happening(sentence, frozenset((teller, hearer)), value))

    def belief(self, *chain: int) -> str:
        """What the first thinks the second thinks... With nobody, the fact itself."""
        shared = (event for event in reversed(self.events) if event.witnesses >= set(chain))
        return next(event.value for event in shared if event.value)
