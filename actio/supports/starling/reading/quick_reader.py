"""The quick reader: linear classifiers on the embedding that each message gets anyway."""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from actio.memory.envelope import opened
from actio.memory.event import Event
from actio.memory.passages import MENTION
from actio.memory.talk import Talk
from actio.models.classifier import Classifier
from actio.models.embedder import Embedder, Vectors
from actio.supports.starling.reading import fitting
from actio.supports.starling.reading.marks import Asks, Marks, Orders, Revisions, Voices

T = TypeVar("T", Marks, Asks, Orders, Voices, Revisions)

_OPENING = 320
# A short request, or a sign of quoting, is lost in the meaning of all that is said with it.
_BY_WORDS_ALONE: dict[type, float] = {Orders: 0.45, Voices: 0.7}


class QuickReader:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self._weights: fitting.Weights | None = None
        self._starting = asyncio.Lock()

    async def start(self) -> None:
        """The shipped weights are for the default embedder. For another, it is fitted once."""
        async with self._starting:
            if self._weights is None:
                self._weights = fitting.Weights.of(await fitting.FITTED.load_or_fit(self.embedder))

    @property
    def weights(self) -> fitting.Weights:
        assert self._weights, "call `start` first"
        return self._weights

    @property
    def width(self) -> int:
        return len(self._classifier(Marks).by_meaning)

    def label(self, kind: type[T], texts: Sequence[str], vectors: Vectors) -> list[T]:
        chances = self._classifier(kind)(texts, vectors)
        if share := _BY_WORDS_ALONE.get(kind):
            chances += share * (self._by_words(kind)(texts) - chances)
        return [kind._make(row) for row in chances.tolist()]

    def read(self, kind: type[T], events: Sequence[Event], talk: Talk) -> list[T]:
        """A long message is judged by its opening."""

        def label(new: list[Event]) -> list[T]:
            texts = [MENTION.sub("@", opened(event.text).words[:_OPENING]) for event in new]
            return self.label(kind, texts, self.openings(new, talk))

        return talk.found_in(events, kind.__name__, label)

    def openings(self, events: Sequence[Event], talk: Talk) -> Vectors:
        return talk.openings(events, self.width)

    def cues(self, texts: Sequence[str]) -> list[float]:
        """By words alone, the chance that each holds an order to memory, or a secret."""
        rows = map(Orders._make, self._by_words(Orders)(texts).tolist())
        return [1 - row.other - row.follows for row in rows]

    def is_avoided(self, text: str, at: int) -> bool:
        """Whether the `@` at an index of a request is the one that it keeps something from."""
        return bool(self.weights.classifiers["whom"]([fitting.around(text, at)])[0, 1] > 0.5)

    def direction(self, label: str) -> Vectors:
        """Lines that lie far along it are the likeliest to have a mark, or `weight`."""
        return self._classifier(Marks).by_meaning @ _counting_towards(label)

    def _classifier(self, kind: type) -> Classifier:
        return self.weights.classifiers[kind.__name__]

    def _by_words(self, kind: type) -> Classifier:
        return self.weights.classifiers[f"{kind.__name__} by words"]


@cache
def _counting_towards(label: str) -> Vectors:
    marks = map(Marks._make, np.eye(len(Marks._fields)))
    return np.array([getattr(one, label) for one in marks], np.float32)
