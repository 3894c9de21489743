"""Stores traces off the reply's path, finds them, and forgets them with the words they hold."""

import asyncio
import logging
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel, Field, field_validator

from actio.errors import NotFoundError, UnavailableError
from actio.memory.ledger import Ledger
from actio.runtime.traces.index import TraceIndex
from actio.runtime.traces.provenances import Provenances
from actio.runtime.traces.trace import Provenance, Status, Trace, TraceSummary
from actio.settings import Settings
from actio.store import Row, Store
from actio.supports.base import SupportName

logger = logging.getLogger(__name__)

_TRACES = "traces"
_SUMMARIES = "trace-summaries"
_PAGE = 500
_MOST_PENDING = 10_000
_BATCH_SECONDS = 0.02
_EXPIRY_SECONDS = 600
_TRACE_ID = re.compile("tr_[0-9a-f]{32}")
_PAUSES = (0.02, 0.04, 0.08, 0.16, 0.3, 0.6, 0.8)


class TraceFilter(BaseModel):
    space: str | None = None
    conversation: str | None = None
    person: str | None = None
    model: str | None = None
    status: Status | None = None
    support: SupportName | None = None
    q: str | None = Field(None, description="Words that the request began with.")
    since: datetime | None = None
    until: datetime | None = None
    limit: int = Field(50, ge=1, le=500)
    cursor: int | None = Field(None, ge=0, lt=2**53, description="The last page's `next_cursor`.")

    @field_validator("since", "until")
    @classmethod
    def _utc_unless_stated(cls, when: datetime | None) -> datetime | None:
        return when.replace(tzinfo=UTC) if when and not when.tzinfo else when

    @property
    def exact(self) -> dict[str, str]:
        """The fields that must be equal, and to what."""
        names = ("space", "conversation", "person", "model", "status")
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def accepts(self, trace: TraceSummary) -> bool:
        return (
            all(getattr(trace, name) == value for name, value in self.exact.items())
            and (self.support is None or self.support in trace.supports)
            and (self.q or "").casefold() in trace.preview.casefold()
            and (self.since or trace.time) <= trace.time <= (self.until or trace.time)
        )


class TracePage(BaseModel):
    traces: list[TraceSummary]
    next_cursor: int | None = None


class TraceLog:
    def __init__(
        self, store: Store, ledger: Ledger, settings: Settings, count_dropped: Callable[[int], None]
    ) -> None:
        self.removers: list[Callable[[list[str]], Awaitable[None]]] = []
        """Each is given the ids of traces that have just been erased or have expired."""
        self._settings = settings
        self._count_dropped = count_dropped
        self._next_expiry = 0.0
        self._dropping = self._closing = False
        self._store = store
        self._ledger = ledger
        self._newest = TraceIndex(store, _SUMMARIES, settings.trace_days)
        self._pending: list[tuple[Trace, Provenance]] = []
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
        async with self._writing:
            batch, self._pending = self._pending, []
            try:
                if batch:
                    await asyncio.shield(self._write(batch))
                    self._dropping = False
            except (UnavailableError, ValueError) as error:
                self._count_dropped(len(batch))
                if not self._dropping:
                    logger.warning("Traces are being dropped. %s", error)
                self._dropping = True

    async def expire(self) -> None:
        """Delete the traces that are past their time."""
        oldest_kept = datetime.now(UTC) - timedelta(days=self._settings.trace_days)
        after = 0
        erased: list[str] = []
        while self._settings.trace_days:
            _, rows = await self._store.changes(_SUMMARIES, after, _PAGE)
            kept = [TraceSummary.model_validate_json(row.value) for row in rows if row.value]
            expired = {summary.id: summary.space for summary in kept if summary.time < oldest_kept}
            if not rows or (kept and not expired):
                return
            # An erased trace's empty row goes once a later row expires: no index needs it then.
            for row in rows:
                if not row.value:
                    erased.append(row.key)
                elif erased and row.key in expired:
                    await self._store.remove(_SUMMARIES, erased)
                    erased = []
            after = rows[-1].seq
            await self._remove_expired(expired)
            # A long expiry holds up neither new traces nor a stop.
            await self.flush()
            if self._closing:
                return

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

    async def get(self, trace_id: str, opens: Callable[[str], bool] = lambda _: True) -> Trace:
        """It waits a little for a trace that another gateway may be about to write.

        One in a space that `opens` refuses is as one that does not exist.
        """
        for pause in (0, *_PAUSES):
            await asyncio.sleep(pause)
            for trace in await self.get_many([trace_id]):
                if trace.space is None or opens(trace.space):
                    return trace
            was_erased = await self._store.get(_SUMMARIES, [trace_id]) == [b""]
            if was_erased or not _TRACE_ID.fullmatch(trace_id):
                break
        raise NotFoundError(f"trace_id: there is no trace `{trace_id}`.", param="trace_id")

    async def get_many(self, ids: list[str]) -> list[Trace]:
        """Those of the traces that exist."""
        await self.flush()
        stored = await self._store.get(_TRACES, ids)
        return [Trace.model_validate_json(value) for value in stored if value]

    async def provenance(self, trace: Trace) -> Provenance:
        return await Provenances(self._store, trace.space or "").get(trace.id)

    async def find(self, wanted: TraceFilter) -> TracePage:
        """The newest traces that pass a filter."""
        await self.flush()
        found: list[TraceSummary] = []
        async for row in self._candidates(wanted):
            if row.value and wanted.accepts(summary := TraceSummary.model_validate_json(row.value)):
                if len(found) == wanted.limit:
                    return TracePage(traces=found, next_cursor=row.seq + 1)
                found.append(summary)
        return TracePage(traces=found)

    async def newest(self) -> TraceIndex:
        """The index of the newest traces, up to date."""
        await self.flush()
        await self._newest.catch_up()
        return self._newest

    async def in_space(
        self, space: str, chosen: Callable[[Provenance], bool], since: int = 0
    ) -> list[str]:
        """Newest first. It may pass over traces that hold no event at or after `since`."""
        await self.flush()
        return await Provenances(self._store, space).find(chosen, since)

    async def remove(self, space: str, ids: list[str]) -> None:
        # The index goes last, so that an erasure cut short finds the rest when it is repeated.
        for start in range(0, len(ids), _PAGE):
            page = ids[start : start + _PAGE]
            await self._store.write(_SUMMARIES, dict.fromkeys(page, b""))
            await self._remove_whole(page)
            await Provenances(self._store, space).remove(page)
        if ids and self._newest.exists:
            await self._newest.catch_up()

    async def _candidates(self, wanted: TraceFilter) -> AsyncIterator[Row]:
        """Newest first: one page of the store, what the index picks, then all that it lacks."""
        rows = await self._store.latest(_SUMMARIES, wanted.cursor, _PAGE)
        for row in rows:
            yield row
        if len(rows) < _PAGE:
            return
        index, before = await self.newest(), rows[-1].seq
        floor = min(index.floor, before)
        entries = index.select(
            wanted.exact,
            support=wanted.support,
            words=wanted.q,
            since=wanted.since,
            until=wanted.until,
            before=before,
        )
        for start in range(0, len(entries), wanted.limit + 1):
            batch = entries[start : start + wanted.limit + 1]
            values = await self._store.get(_SUMMARIES, [entry.id for entry in batch])
            for entry, value in zip(batch, values, strict=True):
                yield Row(entry.seq, entry.id, value or b"")
        if floor:
            async for row in self._newest_first(_SUMMARIES, floor):
                yield row

    async def _write_soon(self) -> None:
        while self._pending:
            await asyncio.sleep(_BATCH_SECONDS)
            await self.flush()
            if time.monotonic() > self._next_expiry:
                self._next_expiry = time.monotonic() + _EXPIRY_SECONDS
                with suppress(UnavailableError):
                    await self.expire()

    async def _write(self, batch: list[tuple[Trace, Provenance]]) -> None:
        by_space: defaultdict[str, dict[str, Provenance]] = defaultdict(dict)
        for trace, provenance in batch:
            if trace.space:
                by_space[trace.space][trace.id] = provenance
        stale: set[str] = set()
        for space, entries in by_space.items():
            provenances = Provenances(self._store, space)
            due = await provenances.add(entries)
            stale |= await self._outdated(space, entries)
            if due:
                await provenances.mark(due, (await self._ledger.space(space)).position)
        traces = [
            t.without_text() if t.redacted or t.id in stale or not self._settings.trace_text else t
            for t, _ in batch
        ]
        summary = set(TraceSummary.model_fields)
        # The summaries go first: expiry finds a trace by them, and the second write may fail.
        await self._store.write(
            _SUMMARIES, {t.id: t.model_dump_json(include=summary).encode() for t in traces}
        )
        await self._store.write(_TRACES, {t.id: t.model_dump_json().encode() for t in traces})
        # Another process may have erased, and swept, between the look above and the write.
        for space, entries in by_space.items():
            await self.remove(space, [*await self._outdated(space, entries) - stale])

    async def _remove_whole(self, ids: list[str]) -> None:
        await self._store.remove(_TRACES, ids)
        for remove in self.removers if ids else ():
            await remove(ids)

    async def _remove_expired(self, spaces: dict[str, str | None]) -> None:
        """The summaries go last, so that an expiry cut short finds the rest the next time."""
        await self._remove_whole([*spaces])
        for space in filter(None, set(spaces.values())):
            ids = [trace_id for trace_id, its_space in spaces.items() if its_space == space]
            await Provenances(self._store, space).remove(ids)
        await self._store.remove(_SUMMARIES, [*spaces])

    async def _outdated(self, name: str, entries: dict[str, Provenance]) -> set[str]:
        space = await self._ledger.space(name)
        return {
            key for key, entry in entries.items() if space.outdated(entry.events, entry.position)
        }

    async def _newest_first(self, table: str, before: int | None) -> AsyncIterator[Row]:
        while rows := await self._store.latest(table, before, _PAGE):
            for row in rows:
                yield row
            before = rows[-1].seq
