"""The newest traces' summaries in memory, so that a rare filter need not read the whole store."""

import sys
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

import orjson

from actio.store import Head, Mirror, Row, Store

MOST_ENTRIES = 200_000

_SEARCHED = ("person", "person_name", "error", "error_status", "error_code", "preview", "asked")
_CHARACTERS_HELD = 800


def searched_in(summary: Mapping[str, Any]) -> str:
    return " ".join(map(str, filter(None, map(summary.get, _SEARCHED)))).casefold()


def names_trace(word: str, trace_id: str) -> bool:
    """Only with its prefix, or any number that is searched for would be in some ids."""
    return word.startswith("tr_") and trace_id.startswith(word)


class Entry(NamedTuple):
    seq: int
    id: str
    time: datetime
    space: str | None
    conversation: str | None
    person: str | None
    model: str | None
    status: str
    supports: tuple[str, ...]
    refused: bool
    words: str | None
    """What a search looks in. None if that is long, so that only the store can rule it out."""
    ms: float
    added_ms: float
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int


class TraceIndex(Mirror):
    """It is filled on first use. The rows before `floor` are only in the store."""

    def __init__(self, store: Store, table: str, days: float, most: int = MOST_ENTRIES) -> None:
        self._days = days
        self._most = most
        super().__init__(store, table)

    def reset(self) -> None:
        self._entries: OrderedDict[str, Entry] = OrderedDict()
        self.is_full = False
        """Whether older traces were left out for want of room."""
        self.floor = 0

    async def catch_up(self) -> None:
        head, oldest = await self.store.changes(self.table, 0, 1)
        if not self.exists and oldest and oldest[0].seq <= head.seq - self._most:
            self._head = Head(head.epoch, head.seq - self._most)
            self.floor, self.is_full = self._head.seq + 1, True
        await super().catch_up()
        # Old traces go and leave no change behind, so each index sees to that for itself.
        first = oldest[0].seq if oldest else head.seq + 1
        oldest_kept = datetime.now(UTC) - timedelta(days=self._days)
        while self._entries and (
            self._oldest().seq < first or (self._days and self._oldest().time < oldest_kept)
        ):
            self._drop_oldest()
            self.is_full = False

    def apply(self, rows: list[Row]) -> None:
        for row in rows:
            self._entries.pop(row.key, None)
            if row.value:
                self._entries[row.key] = _entry(row)
        while len(self._entries) > self._most:
            self._drop_oldest()
            self.is_full = True

    def select(
        self,
        equal: Mapping[str, str],
        *,
        support: str | None = None,
        words: Sequence[str] = (),
        since: datetime | None = None,
        until: datetime | None = None,
        before: int | None = None,
    ) -> list[Entry]:
        """The entries that may pass every test given, newest first."""
        # A pass for each test, since one call for each entry would cost several times as much.
        found = list(reversed(self._entries.values()))
        for name, value in equal.items():
            field = attrgetter(name)
            found = [entry for entry in found if field(entry) == value]
        if support:
            found = [entry for entry in found if support in entry.supports]
        for word in words:
            found = [
                e for e in found if e.words is None or word in e.words or names_trace(word, e.id)
            ]
        if since:
            found = [entry for entry in found if entry.time >= since]
        if until:
            found = [entry for entry in found if entry.time <= until]
        return found if before is None else [entry for entry in found if entry.seq < before]

    def _oldest(self) -> Entry:
        return next(iter(self._entries.values()))

    def _drop_oldest(self) -> None:
        self.floor = self._entries.popitem(last=False)[1].seq + 1


def _entry(row: Row) -> Entry:
    summary = orjson.loads(row.value)
    usage, words = summary["usage"], searched_in(summary)
    return Entry(
        row.seq,
        row.key,
        datetime.fromisoformat(summary["time"]),
        summary["space"],
        summary["conversation"],
        summary["person"],
        summary["model"],
        sys.intern(summary["status"]),
        tuple(map(sys.intern, summary["supports"])),
        summary.get("refused", False),
        words if len(words) <= _CHARACTERS_HELD else None,
        summary["ms"],
        summary["added_ms"],
        usage["prompt_tokens"],
        usage["completion_tokens"],
        usage["cached_tokens"],
    )
