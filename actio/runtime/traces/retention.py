"""Lets the oldest traces go: those past their time, and those for which there is no room.

Each process reports what it has stored in volumes of its own, so no count is contended for.
"""

import asyncio
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import orjson

from actio.runtime.traces.shelf import SUMMARIES, Shelf
from actio.runtime.traces.trace import TraceSummary
from actio.settings import Settings
from actio.store import Store

_VOLUMES = "trace-volumes"
_VOLUMES_IN_LIMIT = 16
_LARGEST_VOLUME = 2**24
_PAGE = 200


class _Volume(NamedTuple):
    last: int = 0
    """The sequence number of its last summary."""
    size: int = 0


class Retention:
    def __init__(self, store: Store, shelf: Shelf, settings: Settings) -> None:
        self.expirers: list[Callable[[datetime], Awaitable[None]]] = []
        self.limit = settings.trace_mb * 2**20
        self.volume_bytes = min(self.limit / _VOLUMES_IN_LIMIT, _LARGEST_VOLUME)
        self._store = store
        self._shelf = shelf
        self._days = settings.trace_days
        self._open = _Volume()
        self._trimming = asyncio.Lock()

    async def count(self, last: int, size: int) -> None:
        """Take note of traces that this process has stored, and keep all within the limit."""
        self._open = _Volume(last, self._open.size + size)
        if self._open.size >= self.volume_bytes:
            await self.report()
            await self._trim()

    async def report(self) -> None:
        if self._open.size:
            # Or the bytes of a trace that goes would pass, uncounted, to the next of its run.
            self._shelf.runs.close()
            await self._store.write(_VOLUMES, {uuid.uuid4().hex: orjson.dumps([*self._open])})
            self._open = _Volume()

    async def expire(self) -> AsyncIterator[None]:
        """It yields after each page, where its caller may do other work or stop."""
        oldest_kept = self._oldest_kept()
        async for page in self._oldest(lambda _, summary: summary.time < oldest_kept):
            await self._shelf.discard(page)
            yield
        if not await self._trim():
            await self._call_expirers()

    async def make_room(self) -> bool:
        """For a store that is full: let the oldest quarter go. False if no trace was left."""
        async with self._trimming:
            after = 0
            while rows := (await self._store.changes(SUMMARIES, after, _PAGE))[1]:
                if first := next((row.seq for row in rows if row.value), None):
                    head, _ = await self._store.changes(SUMMARIES, 0, 1)
                    await self._discard_to(first + (head.seq - first) // 4)
                    return True
                after = rows[-1].seq
            return False

    async def _trim(self) -> bool:
        """Whether any volume had to go."""
        async with self._trimming:
            volumes, after = dict[str, _Volume](), 0
            while rows := (await self._store.changes(_VOLUMES, after, _PAGE))[1]:
                volumes |= {row.key: _Volume(*orjson.loads(row.value)) for row in rows}
                after = rows[-1].seq
            head, oldest = await self._store.changes(SUMMARIES, 0, 1)
            first = oldest[0].seq if oldest else head.seq + 1
            room, gone = self.limit - self.volume_bytes, []
            for key in sorted(volumes, key=volumes.__getitem__, reverse=True):
                if (room := room - volumes[key].size) < 0 or volumes[key].last < first:
                    gone.append(key)
            if gone:
                await self._discard_to(volumes[gone[0]].last)
                await self._store.remove(_VOLUMES, gone)
            return bool(gone)

    async def _discard_to(self, last: int) -> None:
        async for page in self._oldest(lambda seq, _: seq <= last):
            await self._shelf.discard(page)
        await self._call_expirers()

    async def _oldest(
        self, goes: Callable[[int, TraceSummary], bool]
    ) -> AsyncIterator[dict[str, str | None]]:
        """Pages of the traces that go, each with its space, up to a page with none."""
        after = 0
        erased: list[str] = []
        while rows := (await self._store.changes(SUMMARIES, after, _PAGE))[1]:
            going = {}
            for seq, key, value in rows:
                if not value:
                    erased.append(key)
                elif goes(seq, summary := TraceSummary.model_validate_json(value)):
                    going[key] = summary.space
                    # An erased trace's empty row goes with a later row: no index needs it then.
                    while erased:
                        await self._store.remove(SUMMARIES, erased[:_PAGE])
                        del erased[:_PAGE]
            if going:
                yield going
            elif any(row.value for row in rows):
                return
            after = rows[-1].seq

    async def _call_expirers(self) -> None:
        for expire in self.expirers:
            await expire(self._oldest_kept())

    def _oldest_kept(self) -> datetime:
        if not self._days:
            return datetime.min.replace(tzinfo=UTC)
        return datetime.now(UTC) - timedelta(days=self._days)
