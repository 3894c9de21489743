"""The store's whole interface: tables with a change feed, and work queues."""

import re
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple, TypeVar
from urllib.parse import quote

from actio.errors import ConflictError, UnavailableError

FORMAT = 1
META = "meta"
IMPORTING = "importing"
"""What the format begins with while an import is not whole."""
PAGE_PARTS = 500
PAGE_BYTES = 2**21
_MARK_BYTES = 8
_NEEDS_NO_QUOTING = re.compile(r"[A-Za-z0-9_.~-]*").fullmatch
_BYTES_A_REPLACED_ROW = 1024


class Row(NamedTuple):
    seq: int
    key: str
    value: bytes


class Head(NamedTuple):
    """Where a table stands. Its epoch changes whenever it may have lost rows."""

    epoch: str = ""
    seq: int = 0


class Job(NamedTuple):
    id: str
    payload: bytes
    attempt: int


Jobs = Sequence[tuple[str, bytes]]
"""Each with the name of its queue."""


class Part(NamedTuple):
    """A piece of a whole store: a table with its last sequence number, a row, or a job."""

    kind: Literal["table", "row", "job"]
    name: str
    seq: int = 0
    key: str = ""
    value: bytes = b""


Held = TypeVar("Held", Row, Part)


class StaleWriteError(Exception):
    """Someone else wrote to the table first. Catch up and try again."""


class FullError(UnavailableError):
    """The store has no room, and nothing was written."""


class UnsafeStoreError(UnavailableError):
    """The store is set up in a way that loses data."""


class Store(ABC):
    """Every method raises `UnavailableError` if the store cannot be reached or written, or has
    another format. A write that raises it was made whole or not at all, and nobody knows which.

    A full store still erases: of all its methods it refuses only `restore`, and a `write` that
    does more than take things back.
    """

    async def write(
        self,
        table: str,
        rows: Mapping[str, bytes],
        *,
        expect: Head | None = None,
        jobs: Jobs = (),
    ) -> Head:
        """Set all the rows or none, durably. Each takes the table's next sequence number.

        A replaced value is gone. With `expect`, raise `StaleWriteError` if the table has moved.
        `jobs` are queued in the same step, if there are rows.
        """
        head = await self.stage(table, rows, expect=expect, jobs=jobs)
        await self.sync()
        return head

    async def stage(
        self, table: str, rows: Mapping[str, bytes], *, expect: Head | None, jobs: Jobs
    ) -> Head:
        """As `write`, but a power cut may undo it until a later `sync` has returned."""
        try:
            return await self._set(table, rows, expect, jobs, urgent=False)
        except FullError:
            if not _takes_back([*rows.values()], await self.get(table, [*rows])):
                raise
        return await self._set(table, rows, expect, jobs, urgent=True)

    @abstractmethod
    async def _set(
        self, table: str, rows: Mapping[str, bytes], expect: Head | None, jobs: Jobs, urgent: bool
    ) -> Head:
        """As `stage`. Only what is urgent may pass the store's limit."""

    @abstractmethod
    async def sync(self) -> None:
        """Make all that was staged durable. Callers who wait together share one sync."""

    @abstractmethod
    async def get(self, table: str, keys: Sequence[str]) -> list[bytes | None]:
        """The value of each key, in order."""

    @abstractmethod
    async def changes(self, table: str, after: int, limit: int) -> tuple[Head, list[Row]]:
        """The head, and the rows last written after a sequence number, oldest first."""

    @abstractmethod
    async def latest(self, table: str, before: int | None, limit: int) -> list[Row]:
        """The rows last written before a sequence number, newest first."""

    @abstractmethod
    async def remove(self, table: str, keys: Sequence[str]) -> None:
        """Delete rows and leave no change behind. In a mirrored table, write `b""` instead."""

    @abstractmethod
    async def drop(self, table: str) -> None:
        """Delete a table."""

    @abstractmethod
    async def tables(self, prefix: str) -> list[str]:
        """The names of the tables that start with a prefix, sorted."""

    @abstractmethod
    async def enqueue(self, queue: str, payloads: Sequence[bytes]) -> None:
        """Add jobs. A payload holds ids, never users' text: erasure does not reach queues."""

    @abstractmethod
    async def claim(self, queue: str, consumer: str, lease: float) -> Job | None:
        """Take the oldest job that nobody has held in the last `lease` seconds."""

    @abstractmethod
    async def renew(self, queue: str, consumer: str, job: Job) -> None:
        """Start a held job's lease again."""

    @abstractmethod
    async def finish(self, queue: str, job: Job) -> None:
        """Remove a job for good."""

    @abstractmethod
    async def depth(self, queue: str) -> int:
        """How many jobs are waiting or held."""

    @abstractmethod
    async def scrub(self) -> None:
        """Clear replaced values from the store's files. What takes long goes on afterwards."""

    @abstractmethod
    def snapshot(self) -> AsyncGenerator[Part]:
        """All that the store held at one instant, while others go on writing. Jobs are in order."""

    @abstractmethod
    async def restore(self, parts: Iterable[Part]) -> None:
        """Fill an empty store with a snapshot. Nobody can read it until it is whole."""

    @abstractmethod
    async def close(self) -> None: ...

    async def check_format(self) -> None:
        """Stamp a new store. Refuse one that a later release wrote, or that would lose data."""
        if await self.get(META, ["format"]) == [None]:
            await self.write(META, {"format": str(FORMAT).encode()})

    async def cautions(self) -> list[str]:
        """What its operator should know of a store that is in use, with the remedy."""
        return []


def _takes_back(new: Sequence[bytes], old: Sequence[bytes | None]) -> bool:
    """Whether a write only sets marks, or adds little for each row that it blanks or replaces.

    That little is for an erasure's records, and is too little to let other writes ride along.
    """
    if all(len(value) <= _MARK_BYTES for value in new):
        return True
    replaced = sum(bool(before) or not after for before, after in zip(old, new, strict=True))
    growth = sum(map(len, new)) - sum(map(len, filter(None, old)))
    return growth <= replaced * _BYTES_A_REPLACED_ROW


def wrong_format(stamp: str) -> UnavailableError:
    if stamp.startswith(IMPORTING):
        return UnavailableError(
            "An import into the store has not finished. Wait for it, or run it again."
        )
    return UnavailableError(
        f"The store has format {stamp}, and this Actio reads up to {FORMAT}. Upgrade Actio."
    )


def holds_data(store: str, example: str) -> ConflictError:
    return ConflictError(f"{store} holds data already, such as `{example}`. Use an empty store.")


def next_page(parts: Iterator[Held], most_bytes: int = PAGE_BYTES) -> list[Held]:
    """As many as are fit to hold at once. It is empty at their end."""
    page, size = [], 0
    for part in islice(parts, PAGE_PARTS):
        page.append(part)
        if (size := size + len(part.value)) > most_bytes:
            break
    return page


def path(*parts: str) -> str:
    """A table name or key that no other list of parts can spell."""
    is_plain = _NEEDS_NO_QUOTING("".join(parts))
    return "/".join(parts if is_plain else (quote(part, safe="") for part in parts))
