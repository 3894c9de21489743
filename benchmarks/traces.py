"""How long the dashboard's queries take over many traces, in a new SQLite store."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from actio.runtime.runtime import Runtime
from actio.runtime.traces.log import TraceLog
from actio.runtime.traces.search import TraceFilter
from actio.runtime.traces.trace import Provenance, Trace
from actio.runtime.views.overview import overview
from actio.settings import Settings

RUNS = 9
FILTERS = {
    "No filter": TraceFilter(),
    "A person in 1 of 1,000": TraceFilter(person="p7"),
    "A status that never occurs": TraceFilter(status="blocked"),
    "Words in the oldest trace alone": TraceFilter(q="request 0 of"),
}


async def fill(log: TraceLog, count: int) -> None:
    now = datetime.now(UTC)
    for i in range(count):
        when = now - timedelta(hours=23) * (1 - i / count)
        preview = f"Request {i} of many, " + "with words enough to fill a preview. " * 4
        trace = Trace(id=f"tr_{i:032}", time=when, route="chat", preview=preview)
        trace.person, trace.ms, trace.added_ms = f"p{i % 1000}", i % 900, i % 9
        log.add(trace, Provenance([], [], 0))
        if i % 5000 == 0:
            await log.flush()
    await log.close()


async def report(name: str, query: Callable[[], Awaitable[object]], runs: int = RUNS) -> None:
    cpu, wall = [], []
    for _ in range(runs):
        cpu_before, wall_before = time.process_time(), time.perf_counter()
        await query()
        cpu.append(time.process_time() - cpu_before)
        wall.append(time.perf_counter() - wall_before)
    print(f"| {name} | {median(cpu) * 1000:.0f} | {median(wall) * 1000:.0f} |")


async def measure(folder: Path, count: int) -> None:
    runtime = Runtime(Settings(upstream="http://127.0.0.1/v1", data=folder, redis=None))
    log = runtime.traces
    await fill(log, count)
    print("| Query | CPU ms | Wall ms |\n|---|---|---|")
    await report("Filling the index, once a process", log.newest, runs=1)
    for name, wanted in FILTERS.items():
        await report(name, partial(log.find, wanted))
    await report("The overview of all", partial(overview, log, runtime.store, 24, None))
    await runtime.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--traces", type=int, default=100_000)
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), parser.parse_args().traces))


if __name__ == "__main__":
    main()
