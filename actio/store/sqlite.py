"""The store in one SQLite file, shared by the processes of one machine."""

import asyncio
import sqlite3
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from actio.errors import UnavailableError
from actio.store.base import Head, Job, Row, StaleWriteError, Store

T = TypeVar("T")

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS heads (name TEXT PRIMARY KEY, epoch TEXT NOT NULL, seq INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS rows (
    name TEXT NOT NULL, key TEXT NOT NULL, seq INTEGER NOT NULL, value BLOB NOT NULL,
    PRIMARY KEY (name, key)
);
CREATE INDEX IF NOT EXISTS rows_in_order ON rows (name, seq);
CREATE TABLE IF NOT EXISTS jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT NOT NULL, payload BLOB NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0, held_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS jobs_in_order ON jobs (queue, id);
"""
_BUSY_SECONDS = 30
_LAST_SEQ = 2**63 - 1


class SqliteStore(Store):
    def __init__(self, file: Path) -> None:
        self.file = file
        # One thread owns the connection, so the event loop never waits for the disk.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._connection: sqlite3.Connection | None = None

    async def write(
        self, table: str, rows: Mapping[str, bytes], *, expect: Head | None = None
    ) -> Head:
        def write(db: sqlite3.Connection) -> Head:
            old = _head(db, table)
            if expect is not None and expect != old:
                raise StaleWriteError(table)
            if not rows:
                return old
            db.executemany(
                "INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?)",
                [(table, k, seq, v) for seq, (k, v) in enumerate(rows.items(), old.seq + 1)],
            )
            new = Head(old.epoch or uuid.uuid4().hex, old.seq + len(rows))
            db.execute("INSERT OR REPLACE INTO heads VALUES (?, ?, ?)", (table, *new))
            return new

        return await self._run(write, "BEGIN IMMEDIATE")

    async def get(self, table: str, keys: Sequence[str]) -> list[bytes | None]:
        def get(db: sqlite3.Connection) -> list[bytes | None]:
            query = "SELECT value FROM rows WHERE name = ? AND key = ?"
            found = (db.execute(query, (table, key)).fetchone() for key in keys)
            return [row[0] if row else None for row in found]

        return await self._run(get)

    async def changes(self, table: str, after: int, limit: int) -> tuple[Head, list[Row]]:
        query = "SELECT seq, key, value FROM rows WHERE name = ? AND seq > ? ORDER BY seq LIMIT ?"
        return await self._run(
            lambda db: (
                _head(db, table),
                [*map(Row._make, db.execute(query, (table, after, limit)))],
            )
        )

    async def latest(self, table: str, before: int | None, limit: int) -> list[Row]:
        query = (
            "SELECT seq, key, value FROM rows WHERE name = ? AND seq < ? ORDER BY seq DESC LIMIT ?"
        )
        arguments = (table, _LAST_SEQ if before is None else before, limit)
        return await self._run(lambda db: [*map(Row._make, db.execute(query, arguments))])

    async def remove(self, table: str, keys: Sequence[str]) -> None:
        await self._change(
            "DELETE FROM rows WHERE name = ? AND key = ?", [(table, k) for k in keys]
        )

    async def drop(self, table: str) -> None:
        def drop(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM rows WHERE name = ?", (table,))
            db.execute("DELETE FROM heads WHERE name = ?", (table,))

        await self._run(drop, "BEGIN IMMEDIATE")

    async def tables(self, prefix: str) -> list[str]:
        query = "SELECT name FROM heads WHERE substr(name, 1, length(?1)) = ?1 ORDER BY name"
        return await self._run(lambda db: [name for (name,) in db.execute(query, (prefix,))])

    async def enqueue(self, queue: str, payloads: Sequence[bytes]) -> None:
        statement = "INSERT INTO jobs (queue, payload) VALUES (?, ?)"
        await self._change(statement, [(queue, payload) for payload in payloads])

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

        return await self._run(claim, "BEGIN IMMEDIATE")

    async def renew(self, queue: str, consumer: str, job: Job) -> None:
        await self._change("UPDATE jobs SET held_at = ? WHERE id = ?", [(time.time(), job.id)])

    async def finish(self, queue: str, job: Job) -> None:
        await self._change("DELETE FROM jobs WHERE id = ?", [(job.id,)])

    async def depth(self, queue: str) -> int:
        query = "SELECT count(*) FROM jobs WHERE queue = ?"
        return await self._run(lambda db: int(db.execute(query, (queue,)).fetchone()[0]))

    async def scrub(self) -> None:
        await self._run(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall(), None)

    async def close(self) -> None:
        if self._connection is not None:
            await asyncio.wrap_future(self._thread.submit(self._connection.close))
            self._connection = None
        self._thread.shutdown()

    async def _change(self, statement: str, arguments: Sequence[tuple[object, ...]]) -> None:
        await self._run(lambda db: db.executemany(statement, arguments).rowcount, "BEGIN IMMEDIATE")

    async def _run(self, work: Callable[[sqlite3.Connection], T], begin: str | None = "BEGIN") -> T:
        def transaction() -> T:
            try:
                with self._connect() as db:
                    if begin:
                        db.execute(begin)
                    return work(db)
            except (sqlite3.DatabaseError, OSError) as error:
                raise UnavailableError(f"The store at {self.file} failed: {error}.") from error

        return await asyncio.wrap_future(self._thread.submit(transaction))

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.file.touch(mode=0o600)
            connection = sqlite3.connect(self.file, timeout=_BUSY_SECONDS, isolation_level=None)
            _create_schema(connection)
            self._connection = connection
        return self._connection


def _create_schema(db: sqlite3.Connection) -> None:
    # Turning on WAL ignores the busy timeout, and a gateway and its workers start together.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            db.executescript(_SCHEMA)
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _head(db: sqlite3.Connection, table: str) -> Head:
    row = db.execute("SELECT epoch, seq FROM heads WHERE name = ?", (table,)).fetchone()
    return Head(*row) if row else Head()
