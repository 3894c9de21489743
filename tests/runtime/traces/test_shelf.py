"""Long traces, and the room that all of them take, on both stores."""

import asyncio
import random
from datetime import UTC, datetime, timedelta

import pytest

from actio.memory.ledger import Ledger
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.search import TraceFilter
from actio.runtime.traces.shelf import Packed, Shelf
from actio.runtime.traces.trace import GenerateStep, Provenance, Trace
from actio.settings import Settings
from tests.runtime.traces.stored import everything_in, rows_in, size_of

NOTHING = Provenance([], [], 0)


def noise(seed, size):
    return random.Random(seed).randbytes(size // 2).hex()


HISTORY = [{"role": "user", "content": noise(n, 40)} for n in range(2000)]


def trace_of(name, messages, days=0):
    time = datetime.now(UTC) - timedelta(days=days)
    step = GenerateStep(request={"messages": messages})
    return Trace(
        id=name, time=time, route="completions", space="s", steps=[step], reply=f"<{name}>"
    )


def turn(n):
    """A trace of a chat of over 1,000 messages, with its provenance."""
    events = sorted(f"c/{noise(m, 16)}" for m in range(1000 + n))
    return Packed.of(trace_of(f"t{n}", HISTORY[: 1000 + n]), Provenance(events, ["ann"], n))


@pytest.fixture
def new_shelf(store, embedder):
    return lambda: Shelf(store, Ledger(store, embedder))


@pytest.fixture
def new_log(store, embedder):
    return lambda **settings: TraceLog(store, Ledger(store, embedder), Settings(**settings), print)


async def test_a_resent_history_is_stored_once(store, new_shelf):
    shelf, turns = new_shelf(), [turn(n) for n in range(40)]
    for each in turns:
        await shelf.put([each])

    assert await size_of(store) < 2 * len(turns[-1].body)
    assert await new_shelf().get([each.trace.id for each in turns]) == [t.trace for t in turns]
    assert await new_shelf().provenance("s", "t35") == turns[35].held


@pytest.mark.parametrize("gone", [[0], [2], [4], [0, 1, 3], [0, 1, 2, 3, 4]])
async def test_any_can_be_erased_by_another_process_and_the_rest_stay_whole(store, new_shelf, gone):
    shelf, turns = new_shelf(), [turn(n) for n in range(7)]
    await shelf.put(turns[:5])

    await new_shelf().erase("s", [f"t{n}" for n in gone])
    await shelf.put(turns[5:])

    kept = [each.trace for n, each in enumerate(turns) if n not in gone]
    assert await shelf.get([each.trace.id for each in turns]) == kept
    stored = await everything_in(store)
    assert [n for n in range(7) if f"<t{n}>".encode() not in stored] == gone


async def test_a_trace_that_is_erased_as_it_is_written_leaves_nothing(store, new_shelf):
    shelf = new_shelf()
    add = shelf.runs.add

    async def add_late(*arguments):
        await new_shelf().erase("s", ["t0"])
        return await add(*arguments)

    shelf.runs.add = add_late
    await shelf.put([turn(0)])

    assert await store.tables("trace-runs") == []


async def test_erasers_and_a_writer_can_share_a_run(new_shelf):
    shelf, turns = new_shelf(), [turn(n) for n in range(12)]
    await shelf.put(turns[:6])

    erasing = (new_shelf().erase("s", [f"t{n}"]) for n in (0, 2, 5))
    await asyncio.gather(shelf.put(turns[6:]), *erasing)

    kept = [each.trace for n, each in enumerate(turns) if n not in (0, 2, 5)]
    assert await shelf.get([each.trace.id for each in turns]) == kept


@pytest.mark.parametrize("size", [4000, 40_000])
async def test_the_oldest_go_to_keep_two_processes_within_the_limit(store, new_log, size):
    logs, count = [new_log(trace_mb=0.5), new_log(trace_mb=0.5)], 2**21 // size
    for n in range(count):
        logs[n % 2].add(trace_of(str(n), [{"role": "user", "content": noise(n, size)}]), NOTHING)
        await logs[n % 2].flush()

    assert 2**17 < await size_of(store) < 2**19
    kept = [trace.id for trace in (await logs[0].find(TraceFilter(limit=500))).traces][::-1]
    assert kept == [str(n) for n in range(count - len(kept), count)]
    assert await logs[0].ids_in("s") == kept == [t.id for t in await logs[0].get_many(kept)]
    for log in logs:
        await log.close()


async def test_a_trace_too_large_for_the_limit_keeps_its_timings(new_log):
    log = new_log(trace_mb=0.1)
    log.add(trace_of("big", HISTORY), NOTHING)
    await log.close()

    assert (await log.get("big")).redacted


async def test_expired_traces_leave_no_row(store, new_log):
    log = new_log(trace_days=0)
    for n in range(4):
        log.add(trace_of(str(n), HISTORY[: n * 300], days=31), NOTHING)
        await log.flush()
        if n == 2:
            await log.remove("s", ["1"])
    await log.close()

    await new_log().expire()

    assert [table for table, rows in (await rows_in(store)).items() if rows] == []
