"""What metrics, the log and spans cost a reply, in CPU time: `python benchmarks/monitor.py`."""

import argparse
import asyncio
import os
import socket
import statistics
import threading
import time
from contextlib import redirect_stderr
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from actio.logs import configure_logging
from actio.runtime.telemetry.metrics import Metrics
from actio.runtime.telemetry.monitor import Monitor
from actio.runtime.traces import trace
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.supports import SUPPORT_NAMES


class Collector(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response_only(200)
        self.end_headers()


def social_turn() -> Turn:
    """A finished turn with every support, which makes ten spans."""
    body = {"model": "m", "temperature": 0, "messages": [{"role": "user", "content": "Hello"}]}
    turn = Turn.for_completion(body)
    turn.trace.model = "m"
    response = {"id": "cmpl-1", "model": "m", "choices": [{"finish_reason": "stop"}]}
    usage = trace.Usage(prompt_tokens=200, completion_tokens=20)
    turn.trace.steps += [
        trace.ReadStep(),
        trace.GateStep(),
        *(trace.GatherStep(support=name, ms=2) for name in SUPPORT_NAMES),
        trace.ComposeStep(),
        trace.GenerateStep(request=body, response=response, usage=usage, ms=400),
        trace.CheckStep(),
    ]
    turn.finish_trace()
    return turn


async def measure(name: str, replies: int, port: int | None = None) -> None:
    os.environ["OTEL_EXPORTER_OTLP_ENDPOINT"] = f"http://127.0.0.1:{port}" if port else ""
    monitor = Monitor(Metrics(), "http://127.0.0.1:8000/v1")
    await monitor.start()
    turns = [social_turn() for _ in range(replies)]
    waits = []
    began = time.process_time()
    for number, turn in enumerate(turns):
        start = time.thread_time()
        with monitor.watching(turn.trace, None, turn.headers):
            pass
        waits.append(time.thread_time() - start)
        if number % 50 == 0:
            await asyncio.sleep(0.05)
    await monitor.close()
    whole = (time.process_time() - began) / replies
    print(f"| {name} | {statistics.median(waits) * 1e6:.0f} µs | {whole * 1e6:.0f} µs |")


async def main(replies: int) -> None:
    print("| On | Before the reply leaves, median | In all, mean |\n|---|---|---|")
    with Path(os.devnull).open("w") as nowhere, socket.socket() as refusing:  # noqa: ASYNC230
        refusing.bind(("127.0.0.1", 0))
        collector = HTTPServer(("127.0.0.1", 0), Collector)
        threading.Thread(target=collector.serve_forever, daemon=True).start()
        await measure("Metrics", replies)
        with redirect_stderr(nowhere):
            configure_logging(Settings(log_format="json", log_level="info"), "gateway")
        await measure("Metrics and the JSON line", replies)
        await measure("Those and spans", replies, collector.server_port)
        await measure("The same, with the collector down", replies, refusing.getsockname()[1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=2000)
    asyncio.run(main(parser.parse_args().replies))
