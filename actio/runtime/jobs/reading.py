"""The jobs in which the model sits the exam, and reads a space's messages."""

import asyncio
import logging
import time
from typing import Any

import orjson
from pydantic import BaseModel, Field

from actio.memory.ledger import Ledger
from actio.memory.space import Space
from actio.models.nearby import is_nearby
from actio.runtime.jobs import queues
from actio.settings import Settings
from actio.supports.base import Parts
from actio.supports.starling.reading.model_reader.allowance import Allowance
from actio.supports.starling.reading.model_reader.asking import Model
from actio.supports.starling.reading.model_reader.exam import Exams, Result, calls_of_an_exam
from actio.supports.starling.reading.model_reader.questions import JOBS
from actio.supports.starling.reading.model_reader.reader import ModelReader, SpentError
from actio.supports.starling.reading.model_reader.window import LINES
from actio.supports.starling.reading.quick_reader import QuickReader

logger = logging.getLogger(__name__)

# Lines wait this long, to gather into a window and not to compete with the reply to them.
_READING_DELAY_SECONDS = 20
_SPENT_SECONDS = 60
_NOT_NEARBY = "it is not at a private address; ACTIO_MODEL_READER=true allows it"


class ReaderStatus(BaseModel):
    calls_today: int = Field(description="Since midnight, UTC.")
    calls_a_day: int
    exams: list[Result]


async def may_read_posts(settings: Settings) -> bool:
    """Nobody asked for a posted message to be sent anywhere, so by default it stays nearby."""
    if settings.model_reader is not None:
        return settings.model_reader
    return settings.upstream is None or await is_nearby(settings.upstream)


async def reading_notice(settings: Settings) -> str:
    if await may_read_posts(settings):
        return "Posted messages are sent to the upstream to be read (ACTIO_MODEL_READER)."
    why = "ACTIO_MODEL_READER" if settings.model_reader is False else _NOT_NEARBY
    return f"Posted messages are not sent to the upstream to be read ({why})."


async def reader_status(exams: Exams, allowance: Allowance) -> ReaderStatus:
    await allowance.catch_up()
    results = await exams.results()
    return ReaderStatus(
        calls_today=allowance.spent, calls_a_day=allowance.calls_a_day, exams=results
    )


class Reading:
    def __init__(self, parts: Parts, ledger: Ledger, quick: QuickReader) -> None:
        self.exams = Exams(parts.store)
        self.allowance = Allowance(parts.store, parts.settings.reader_calls)
        self._parts = parts
        self._ledger = ledger
        self._reader = ModelReader(ledger, quick, self.allowance)

    async def run(self, job: dict[str, Any]) -> None:
        """A job names a `model` to examine, or a `space`, of which it reads one window."""
        while True:
            try:
                await (self._examined(job["model"]) if "model" in job else self._read(job))
                return
            except SpentError:
                logger.info("The day's calls for reading are used up (ACTIO_READER_CALLS).")
                await asyncio.sleep(_SPENT_SECONDS)

    async def _read(self, job: dict[str, Any]) -> None:
        if not await may_read_posts(self._parts.settings):
            return
        if 0 < len((await self._ledger.space(job["space"])).unread) < LINES:
            await asyncio.sleep(min(job["time"] - time.time(), 0) + _READING_DELAY_SECONDS)
        space = await self._ledger.space(job["space"])
        if not space.unread or not (name := await self._model_for(space)):
            return
        exam = await self._examined(name)
        if any(map(exam.trusts, JOBS)) and (lines := self._reader.waiting(space)):
            model = Model(self._parts.upstream, name, space.cache_salt)
            await self._reader.read(space, lines, model, exam)
            if self._reader.waiting(await self._ledger.space(space.name)):
                # At the back of the queue, so that one import does not hold up other spaces.
                again = orjson.dumps({"space": space.name, "time": time.time()})
                await self._parts.store.enqueue(queues.READ, [again])

    async def _examined(self, name: str) -> Result:
        if result := await self.exams.result(name):
            return result
        if not await self.allowance.take(calls_of_an_exam()):
            raise SpentError
        return await self.exams.sit(Model(self._parts.upstream, name))

    async def _model_for(self, space: Space) -> str | None:
        """Never a guess among several: the first listed may be costly, or hosted elsewhere."""
        if model := space.model or self._parts.settings.model:
            return model
        names = await self._parts.upstream.model_names()
        return names[0] if len(names) == 1 else None
