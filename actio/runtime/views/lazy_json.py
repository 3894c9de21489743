"""Writes JSON of any size about a space: in flat memory, in turns with others, and never stale."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

from pydantic_core import to_json

from actio.store import Mirror

Document = dict[str, Any]
"""A JSON object whose values may be documents, or arrays that are made as they are written.

Such an array is an iterator of items, where None stands for work that made no item, or an
asynchronous iterator of lists of items.
"""

# A reply goes round the event loop some dozens of times, and may wait this long each time.
_TURN_SECONDS = 0.001


async def write_json(
    document: Document, source: Mirror, send: Callable[[bytes], Awaitable[None]]
) -> bytes:
    """Send all but the document's last piece, which is returned. A short one has only that.

    No piece is held across a wait, and `source` catches up before each, so none has words that
    were erased before it was sent.
    """
    writer = _Writer(source, send)
    await writer.write(document)
    return bytes(writer.piece)


class _Writer:
    def __init__(self, source: Mirror, send: Callable[[bytes], Awaitable[None]]) -> None:
        self.piece = bytearray()
        self._source = source
        self._send = send
        self._turn_ends = time.monotonic() + _TURN_SECONDS

    async def write(self, value: Any) -> None:
        if isinstance(value, dict):
            self.piece += b"{"
            for index, (name, inner) in enumerate(value.items()):
                self.piece += b"%b%b:" % (b"," if index else b"", to_json(name))
                await self.write(inner)
            self.piece += b"}"
        elif isinstance(value, Iterator | AsyncIterator):
            self.piece += b"["
            comma = b""
            async for item in self._in_turns(value):
                self.piece += comma + to_json(item)
                comma = b","
            self.piece += b"]"
        else:
            self.piece += to_json(value)

    async def _in_turns(self, items: Iterator[Any] | AsyncIterator[Any]) -> AsyncIterator[Any]:
        if isinstance(items, Iterator):
            for item in items:
                if item is not None:
                    yield item
                if time.monotonic() > self._turn_ends:
                    await self._end_turn()
            return
        await self._end_turn()
        async for batch in items:
            for item in batch:
                yield item
            await self._end_turn()

    async def _end_turn(self) -> None:
        if piece := bytes(self.piece):
            self.piece.clear()
            await self._send(piece)
        await asyncio.sleep(0)
        await self._source.catch_up()
        self._turn_ends = time.monotonic() + _TURN_SECONDS
