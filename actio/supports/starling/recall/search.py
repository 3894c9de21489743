"""One request's search of the talk, and what every way of recalling needs from it."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.event_index import Mask, Scores
from actio.memory.talk import Talk
from actio.supports.starling.reading.quick_reader import Marks, QuickReader
from actio.supports.starling.recall.query import Query

_UNRELATED_COSINE = 0.1
_WORDS = 0.7
_NAMED_IN_IT = 0.08
_SPEAKER = 0.4
_ASKER = 0.15
_PLACE = 0.2
_PERIOD = 0.5
# People tell of a day in the days after it.
_TOLD_WITHIN = 4 * 86400


class Search:
    def __init__(self, query: Query, memory: Disclosure, talk: Talk, reader: QuickReader) -> None:
        self.query = query
        self.memory = memory
        self.talk = talk
        self._reader = reader
        self._marks: dict[int, Marks] = {}
        self.relevance = self._relevance()

    def marks(self, events: Sequence[Event]) -> list[Marks]:
        new = [event for event in events if event.position not in self._marks]
        read = self._reader.marks_of(new, self.talk)
        self._marks.update(zip((event.position for event in new), read, strict=True))
        return [self._marks[event.position] for event in events]

    def likeliest(self, label: str, among: Mask, count: int) -> list[tuple[Event, Marks]]:
        """Lines that may well have a mark, or with "weight" matter. Meaning alone preselects."""
        direction = self._reader.direction(label)
        [along] = self.talk.along(direction[None], among)
        events = [*islice(self.talk.best(np.where(among, along - along.min() + 1, 0)), count)]
        return [*zip(events, self.marks(events), strict=True)]

    def vector(self, event: Event) -> Scores:
        """Of the passage that bears most on the query."""
        vectors = self.talk.vectors_of(event, self._reader.width)
        best: Scores = vectors[(vectors @ self.query.vectors[0]).argmax()]
        return best

    def in_period(self, slack: float = 0) -> Mask:
        seconds, period = self.talk.seconds, self.query.period
        if period is None:
            return np.ones(len(seconds), np.bool_)
        return (period.start <= seconds) & (seconds < period.end + slack)

    def _relevance(self) -> Scores:
        """Each line by itself: its words and meaning, and more for who said it, where and when."""
        query, talk = self.query, self.talk
        meaning = (talk.along(query.vectors) - _UNRELATED_COSINE).clip(0)
        words = np.stack([talk.with_words(words) for words in query.words])
        scores = (meaning + _WORDS * words).max(axis=0)
        boost = 1 + _SPEAKER * talk.said_by(query.people) + _PLACE * talk.said_in(query.places)
        if query.of_oneself and self.memory.speaker:
            boost += _ASKER * talk.said_by([self.memory.speaker])
        if query.period:
            boost += _PERIOD * self.in_period(_TOLD_WITHIN)
        if query.names:
            scores += _NAMED_IN_IT * (talk.with_words(query.names, loosely=False) > 0)
        boosted: Scores = (scores * boost).astype(np.float32)
        return boosted
