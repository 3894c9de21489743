"""Clears erased words from SQLite's files.

`secure_delete` zeroes a row where it lies, but not the copies left in a page's free space when the
row was moved to a neighbour. VACUUM would clear those, but stops every writer and needs room for a
second store. So rows are moved from the table's front to its end, a few at a time, until each page
has been freed, which zeroes it. The call for that is a row, and outlives the process that made it.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress

from actio.errors import UnavailableError
from actio.store.base import PAGE_PARTS

_STEP_BYTES = 2**18
_REST_SECONDS = 1.0
_READERS_SECONDS = 1.0
_RETRY_SECONDS = 0.2
# It has no head, so it is in no table and no export.
_CALL = "FROM rows WHERE name = 'scrub' AND key = 'until'"

Write = Callable[[Callable[[sqlite3.Connection], bool]], Awaitable[bool]]


class SqliteScrubber:
    def __init__(self, write: Write, empty_log: Callable[[], Awaitable[bool]]) -> None:
        self._write = write
        self._empty_log = empty_log
        self._task: asyncio.Task[None] | None = None
        self._due = False

    async def ask(self) -> None:
        """A small store is clean when this returns, unless a reader stays in the log for long."""
        more = await self._write(_call)
        if not (emptied := await self._empty_log()) or more:
            self.resume()
        if not emptied:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._outwait_readers(), _READERS_SECONDS)

    def resume(self) -> None:
        """Answer any call that stands, in the background."""
        self._due = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        while self._due:
            await asyncio.sleep(_REST_SECONDS)
            self._due = False
            try:
                more = await self._write(_move_some)
                if not await self._empty_log() or more:
                    self._due = True
            except UnavailableError:
                self._due = True

    async def _outwait_readers(self) -> None:
        while not await self._empty_log():  # noqa: ASYNC110 Readers cannot signal.
            await asyncio.sleep(_RETRY_SECONDS)


def is_called_for(db: sqlite3.Connection) -> bool:
    return db.execute(f"SELECT 1 {_CALL}").fetchone() is not None


def _call(db: sqlite3.Connection) -> bool:
    # The last page is freed only once the rows that will join it have moved on too.
    [(end,)] = db.execute(f"SELECT coalesce(max(rowid), 0) + {PAGE_PARTS} FROM rows")
    db.execute("INSERT OR REPLACE INTO rows VALUES ('scrub', 'until', 0, ?)", (b"%d" % end,))
    return _move_some(db)


def _move_some(db: sqlite3.Connection) -> bool:
    """Whether more are left to move."""
    if (call := db.execute(f"SELECT value {_CALL}").fetchone()) is None:
        return False
    rows, size, last, more = [], 0, 0, False
    with closing(db.execute("SELECT rowid, * FROM rows ORDER BY rowid")) as oldest:
        for last, *row in oldest:
            rows.append(row)
            size += len(row[-1])
            if size > _STEP_BYTES or len(rows) == PAGE_PARTS:
                more = last < int(call[0]) and oldest.fetchone() is not None
                break
    db.execute("DELETE FROM rows WHERE rowid <= ?", (last,))
    db.executemany("INSERT INTO rows VALUES (?, ?, ?, ?)", rows)
    if not more:
        db.execute(f"DELETE {_CALL}")
    return more
