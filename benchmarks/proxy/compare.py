"""Actio beside a bare FastAPI relay and LiteLLM's proxy, in one run."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.proxy import servers, workloads
from benchmarks.proxy.instant import PACED
from benchmarks.proxy.load import measure
from benchmarks.proxy.servers import Server
from benchmarks.proxy.workloads import Workload

_CALLERS = 32
_EVENTS = 10_000
_WARM_UP = 50
_CHUNKS = 400
_STREAMS = 4
_HEADING = """\
| Through | Median ms | p99 ms | Requests a second | CPU ms each | First token ms | CPU µs a chunk |
|---|---|---|---|---|---|---|"""


def contenders(options: argparse.Namespace) -> Iterator[tuple[str, Server, Workload]]:
    with ExitStack() as running:
        upstream = running.enter_context(servers.instant())
        yield "Nothing: the upstream itself", upstream, workloads.plain
        with servers.relay(upstream) as relay:
            yield "A bare FastAPI relay", relay, workloads.plain
        if options.litellm:
            with servers.litellm(upstream, options.litellm) as litellm:
                yield "LiteLLM", litellm, workloads.plain
        store = running.enter_context(servers.empty_store(options.redis))
        workloads.fill_space(f"{upstream.url}/v1", store, _EVENTS)
        with servers.gateway(f"{upstream.url}/v1", store) as actio:
            yield "Actio: no support needed", actio, workloads.plain
            workloads.teach(actio)
            yield "Actio: the same, with lessons to search", actio, workloads.plain
            yield "Actio: social, all four supports", actio, workloads.social
            yield "Actio: the same in a space", actio, workloads.in_space
            yield "Actio: a question about its talk", actio, workloads.asking_in_space


def row(name: str, server: Server, workload: Workload, requests: int) -> str:
    measure(server, workload, _WARM_UP, _CALLERS)
    alone = measure(server, workload, requests // 4)
    together = measure(server, workload, requests, _CALLERS)
    short = measure(server, partial(workloads.streamed, workload, 1), requests // 4)
    # Paced, so that each chunk is a packet of its own, as from a real model.
    paced = partial(workloads.streamed, workload, _CHUNKS, PACED)
    long = measure(server, paced, _STREAMS * 4, _STREAMS)
    chunk_us = (long.cpu_ms - short.cpu_ms) / (_CHUNKS - 1) * 1000
    return (
        f"| {name} | {alone.median_ms:.1f} | {alone.p99_ms:.1f} | {together.per_second:,.0f} "
        f"| {together.cpu_ms:.2f} | {short.first_byte_ms:.1f} | {chunk_us:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--litellm", type=Path, help="its program, in an environment of its own")
    parser.add_argument("--redis", action="store_true", help="start a redis-server for the store")
    parser.add_argument("--requests", type=int, default=2000, help="for the throughput")
    options = parser.parse_args()
    print(_HEADING)
    for name, server, workload in contenders(options):
        print(row(name, server, workload, options.requests), flush=True)


if __name__ == "__main__":
    main()
