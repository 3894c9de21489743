"""Links lines to the earlier ones that they change.

Links are worked out among the lines that one reader may see, so a private change never makes an
open line look outdated.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import orjson

from actio.errors import InvalidRequestError
from actio.memory.change import Change
from actio.memory.event import Event
from actio.memory.talk import Talk
from actio.supports.starling.reading import linking
from actio.supports.starling.reading.marks import Revisions
from actio.supports.starling.reading.quick_reader import QuickReader

LIKELY = 0.4
LOOKED_BACK = 2000

_NEIGHBOURS = 10
_ALIKE = 10
_FAR = 15
_MAY_CHANGE = 0.03
_RESTATES = 0.5


class Link(NamedTuple):
    earlier: Event
    later: Event
    chance: float


def overrule(change: Change, earlier_key: str, later_key: str, changes: bool) -> None:
    """Store an operator's word on whether one line changes another, where a model's would go."""
    earlier, later = map(change.space.line, (earlier_key, later_key))
    if earlier.order >= later.order:
        raise InvalidRequestError("earlier: was not said before `later`.", param="earlier")
    if earlier.reply or later.reply:
        raise InvalidRequestError("event: a reply of the assistant's settles nothing.")
    verdicts = change.space.links.get(later.position, {}) | {earlier.position: changes}
    change.rows[f"links/{later.position}"] = orjson.dumps([*verdicts.items()])


class Changes:
    def __init__(self, reader: QuickReader, talk: Talk, events: Sequence[Event]) -> None:
        """A line's neighbours compete for it too, whether or not they are among the events."""
        self._reader = reader
        self._talk = talk
        self._events = sorted((e for e in events if e.reply is None), key=lambda e: e.order)
        self._places = {event.position: at for at, event in enumerate(self._events)}
        self._vectors = reader.openings(self._events, talk)

    def likely(self, least: float = LIKELY) -> Iterator[Link]:
        best = (link for event in self._events for link in self.links_of(event)[:1])
        return (link for link in best if link.chance >= least)

    def links_of(self, later: Event) -> list[Link]:
        """The lines that one of the events may change, the likeliest first."""
        if (at := self._places.get(later.position)) is None:
            return []
        talk, start = self._talk, max(at - LOOKED_BACK, 0)
        [line], alike = self._read([later]), self._vectors[start:at] @ self._vectors[at]
        judged = talk.judged_against(later)
        if line.marks.changing < _MAY_CHANGE and alike.max(initial=0) < _RESTATES and not judged:
            return []
        far = (*judged, *(self._events[start + i] for i in np.argsort(-alike)[:_ALIKE]))
        near = {event.position: (event, _FAR) for event in far}
        near |= {e.position: (e, n) for n, e in enumerate(talk.before(later, _NEIGHBOURS), 1)}
        if answered := talk.answered(later):
            near[answered.position] = (answered, 1)
        if not (candidates := [(e, n) for e, n in near.values() if e.reply is None]):
            return []
        earlier, distances = zip(*candidates, strict=True)
        rows = linking.features(line, self._read(earlier), distances)
        chances = linking.chances(rows, self._reader.weights.links).tolist()
        links = [
            Link(e, later, chance if (verdict := talk.verdict_on(e, later)) is None else verdict)
            for e, chance in zip(earlier, chances, strict=True)
        ]
        return sorted(links, key=lambda link: -link.chance)

    def _read(self, events: Sequence[Event]) -> list[linking.Line]:
        return self._talk.found_in(events, linking.Line, self._read_anew)

    def _read_anew(self, events: list[Event]) -> Iterator[linking.Line]:
        marks = self._reader.read(Revisions, events, self._talk)
        vectors = self._reader.openings(events, self._talk)
        for event, vector, each in zip(events, vectors, marks, strict=True):
            yield linking.Line.of(event.person, event.text, vector, each)
