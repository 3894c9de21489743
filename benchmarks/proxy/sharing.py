"""One busy space on one Redis, served by one gateway and then by two.

    python -m benchmarks.proxy.sharing [--turns 600]

If two gateways share the work, a turn costs them together what it costs one alone.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from benchmarks.proxy import servers, workloads
from benchmarks.proxy.load import Timings, measure
from benchmarks.proxy.servers import Server

_CALLERS = 16
_EVENTS = 2000
_WARM_UP = 100


def side_by_side(gateways: list[Server], turns: int) -> list[Timings]:
    count = len(gateways)
    send = partial(
        measure, workload=workloads.in_space, requests=turns // count, callers=_CALLERS // count
    )
    with ThreadPoolExecutor(count) as pool:
        return [*pool.map(send, gateways)]


def main(turns: int) -> None:
    print("| Gateways | Turns a second | CPU ms a turn, all gateways together |\n|---|---|---|")
    for count in (1, 2):
        with ExitStack() as running:
            url = f"{running.enter_context(servers.instant()).url}/v1"
            store = running.enter_context(servers.empty_store(redis=True))
            workloads.fill_space(url, store, _EVENTS)
            gateways = [running.enter_context(servers.gateway(url, store)) for _ in range(count)]
            side_by_side(gateways, _WARM_UP)
            timings = side_by_side(gateways, turns)
        rate = turns / max(each.seconds for each in timings)
        cpu_ms = sum(each.cpu_seconds for each in timings) / turns * 1000
        print(f"| {count} | {rate:.0f} | {cpu_ms:.1f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=600)
    main(parser.parse_args().turns)
