"""Work that many callers need done after they ask, and that one run can do for them all."""

import asyncio
from collections.abc import Awaitable, Callable


class SharedRun:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        """Held during a run."""
        self._begun = self._ended = 0

    async def __call__(self, work: Callable[[], Awaitable[object]]) -> None:
        """Returns once a run that began after this call has ended."""
        begun = self._begun
        async with self.lock:
            if self._ended <= begun:
                self._begun += 1
                await work()
                self._ended = self._begun
