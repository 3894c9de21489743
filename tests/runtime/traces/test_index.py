"""The index must find exactly what a plain scan of every summary finds."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from actio.memory.ledger import Ledger
from actio.runtime.traces import retention, search
from actio.runtime.traces.index import TraceIndex
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.search import TraceFilter
from actio.runtime.traces.trace import Provenance, Trace
from actio.settings import Settings

NOW = datetime.now(UTC)
TABLE = "trace-summaries"


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(search, "_PAGE", 10)
    monkeypatch.setattr(retention, "_PAGE", 10)


def new_log(store, embedder, **settings):
    return TraceLog(store, Ledger(store, embedder), Settings(**settings), [].append)


async def filled(log, count, step=timedelta(minutes=1)):
    pick = random.Random(0).choice
    traces = [
        Trace(
            id=f"t{i}",
            time=NOW - step * (count - i),
            route="chat",
            person=pick(["ann", "bo", None]),
            status=pick(["ok", "ok", "failed"]),
            supports=pick([[], ["prism"], ["prism", "norms"]]),
            preview=pick(["Straße", "你好", "hello"]),
        )
        for i in range(count)
    ]
    for trace in traces:
        log.add(trace, Provenance([], [], 0))
    await log.close()
    return traces


async def all_pages(log, **wanted):
    ids, cursor = [], None
    while True:
        page = await log.find(TraceFilter(**wanted, limit=7, cursor=cursor))
        ids += (trace.id for trace in page.traces)
        if (cursor := page.next_cursor) is None:
            return ids


@pytest.mark.parametrize("room", [1000, 60, 5])
@pytest.mark.parametrize(
    "wanted",
    [
        {"person": "ann", "status": "failed"},
        {"support": "norms", "q": "STRASSE"},
        {"since": NOW - timedelta(minutes=90), "until": NOW - timedelta(minutes=30)},
    ],
)
async def test_filters_agree_with_a_scan_however_little_the_index_holds(
    store, embedder, room, wanted
):
    log = new_log(store, embedder)
    log._search.index = TraceIndex(store, TABLE, 30, room)
    traces = await filled(log, 120)

    expected = [trace.id for trace in reversed(traces) if TraceFilter(**wanted).accepts(trace)]
    assert await all_pages(log, **wanted) == expected != []
    assert (await log.newest()).is_full == (room < 120)


async def test_an_erasure_reaches_another_processs_index(store, embedder):
    eraser, reader = new_log(store, embedder), new_log(store, embedder)
    traces = await filled(eraser, 40)
    await reader.newest()

    await eraser.remove("space", [trace.id for trace in traces[1:]])

    assert [entry.id for entry in (await reader.newest()).select({})] == ["t0"]
    assert await all_pages(reader) == ["t0"]


async def test_expiry_passes_erased_rows_and_clears_them(store, embedder):
    forever = new_log(store, embedder, trace_days=0)
    await forever.remove("space", [f"erased{i}" for i in range(25)])
    await filled(forever, 4, timedelta(days=11))

    await new_log(store, embedder).expire()

    assert [row.key for row in await store.latest(TABLE, None, 100)] == ["t3", "t2"]
