"""Has Redis rewrite its files, which keep every replaced value until it does.

The call for a rewrite is a key in Redis. So one rewrite serves every process's calls, and a call
outlives the process that made it.
"""

import asyncio
import logging
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from actio.errors import UnavailableError
from actio.store.redis_server import ForbiddenCommandError, RedisServer

logger = logging.getLogger(__name__)

# Redis rests nine times as long as a rewrite took, so rewrites take a tenth of its time at most.
_REST_RATIO = 9
_LEAST_REST_SECONDS = 5.0
_TROUBLE_SECONDS = 10.0
_POLL_SECONDS = 0.25
_CLOSING_SECONDS = 3


class RedisScrubber:
    def __init__(self, server: RedisServer, run_script: Callable[..., Awaitable[Any]]) -> None:
        self._server = server
        self._run = run_script
        self._task: asyncio.Task[None] | None = None
        self._due = self._asked = False
        self._trouble: str | None = None

    async def ask(self) -> None:
        await self._run("ask_scrub", uuid.uuid4().hex)
        self._asked = True
        self.resume()

    def resume(self) -> None:
        """Answer any call that stands, in the background."""
        self._due = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    async def close(self) -> None:
        """A short-lived process may be the only one, so it does not wait for its turn."""
        if self._task is None or self._task.done():
            return
        self._task.cancel()
        await asyncio.wait([self._task])
        if self._asked:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSING_SECONDS):
                    try:
                        await self._answer(out_of_turn=True)
                    except UnavailableError as error:
                        self._complain(error)

    async def _work(self) -> None:
        while self._due:
            self._due = False
            try:
                while await self._answer():  # noqa: ASYNC110 Other processes cannot signal.
                    await asyncio.sleep(_POLL_SECONDS)
            except ForbiddenCommandError as error:
                self._complain(error)
                return
            except UnavailableError as error:
                self._complain(error)
                self._due = True
                await asyncio.sleep(_TROUBLE_SECONDS)

    async def _answer(self, *, out_of_turn: bool = False) -> bool:
        """Rewrite the files if that is called for and it is our turn. False if no call stood."""
        turn = await self._run("begin_scrub", _milliseconds(_LEAST_REST_SECONDS), int(out_of_turn))
        if not isinstance(turn, bytes):
            return turn is not None
        began = time.monotonic()
        await self._server.rewrite_files(self._keep_turn)
        rest = max(_LEAST_REST_SECONDS, _REST_RATIO * (time.monotonic() - began))
        await self._run("end_scrub", _milliseconds(rest), turn)
        self._trouble = None
        return True

    async def _keep_turn(self) -> None:
        await self._run("end_scrub", _milliseconds(_LEAST_REST_SECONDS), "")

    def _complain(self, error: UnavailableError) -> None:
        if error.message != self._trouble:
            logger.warning("Erased words may still be in Redis's files. %s", error.message)
        self._trouble = error.message


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
