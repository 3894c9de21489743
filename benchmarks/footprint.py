"""Seconds from `actio serve` to /ready, and each process's memory once a message is embedded.

    python -m benchmarks.footprint

The upstream answers at once, the store is empty, and the models are downloaded already.
"""

import statistics
import tempfile
import time

from actio import Client
from benchmarks.proxy import servers

RUNS = 3
IDLE_SECONDS = 8


def main() -> None:
    starts, memory = [], {}
    with servers.instant() as upstream:
        for run in range(RUNS):
            with tempfile.TemporaryDirectory() as data:
                settings = {"upstream": f"{upstream.url}/v1", "data": data, "model_reader": "false"}
                started = time.perf_counter()
                with servers.actio_serve(**settings) as server, Client(server.url) as actio:
                    starts.append(time.perf_counter() - started)
                    if run == 0:
                        actio.chat("s", "c", "ann", "the launch is on friday")
                        time.sleep(IDLE_SECONDS)
                        children = server.process.children()
                        memory = {c.cmdline()[-1]: c.memory_info().rss >> 20 for c in children}
    print(f"Ready after a median of {statistics.median(starts):.1f} s. Resident MB: {memory}")


if __name__ == "__main__":
    main()
