"""A space's talk as arrays by position: its words, its vectors, and who said it where and when."""

import hashlib
from collections.abc import Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from actio.memory.event import Event
from actio.memory.passages import passages_of
from actio.memory.words import WordIndex, terms
from actio.models.embedder import Vectors

Scores = NDArray[np.float32]
Mask = NDArray[np.bool_]
A = TypeVar("A", bound=NDArray[Any])

_STAMP_BYTES = 8
_COUNT_BYTES = 2
# Copying rows out costs about this many times as much as reading them in place.
_FEW = 3
_A_FEW_LINES = 5


class EventIndex:
    def __init__(self, embedder_name: str) -> None:
        self.unstored: dict[int, None] = {}
        """Positions whose vectors the store lacks, oldest first."""
        self.unembedded: dict[int, None] = {}
        """Those of them for which this process has not made its own."""
        self.unheeded: dict[int, None] = {}
        """Those of them in which this process has not looked for orders to memory."""
        self.vectors = PassageVectors()
        self._stamp = _stamp(embedder_name)
        self._stamp_of_several = _stamp(f"{embedder_name} passages")
        self._words = WordIndex()
        self._documents: dict[int, range] = {}
        """Each line's passages, as the word index numbers them."""
        self._owners = np.zeros(0, np.intp)
        self._documents_made = 0
        self._stored: dict[int, int] = {}
        self._numbers: dict[str | None, int] = {}
        self._speakers = np.zeros(0, np.int32)
        self._conversations = np.zeros(0, np.int32)
        self._seconds = np.zeros(0, np.float64)
        self._addressed = np.zeros(0, np.bool_)

    def add(self, event: Event) -> None:
        at, passages = event.position, passages_of(event.text)
        documents = range(self._documents_made, self._documents_made + len(passages))
        self._documents[at], self._documents_made = documents, documents.stop
        self._owners = _with_room(self._owners, documents.stop)
        self._owners[documents.start : documents.stop] = at
        for document, passage in zip(documents, passages, strict=True):
            self._words.add(document, terms(passage))
        self._make_room(at + 1)
        self._speakers[at] = self._number(event.person)
        self._conversations[at] = self._number(event.conversation)
        self._seconds[at] = event.seconds
        self._addressed[at] = bool(event.to or event.released_to or event.released_to_all)
        self._settle(at)

    def remove(self, event: Event) -> None:
        at = event.position
        for document, passage in zip(self._documents.pop(at), passages_of(event.text), strict=True):
            self._words.remove(document, terms(passage))
        self._speakers[at] = self._conversations[at] = 0
        self._settle(at)

    def pack(self, vectors: Vectors) -> bytes:
        """A line's vectors as they are stored, stamped so that another embedder's stay out."""
        several = self._stamp_of_several + len(vectors).to_bytes(_COUNT_BYTES)
        return (self._stamp if len(vectors) == 1 else several) + vectors.astype("<f2").tobytes()

    def load_vectors(self, position: int, packed: bytes) -> None:
        stamp, rest = packed[:_STAMP_BYTES], packed[_STAMP_BYTES:]
        count = int(stamp == self._stamp)
        if stamp == self._stamp_of_several:
            count, rest = int.from_bytes(rest[:_COUNT_BYTES]), rest[_COUNT_BYTES:]
        self._stored[position] = count
        if count:
            self.vectors.put(position, np.frombuffer(rest, "<f2").reshape(count, -1))
        else:
            self.vectors.clear(position)
        self._settle(position)

    def hold_vectors(self, position: int, vectors: Vectors) -> None:
        self.vectors.put(position, vectors)
        self.unembedded.pop(position, None)

    def having(self, words: Iterable[str]) -> set[int]:
        return {int(self._owners[document]) for document in self._words.having(words)}

    def is_rare(self, word: str, among: int) -> bool:
        """Whether only a few lines have it, or one in so many."""
        return self._words.count(word) <= max(_A_FEW_LINES, len(self._documents) // among)

    def word_scores(self, words: Iterable[str], size: int, *, loosely: bool = True) -> Scores:
        """About the share of these words, by rarity, that each line's best passage has."""
        shares = self._words.shares(words, self._documents_made, loosely=loosely)
        found = np.flatnonzero(shares > 0)
        return _best_by_owner(np.zeros(size, np.float32), self._owners[found], shares[found])

    def said_by(self, people: Iterable[str], size: int) -> Mask:
        self._make_room(size)
        return self._among(self._speakers[:size], people)

    def said_in(self, conversations: Iterable[str], size: int) -> Mask:
        self._make_room(size)
        return self._among(self._conversations[:size], conversations)

    def seconds(self, size: int) -> NDArray[np.float64]:
        self._make_room(size)
        return self._seconds[:size]

    def addressed(self, size: int) -> Mask:
        """The lines that were whispered or released, and so may reach beyond a conversation."""
        self._make_room(size)
        return self._addressed[:size]

    def _among(self, column: NDArray[np.int32], names: Iterable[str]) -> Mask:
        wanted = np.zeros(len(self._numbers) + 1, np.bool_)
        wanted[[self._numbers[name] for name in names if name in self._numbers]] = True
        return wanted.take(column)

    def _number(self, name: str | None) -> int:
        return self._numbers.setdefault(name, len(self._numbers) + 1)

    def _make_room(self, size: int) -> None:
        self._speakers = _with_room(self._speakers, size)
        self._conversations = _with_room(self._conversations, size)
        self._seconds = _with_room(self._seconds, size)
        self._addressed = _with_room(self._addressed, size)

    def _settle(self, position: int) -> None:
        """Format 1 has one vector for a long line. It serves until the line has its passages'."""
        documents = self._documents.get(position)
        for waiting in (self.unstored, self.unembedded, self.unheeded):
            if documents and len(documents) != self._stored.get(position):
                waiting[position] = None
            else:
                waiting.pop(position, None)


class PassageVectors:
    """A line's first vector is at its position. Few lines have more, and those are kept apart."""

    def __init__(self) -> None:
        self._first = self._more = np.zeros((0, 0), np.float32)
        self._owners = np.zeros(0, np.intp)
        self._rows: dict[int, slice] = {}
        self._used = 0

    def put(self, position: int, vectors: NDArray[np.floating]) -> None:
        if not self._first.shape[1]:
            self._first = self._more = np.zeros((0, vectors.shape[1]), np.float32)
        self.clear(position)
        self._first = _with_room(self._first, position + 1)
        self._first[position] = vectors[0]
        if len(vectors) > 1:
            rows = self._rows[position] = slice(self._used, self._used + len(vectors) - 1)
            self._used = rows.stop
            self._more = _with_room(self._more, rows.stop)
            self._owners = _with_room(self._owners, rows.stop)
            self._more[rows], self._owners[rows] = vectors[1:], position

    def clear(self, position: int) -> None:
        self._first[position : position + 1] = 0
        if rows := self._rows.pop(position, None):
            self._more[rows] = 0

    def of(self, position: int, width: int) -> Vectors:
        """One for each passage. A line that is not embedded has a single one, of zeros."""
        if position >= len(self._first):
            return np.zeros((1, width), np.float32)
        first, rows = self._first[position : position + 1], self._rows.get(position)
        return np.vstack([first, self._more[rows]]) if rows else first

    def along(self, directions: Vectors, size: int, among: Mask) -> Scores:
        """For each direction, how far along it each line's best passage lies.

        Lines that are not `among` those wanted may be left at 0, which saves time.
        """
        scores = np.zeros((len(directions), size), np.float32)
        if known := min(size, len(self._first)):
            rows = np.flatnonzero(among[:known]) if among.sum() * _FEW < known else slice(known)
            scores[:, rows] = (self._first[rows] @ directions.T).T
            more = directions @ self._more[: self._used].T
            for row, of_more in zip(scores, more, strict=True):
                _best_by_owner(row, self._owners[: self._used], of_more)
        return scores


def _best_by_owner(scores: Scores, owners: NDArray[np.intp], values: Scores) -> Scores:
    inside = owners < len(scores)
    np.maximum.at(scores, owners[inside], values[inside])
    return scores


def _with_room(array: A, size: int) -> A:
    if size <= len(array):
        return array
    grown: Any = np.zeros((size + size // 2 + 16, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown  # type: ignore[no-any-return]


def _stamp(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()[:_STAMP_BYTES]
