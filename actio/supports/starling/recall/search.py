"""One request's search of the talk, and what every way of recalling needs from it."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.passage_vectors import Mask, Scores
from actio.memory.talk import Talk
from actio.models.embedder import Vectors
from actio.supports.starling.reading.changes import Changes
from actio.supports.starling.reading.marks import Marks, Voices
from actio.supports.starling.reading.quick_reader import QuickReader
from actio.supports.starling.recall.query import Query

_UNRELATED_COSINE = 0.1
_WORDS = 0.75
_SPEAKER = 0.45
_MENTION = 0.3
_ASKER = 0.08
_PLACE = 0.12
_PERIOD = 0.4
_FRESH = 0.06
_FRESH_SECONDS = 86400
# A line gets these in full only if it is at least this much on the topic.
_ON_TOPIC = 0.12
# Two people who talk to each other say each other's name all the time.
_TOO_MANY_MENTIONS = 0.15
# People mostly ask about conversations that they are in.
_ELSEWHERE = 0.65
# People tell of a day in the days after it.
_TOLD_WITHIN = 4 * 86400


class Search:
    def __init__(self, query: Query, memory: Disclosure, talk: Talk, reader: QuickReader) -> None:
        self.query = query
        self.memory = memory
        self.talk = talk
        self._reader = reader
        self.topical = self._topical()
        """How well each line matches the request's words and meaning."""
        self.relevance = self.topical + self._circumstances()
        """That, and more for who said it, where and when."""

    def marks(self, events: Sequence[Event]) -> list[Marks]:
        return self._reader.read(Marks, events, self.talk)

    def is_quoted(self, event: Event) -> bool:
        [voice] = self._reader.read(Voices, [event], self.talk)
        return not voice.is_own

    def changes(self, events: Sequence[Event]) -> Changes:
        return Changes(self._reader, self.talk, events)

    def likeliest(self, label: str, among: Mask, count: int) -> list[tuple[Event, Marks]]:
        """Lines that may well have a mark, or with "weight" matter. Meaning alone preselects."""
        [along] = self.talk.along(self.direction(label)[None], among)
        return self.furthest(along, among, count)

    def direction(self, label: str) -> Vectors:
        return self._reader.direction(label)

    def furthest(self, along: Scores, among: Mask, count: int) -> list[tuple[Event, Marks]]:
        events = [*islice(self.talk.best(np.where(among, along - along.min() + 1, 0)), count)]
        return [*zip(events, self.marks(events), strict=True)]

    def vector(self, event: Event) -> Scores:
        [vector] = self.vectors([event])
        return np.asarray(vector)

    def vectors(self, events: Sequence[Event]) -> Vectors:
        """Of each line's passage that bears most on the query."""
        return self.talk.nearest_vectors(events, self.query.vectors[0])

    def in_period(self, slack: float = 0) -> Mask:
        seconds, period = self.talk.seconds, self.query.period
        if period is None:
            return np.ones(len(seconds), np.bool_)
        return (period.start <= seconds) & (seconds < period.end + slack)

    def _topical(self) -> Scores:
        query, talk, speaker = self.query, self.talk, self.memory.speaker
        meaning = (talk.along(query.vectors) - _UNRELATED_COSINE).clip(0)
        words = np.stack([talk.with_words(words) for words in query.words])
        scores: Scores = (meaning + _WORDS * words).max(axis=0)
        if speaker:
            scores[~talk.said_in([*self.memory.conversations_of(speaker), *query.places])] *= (
                _ELSEWHERE
            )
        return scores

    def _circumstances(self) -> Scores:
        query, talk = self.query, self.talk
        mentions = talk.with_words(query.names, loosely=False) > 0
        rarity = max(1 - mentions.mean() / _TOO_MANY_MENTIONS, 0.3)
        scores = np.maximum(_SPEAKER * talk.said_by(query.people), _MENTION * rarity * mentions)
        # In "does Bo know?", Bo is not the one who spoke.
        scores *= 1 - query.asks.knows
        scores += _PLACE * talk.said_in(query.places)
        if query.of_oneself and self.memory.speaker:
            scores += _ASKER * talk.said_by([self.memory.speaker])
        if query.period:
            scores += _PERIOD * self.in_period(_TOLD_WITHIN)
        age = (query.now.timestamp() - talk.seconds).clip(0)
        scores += _FRESH * _FRESH_SECONDS / (age + _FRESH_SECONDS)
        fitting: Scores = (scores * (self.topical / _ON_TOPIC).clip(0, 1)).astype(np.float32)
        return fitting
