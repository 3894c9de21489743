"""Long documents, each stored as its difference from the one before, so a history is stored once.

A run is a table of documents on one topic, which only one process adds to. Removing a document
rewrites the rest without it. That moves the table's head, so its process then starts another.
"""

import asyncio
import uuid
from collections.abc import AsyncIterator, Hashable, Set
from contextlib import suppress
from typing import NamedTuple

import zstandard

from actio.store import Head, Row, StaleWriteError, Store, path

_LONGEST = 32
_OPEN_BYTES = 2**26
# Lower levels lose sight of the document before at about 1 MB.
_LEVEL = 6


class Run(NamedTuple):
    table: str
    head: Head = Head()
    last: bytes = b""


class Runs:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: dict[Hashable, Run] = {}

    def take(self, topic: Hashable) -> Run:
        """The run that a topic's next document goes to."""
        return self._open.pop(topic, None) or Run(path("trace-runs", uuid.uuid4().hex))

    async def add(self, topic: Hashable, run: Run, key: str, document: bytes) -> int:
        """Returns the bytes stored. Raises `StaleWriteError` if the run has lost a document."""
        value = await _compress(document, run.last)
        head = await self._store.write(run.table, {key: value}, expect=run.head)
        if head.seq < _LONGEST:
            self._open[topic] = Run(run.table, head, document)
        size = sum(len(each.last) for each in self._open.values())
        while size > _OPEN_BYTES:
            size -= len(self._open.pop(next(iter(self._open))).last)
        return len(value)

    def close(self) -> None:
        """No later document will rest on an earlier one."""
        self._open.clear()

    async def read(self, table: str, keys: Set[str]) -> AsyncIterator[tuple[str, bytes]]:
        """Those of the documents that exist, with their keys."""
        _, rows = await self._store.changes(table, 0, _LONGEST)
        while rows and rows[-1].key not in keys:
            rows.pop()
        async for key, document in _documents(rows):
            if key in keys:
                yield key, document

    async def remove(self, table: str, keys: Set[str]) -> None:
        while True:
            with suppress(StaleWriteError):
                return await self._rewrite_without(table, keys)

    async def _rewrite_without(self, table: str, keys: Set[str]) -> None:
        head, rows = await self._store.changes(table, 0, _LONGEST)
        if keys.isdisjoint(row.key for row in rows):
            return
        kept = {row.key for row in rows if row.value} - keys
        values, last = dict.fromkeys((row.key for row in rows), b""), b""
        async for key, document in _documents(rows if kept else []):
            if key in kept:
                values[key], last = await _compress(document, last), document
        await self._store.write(table, values, expect=head)
        if not kept:
            await self._store.drop(table)


async def _documents(rows: list[Row]) -> AsyncIterator[tuple[str, bytes]]:
    last = b""
    for _, key, value in rows:
        if value:
            decompressor = zstandard.ZstdDecompressor(dict_data=_dictionary(last))
            yield key, (last := await asyncio.to_thread(decompressor.decompress, value))


async def _compress(document: bytes, last: bytes) -> bytes:
    compressor = zstandard.ZstdCompressor(_LEVEL, _dictionary(last))
    return await asyncio.to_thread(compressor.compress, document)


def _dictionary(document: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(document, zstandard.DICT_TYPE_RAWCONTENT)
