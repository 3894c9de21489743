"""A space's talk as arrays by position: its words, its vectors, and who said it where and when."""

import hashlib
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from actio.memory.event import Event
from actio.memory.passage_vectors import Mask, PassageVectors, Scores, best_by_owner, with_room
from actio.memory.passages import passages_of
from actio.memory.words import WordIndex, terms
from actio.models.embedder import Vectors

_STAMP_BYTES = 8
_COUNT_BYTES = 2
_A_FEW_LINES = 5
_LINES_WITH_FINDINGS = 4096


class EventIndex:
    def __init__(self, embedder_name: str) -> None:
        self.unstored: dict[int, None] = {}
        """Positions that no worker has finished with, oldest first."""
        self.unembedded: dict[int, None] = {}
        """Those of them for which this process has no vectors."""
        self.unheeded: dict[int, None] = {}
        """Those of them in which this process has not looked for orders to memory."""
        self.vectors = PassageVectors()
        self._stamp = _stamp(embedder_name)
        self._stamp_of_several = _stamp(f"{embedder_name} passages")
        self._stamp_of_unheeded = _stamp(f"{embedder_name} unheeded")
        self._findings: dict[int, dict[Hashable, Any]] = {}
        self._words = WordIndex()
        self._owners = np.zeros(0, np.intp)
        """For each passage, as the word index numbers them, its line."""
        self._documents_made = self._lines = 0
        self._numbers: dict[str | None, int] = {}
        self._first_documents = self._passages = self._stored = np.zeros(0, np.int32)
        self._speakers = self._conversations = self._characters = np.zeros(0, np.int32)
        self._seconds = np.zeros(0, np.float64)
        self._addressed = np.zeros(0, np.bool_)

    def add(self, event: Event) -> None:
        at, passages, first = event.position, passages_of(event.text), self._documents_made
        self._make_room(at + 1)
        self._documents_made += len(passages)
        self._owners = with_room(self._owners, self._documents_made)
        for document, passage in enumerate(passages, first):
            self._owners[document] = at
            self._words.add(document, terms(passage))
        self._lines += 1
        self._first_documents[at], self._passages[at] = first, len(passages)
        self._speakers[at] = self._number(event.person)
        self._conversations[at] = self._number(event.conversation)
        self._characters[at] = len(event.text)
        self._seconds[at] = event.order[0]
        self._addressed[at] = bool(event.to or event.released_to or event.released_to_all)
        self._settle(at)

    def remove(self, event: Event) -> None:
        at = event.position
        for document, passage in enumerate(passages_of(event.text), int(self._first_documents[at])):
            self._words.remove(document, terms(passage))
        self._lines -= 1
        self._passages[at] = self._speakers[at] = self._conversations[at] = 0
        self._settle(at)

    def pack(self, vectors: Vectors, *, heeded: bool = True) -> bytes:
        """A line's vectors as they are stored, stamped so that another embedder's stay out."""
        stamp = self._stamp_of_several if heeded else self._stamp_of_unheeded
        counted = stamp + len(vectors).to_bytes(_COUNT_BYTES)
        heading = self._stamp if heeded and len(vectors) == 1 else counted
        return heading + vectors.astype("<f2").tobytes()

    def pack_held(self, position: int) -> bytes:
        return self.pack(self.vectors.of(position, 0))

    def load_vectors(self, packed: Mapping[int, bytes]) -> None:
        """By position. Nearly all are of one passage, and those are unpacked together."""
        self._make_room(max(packed) + 1)
        single = {at: row for at, row in packed.items() if row.startswith(self._stamp)}
        if single:
            rows = np.frombuffer(b"".join(single.values()), "<f2").reshape(len(single), -1)
            self.vectors.put_first([*single], rows[:, _STAMP_BYTES // rows.itemsize :])
            self._stored[[*single]] = 1
        for position, row in packed.items():
            if position in single:
                self._settle(position)
            else:
                self._load_counted(position, row[:_STAMP_BYTES], row[_STAMP_BYTES:])

    def hold_vectors(self, position: int, vectors: NDArray[np.floating]) -> None:
        self.vectors.put(position, vectors)
        self.unembedded.pop(position, None)
        self._findings.pop(position, None)

    def findings(self, position: int) -> dict[Hashable, Any]:
        """A place for what is read from a line. It is emptied when its words or vectors change."""
        if (known := self._findings.get(position)) is None:
            if len(self._findings) >= _LINES_WITH_FINDINGS:
                self._findings = dict([*self._findings.items()][_LINES_WITH_FINDINGS // 2 :])
            known = self._findings[position] = {}
        return known

    def having(self, words: Iterable[str]) -> set[int]:
        return {int(self._owners[document]) for document in self._words.having(words)}

    def is_rare(self, word: str, among: int) -> bool:
        """Whether only a few lines have it, or one in so many."""
        return self._words.count(word) <= max(_A_FEW_LINES, self._lines // among)

    def word_scores(self, words: Iterable[str], size: int, *, loosely: bool = True) -> Scores:
        """About the share of these words, by rarity, that each line's best passage has."""
        shares = self._words.shares(words, self._documents_made, loosely=loosely)
        found = np.flatnonzero(shares > 0)
        return best_by_owner(np.zeros(size, np.float32), self._owners[found], shares[found])

    def said_by(self, people: Iterable[str], size: int) -> Mask:
        self._make_room(size)
        return self._among(self._speakers[:size], people)

    def said_in(self, conversations: Iterable[str], size: int) -> Mask:
        self._make_room(size)
        return self._among(self._conversations[:size], conversations)

    def seconds(self, size: int) -> NDArray[np.float64]:
        self._make_room(size)
        return self._seconds[:size]

    def characters(self, size: int) -> NDArray[np.int32]:
        self._make_room(size)
        return self._characters[:size]

    def addressed(self, size: int) -> Mask:
        """The lines that were whispered or released, and so may reach beyond a conversation."""
        self._make_room(size)
        return self._addressed[:size]

    def _among(self, column: NDArray[np.int32], names: Iterable[str]) -> Mask:
        numbers = [self._numbers[name] for name in names if name in self._numbers]
        if len(numbers) <= 1:
            same: Mask = column == (numbers or [-1])[0]
            return same
        wanted = np.zeros(len(self._numbers) + 1, np.bool_)
        wanted[numbers] = True
        return wanted.take(column)

    def _number(self, name: str | None) -> int:
        return self._numbers.setdefault(name, len(self._numbers) + 1)

    def _make_room(self, size: int) -> None:
        if size > len(self._seconds):
            self._first_documents = with_room(self._first_documents, size)
            self._passages = with_room(self._passages, size)
            self._stored = with_room(self._stored, size)
            self._speakers = with_room(self._speakers, size)
            self._conversations = with_room(self._conversations, size)
            self._characters = with_room(self._characters, size)
            self._seconds = with_room(self._seconds, size)
            self._addressed = with_room(self._addressed, size)

    def _load_counted(self, position: int, stamp: bytes, rest: bytes) -> None:
        is_ours = stamp in (self._stamp_of_several, self._stamp_of_unheeded)
        count = int.from_bytes(rest[:_COUNT_BYTES]) if is_ours else 0
        self._stored[position] = count if stamp == self._stamp_of_several else 0
        self._settle(position)
        if count:
            vectors = np.frombuffer(rest[_COUNT_BYTES:], "<f2").reshape(count, -1)
            self.hold_vectors(position, vectors)
        else:
            self.vectors.clear(position)

    def _settle(self, position: int) -> None:
        """Format 1 has one vector for a long line. It serves until the line has its passages'."""
        self._findings.pop(position, None)
        if self._passages.item(position) not in (0, self._stored.item(position)):
            self.unstored[position] = self.unembedded[position] = self.unheeded[position] = None
        elif position in self.unstored:
            del self.unstored[position]
            self.unembedded.pop(position, None)
            self.unheeded.pop(position, None)


def _stamp(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()[:_STAMP_BYTES]
