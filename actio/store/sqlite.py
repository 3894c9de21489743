"""The store in one SQLite file, shared by the processes of one machine."""

import asyncio
import sqlite3
import threading
import time
import uuid
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from actio.errors import UnavailableError
from actio.store.base import (
    FORMAT,
    META,
    PAGE_PARTS,
    Head,
    Job,
    Jobs,
    Part,
    Row,
    StaleWriteError,
    Store,
    holds_data,
    next_page,
)
from actio.store.breaker import Breaker
from actio.store.shared_run import SharedRun
from actio.store.sqlite_connection import READ, WRITE, SqliteConnection, empty_log
from actio.store.sqlite_scrubber import SqliteScrubber, is_called_for

T = TypeVar("T")

_PATIENCE_SECONDS = 10
_LAST_SEQ = 2**63 - 1
_ENQUEUE = "INSERT INTO jobs (queue, payload) VALUES (?, ?)"
# A table is dropped with its head, at once. Its rows then go a page at a time, unseen.
_HAS_HEAD = "EXISTS (SELECT 1 FROM heads WHERE name = ?1)"
_ROWS = f"FROM rows WHERE name = ?1 AND {_HAS_HEAD}"
_DROPPED_ROWS = f"SELECT rowid FROM rows WHERE name = ?1 AND NOT {_HAS_HEAD}"


class SqliteStore(Store):
    def __init__(self, file: Path) -> None:
        self.file = file
        # Reads have a thread of their own, so that none waits for a write's lock or its sync.
        self._reader, self._writer = SqliteConnection(file), SqliteConnection(file)
        self._breakers = {
            connection: Breaker(connection.name, _PATIENCE_SECONDS, partial(connection.probe, how))
            for connection, how in ((self._reader, READ), (self._writer, WRITE))
        }
        self._syncs = SharedRun()
        self._scrubber = SqliteScrubber(self._write, self._empty_log)

    async def check_format(self) -> None:
        await super().check_format()
        if await self._read(is_called_for):
            self._scrubber.resume()

    async def _set(
        self, table: str, rows: Mapping[str, bytes], expect: Head | None, jobs: Jobs, urgent: bool
    ) -> Head:
        def write(db: sqlite3.Connection) -> Head:
            old = _head(db, table)
            if expect is not None and expect != old:
                raise StaleWriteError(table)
            if not rows:
                return old
            if not old.epoch:
                db.execute("DELETE FROM rows WHERE name = ?", (table,))
            db.executemany(
                "INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?)",
                [(table, k, seq, v) for seq, (k, v) in enumerate(rows.items(), old.seq + 1)],
            )
            new = Head(old.epoch or uuid.uuid4().hex, old.seq + len(rows))
            db.execute("INSERT OR REPLACE INTO heads VALUES (?, ?, ?)", (table, *new))
            db.executemany(_ENQUEUE, jobs)
            return new

        staged = partial(self._writer.run, write, WRITE, adds=not urgent, synced=False)
        return await self._breakers[self._writer](staged)

    async def sync(self) -> None:
        await self._syncs(partial(self._breakers[self._writer], self._writer.sync))

    async def get(self, table: str, keys: Sequence[str]) -> list[bytes | None]:
        def get(db: sqlite3.Connection) -> list[bytes | None]:
            query = f"SELECT value {_ROWS} AND key = ?"
            found = (db.execute(query, (table, key)).fetchone() for key in keys)
            return [row[0] if row else None for row in found]

        return await self._read(get)

    async def changes(self, table: str, after: int, limit: int) -> tuple[Head, list[Row]]:
        query = f"SELECT seq, key, value {_ROWS} AND seq > ? ORDER BY seq LIMIT ?"
        return await self._read(
            lambda db: (
                _head(db, table),
                [*map(Row._make, db.execute(query, (table, after, limit)))],
            )
        )

    async def latest(self, table: str, before: int | None, limit: int) -> list[Row]:
        query = f"SELECT seq, key, value {_ROWS} AND seq < ? ORDER BY seq DESC LIMIT ?"
        arguments = (table, _LAST_SEQ if before is None else before, limit)
        return await self._read(lambda db: [*map(Row._make, db.execute(query, arguments))])

    async def remove(self, table: str, keys: Sequence[str]) -> None:
        await self._change(
            "DELETE FROM rows WHERE name = ? AND key = ?", [(table, k) for k in keys]
        )

    async def drop(self, table: str) -> None:
        def clear(db: sqlite3.Connection) -> bool:
            query = f"DELETE FROM rows WHERE rowid IN ({_DROPPED_ROWS} LIMIT {PAGE_PARTS})"
            return db.execute(query, (table,)).rowcount == PAGE_PARTS

        def drop(db: sqlite3.Connection) -> bool:
            db.execute("DELETE FROM heads WHERE name = ?", (table,))
            return clear(db)

        more = await self._write(drop)
        while more:
            began = time.monotonic()
            more = await self._write(clear)
            # Other processes poll for the lock, and would seldom find it free without a pause.
            await asyncio.sleep(time.monotonic() - began)

    async def tables(self, prefix: str) -> list[str]:
        query = "SELECT name FROM heads WHERE substr(name, 1, length(?1)) = ?1 ORDER BY name"
        return await self._read(lambda db: [name for (name,) in db.execute(query, (prefix,))])

    async def enqueue(self, queue: str, payloads: Sequence[bytes]) -> None:
        await self._change(_ENQUEUE, [(queue, payload) for payload in payloads])

    async def claim(self, queue: str, consumer: str, lease: float) -> Job | None:
        def claim(db: sqlite3.Connection) -> Job | None:
            now = time.time()
            row = db.execute(
                "SELECT id, payload, attempts + 1 FROM jobs WHERE queue = ? AND held_at <= ? "
                "ORDER BY id LIMIT 1",
                (queue, now - lease),
            ).fetchone()
            if row is None:
                return None
            number, payload, attempt = row
            db.execute(
                "UPDATE jobs SET attempts = ?, held_at = ? WHERE id = ?", (attempt, now, number)
            )
            return Job(str(number), payload, attempt)

        return await self._write(claim)

    async def renew(self, queue: str, consumer: str, job: Job) -> None:
        await self._change("UPDATE jobs SET held_at = ? WHERE id = ?", [(time.time(), job.id)])

    async def finish(self, queue: str, job: Job) -> None:
        await self._change("DELETE FROM jobs WHERE id = ?", [(job.id,)])

    async def depth(self, queue: str) -> int:
        query = "SELECT count(*) FROM jobs WHERE queue = ?"
        return await self._read(lambda db: int(db.execute(query, (queue,)).fetchone()[0]))

    async def scrub(self) -> None:
        await self._scrubber.ask()

    async def snapshot(self) -> AsyncGenerator[Part]:
        connection = SqliteConnection(self.file)
        try:
            parts = await connection.run(_parts, READ, leave_open=True)
            while page := await connection.run(lambda _: next_page(parts), None, leave_open=True):
                for part in page:
                    yield part
        finally:
            await connection.close()
            # This reader may have outlasted a process whose scrub it held up.
            with suppress(UnavailableError):
                await self._empty_log()

    async def restore(self, parts: Iterable[Part]) -> None:
        def restore(db: sqlite3.Connection) -> None:
            query = "SELECT name FROM heads WHERE name != ? UNION ALL SELECT queue FROM jobs"
            if held := db.execute(f"{query} LIMIT 1", (META,)).fetchone():
                raise holds_data(self._writer.name, held[0])
            db.execute("DELETE FROM rows")
            stamp = [Part("table", META, 1), Part("row", META, 1, "format", b"%d" % FORMAT)]
            _insert(db, stamp)
            _insert(db, takewhile(lambda _: not abandoned.is_set(), parts))
            if abandoned.is_set():
                db.rollback()

        # Cancelling does not reach the thread, which would go on to commit.
        abandoned = threading.Event()
        try:
            await self._writer.run(restore, WRITE, adds=True)
        finally:
            abandoned.set()

    async def close(self) -> None:
        self._scrubber.close()
        for breaker in self._breakers.values():
            breaker.close()
        await self._reader.close()
        await self._writer.close()

    async def _change(self, statement: str, arguments: Sequence[tuple[object, ...]]) -> None:
        await self._write(lambda db: db.executemany(statement, arguments).rowcount)

    async def _read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await self._breakers[self._reader](partial(self._reader.run, work, READ))

    async def _write(self, work: Callable[[sqlite3.Connection], T], *, adds: bool = False) -> T:
        return await self._breakers[self._writer](partial(self._writer.run, work, WRITE, adds=adds))

    async def _empty_log(self) -> bool:
        return await self._breakers[self._writer](partial(self._writer.run, empty_log, None))


def _parts(db: sqlite3.Connection) -> Iterator[Part]:
    for name, seq in db.execute("SELECT name, seq FROM heads WHERE name != ?", (META,)):
        yield Part("table", name, seq)
        query = "SELECT seq, key, value FROM rows WHERE name = ? ORDER BY seq"
        for row in db.execute(query, (name,)):
            yield Part("row", name, *row)
    for queue, payload in db.execute("SELECT queue, payload FROM jobs ORDER BY id"):
        yield Part("job", queue, value=payload)


def _insert(db: sqlite3.Connection, parts: Iterable[Part]) -> None:
    epoch = uuid.uuid4().hex
    for kind, name, seq, key, value in parts:
        if kind == "table":
            db.execute("INSERT OR REPLACE INTO heads VALUES (?, ?, ?)", (name, epoch, seq))
        elif kind == "row":
            db.execute("INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?)", (name, key, seq, value))
        else:
            db.execute(_ENQUEUE, (name, value))


def _head(db: sqlite3.Connection, table: str) -> Head:
    row = db.execute("SELECT epoch, seq FROM heads WHERE name = ?", (table,)).fetchone()
    return Head(*row) if row else Head()
