"""How traces lie in the store: a summary, a body and, in a space, a row of the space's index.

A long body is a pointer to a run, which holds the trace and the list of its events.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import orjson

from actio.errors import UnavailableError
from actio.memory.ledger import Ledger
from actio.pace import Pace
from actio.runtime.traces.provenances import Provenances
from actio.runtime.traces.runs import Runs
from actio.runtime.traces.trace import GenerateStep, Provenance, Trace, TraceSummary
from actio.store import StaleWriteError, Store

SUMMARIES = "trace-summaries"
_BODIES = "traces"

_PAGE = 200
_SHORT_BYTES = 2**14
# About what a store spends on one trace's rows besides their values.
_OVERHEAD_BYTES = 1000
_POINTER = b"@"
_SUMMARY_FIELDS = set(TraceSummary.model_fields)


class Packed(NamedTuple):
    trace: Trace
    held: Provenance
    body: bytes

    @classmethod
    def of(cls, trace: Trace, held: Provenance) -> "Packed":
        return cls(trace, held, trace.model_dump_json().encode())


class Stored(NamedTuple):
    id: str
    held: Provenance
    body: bytes
    """Of a trace that is half written, its summary or nothing."""


class Shelf:
    def __init__(self, store: Store, ledger: Ledger) -> None:
        self.removers: list[Callable[[list[str]], Awaitable[None]]] = []
        self.runs = Runs(store)
        self._store = store
        self._ledger = ledger

    async def put(self, traces: Sequence[Packed]) -> tuple[int, int]:
        """Returns the last summary's sequence number, and the bytes stored. One call at a time."""
        try:
            return await self._put(traces)
        except UnavailableError:
            with suppress(UnavailableError):
                await self.discard({trace.id: trace.space for trace, _, _ in traces})
            raise

    async def get(self, ids: Sequence[str]) -> list[Trace]:
        found = {key: Trace.model_validate_json(body) async for key, _, body in self._read(ids)}
        return [found[key] for key in ids if key in found]

    async def provenance(self, space: str, trace_id: str) -> Provenance:
        held = await Provenances(self._store, space).get(trace_id)
        async for _, events, _ in self._read([trace_id]):
            return held._replace(events=events or held.events)
        return held

    async def in_space(self, space: str, since: int) -> AsyncIterator[Stored]:
        """It may pass over traces that are much older than the event at `since`."""
        async for page in Provenances(self._store, space).pages(since):
            async for key, events, body in self._read([*page]):
                held = page.pop(key)
                yield Stored(key, held._replace(events=events or held.events), body)
            summaries = await self._store.get(SUMMARIES, [*page])
            for (key, held), summary in zip(page.items(), summaries, strict=True):
                yield Stored(key, held, summary or b"")

    async def erase(self, space: str, ids: Sequence[str]) -> None:
        """Each leaves an empty summary, by which other processes learn of it."""
        for start in range(0, len(ids), _PAGE):
            page = ids[start : start + _PAGE]
            await self._store.write(SUMMARIES, dict.fromkeys(page, b""))
            await self._remove(dict.fromkeys(page, space))

    async def discard(self, spaces: Mapping[str, str | None]) -> None:
        """The summaries go last, so that an expiry cut short finds the rest the next time."""
        await self._remove(spaces)
        await self._store.remove(SUMMARIES, [*spaces])

    async def _put(self, traces: Sequence[Packed]) -> tuple[int, int]:
        summaries, short, long = {}, {}, []
        by_space: defaultdict[str, dict[str, Provenance]] = defaultdict(dict)
        size = _OVERHEAD_BYTES * len(traces)
        for trace, held, body in traces:
            summaries[trace.id] = trace.model_dump_json(include=_SUMMARY_FIELDS).encode()
            events = orjson.dumps(held.events)
            if len(events) + len(body) > _SHORT_BYTES:
                long.append((trace, events + b"\n" + body))
                held = held._replace(events=[])
            else:
                short[trace.id] = body
            if trace.space:
                by_space[trace.space][trace.id] = held
            size += len(summaries[trace.id]) + len(orjson.dumps([*held]))
        # First come the rows by which erasure and expiry find the others.
        for space, entries in by_space.items():
            provenances = Provenances(self._store, space)
            if due := await provenances.add(entries):
                await provenances.mark(due, (await self._ledger.space(space)).position)
        head = await self._store.write(SUMMARIES, summaries)
        await self._store.write(_BODIES, short)
        for trace, document in long:
            size += await self._put_long(trace, document)
        return head.seq, size + sum(map(len, short.values()))

    async def _put_long(self, trace: Trace, document: bytes) -> int:
        topic = _topic(trace)
        while True:
            run = self.runs.take(topic)
            await self._store.write(_BODIES, {trace.id: _POINTER + run.table.encode()})
            with suppress(StaleWriteError):
                size = await self.runs.add(topic, run, trace.id, document)
                if await self._store.get(_BODIES, [trace.id]) == [None]:
                    await self.runs.remove(run.table, {trace.id})
                return size

    async def _read(self, ids: Sequence[str]) -> AsyncIterator[tuple[str, list[str], bytes]]:
        """The id and body of each trace that is whole, and its events if it is long."""
        pace = Pace()
        short, runs = await self._bodies(ids)
        for key, body in short.items():
            yield key, [], body
            await pace()
        for table, keys in runs.items():
            async for key, document in self.runs.read(table, keys):
                events, _, body = document.partition(b"\n")
                yield key, orjson.loads(events), body

    async def _bodies(self, ids: Sequence[str]) -> tuple[dict[str, bytes], dict[str, set[str]]]:
        """The short ones by their ids, and the ids of the long ones by their runs."""
        short: dict[str, bytes] = {}
        runs: dict[str, set[str]] = {}
        for key, value in zip(ids, await self._store.get(_BODIES, ids), strict=True):
            if value and value.startswith(_POINTER):
                runs.setdefault(value.removeprefix(_POINTER).decode(), set()).add(key)
            elif value:
                short[key] = value
        return short, runs

    async def _remove(self, spaces: Mapping[str, str | None]) -> None:
        """The index goes last, so that an erasure cut short finds the rest when it is repeated."""
        _, runs = await self._bodies([*spaces])
        for table, keys in runs.items():
            await self.runs.remove(table, keys)
        await self._store.remove(_BODIES, [*spaces])
        # A writer looks for its pointer after it has added to a run, so one side sees the other.
        for table, keys in runs.items():
            await self.runs.remove(table, keys)
        for remove in self.removers:
            await remove([*spaces])
        for space in filter(None, set(spaces.values())):
            ids = [key for key, its_space in spaces.items() if its_space == space]
            await Provenances(self._store, space).remove(ids)


def _topic(trace: Trace) -> Hashable:
    """What the traces of one chat have in common: its name, or else how it began."""
    calls = (step for step in trace.steps if isinstance(step, GenerateStep))
    messages = next(calls, GenerateStep()).request.get("messages", ())
    opening = next((message for message in messages if message.get("role") == "user"), None)
    return trace.space, trace.conversation or hash(str(opening))
