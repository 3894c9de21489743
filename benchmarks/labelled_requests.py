"""The model-written requests that the gate and PRISM are measured on."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from actio.supports.base import Scene

FOLDER = Path(__file__).with_name("requests")

LONG_MESSAGES = {
    "English, 1 MB": "Ann thinks that Bo is upset, so she moves his keys and leaves. " * 16_000,
    "Chinese, 1 MB": "小安以为小波生气了，就把他的钥匙挪到抽屉里，然后离开了房间。" * 11_000,
}


@dataclass(frozen=True)
class Request:
    text: str
    scenes: tuple[str, ...]
    """The scenes that would be right. An ordinary request has none."""

    @property
    def language(self) -> str:
        return "Chinese" if any("\u3400" <= c <= "\u9fff" for c in self.text) else "English"


def read_requests(path: Path) -> list[Request]:
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return [
        Request(text.replace("\\n", "\n"), () if label == "ordinary" else tuple(label.split("|")))
        for label, text in rows
    ]


def share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} ({sum(outcomes) / max(len(outcomes), 1):.1%})"


def print_times(call: Callable[[Scene], object], requests: Sequence[Request]) -> None:
    """Print the CPU time of a call, which other work on the machine disturbs least."""
    batches = {"these requests": [request.text for request in requests]}
    batches |= {name: [text] * 100 for name, text in LONG_MESSAGES.items()}
    for name, texts in batches.items():
        times = []
        for scene in map(Scene, texts):
            started = time.thread_time()
            call(scene)
            times.append((time.thread_time() - started) * 1000)
        p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
        print(f"CPU time, {name}: median {statistics.median(times):.2f} ms, p99 {p99:.2f} ms")
