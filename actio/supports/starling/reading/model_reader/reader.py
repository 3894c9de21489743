"""Has the model read a space's unread lines, newest first, and stores what it finds."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from actio.errors import UpstreamError
from actio.memory.event import Event
from actio.memory.ledger import Ledger
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.models.quirks import is_overflow
from actio.supports.starling.reading.claims import pack_claims
from actio.supports.starling.reading.model_reader.allowance import Allowance
from actio.supports.starling.reading.model_reader.asking import Model, UnusableError
from actio.supports.starling.reading.model_reader.exam import Result
from actio.supports.starling.reading.model_reader.questions import Reply
from actio.supports.starling.reading.model_reader.window import LINES, Doubt, Findings, Window
from actio.supports.starling.reading.orders.forgetting import Forgetting
from actio.supports.starling.reading.orders.heeding import Heeding, store
from actio.supports.starling.reading.orders.order import Read
from actio.supports.starling.reading.quick_reader import QuickReader

logger = logging.getLogger(__name__)


class SpentError(Exception):
    """The day's calls are used up."""


class ModelReader:
    def __init__(self, ledger: Ledger, quick: QuickReader, allowance: Allowance) -> None:
        self._ledger = ledger
        self._quick = quick
        self._heeding = Heeding(quick)
        self._allowance = allowance
        self._passed_over: WeakKeyDictionary[Space, set[int]] = WeakKeyDictionary()

    def waiting(self, space: Space) -> list[Event]:
        """The next window. Lines that the model failed on wait until this process is restarted."""
        unread = np.fromiter(space.unread - self._passed_over.get(space, set()), np.intp)
        newest_first = np.lexsort((unread, space.index.seconds(space.position + 1)[unread]))[::-1]
        return [space.at[position] for position in unread[newest_first[:LINES]].tolist()]

    async def read(self, space: Space, lines: Sequence[Event], model: Model, exam: Result) -> None:
        await Talk(space, self._quick.embedder, bool).embed([], lines)
        reads = await self._heeding.read(space, lines)
        window = Window(space, self._quick, reads, exam)
        try:
            found = window.findings(await self._replies(window, model))
        except UnusableError as error:
            logger.warning("%s could not read %d lines: %s.", model.name, len(lines), error)
            self._passed_over.setdefault(space, set()).update(reads)
            return
        await space.catch_up()
        standing = {at: r for at, r in reads.items() if space.at[at].text == r.line.text}
        await self._withhold(space, found, standing)
        # A verdict on a line that was still unread is an operator's.
        judged = ((at, verdicts | space.links.get(at, {})) for at, verdicts in found.links.items())
        links = ((at, reads[at].line.text, orjson.dumps([*v.items()])) for at, v in judged)
        await self._ledger.attach(space.name, "links", links)
        claims = (
            (at, r.line.text, pack_claims(found.claims.get(at, ()))) for at, r in reads.items()
        )
        await self._ledger.attach(space.name, "reading", claims)

    async def _replies(self, window: Window, model: Model) -> list[Reply]:
        """After a cut or invalid answer, the questions are asked again, half at a time."""
        doubts = window.doubts
        try:
            return await self._ask(window, model, doubts)
        except UnusableError:
            halves = doubts[: len(doubts) // 2], doubts[len(doubts) // 2 :]
            return [reply for half in halves for reply in await self._ask(window, model, half)]

    async def _ask(self, window: Window, model: Model, doubts: Sequence[Doubt]) -> list[Reply]:
        if not doubts:
            return []
        if not await self._allowance.take():
            raise SpentError
        try:
            return await window.ask(model, doubts)
        except UpstreamError as error:
            if is_overflow(error):
                raise UnusableError("they do not fit its context") from error
            raise

    async def _withhold(self, space: Space, found: Findings, reads: dict[int, Read]) -> None:
        secrets = [kept for at, kept in found.secrets.items() if at in reads]
        made = await self._heeding.keep(space, secrets, reads) if secrets else []
        for read in filter(None, map(reads.get, found.orders_to_forget)):
            least = read.most("forget")
            if forgotten := await Forgetting(space, self._quick, read, least).withholding():
                made.append(replace(forgotten, reader="model"))
        await store(space, made)
