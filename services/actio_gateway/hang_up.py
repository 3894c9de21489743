"""Cancels work the moment that the client who asked for it hangs up."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from starlette.types import Receive

T = TypeVar("T")


async def unless_hung_up(receive: Receive, work: Awaitable[T]) -> T | None:
    """The work's result, or None once it has been cancelled. The body must have been read."""
    working = asyncio.ensure_future(work)
    hanging_up = asyncio.ensure_future(_disconnection(receive))
    try:
        await asyncio.wait((working, hanging_up), return_when=asyncio.FIRST_COMPLETED)
    finally:
        hanging_up.cancel()
        if working.cancel():
            await asyncio.wait((working,))
    return None if working.cancelled() else working.result()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
