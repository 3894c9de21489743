"""The embedded engine's speed: its fast path beside plain transformers.

    python benchmarks/engine.py [--model NAME] [--repeats 3] [--clock wall|cpu]

On a busy machine, set OMP_NUM_THREADS=1 and pass `--clock cpu`, for the speed of one core.
"""

import argparse
import asyncio
import os
import random
import statistics
import time
from collections.abc import Callable
from contextlib import aclosing

# As `python -m actio_engine` does. It must precede torch's import.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

import torch

from actio.models.local.engine import Engine, best_runner
from actio.models.local.model import Model
from actio.models.local.runner import PlainRunner
from actio.models.local.sampler import Sampling
from actio.settings import EMBEDDED_MODEL

STORY, QUESTION, REPLY, CALLERS = 512, 16, 16, 8


class Workload:
    """Prompts are random tokens, since speed does not depend on what they say."""

    def __init__(self, engine: Engine, clock: Callable[[], float]) -> None:
        self._engine = engine
        self._clock = clock
        self._random = random.Random(0)

    async def warm_up(self) -> None:
        await self._arrivals(self._text(QUESTION), 2)

    async def measure(self) -> dict[str, float]:
        story = self._text(STORY)
        start = self._clock()
        first, *_, last = await self._arrivals(story, REPLY)
        (again,) = await self._arrivals(story + self._text(QUESTION), 1)
        return {
            f"Prefill of {STORY} tokens, tokens/s": STORY / (first - start),
            "Decode after it, tokens/s": (REPLY - 1) / (last - first),
            f"First token for the same prompt and {QUESTION} new tokens, s": again - last,
            f"Decode for {CALLERS} callers with short prompts, tokens/s": await self._together(),
            f"First token for {QUESTION} tokens sent just after {STORY}, s": await self._behind(),
        }

    async def _together(self) -> float:
        replies = [self._arrivals(self._text(QUESTION), REPLY) for _ in range(CALLERS)]
        times = await asyncio.gather(*replies)
        start = max(arrivals[0] for arrivals in times)
        later = [moment for arrivals in times for moment in arrivals if moment > start]
        return len(later) / (max(later) - start)

    async def _behind(self) -> float:
        long = asyncio.create_task(self._arrivals(self._text(STORY), 1))
        await asyncio.sleep(0.05)
        start = self._clock()
        (short,) = await self._arrivals(self._text(QUESTION), 1)
        await long
        return short - start

    async def _arrivals(self, prompt: list[int], tokens: int) -> list[float]:
        sampling = Sampling(tokens, temperature=0, ignore_eos=True)
        async with aclosing(self._engine.generate(prompt, sampling)) as deltas:
            return [self._clock() async for _ in deltas]

    def _text(self, tokens: int) -> list[int]:
        return self._random.choices(range(100, self._engine.model.vocabulary_size), k=tokens)


async def medians(engine: Engine, clock: Callable[[], float], repeats: int) -> dict[str, float]:
    workload = Workload(engine, clock)
    await workload.warm_up()
    runs = [await workload.measure() for _ in range(repeats)]
    engine.close()
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=EMBEDDED_MODEL)
    parser.add_argument("--dtype", default="auto")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall")
    options = parser.parse_args()
    clock = time.perf_counter if options.clock == "wall" else time.process_time

    model = Model.load(options.model, dtype=options.dtype)
    # Plain goes first, because the fast path repacks the weights.
    plain = asyncio.run(medians(Engine(model, PlainRunner(model)), clock, options.repeats))
    fast = asyncio.run(medians(Engine(model, best_runner(model)), clock, options.repeats))

    print(
        f"{model.name}, {model.network.dtype} on {model.device}, {torch.get_num_threads()} threads"
    )
    print(f"Median of {options.repeats}, by {options.clock} time\n")
    print("| Measure | Plain path | Fast path |\n|---|---|---|")
    for name in plain:
        print(f"| {name} | {plain[name]:.3g} | {fast[name]:.3g} |")


if __name__ == "__main__":
    main()
