"""Finds a space's events by their words and their meaning. It knows positions only."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from actio.memory.event import Event
from actio.memory.words import WordIndex, terms
from actio.models.embedder import Vectors


def speaker_term(person: str) -> str:
    """A term that no text can hold."""
    return f"@{person}"


class EventIndex:
    def __init__(self, embedder_name: str) -> None:
        self.words = WordIndex()
        self.unstored: dict[int, None] = {}
        """Positions whose vector the store lacks, oldest first."""
        self.unembedded: dict[int, None] = {}
        """Those of them for which this process has not made one of its own."""
        self._stamp = hashlib.sha256(embedder_name.encode()).digest()[:8]
        self._talk: set[int] = set()
        self._stored: set[int] = set()
        self._vectors: Vectors | None = None

    def add(self, event: Event) -> None:
        self.words.add(event.position, _terms_of(event))
        self._talk.add(event.position)
        self._settle(event.position)

    def remove(self, event: Event) -> None:
        self.words.remove(event.position, _terms_of(event))
        self._talk.discard(event.position)
        self._settle(event.position)

    def pack(self, vector: Vectors) -> bytes:
        """A vector as it is stored, stamped so that another embedder's are never mixed in."""
        return self._stamp + vector.astype("<f2").tobytes()

    def load_vector(self, position: int, packed: bytes) -> None:
        if packed.startswith(self._stamp):
            self.hold_vector(position, np.frombuffer(packed, "<f2", offset=len(self._stamp)))
            self._stored.add(position)
        else:
            if self._vectors is not None:
                self._vectors[position : position + 1] = 0
            self._stored.discard(position)
        self._settle(position)

    def hold_vector(self, position: int, vector: NDArray[np.floating]) -> None:
        if self._vectors is None:
            self._vectors = np.zeros((0, len(vector)), np.float32)
        if position >= len(self._vectors):
            room = position + position // 2 + 16 - len(self._vectors)
            self._vectors = np.pad(self._vectors, ((0, room), (0, 0)))
        self._vectors[position] = vector
        self.unembedded.pop(position, None)

    def cosines(self, query: Vectors, size: int) -> NDArray[np.float32]:
        """The similarity of positions 0 to `size` - 1; zero where there is no vector."""
        cosines = np.zeros(size, np.float32)
        if self._vectors is not None:
            known = min(size, len(self._vectors))
            cosines[:known] = self._vectors[:known] @ query
        return cosines

    def between(self, position: int, others: Sequence[int]) -> list[float]:
        """The similarity of one position to each of others; zero where there is no vector."""
        vectors = self._vectors
        if vectors is None or position >= len(vectors):
            return [0] * len(others)
        return [float(vectors[o] @ vectors[position]) if o < len(vectors) else 0 for o in others]

    def _settle(self, position: int) -> None:
        for waiting in (self.unstored, self.unembedded):
            if position in self._talk and position not in self._stored:
                waiting[position] = None
            else:
                waiting.pop(position, None)


def _terms_of(event: Event) -> Sequence[str]:
    words = terms(event.text)
    return [*words, speaker_term(event.person)] if event.person else words
