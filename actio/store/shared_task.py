"""Slow work that many requests wait for."""

import asyncio
from collections.abc import Callable, Coroutine


class SharedTask:
    """Callers share one run. It goes on when they give up, so a deadline cannot starve it."""

    def __init__(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        self._work = work
        self._task: asyncio.Task[None] | None = None

    async def __call__(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        await asyncio.shield(self._task)
