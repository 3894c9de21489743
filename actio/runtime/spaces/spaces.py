"""Changes to a space, followed through to the traces, lessons, caches and queues they touch."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence, Sized
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import orjson

from actio.errors import NotFoundError, UnavailableError
from actio.memory.change import Change
from actio.memory.erasure import erase_person, to_erase
from actio.memory.ledger import Ledger, erase_in_batches
from actio.memory.space import Space
from actio.runtime.jobs import queues
from actio.runtime.spaces.sweep import Sweep, leave_for_sweep
from actio.runtime.traces.log import TraceLog
from actio.store import Jobs, Store
from actio.store.base import FullError
from actio.supports.starling.reading.orders.heeding import Heeding

T = TypeVar("T")

Forgetter = Callable[[Sweep, Sequence[str]], Awaitable[bool]]
"""Given a sweep and the ids of the traces that it caught, erases what it must, and says if any."""

_RETRY_SECONDS = 60
_FEW_LINES = 16
_FEW_CHARACTERS = 4000


class Spaces:
    def __init__(
        self, store: Store, ledger: Ledger, traces: TraceLog, heeding: Heeding, model_reads: bool
    ) -> None:
        self.ledger = ledger
        self.forgetters: list[Forgetter] = []
        self.erasers: list[Callable[[str], Awaitable[None]]] = []
        self._store = store
        self._traces = traces
        self._heeding = heeding
        self._model_reads = model_reads
        self._asked: WeakKeyDictionary[Space, dict[str, float]] = WeakKeyDictionary()
        self._sweeping: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def change(
        self, name: str, make: Callable[[Change], T], *, dry_run: bool = False, bulky: bool = False
    ) -> tuple[Change, T]:
        """Store a change whole. When this returns, words that it took back are gone everywhere."""
        if dry_run:
            return await self.ledger.rehearse(name, make)
        change, result = await self._store_change(name, make, bulky)
        if change.space.unswept:
            await self._sweep(name)
        return change, result

    async def post(
        self,
        name: str,
        make: Callable[[Change], T],
        said: Sequence[str] = (),
        *,
        dry_run: bool = False,
        bulky: bool = False,
    ) -> tuple[Change, T]:
        """As `change`. When this returns, the orders to memory in the space's talk are in force.

        If little is `said`, its vectors are stored with it, so no other process makes them again.
        """
        vectors = {}
        if not dry_run and len(said) <= _FEW_LINES and sum(map(len, said)) <= _FEW_CHARACTERS:
            with suppress(UnavailableError):
                vectors = await self.ledger.vectors_for(said)

        def make_with_vectors(change: Change) -> T:
            result, space = make(change), change.space
            for event in change.written.values():
                if event.is_talk and event.position > space.position and event.text in vectors:
                    packed = space.index.pack(vectors[event.text], heeded=False)
                    change.rows[f"vector/{event.position}"] = packed
            return result

        change, result = await self.change(name, make_with_vectors, dry_run=dry_run, bulky=bulky)
        await self._heeding.catch_up(change.space)
        return change, result

    async def erase_person(self, name: str, person: str) -> tuple[int, int]:
        """How many events and traces were erased. Repeating it finishes one that was cut short."""
        # Or a trace that is being written would erase itself, and go uncounted.
        await self._traces.flush()
        space = await self.ledger.space(name)
        was_known = person in space.directory.people or space.unswept
        events = await erase_in_batches(to_erase(space, person), partial(self._store_change, name))
        events += (await self._store_change(name, partial(erase_person, person=person)))[1]
        traces, forgot = await self._sweep(name, person)
        if not (was_known or events or traces or forgot):
            message = f"person: the space `{name}` holds nothing of `{person}`."
            raise NotFoundError(message, param="person")
        return events, traces

    async def erase_space(self, name: str) -> tuple[int, int]:
        await self._traces.flush()
        _, events = await self.ledger.erase(name)
        sweep = await Sweep.of(await self.ledger.space(name), None)
        await self._traces.begin_sweep(name, deletes=True)
        traces = await self._traces.ids_in(name)
        for forget in self.forgetters:
            await forget(sweep, traces)
        for erase in self.erasers:
            await erase(name)
        await self._traces.remove(name, traces)
        await sweep.finish()
        return events, len(traces)

    async def _store_change(
        self, name: str, make: Callable[[Change], T], bulky: bool = False
    ) -> tuple[Change, T]:
        def make_and_note(change: Change) -> T:
            result = make(change)
            leave_for_sweep(change)
            return result

        while True:
            try:
                return await self.ledger.change(name, make_and_note, self._work_for, bulky=bulky)
            except FullError:
                if not await self._traces.make_room():
                    raise

    async def _sweep(self, name: str, person: str | None = None) -> tuple[int, bool]:
        """How many traces it erased, and whether it erased anything else."""
        async with self._sweeping.setdefault(name, asyncio.Lock()):
            space = await self.ledger.space(name)
            if person is None and not space.unswept:
                return 0, False
            sweep = await Sweep.of(space, person)
            await self._traces.begin_sweep(name, deletes=sweep.deletes)
            stored = self._traces.stored_in(name, sweep.since)
            traces = [each.id async for each in stored if await sweep.catches(each)]
            forgot = [await forget(sweep, traces) for forget in self.forgetters]
            await self._traces.remove(name, traces)
            await sweep.finish()
            return len(traces), any(forgot)

    def _work_for(self, change: Change) -> Jobs:
        space, now = change.space, time.time()
        talk = [event for event in change.written.values() if event.is_talk]
        work: dict[str, tuple[bool, Sized]] = {queues.EMBED: (bool(talk), space.index.unstored)}
        if self._model_reads:
            work[queues.READ] = (any(event.is_speech for event in talk), space.unread)
        jobs, asked = [], self._asked.setdefault(space, {})
        # A job goes on until no line waits, so while one does, a job is still to come. That fails
        # if a model was changed or the job set aside, so now and then we ask again.
        for queue, (is_wanted, waiting) in work.items():
            if is_wanted and (not waiting or now - asked.get(queue, 0) > _RETRY_SECONDS):
                asked[queue] = now
                jobs.append((queue, orjson.dumps({"space": space.name, "time": now})))
        return jobs
