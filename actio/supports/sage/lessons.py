"""Every lesson of a store, with its vectors. Each write is atomic across processes."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import orjson

from actio.errors import NotFoundError
from actio.models.embedder import Embedder, Vectors
from actio.store import Mirror, Row, Store
from actio.supports.sage.lesson import Lesson

TRIAL_QUEUE = "trial"

_EMBEDDED_AT_ONCE = 8

Changes = Mapping[str, Lesson | None]
"""Lessons by id. None deletes one."""


class _Embedded(NamedTuple):
    embedder: str
    revision: int
    vectors: Vectors


class Lessons(Mirror):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "lessons")

    def reset(self) -> None:
        self.by_id: dict[str, Lesson] = {}
        self._active: defaultdict[str | None, dict[str, Lesson]] = defaultdict(dict)
        self._embedded: dict[str, _Embedded] = {}

    def apply(self, rows: list[Row]) -> None:
        for _, key, value in rows:
            kind, _, lesson_id = key.partition("/")
            if kind == "lesson":
                self._put(lesson_id, Lesson.model_validate_json(value) if value else None)
            elif value:
                self._embedded[lesson_id] = _unpack(value)
            else:
                self._embedded.pop(lesson_id, None)

    def active_in(self, space: str | None) -> list[Lesson]:
        """The active lessons of a space, and those of none, that are for anybody."""
        places = dict.fromkeys((space, None))
        return [lesson for place in places for lesson in self._active.get(place, {}).values()]

    async def all(self) -> list[Lesson]:
        """Oldest first."""
        await self.catch_up()
        return sorted(self.by_id.values(), key=lambda lesson: (lesson.created, lesson.id))

    async def get(self, lesson_id: str) -> Lesson:
        await self.catch_up()
        return self.known(lesson_id)

    def known(self, lesson_id: str) -> Lesson:
        if lesson_id not in self.by_id:
            raise NotFoundError(f"id: there is no lesson `{lesson_id}`.", param="id")
        return self.by_id[lesson_id]

    async def change(self, decide: Callable[[], Changes]) -> Changes:
        """Store what `decide` works out from current lessons. It may be run more than once."""

        def rows_of_changes() -> tuple[dict[str, bytes], Changes]:
            changes, rows = decide(), {}
            for lesson_id, lesson in changes.items():
                old = self.by_id.get(lesson_id)
                if lesson != old:
                    rows[f"lesson/{lesson_id}"] = _dump(lesson) if lesson else b""
                if old and (lesson is None or lesson.revision != old.revision):
                    rows[f"vectors/{lesson_id}"] = b""
            return rows, changes

        return await self.transact(rows_of_changes)

    async def queue_trials(self, lesson_ids: Iterable[str]) -> None:
        if jobs := [orjson.dumps({"lesson": lesson_id}) for lesson_id in lesson_ids]:
            await self.store.enqueue(TRIAL_QUEUE, jobs)

    async def vectors(
        self, lessons: Sequence[Lesson], embedder: Embedder, *, keep: bool = True
    ) -> list[Vectors]:
        """For each lesson, the vector of its gist and then those of its requests.

        Those that are missing, or from another embedder, are made, and with `keep` are stored.
        They outlast the words of a request that has expired.
        """
        found = {
            lesson.id: held.vectors
            for lesson in lessons
            if (held := self._embedded.get(lesson.id))
            and (held.embedder, held.revision) == (embedder.name, lesson.revision)
            and len(held.vectors) > len(lesson.requests)
        }
        missing = [lesson for lesson in lessons if lesson.id not in found]
        # In small batches, so that a request which runs out of time leaves its progress behind.
        for start in range(0, len(missing), _EMBEDDED_AT_ONCE):
            batch = missing[start : start + _EMBEDDED_AT_ONCE]
            texts = [text for one in batch for text in (one.gist, *one.requests)]
            ends = np.cumsum([1 + len(one.requests) for one in batch])
            groups = np.split(await embedder.embed(texts), ends[:-1])
            made = {
                lesson.id: _Embedded(embedder.name, lesson.revision, group)
                for lesson, group in zip(batch, groups, strict=True)
            }
            found |= {lesson_id: held.vectors for lesson_id, held in made.items()}
            if keep:
                await self._keep(made)
        return [found[lesson.id] for lesson in lessons]

    async def _keep(self, made: Mapping[str, _Embedded]) -> None:
        def still_current() -> tuple[dict[str, bytes], None]:
            rows = {
                f"vectors/{lesson_id}": _pack(held)
                for lesson_id, held in made.items()
                if lesson_id in self.by_id and self.by_id[lesson_id].revision == held.revision
            }
            return rows, None

        await self.transact(still_current)

    def _put(self, lesson_id: str, lesson: Lesson | None) -> None:
        if old := self.by_id.pop(lesson_id, None):
            self._active[old.space].pop(lesson_id, None)
        if lesson:
            self.by_id[lesson_id] = lesson
            if lesson.status == "active" and lesson.audience != "nobody":
                self._active[lesson.space][lesson_id] = lesson


def _dump(lesson: Lesson) -> bytes:
    return lesson.model_dump_json(exclude={"audience"}).encode()


def _pack(held: _Embedded) -> bytes:
    numbers = base64.b64encode(held.vectors.astype("<f4").tobytes()).decode()
    return orjson.dumps([held.embedder, held.revision, numbers, len(held.vectors)])


def _unpack(value: bytes) -> _Embedded:
    embedder, revision, numbers, *rows = orjson.loads(value)
    vectors = np.frombuffer(base64.b64decode(numbers), dtype="<f4").reshape(
        rows[0] if rows else 2, -1
    )
    return _Embedded(embedder, revision, vectors)
