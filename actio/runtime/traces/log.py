"""Takes traces off the reply's path, keeps erased words out of them, and gives them back."""

import asyncio
import logging
import re
import struct
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from itertools import islice

from actio.errors import NotFoundError, UnavailableError
from actio.memory.ledger import Ledger
from actio.pace import Pace
from actio.runtime.traces.index import TraceIndex
from actio.runtime.traces.provenances import Provenances
from actio.runtime.traces.retention import Retention
from actio.runtime.traces.search import TraceFilter, TracePage, TraceSearch, listed
from actio.runtime.traces.shelf import SUMMARIES, Packed, Shelf, Stored
from actio.runtime.traces.trace import Provenance, ReadStep, Trace
from actio.settings import Settings
from actio.store import Store, path
from actio.store.base import FullError

logger = logging.getLogger(__name__)

_SWEEPS = "trace-sweeps"
_TIME = struct.Struct("<d")
_MOST_PENDING = 10_000
_BATCH_SECONDS = 0.02
_WRITE_BYTES = 2**21
_WRITE_TRACES = 500
_EXPIRY_SECONDS = 600
_TRACE_ID = re.compile("tr_[0-9a-f]{32}")
_PAUSES = (0.02, 0.04, 0.08, 0.16, 0.3, 0.6, 0.8)

_Queued = tuple[Trace, Provenance]


class TraceLog:
    def __init__(
        self, store: Store, ledger: Ledger, settings: Settings, count_dropped: Callable[[int], None]
    ) -> None:
        self._shelf = Shelf(store, ledger)
        self._retention = Retention(store, self._shelf, settings)
        self._search = TraceSearch(store, settings.trace_days)
        self.removers = self._shelf.removers
        """Each is given the ids of traces that have just been erased or have expired."""
        self.expirers = self._retention.expirers
        """Each is called after old traces have gone, with the time of the oldest that may stay."""
        self.running: dict[str, Trace] = {}
        """This process's requests that are under way, oldest first."""
        self._store = store
        self._ledger = ledger
        self._keeps_text = settings.trace_text
        self._count_dropped = count_dropped
        self._next_expiry = 0.0
        self._dropping = self._closing = False
        self._pending: list[_Queued] = []
        self._writing = asyncio.Lock()
        self._writer: asyncio.Task[None] | None = None

    def add(self, trace: Trace, provenance: Provenance) -> None:
        """Queue a trace. It is dropped, and counted, if the store cannot take it."""
        if len(self._pending) >= _MOST_PENDING:
            self._count_dropped(1)
            return
        self._pending.append((trace, provenance))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_soon())

    async def flush(self) -> None:
        if self._pending or self._writing.locked():
            await asyncio.shield(self._flush())

    async def expire(self) -> None:
        """Delete the traces that are past their time, or their room."""
        async for _ in self._retention.expire():
            # A long expiry holds up neither new traces nor a stop.
            await self.flush()
            if self._closing:
                return

    async def make_room(self) -> bool:
        """Give some of a full store back. False if no trace was left."""
        return await self._retention.make_room()

    async def keep_expiring(self) -> None:
        """Expire traces until cancelled. A gateway does so only while it has requests."""
        while True:
            with suppress(UnavailableError):
                await self.expire()
            await asyncio.sleep(_EXPIRY_SECONDS)

    async def close(self) -> None:
        self._closing = True
        if self._writer is not None:
            await self._writer
        with suppress(UnavailableError):
            await self._retention.report()

    async def get(self, trace_id: str, opens: Callable[[str], bool] = lambda _: True) -> Trace:
        """It waits a little for a trace that another gateway may be about to write.

        One in a space that `opens` refuses is as one that does not exist.
        """
        for pause in (0, *_PAUSES):
            await asyncio.sleep(pause)
            for trace in await self.get_many([trace_id]):
                if trace.space is None or opens(trace.space):
                    return trace
            was_erased = await self._store.get(SUMMARIES, [trace_id]) == [b""]
            if was_erased or not _TRACE_ID.fullmatch(trace_id):
                break
        raise NotFoundError(f"trace_id: there is no trace `{trace_id}`.", param="trace_id")

    async def get_many(self, ids: list[str]) -> list[Trace]:
        """Those of the traces that exist."""
        await self.flush()
        return await self._shelf.get(ids)

    async def provenance(self, trace: Trace) -> Provenance:
        return await self._shelf.provenance(trace.space or "", trace.id)

    async def find(self, wanted: TraceFilter) -> TracePage:
        await self.flush()
        page = await self._search.find(wanted)
        if wanted.cursor is None and wanted.status is None:
            shown = (
                trace if self._keeps_text and not trace.redacted else trace.without_text()
                for trace in reversed(self.running.values())
            )
            page.running = [*map(listed, islice(filter(wanted.accepts, shown), wanted.limit))]
        return page

    async def newest(self) -> TraceIndex:
        """The index of the newest traces, up to date."""
        await self.flush()
        await self._search.index.catch_up()
        return self._search.index

    async def ids_in(self, space: str) -> list[str]:
        """Oldest first."""
        await self.flush()
        return [key async for page in Provenances(self._store, space).pages() for key in page]

    async def begin_sweep(self, space: str, *, deletes: bool) -> None:
        """Note that requests now under way may hold words which the sweep is too early to find."""
        await self.flush()
        key = path(space, "deleted" if deletes else "edited")
        await self._store.write(_SWEEPS, {key: _TIME.pack(time.time())})

    def stored_in(self, space: str, since: int = 0) -> AsyncIterator[Stored]:
        """It may pass over traces that are much older than the event at `since`."""
        return self._shelf.in_space(space, since)

    async def remove(self, space: str, ids: list[str]) -> None:
        await self._shelf.erase(space, ids)
        if ids and self._search.index.exists:
            await self._search.index.catch_up()

    async def _write_soon(self) -> None:
        while self._pending:
            await asyncio.sleep(_BATCH_SECONDS)
            await self._flush()
            if time.monotonic() > self._next_expiry:
                self._next_expiry = time.monotonic() + _EXPIRY_SECONDS
                with suppress(UnavailableError):
                    await self.expire()

    async def _flush(self) -> None:
        async with self._writing:
            batch, self._pending = self._pending, []
            try:
                while batch:
                    try:
                        await self._write_first(batch)
                        self._dropping = False
                    except FullError:
                        if not await self.make_room():
                            raise
            except (UnavailableError, ValueError) as error:
                self._count_dropped(len(batch))
                if not self._dropping:
                    logger.warning("Traces are being dropped. %s", error)
                self._dropping = True

    async def _write_first(self, batch: list[_Queued]) -> None:
        """Store as many as are fit for one write, and take them out of the batch."""
        stale = await self._stale(batch[:_WRITE_TRACES])
        pace, room = Pace(), min(_WRITE_BYTES, self._retention.volume_bytes)
        packed: list[Packed] = []
        for trace, held in batch[:_WRITE_TRACES]:
            packed.append(self._pack(trace, held, is_stale=trace.id in stale))
            if (room := room - len(packed[-1].body)) <= 0:
                break
            await pace()
        last, size = await self._shelf.put(packed)
        del batch[: len(packed)]
        # Another process may have erased, and swept, between the look above and the write.
        fresh = [(trace, held) for trace, held, _ in packed if trace.id not in stale]
        for trace_id, space in (await self._stale(fresh)).items():
            await self.remove(space, [trace_id])
        await self._retention.count(last, size)

    def _pack(self, trace: Trace, held: Provenance, *, is_stale: bool) -> Packed:
        if self._keeps_text and not (trace.redacted or is_stale):
            whole = Packed.of(trace, held)
            if len(whole.body) < self._retention.limit / 2:
                return whole
        return Packed.of(trace.without_text(), held)

    async def _stale(self, traces: Sequence[_Queued]) -> dict[str, str]:
        """The ids of those that may hold words already taken back, each with its space."""
        stale, pace = {}, Pace()
        for name in filter(None, {trace.space for trace, _ in traces}):
            space = await self._ledger.space(name)
            swept = await self._store.get(_SWEEPS, [path(name, "deleted"), path(name, "edited")])
            deleted, edited = (_TIME.unpack(value)[0] if value else 0 for value in swept)
            for trace, held in (queued for queued in traces if queued[0].space == name):
                # An edit takes as little as it can, so it trusts a trace that lists its events.
                last = deleted if _used_memory(trace) else max(deleted, edited)
                if trace.time.timestamp() < last or space.outdated(held.events, held.position):
                    stale[trace.id] = name
                await pace()
        return stale


def _used_memory(trace: Trace) -> bool:
    return any(isinstance(step, ReadStep) and step.replier for step in trace.steps)
