"""A connection to the SQLite file, on a thread of its own so that no event loop waits for it."""

import asyncio
import errno
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from actio.errors import UnavailableError
from actio.store.base import FORMAT, META, FullError, wrong_format
from actio.store.sqlite_reserve import Reserve

T = TypeVar("T")

READ = "BEGIN"
WRITE = "BEGIN IMMEDIATE"

_BUSY_SECONDS = 15
_READERS_MILLISECONDS = 20
# Each is raised before a commit is whole. A quota gives an I/O error.
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_CREATING = threading.Lock()
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA secure_delete = ON;
PRAGMA journal_size_limit = 67108864;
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


class SqliteConnection:
    def __init__(self, file: Path) -> None:
        self.name = f"The store at {file}"
        self._file = file
        self._reserve = Reserve(file)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._syncing_thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-sync")
        self._db: sqlite3.Connection | None = None

    async def run(
        self,
        work: Callable[[sqlite3.Connection], T],
        begin: str | None,
        *,
        leave_open: bool = False,
        adds: bool = False,
        synced: bool = True,
    ) -> T:
        """Do the work in a transaction, which is committed unless it fails or is left open.

        On a full disk, work that `adds` is refused, and other work is given the reserve.
        A commit that is not `synced` is durable after the next `sync`.
        """

        def begun(db: sqlite3.Connection) -> T:
            if begin == WRITE:
                db.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            if begin:
                db.execute(begin)
                _check_format(db)
            result = work(db)
            if adds:
                self._reserve.keep(_size(db))
            return result

        def transaction() -> T:
            try:
                if leave_open:
                    return begun(self._connect())
                with self._connect() as db:
                    return begun(db)
            except (sqlite3.DatabaseError, OSError) as error:
                kind = FullError if _is_full(error) else UnavailableError
                raise kind(f"{self.name} failed: {error}.") from error

        def with_reserve() -> T:
            try:
                return transaction()
            except FullError:
                with suppress(sqlite3.DatabaseError, OSError):
                    self._reserve.release()
                    empty_log(self._connect())
                return transaction()

        return await asyncio.wrap_future(self._thread.submit(transaction if adds else with_reserve))

    async def sync(self) -> None:
        """Sync the log, whoever wrote to it. It has a thread of its own, so that writes go on."""

        def sync_log() -> None:
            # SQLite holds no lock on the log, so closing it drops none.
            with Path(f"{self._file.resolve()}-wal").open("rb", buffering=0) as log:
                os.fsync(log.fileno())

        try:
            # The last connection to close syncs the log, and deletes it.
            with suppress(FileNotFoundError):
                await asyncio.wrap_future(self._syncing_thread.submit(sync_log))
        except OSError as error:
            raise UnavailableError(f"{self.name} failed: {error}.") from error

    async def probe(self, begin: str) -> None:
        await self.run(lambda _: None, begin)

    async def close(self) -> None:
        if self._db is not None:
            await asyncio.wrap_future(self._thread.submit(self._db.close))
            self._db = None
        self._thread.shutdown()
        self._syncing_thread.shutdown()

    def _connect(self) -> sqlite3.Connection:
        if self._db is None:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing a descriptor of a file that is open would drop this process's locks on it.
            with _CREATING:
                if not self._file.exists():
                    self._file.touch(mode=0o600)
            db = sqlite3.connect(self._file, timeout=_BUSY_SECONDS, isolation_level=None)
            _create_schema(db)
            self._db = db
        return self._db


def empty_log(db: sqlite3.Connection) -> bool:
    """False if a reader is in the way. Writers wait while this does, so it soon gives up."""
    db.execute(f"PRAGMA busy_timeout = {_READERS_MILLISECONDS}")
    try:
        [(blocked, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")
    return not blocked


def _size(db: sqlite3.Connection) -> int:
    [(pages,)], [(page_size,)] = db.execute("PRAGMA page_count"), db.execute("PRAGMA page_size")
    return int(pages * page_size)


def _is_full(error: sqlite3.DatabaseError | OSError) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return getattr(error, "sqlite_errorcode", None) in _FULL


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


def _check_format(db: sqlite3.Connection) -> None:
    query = "SELECT CAST(value AS TEXT) FROM rows WHERE name = ? AND key = 'format'"
    stamp = db.execute(query, (META,)).fetchone()
    if stamp and stamp[0] != str(FORMAT):
        raise wrong_format(stamp[0])
