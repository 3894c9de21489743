"""A process's copy of one table, kept current through the change feed."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from actio.pace import Pace
from actio.store.base import Head, Jobs, Row, StaleWriteError, Store, next_page
from actio.store.shared_run import SharedRun

T = TypeVar("T")

_PAGE = 2000
_SLICE_BYTES = 2**14


class Mirror(ABC):
    """Subclasses build an index from rows. Call `catch_up` before reading it.

    After any other `await`, it may hold only the first rows of a long write.
    """

    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = table
        self._head = Head()
        self._reads = SharedRun()
        self._reading = self._reads.lock
        self._writing = asyncio.Lock()
        self.reset()

    @property
    def exists(self) -> bool:
        """Whether anything has ever been written to the table."""
        return self._head.seq > 0

    @abstractmethod
    def reset(self) -> None:
        """Start from an empty table."""

    @abstractmethod
    def apply(self, rows: list[Row]) -> None:
        """Take in new or replaced rows. An empty value means that the row was deleted."""

    async def catch_up(self) -> None:
        """Apply all that any process had written when this was called."""
        await self._reads(self._read)

    async def transact(
        self,
        decide: Callable[[], tuple[Mapping[str, bytes], T]],
        jobs_for: Callable[[T], Jobs] = lambda _: (),
        *,
        bulky: bool = False,
    ) -> T:
        """Write the rows that `decide` works out from a current mirror, and return its result.

        `decide` must not change the mirror: it runs again if another process writes first.
        If `bulky`, it runs in a thread, with the mirror held still, so that other tables go on.
        """
        async with self._writing:
            while True:
                await self.catch_up()
                rows, result = await self._in_thread(decide) if bulky else decide()
                with suppress(StaleWriteError):
                    if rows:
                        await self._stage(rows, jobs_for(result))
                    break
        # The next caller goes on meanwhile. With no rows, the result may rest on the last one's.
        await self.store.sync()
        return result

    async def _in_thread(self, work: Callable[[], T]) -> T:
        async with self._reading:
            return await asyncio.to_thread(work)

    async def _stage(self, rows: Mapping[str, bytes], jobs: Jobs) -> None:
        before = self._head
        after = await self.store.stage(self.table, rows, expect=before, jobs=jobs)
        async with self._reading:
            if self._head == before:
                numbered = enumerate(rows.items(), before.seq + 1)
                await self._advance((Row(seq, *row) for seq, row in numbered), after.epoch)
            elif self._head != after:
                await self._read()

    async def _read(self) -> None:
        while True:
            head, rows = await self.store.changes(self.table, self._head.seq, _PAGE)
            # A store restored from a copy of its files keeps its epoch but steps back.
            if self._head.seq and (head.epoch != self._head.epoch or head.seq < self._head.seq):
                self._head = Head()
                self.reset()
                continue
            await self._advance(iter(rows), head.epoch)
            if len(rows) < _PAGE:
                self._head = head
                return

    async def _advance(self, rows: Iterator[Row], epoch: str) -> None:
        """Apply rows in order. Between slices of a long run, other tasks get a turn."""
        pace = Pace()
        page = next_page(rows, _SLICE_BYTES)
        while page:
            self.apply(page)
            self._head = Head(epoch, page[-1].seq)
            if page := next_page(rows, _SLICE_BYTES):
                await pace()
