"""Whether one request holds up the others: `python -m benchmarks.neighbours [--redis] [CASE ...]`.

Each case has a gateway of its own, in front of an upstream that answers at once. Another process
asks for /health and a plain chat alongside, and neither should ever wait 200 ms.
"""

import argparse
import asyncio
import multiprocessing
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from threading import Event
from typing import Any

import aiohttp
import httpx
import orjson
import psutil

from benchmarks.proxy import servers
from benchmarks.proxy.instant import INSTANT, SLOW

Load = Callable[[], str]
"""What is measured. It says what it was answered."""

_COMPLETE = "/v1/chat/completions"
_SPACE = "/v1/spaces/big"
_ROOM = f"{_SPACE}/conversations/all"
_LINES = ("The review of part {} is on Friday.", "I like plan {}.", "ok, who has ticket {}?")
_PAUSE_SECONDS = 0.02
_AFTERMATH_SECONDS = 2


def _chat(text: str, **fields: Any) -> dict[str, Any]:
    return {"model": INSTANT, "messages": [{"role": "user", "content": text}], **fields}


def _talk(count: int, people: int, first: int = 0) -> list[dict[str, str]]:
    return [
        {"type": "say", "person": f"user-{n % people}", "text": _LINES[n % 3].format(n)}
        for n in range(first, first + count)
    ]


def _request(http: httpx.Client, method: str, path: str, body: Any = None) -> Load:
    content = None if body is None else orjson.dumps(body)

    def load() -> str:
        with http.stream(method, path, content=content) as response:
            response.raise_for_status()
            return f"{sum(map(len, response.iter_raw())) / 1e6:,.2f} MB"

    return load


def message(megabytes: int, space: str | None, http: httpx.Client) -> Load:
    text = " ".join(each["text"] for each in _talk(megabytes * 40_000, 1))[: megabytes * 10**6]
    options = {"space": space, "conversation": "c", "person": "ann"} if space else None
    return _request(http, "POST", _COMPLETE, _chat(text, actio=options))


def batch(http: httpx.Client) -> Load:
    return _request(http, "POST", f"{_ROOM}/events", _talk(10_000, 20))


def crowd(http: httpx.Client) -> Load:
    _request(http, "PUT", _ROOM, {"members": [f"user-{n}" for n in range(10_000)]})()
    return _request(http, "POST", f"{_ROOM}/events", _talk(5000, 10_000))


def export_crowd(http: httpx.Client) -> Load:
    crowd(http)()
    return _request(http, "GET", f"{_SPACE}/export")


def long_space(method: str, path: str, http: httpx.Client) -> Load:
    for first in range(0, 100_000, 10_000):
        _request(http, "POST", f"{_ROOM}/events", _talk(10_000, 20, first))()
    return _request(http, method, path)


def flood(callers: int, each: int, http: httpx.Client, **fields: Any) -> Load:
    """Callers of one space, all at once. Each sends so many requests, one after another."""
    url = str(http.base_url.join(_COMPLETE))
    body = _chat("Count.", actio={"space": "big"}, **fields)
    statuses: Counter[int] = Counter()

    async def call(session: aiohttp.ClientSession) -> None:
        for _ in range(each):
            async with session.post(url, json=body) as response:
                await response.read()
                statuses[response.status] += 1

    async def load() -> str:
        headers = {"Authorization": http.headers["Authorization"]}
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(connector=connector, headers=headers) as session:
            await asyncio.gather(*(call(session) for _ in range(callers)))
        return ", ".join(f"{count:,} of {status}" for status, count in sorted(statuses.items()))

    return lambda: asyncio.run(load())


CASES: dict[str, Callable[[httpx.Client], Load]] = {
    "idle": lambda _: lambda: "",
    "1mb": partial(message, 1, None),
    "10mb": partial(message, 10, None),
    "1mb-in-space": partial(message, 1, "big"),
    "10mb-in-space": partial(message, 10, "big"),
    "batch": batch,
    "crowd": crowd,
    "export-crowd": export_crowd,
    "export-100k": partial(long_space, "GET", f"{_SPACE}/export"),
    "erase-100k": partial(long_space, "DELETE", _SPACE),
    "flood": partial(flood, 500, 8),
    # More streams than there are slots, each of 10 seconds.
    "flood-streams": partial(flood, 2500, 1, model=SLOW, stream=True, max_tokens=40),
}


def _watch(url: str, headers: dict[str, str], pid: int, begun: Event, ended: Event) -> str:
    """The worst waits, the neighbours that were refused, and the gateway's memory."""
    memory = [psutil.Process(pid).memory_info().rss]

    async def poll(http: httpx.AsyncClient, *route: str, **body: Any) -> tuple[float, int]:
        waits, refused = [], 0
        await http.request(*route, **body)
        begun.set()
        while not ended.is_set():
            start = time.perf_counter()
            refused += (await http.request(*route, **body)).is_error
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(_PAUSE_SECONDS)
        return max(waits) * 1000, refused

    async def weigh() -> None:
        while not ended.is_set():
            memory.append(psutil.Process(pid).memory_info().rss)
            await asyncio.sleep(_PAUSE_SECONDS)

    async def watch() -> str:
        async with httpx.AsyncClient(base_url=url, headers=headers, timeout=600) as http:
            await http.post(_COMPLETE, json=_chat("Hello."))
            (health, failed), (chat, refused), _ = await asyncio.gather(
                poll(http, "GET", "/health"),
                poll(http, "POST", _COMPLETE, json=_chat("What is the capital of France?")),
                weigh(),
            )
        megabytes = f"{memory[0] / 1e6:,.0f} | {max(memory) / 1e6:,.0f}"
        return f"{health:,.0f} | {chat:,.0f} | {failed + refused} | {megabytes}"

    return asyncio.run(watch())


def measure(case: str, gateway: servers.Server) -> str:
    with (
        httpx.Client(base_url=gateway.url, headers=gateway.headers, timeout=600) as http,
        multiprocessing.Manager() as manager,
        ProcessPoolExecutor(1) as pool,
    ):
        load, begun, ended = CASES[case](http), manager.Event(), manager.Event()
        watched = pool.submit(
            _watch, gateway.url, gateway.headers, gateway.process.pid, begun, ended
        )
        try:
            begun.wait(60)
            start = time.perf_counter()
            answer = load()
            seconds = time.perf_counter() - start
            # Its trace is written after the answer.
            time.sleep(_AFTERMATH_SECONDS)
        finally:
            ended.set()
        return f"| {case} | {seconds:.1f} | {answer} | {watched.result()} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}")
    parser.add_argument("--redis", action="store_true", help="start a redis-server for the store")
    options = parser.parse_args()
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"there is no case {min(unknown)}; the cases are {', '.join(CASES)}")
    print("| Case | Seconds | Answer | Worst /health, ms | Worst chat, ms | Refused", end=" ")
    print("| MB before | Peak MB |\n" + "|---" * 8 + "|")
    with servers.instant() as upstream:
        for case in options.cases or CASES:
            with servers.actio(f"{upstream.url}/v1", options.redis) as gateway:
                print(measure(case, gateway), flush=True)


if __name__ == "__main__":
    main()
