"""A big space after a restart: what its first request costs, and how quick recall then is.

    python -m benchmarks.proxy.big_space [--events 100000] [--data FOLDER]

The talk is model-written and repeats itself, so each word is in many lines, and all may be told.
"""

import argparse
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.proxy import servers, workloads
from benchmarks.proxy.load import measure

_QUESTIONS = 200


def main(events: int, folder: Path) -> None:
    with servers.instant() as upstream:
        url, store = f"{upstream.url}/v1", {"data": str(folder)}
        if not folder.exists():
            workloads.fill_space(url, store, events)
        with servers.gateway(url, store) as actio:
            idle = actio.memory_mb()
            first = measure(actio, workloads.asking_in_space, 1)
            print(f"First turn: {first.cpu_seconds:.1f} CPU s, {actio.memory_mb() - idle:.0f} MB")
            later = measure(actio, workloads.recalling, _QUESTIONS)
    p95 = quantiles(later.whole, n=20)[-1] * 1000
    print(f"Recall: a median of {later.median_ms:.0f} ms, and {p95:.0f} ms at p95 of {_QUESTIONS}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--data", type=Path, help="Keeps the store. One that exists is not filled.")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        main(options.events, options.data or Path(scratch, "data"))
