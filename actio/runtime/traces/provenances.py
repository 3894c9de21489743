"""Whose words each of a space's traces holds, so that an edit or an erasure can find them."""

from collections.abc import AsyncIterator, Mapping, Sequence

import orjson

from actio.runtime.traces.trace import Provenance
from actio.store import Store, path

_PAGE = 200
# A request that used no memory may hold the words of an event that was posted after it.
_LOOK_BACK = 1000
_MARK_EVERY = 100
_MOST_MARKS = 2000


class Provenances:
    """A trace can hold only events that came before it, so a search need go back little further.

    Now and then a mark records how far the space had come when a row was written.
    """

    def __init__(self, store: Store, space: str) -> None:
        self._store = store
        self._table = path("trace-index", space)
        self._marks = path("trace-marks", space)

    async def add(self, held: Mapping[str, Provenance]) -> int | None:
        """Store them by their traces' ids. Returns a sequence number if it is due a mark."""
        rows = {trace_id: orjson.dumps([*entry]) for trace_id, entry in held.items()}
        seq = (await self._store.write(self._table, rows)).seq
        return seq if seq % _MARK_EVERY < len(rows) else None

    async def mark(self, seq: int, position: int) -> None:
        """`position` must have been read after the row was written, so that it holds for all
        earlier rows, whichever process wrote them."""
        slot = str(seq // _MARK_EVERY % _MOST_MARKS)
        await self._store.write(self._marks, {slot: orjson.dumps([seq, position])})

    async def get(self, trace_id: str) -> Provenance:
        [stored] = await self._store.get(self._table, [trace_id])
        return Provenance(*orjson.loads(stored)) if stored else Provenance([], [], 0)

    async def pages(self, since: int = 0) -> AsyncIterator[dict[str, Provenance]]:
        """Oldest first. It may pass over traces that are much older than the event at `since`."""
        after = max(0, await self._last_before(since) - _LOOK_BACK) if since else 0
        while rows := (await self._store.changes(self._table, after, _PAGE))[1]:
            yield {row.key: Provenance(*orjson.loads(row.value)) for row in rows}
            after = rows[-1].seq

    async def remove(self, trace_ids: Sequence[str]) -> None:
        await self._store.remove(self._table, trace_ids)

    async def _last_before(self, position: int) -> int:
        rows = await self._store.latest(self._marks, None, _MOST_MARKS)
        marks = (orjson.loads(row.value) for row in rows)
        return max((int(seq) for seq, reached in marks if reached < position), default=0)
