"""What a deletion, an export and an import cost as a space's traces grow, in a new SQLite store."""

import argparse
import asyncio
import sys
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import psutil

from actio.memory.declarations import NewEvent
from actio.memory.posting import post_events
from actio.runtime.runtime import Runtime
from actio.runtime.traces.trace import GenerateStep, Provenance, Trace
from actio.settings import Settings

BATCH = 100
HELD = 20


async def post(runtime: Runtime, events: list[NewEvent]) -> int:
    change, _ = await runtime.spaces.change(
        "s", partial(post_events, conversation="c", events=events)
    )
    return change.position


async def fill(runtime: Runtime, count: int) -> None:
    """Each message has a trace that holds it and the 19 before it."""
    for start in range(0, count, BATCH):
        numbers = range(start, start + BATCH)
        said = [NewEvent(type="say", person="ann", text=f"Line {n}.", id=str(n)) for n in numbers]
        position = await post(runtime, said)
        for n in numbers:
            held = range(max(n + 1 - HELD, 0), n + 1)
            prompt = " ".join(f"Line {m}, with words enough to make up a turn." for m in held)
            trace = Trace(id=f"tr_{n:032}", time=datetime.now(UTC), route="chat", space="s")
            trace.steps.append(GenerateStep(request={"messages": [{"content": prompt}]}))
            runtime.traces.add(trace, Provenance([f"c/{m}" for m in held], ["ann"], position))
        await runtime.traces.flush()


async def deletions(folder: Path, count: int) -> list[str]:
    runtime = Runtime(Settings(upstream="http://127.0.0.1/v1", data=folder, redis=None))
    await fill(runtime, count)
    medians = []
    for oldest in (count - 200, 0):
        costs = []
        for n in range(oldest, oldest + 5 * HELD, HELD):
            before = time.process_time()
            await post(runtime, [NewEvent(type="delete", event=str(n))])
            costs.append(time.process_time() - before)
        medians.append(f"{sorted(costs)[2] * 1000:.0f} ms")
    await runtime.close()
    return medians


def command(*words: str | Path) -> str:
    """The CPU time and the most memory seen of one run of `actio store`."""
    process = psutil.Popen([sys.executable, "-m", "actio", "store", *words], stdout=DEVNULL)
    memory = 0
    while process.status() != psutil.STATUS_ZOMBIE:
        memory = max(memory, process.memory_info().rss)
        time.sleep(0.01)
    cpu = sum(process.cpu_times()[:2])
    if process.wait():
        sys.exit("The command failed.")
    return f"{cpu:.1f} s, {memory / 2**20:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--traces", type=int, nargs="+", default=[2_000, 20_000])
    print("| Traces | Delete a recent message | Delete the oldest | Export | Import |")
    print("|---|---|---|---|---|")
    for count in parser.parse_args().traces:
        with TemporaryDirectory() as name:
            folder, file = Path(name), Path(name, "actio.jsonl.gz")
            cells = asyncio.run(deletions(folder, count))
            cells.append(command("export", file, "--data", folder))
            cells.append(command("import", file, "--data", folder / "copy"))
            print(f"| {count:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
