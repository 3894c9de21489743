"""Runs jobs from the store's queues. A job may run twice, so every handler is idempotent."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

import orjson

from actio.errors import UnavailableError, UpstreamError
from actio.store import Job, Store, path

logger = logging.getLogger(__name__)

Handler = Callable[[dict[str, Any]], Awaitable[None]]

FAILED_JOBS = "failed-jobs"
_MOST_ATTEMPTS = 3
_IDLE_SECONDS = 0.25
_OUTAGE_SECONDS = 2
_LONGEST_PAUSE = 900


class Worker:
    def __init__(
        self,
        store: Store,
        handlers: Mapping[str, Handler],
        lease: float = 20,
        *,
        give_up: Handler | None = None,
    ) -> None:
        """`give_up` is told of each job that is set aside."""
        self._give_up = give_up
        self._store = store
        self._handlers = handlers
        self._lease = lease
        self._name = uuid.uuid4().hex
        self._outage: str | None = None

    async def run(self) -> None:
        """Work until cancelled. Each queue has its own loop, so a slow one holds up no other."""
        await asyncio.gather(*map(self._consume, self._handlers))

    async def work_once(self, queue: str) -> bool:
        """Run the queue's next job. False if it has none."""
        job = await self._store.claim(queue, self._name, self._lease)
        if job is None:
            return False
        if job.attempt > _MOST_ATTEMPTS:
            logger.error("Set aside job %s of queue %s: it keeps failing.", job.id, queue)
            await self._store.write(FAILED_JOBS, {path(queue, job.id): job.payload})
            if self._give_up is not None:
                await self._attempt(queue, job, self._give_up)
        elif not await self._attempt(queue, job, self._handlers[queue]):
            return True
        await self._store.finish(queue, job)
        return True

    async def _consume(self, queue: str) -> None:
        while True:
            try:
                busy = await self.work_once(queue)
                self._outage = None
                if not busy:
                    await asyncio.sleep(_IDLE_SECONDS)
            except UnavailableError as error:
                if error.message != self._outage:
                    logger.warning("Waiting for the store. %s", error)
                self._outage = error.message
                await asyncio.sleep(_OUTAGE_SECONDS)

    async def _attempt(self, queue: str, job: Job, handler: Handler) -> bool:
        """Whether the job is done. One that failed comes round again when its lease lapses."""
        holding = asyncio.create_task(self._hold(queue, job))
        try:
            for tries in count():
                try:
                    await handler(orjson.loads(job.payload))
                    break
                except Exception as error:
                    if not _is_outage(error):
                        logger.exception("Job %s of queue %s failed.", job.id, queue)
                        return False
                    if not tries:
                        logger.warning("The queue %s is waiting. %s", queue, error)
                    await asyncio.sleep(_pause_after(error, tries))
            return True
        finally:
            holding.cancel()

    async def _hold(self, queue: str, job: Job) -> None:
        while True:
            await asyncio.sleep(self._lease / 3)
            with suppress(UnavailableError):
                await self._store.renew(queue, self._name, job)


def _is_outage(error: Exception) -> bool:
    """An outage is not the job's fault, and uses up none of its attempts."""
    if isinstance(error, UpstreamError):
        return error.code == "upstream_unreachable" or error.status in (429, 503)
    return isinstance(error, UnavailableError)


def _pause_after(error: Exception, tries: int) -> float:
    """A rate limit is waited out as asked, or else ever longer. A spent quota needs a person."""
    if not (isinstance(error, UpstreamError) and error.status == 429):
        return _OUTAGE_SECONDS
    if "insufficient_quota" in str(error.body()):
        return _LONGEST_PAUSE
    return error.pause(min(_OUTAGE_SECONDS << tries, _LONGEST_PAUSE), _LONGEST_PAUSE)
