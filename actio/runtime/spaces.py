"""Changes to a space, followed through to the traces, lessons, caches and queues they touch."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import orjson

from actio.memory.change import Change
from actio.memory.erasure import erase_person
from actio.memory.ledger import Ledger
from actio.memory.space import Space
from actio.runtime import queues
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.trace import Provenance
from actio.store import Jobs, Store

T = TypeVar("T")

Choice = Callable[[Provenance], bool]
Forgetter = Callable[[str, Sequence[str], Choice], Awaitable[None]]
"""Given a space, the ids of traces about to be erased and the test that chose them, erases what
was drawn from them, and from expired traces that would have been chosen."""

# Of a large import, the model reads only the end: each event costs it a call.
_MOST_READ_AT_ONCE = 50
_RETRY_SECONDS = 60


class Spaces:
    def __init__(self, store: Store, ledger: Ledger, traces: TraceLog, model_reads: bool) -> None:
        self.ledger = ledger
        self.forgetters: list[Forgetter] = []
        self.erasers: list[Callable[[str], Awaitable[None]]] = []
        """Each is given the name of a space that is being erased."""
        self._store = store
        self._traces = traces
        self._model_reads = model_reads
        self._asked: WeakKeyDictionary[Space, float] = WeakKeyDictionary()
        self._sweeping: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def change(
        self, name: str, make: Callable[[Change], T], *, dry_run: bool = False
    ) -> tuple[Change, T]:
        """Store a change whole. When this returns, words that it took back are gone everywhere."""
        if dry_run:
            return await self.ledger.rehearse(name, make)
        change, result = await self.ledger.change(name, make, self._work_for)
        if change.space.unswept:
            async with self._sweeping.setdefault(name, asyncio.Lock()):
                if unswept := change.space.unswept:
                    await self._sweep(change.space, lambda _: False, unswept.position)
        return change, result

    async def erase_person(self, name: str, person: str) -> tuple[int, int]:
        """How many events and traces were erased. Repeating it finishes one that was cut short."""
        # Or a trace that is being written would erase itself, and go uncounted.
        await self._traces.flush()
        change, events = await self.ledger.change(name, lambda c: erase_person(c, person))
        return events, await self._sweep(change.space, lambda held: person in held.people)

    async def erase_space(self, name: str) -> tuple[int, int]:
        await self._traces.flush()
        change, events = await self.ledger.erase(name)
        for erase in self.erasers:
            await erase(name)
        return events, await self._sweep(change.space, lambda _: True)

    async def _sweep(self, space: Space, also: Choice, since: int = 0) -> int:
        unswept = space.unswept
        later = filter(None, map(space.at.get, range(since, space.position + 1)))
        changed = {event.key: event for event in later if event.changed_since(0)}

        def chosen(held: Provenance) -> bool:
            # Not `space.outdated`: a trace may hold another gateway's event that is unknown here.
            keys = changed.keys() & held.events
            return also(held) or any(changed[key].changed_since(held.position) for key in keys)

        traces = await self._traces.in_space(space.name, chosen, since)
        for forget in self.forgetters:
            await forget(space.name, traces, chosen)
        await self._traces.remove(space.name, traces)
        await self._store.drop(space.reading_cache)
        await self._store.scrub()
        await space.note_swept(unswept)
        return len(traces)

    def _work_for(self, change: Change) -> Jobs:
        space, now = change.space, time.time()
        talk = [event for event in change.written.values() if event.is_talk]
        said = [event.position for event in talk if event.type == "say" and event.reply is None]
        jobs = []
        # A job goes on until no event lacks a vector, so while one does, a job is still to come.
        # That fails if the embedder was changed or the job set aside, so now and then we ask again.
        if talk and (not space.index.unstored or now - self._asked.get(space, 0) > _RETRY_SECONDS):
            self._asked[space] = now
            jobs.append((queues.EMBED, orjson.dumps({"space": space.name})))
        if said and self._model_reads:
            reading = {"space": space.name, "positions": said[-_MOST_READ_AT_ONCE:], "time": now}
            jobs.append((queues.READ, orjson.dumps(reading)))
        return jobs
