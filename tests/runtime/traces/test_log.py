from datetime import UTC, datetime, timedelta

from actio.errors import UnavailableError
from actio.memory.ledger import Ledger
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.search import TraceFilter
from actio.runtime.traces.trace import GenerateStep, Provenance, Trace
from actio.settings import Settings
from actio.store import store_for
from tests.services import free_port


async def logged(store, embedder, ages, dropped=None, **settings):
    log = TraceLog(store, Ledger(store, embedder), Settings(**settings), (dropped or []).append)
    for days in ages:
        step = GenerateStep(request={"text": "zebra"}, ms=5)
        time = datetime.now(UTC) - timedelta(days=days)
        trace = Trace(id=str(days), time=time, route="chat", preview="zebra", steps=[step])
        log.add(trace, Provenance([], [], 0))
    await log.close()
    return log


async def test_old_traces_expire(store, embedder):
    log = await logged(store, embedder, [31, 29])

    assert [trace.id for trace in (await log.find(TraceFilter())).traces] == ["29"]
    assert await log.get_many(["31"]) == []


async def test_a_trace_that_was_half_written_expires_too(store, embedder, monkeypatch):
    write, written = store.write, []

    async def until_full(table, rows, **options):
        if written:
            raise UnavailableError("Full.")
        written.append(table)
        return await write(table, rows)

    monkeypatch.setattr(store, "write", until_full)
    await logged(store, embedder, [31])

    assert await store.get(*written, ["31"]) == [None]


async def test_traces_can_be_kept_for_ever_and_without_text(store, embedder):
    log = await logged(store, embedder, [400], trace_days=0, trace_text=False)

    trace = await log.get("400")
    assert (trace.steps[0].ms, "zebra" in trace.model_dump_json()) == (5, False)


async def test_traces_that_the_store_cannot_take_are_counted(embedder):
    down = store_for(Settings(redis=f"redis://127.0.0.1:{free_port()}"))
    dropped = [0]

    await logged(down, embedder, [0, 1], dropped)

    assert sum(dropped) == 2
    await down.close()
