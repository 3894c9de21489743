"""Finds traces by their summaries."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

from pydantic import BaseModel, Field, field_validator

from actio.pace import Pace
from actio.runtime.traces.index import TraceIndex, names_trace, searched_in
from actio.runtime.traces.shelf import SUMMARIES
from actio.runtime.traces.trace import Status, TraceSummary
from actio.store import Row, Store
from actio.supports import SupportName

_PAGE = 500


class TraceFilter(BaseModel):
    space: str | None = None
    conversation: str | None = None
    person: str | None = None
    model: str | None = None
    status: Status | None = None
    support: SupportName | None = None
    q: str | None = Field(
        None,
        max_length=1000,
        description="A trace's id, or words: of the message, its speaker's name or the error.",
    )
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
            and self._is_named(trace)
            and (self.since or trace.time) <= trace.time <= (self.until or trace.time)
        )

    @property
    def words(self) -> list[str]:
        return (self.q or "").casefold().split()

    def _is_named(self, trace: TraceSummary) -> bool:
        text = searched_in(vars(trace)) if self.words else ""
        return all(word in text or names_trace(word, trace.id) for word in self.words)


class TracePage(BaseModel):
    traces: list[TraceSummary]
    next_cursor: int | None = None
    running: list[TraceSummary] = Field([], description="Under way in the gateway that answers.")


def listed(trace: TraceSummary) -> TraceSummary:
    return TraceSummary.model_validate(vars(trace) | {"asked": ""})


class TraceSearch:
    def __init__(self, store: Store, days: float) -> None:
        self.index = TraceIndex(store, SUMMARIES, days)
        self._store = store

    async def find(self, wanted: TraceFilter) -> TracePage:
        """The newest traces that pass a filter."""
        found: list[TraceSummary] = []
        pace = Pace()
        async for row in self._candidates(wanted):
            await pace()
            if row.value and wanted.accepts(summary := TraceSummary.model_validate_json(row.value)):
                if len(found) == wanted.limit:
                    return TracePage(traces=found, next_cursor=row.seq + 1)
                found.append(listed(summary))
        return TracePage(traces=found)

    async def _candidates(self, wanted: TraceFilter) -> AsyncIterator[Row]:
        """Newest first: one page of the store, what the index picks, then all that it lacks."""
        rows = await self._store.latest(SUMMARIES, wanted.cursor, _PAGE)
        for row in rows:
            yield row
        if len(rows) < _PAGE:
            return
        index, before = self.index, rows[-1].seq
        await index.catch_up()
        floor = min(index.floor, before)
        entries = index.select(
            wanted.exact,
            support=wanted.support,
            words=wanted.words,
            since=wanted.since,
            until=wanted.until,
            before=before,
        )
        for start in range(0, len(entries), _PAGE):
            batch = entries[start : start + _PAGE]
            values = await self._store.get(SUMMARIES, [entry.id for entry in batch])
            for entry, value in zip(batch, values, strict=True):
                yield Row(entry.seq, entry.id, value or b"")
        if floor:
            async for row in self._newest_first(floor):
                yield row

    async def _newest_first(self, before: int | None) -> AsyncIterator[Row]:
        while rows := await self._store.latest(SUMMARIES, before, _PAGE):
            for row in rows:
                yield row
            before = rows[-1].seq
