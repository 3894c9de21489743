"""The vectors of a space's lines, at a byte a number: a quarter of the memory, and of the time."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import simsimd
from numpy.typing import NDArray

from actio.models.embedder import Vectors

Scores = NDArray[np.float32]
Mask = NDArray[np.bool_]
Rows = slice | NDArray[np.intp]
A = TypeVar("A", bound=NDArray[Any])

# Copying rows out costs about this many times as much as reading them in place.
_FEW = 4


class PassageVectors:
    """A line's first vector is at its position. Few lines have more, and those are kept apart."""

    def __init__(self) -> None:
        self._first, self._more = _Matrix(), _Matrix()
        self._owners = np.zeros(0, np.intp)
        self._rows: dict[int, slice] = {}
        self._used = 0

    def put(self, position: int, vectors: NDArray[np.floating]) -> None:
        self.put_first([position], vectors[:1])
        if len(vectors) > 1:
            rows = self._rows[position] = slice(self._used, self._used + len(vectors) - 1)
            self._used = rows.stop
            self._more.put(range(rows.start, rows.stop), vectors[1:])
            self._owners = with_room(self._owners, rows.stop)
            self._owners[rows] = position

    def put_first(self, positions: Sequence[int], vectors: NDArray[np.floating]) -> None:
        """For lines of one passage each."""
        for position in filter(self._rows.__contains__, positions):
            self.clear(position)
        self._first.put(positions, vectors)

    def clear(self, position: int) -> None:
        self._first.clear(slice(position, position + 1))
        if rows := self._rows.pop(position, None):
            self._more.clear(rows)
            self._owners[rows] = 0

    def of(self, position: int, width: int) -> Vectors:
        """One for each passage. A line that is not embedded has a single one, of zeros."""
        first, rows = self.firsts([position], width), self._rows.get(position)
        return np.vstack([first, self._more.get(rows)]) if rows else first

    def firsts(self, positions: Sequence[int], width: int) -> Vectors:
        if not len(self._first):
            return np.zeros((len(positions), width), np.float32)
        # No line has position 0, so that row is empty.
        known = len(self._first)
        return self._first.get(np.array([at if at < known else 0 for at in positions], np.intp))

    def nearest(self, positions: Sequence[int], direction: Vectors) -> Vectors:
        """Each line's passage that lies furthest along a direction."""
        vectors = self.firsts(positions, len(direction))
        for row, position in enumerate(positions):
            if position in self._rows:
                own = self.of(position, len(direction))
                vectors[row] = own[(own @ direction).argmax()]
        return vectors

    def along(self, directions: Vectors, size: int, among: Mask) -> Scores:
        """For each direction, how far along it each line's best passage lies.

        Lines that are not `among` those wanted may be left at 0, which saves time.
        """
        scores = np.zeros((len(directions), size), np.float32)
        known = min(size, len(self._first))
        if wanted := np.count_nonzero(among[:known]):
            is_few = wanted * _FEW < known
            rows = np.flatnonzero(among[:known]) if is_few else slice(int(among.argmax()), known)
            scores[:, rows] = self._first.along(directions, rows)
        if self._used:
            more = self._more.along(directions, slice(self._used))
            for row, of_more in zip(scores, more, strict=True):
                best_by_owner(row, self._owners[: self._used], of_more)
        return scores


class _Matrix:
    """Each row is whole numbers and a scale. That moves a cosine by about 0.001."""

    def __init__(self) -> None:
        self._steps = np.zeros((0, 0), np.int8)
        self._scales = np.zeros(0, np.float32)

    def __len__(self) -> int:
        return len(self._scales)

    def put(self, rows: Sequence[int], vectors: NDArray[np.floating]) -> None:
        if not len(self):
            self._steps = np.zeros((0, vectors.shape[1]), np.int8)
        size, at = max(rows) + 1, np.asarray(rows)
        self._steps, self._scales = with_room(self._steps, size), with_room(self._scales, size)
        self._steps[at], self._scales[at] = _rounded(vectors)

    def clear(self, rows: slice) -> None:
        self._steps[rows] = self._scales[rows] = 0

    def get(self, rows: Rows) -> Vectors:
        vectors: Vectors = self._steps[rows] * self._scales[rows][:, None]
        return vectors

    def along(self, directions: Vectors, rows: Rows) -> Scores:
        steps, scales = _rounded(directions)
        products = simsimd.cdist(self._steps[rows], steps, "dot", out_dtype="float32")
        scores: Scores = np.asarray(products).T * self._scales[rows] * scales[:, None]
        return scores


def best_by_owner(scores: Scores, owners: NDArray[np.intp], values: Scores) -> Scores:
    inside = owners < len(scores)
    np.maximum.at(scores, owners[inside], values[inside])
    return scores


def with_room(array: A, size: int) -> A:
    if size <= len(array):
        return array
    grown: Any = np.zeros((size + size // 2 + 16, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown  # type: ignore[no-any-return]


def _rounded(vectors: NDArray[np.floating]) -> tuple[NDArray[np.int8], Scores]:
    exact = vectors.astype(np.float32, copy=False)
    scales = np.abs(exact).max(axis=1) / 127
    return np.rint(exact / np.maximum(scales, 1e-30)[:, None]).astype(np.int8), scales
