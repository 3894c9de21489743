"""The quick reader: what kind of thing a line is, and what a request asks of memory.

It is fitted on the model-written `examples/`, where a file is a label and `@` is a person's name.
After an edit to them, run `python -m actio.supports.starling.reading.quick_reader`.
"""

import asyncio
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from actio.memory.event import Event
from actio.memory.passages import MENTION
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.models.embedder import ENGLISH, Embedder, Vectors
from actio.supports.starling.reading.classifier import Classifier

_EXAMPLES = Path(__file__).with_name("examples")
_OPENING = 320
_MAY_CHANGE = 0.25


class Marks(NamedTuple):
    """The chance that a line is each of these."""

    decision: float
    change: float
    news: float
    promise: float
    request: float
    fact: float
    """A standing fact about a person."""
    feeling: float
    chatter: float

    @property
    def weight(self) -> float:
        """How much it would matter to someone who missed it, from 0 to 1."""
        settled, owed = self.decision + self.change, self.promise + self.request
        return settled + 0.85 * self.news + 0.6 * owed + 0.4 * self.fact + 0.3 * self.feeling


class Asks(NamedTuple):
    """The chance that a request is each of these."""

    lookup: float
    catch_up: float
    activity: float
    knows: float
    owes: float
    about: float
    advice: float
    summary: float
    general: float
    """It needs no memory."""


T = TypeVar("T", Marks, Asks)


class Labeller(Generic[T]):
    def __init__(self, name: str, kind: type[T], embedder: Embedder) -> None:
        self._kind: type[T] = kind
        self._embedder = embedder
        self._file = _EXAMPLES / f"{name}.npz"
        files = (_EXAMPLES / name / f"{label}.txt" for label in kind._fields)
        self.examples = [
            (text, label)
            for label, file in enumerate(files)
            for text in file.read_text("utf-8").splitlines()
        ]
        self._stamp = f"{embedder.name} {zlib.crc32(repr(self.examples).encode())}"
        self.classifier = Classifier.load(self._file, self._stamp)

    async def start(self) -> None:
        """The shipped weights are for the default embedder. For another, it is fitted here."""
        if self.classifier is None:
            texts, labels = zip(*self.examples, strict=True)
            vectors = await self._embedder.embed([text.replace("@", "") for text in texts])
            self.classifier = await asyncio.to_thread(Classifier.fit, texts, vectors, labels)

    async def ship(self) -> None:
        self.classifier = None
        await self.start()
        self.fitted.save(self._file, self._stamp)

    def __call__(self, texts: Sequence[str], vectors: Vectors) -> list[T]:
        return [self._kind._make(row) for row in self.fitted(texts, vectors).tolist()]

    @property
    def fitted(self) -> Classifier:
        assert self.classifier, "call `start` first"
        return self.classifier


class QuickReader:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self.marks = Labeller("lines", Marks, embedder)
        self.asks = Labeller("asks", Asks, embedder)

    async def start(self) -> None:
        await self.marks.start()
        await self.asks.start()

    @property
    def width(self) -> int:
        return len(self.marks.fitted.by_meaning)

    def marks_of(self, events: Sequence[Event], talk: Talk) -> list[Marks]:
        """A long message is judged by its opening."""
        if not events:
            return []
        texts = [MENTION.sub("@", event.text[:_OPENING]) for event in events]
        return self.marks(texts, np.stack([talk.vectors_of(e, self.width)[0] for e in events]))

    async def changes_among(self, events: Sequence[Event], space: Space) -> set[int]:
        """The positions of those that may change something. One with no vector yet always may."""
        talk = Talk(space, self.embedder, bool)
        await self.start()
        await talk.embed([])
        read = await asyncio.to_thread(self.marks_of, events, talk)
        return {
            event.position
            for event, marks in zip(events, read, strict=True)
            if marks.change + marks.decision >= _MAY_CHANGE
            or not talk.vectors_of(event, self.width).any()
        }

    def direction(self, label: str) -> Vectors:
        """Lines that lie far along it are the likeliest to have a mark, or `weight`."""
        counts = [getattr(Marks._make(one), label) for one in np.eye(len(Marks._fields))]
        return self.marks.fitted.by_meaning @ np.array(counts, np.float32)


async def _ship() -> None:
    reader = QuickReader(Embedder(ENGLISH))
    await reader.marks.ship()
    await reader.asks.ship()


if __name__ == "__main__":
    asyncio.run(_ship())
