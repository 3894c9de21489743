"""The embedded engine's speed and memory, and how far its odds are from float32's.

    python benchmarks/engine.py [--model NAME] [--dtype auto] [--llama-cpp PYTHON GGUF]

With `--llama-cpp`, the two take turns. PYTHON has llama-cpp-python, built for this processor, and
GGUF is the same model in Q8_0. On a busy machine, set OMP_NUM_THREADS=1 and pass `--clock cpu`.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

# As `python -m actio_engine` does. It must precede torch's import.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

import numpy as np
import torch
import yaml

from actio.lab.tapped_runner import load_quietly
from actio.models.local.engine import Engine, best_runner
from actio.models.local.model import Model
from actio.models.local.sampler import Sampling
from actio.settings import EMBEDDED_MODEL

STORY, QUESTION, REPLY, CALLERS = 512, 16, 32, 8
_HERE = Path(__file__).parent
_CLOCKS = {"wall": "perf_counter", "cpu": "process_time"}

Figures = dict[str, float]


class Workload:
    """Prompts are random tokens, since speed does not depend on what they say."""

    def __init__(self, model: Model, clock: Callable[[], float]) -> None:
        self.engine = Engine(model, best_runner(model))
        self._clock = clock
        self._random = random.Random(0)

    def text(self, tokens: int) -> list[int]:
        return self._random.choices(range(100, self.engine.model.vocabulary_size), k=tokens)

    def reply_times(self, prompt: list[int], tokens: int) -> list[float]:
        start = self._clock()
        return [moment - start for moment in asyncio.run(self._arrivals(prompt, tokens))]

    async def shared(self, story: list[int]) -> Figures:
        """What llama-cpp-python is not asked. `story` has been read before."""
        start = self._clock()
        (again,) = await self._arrivals(story + self.text(QUESTION), 1)
        return {
            f"First token for the same prompt and {QUESTION} new tokens, s": again - start,
            f"Decode for {CALLERS} callers with short prompts, tokens/s": await self._together(),
            f"First token for {QUESTION} tokens sent just after {STORY}, s": await self._behind(),
        }

    async def _together(self) -> float:
        replies = [self._arrivals(self.text(QUESTION), REPLY // 2) for _ in range(CALLERS)]
        times = await asyncio.gather(*replies)
        start = max(arrivals[0] for arrivals in times)
        later = [moment for arrivals in times for moment in arrivals if moment > start]
        return len(later) / (max(later) - start)

    async def _behind(self) -> float:
        long = asyncio.create_task(self._arrivals(self.text(STORY), 1))
        await asyncio.sleep(0.05)
        start = self._clock()
        (short,) = await self._arrivals(self.text(QUESTION), 1)
        long.cancel()
        return short - start

    async def _arrivals(self, prompt: list[int], tokens: int) -> list[float]:
        sampling = Sampling(tokens, temperature=0, ignore_eos=True)
        async with aclosing(self.engine.generate(prompt, sampling)) as deltas:
            return [self._clock() async for _ in deltas]


class LlamaCpp:
    def __init__(self, python: str, gguf: str, clock: str) -> None:
        command = [python, _HERE / "llama_cpp_peer.py", gguf, str(torch.get_num_threads()), clock]
        own = {name: value for name, value in os.environ.items() if name != "GOMP_SPINCOUNT"}
        self._process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=own
        )

    def reply_times(self, prompt: list[int], tokens: int, **more: str) -> list[float]:
        request = {"prompt": prompt, "tokens": tokens, **more}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return [*json.loads(self._process.stdout.readline() or sys.exit("llama.cpp has stopped."))]

    def logits(self, tokens: list[int]) -> torch.Tensor:
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            self.reply_times(tokens, 1, logits_file=file.name)
            return torch.from_numpy(np.load(file.name))


def alone(engine: Workload | LlamaCpp, question: list[int], story: list[int]) -> Figures:
    short, long = (engine.reply_times(prompt, REPLY) for prompt in (question, story))
    return {
        f"Decode after {QUESTION} tokens, tokens/s": (REPLY - 1) / (short[-1] - short[0]),
        f"Decode after {STORY} tokens, tokens/s": (REPLY - 1) / (long[-1] - long[0]),
        f"Prefill of {STORY} tokens, tokens/s": STORY / long[0],
    }


def speeds(workload: Workload, peers: list[LlamaCpp], repeats: int) -> list[Figures]:
    engines: list[Workload | LlamaCpp] = [workload, *peers]
    for engine in engines:
        engine.reply_times(workload.text(QUESTION), 2)
    rounds = []
    for _ in range(repeats):
        question, story = workload.text(QUESTION), workload.text(STORY)
        rounds.append([alone(engine, question, story) for engine in engines])
        if len(rounds) == 1:
            memory = {f"Peak memory up to the first reply to {STORY} tokens, GB": peak_memory()}
        rounds[-1][0] |= asyncio.run(workload.shared(story)) | memory
    return [
        {name: statistics.median(run[name] for run in runs) for name in runs[0]}
        for runs in zip(*rounds, strict=True)
    ]


def peak_memory() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9


def stories(model: Model, count: int) -> list[list[int]]:
    """Each as a reply, so that every token is one that the model might have to write."""
    items = yaml.safe_load((_HERE / "data/stories/long_prose_1.yaml").read_text())[:count]
    ask = {"role": "user", "content": "Tell me a story."}
    chats = ([ask, {"role": "assistant", "content": story}] for story, *_ in items)
    encode = partial(model.tokenizer.apply_chat_template, return_dict=False, enable_thinking=False)
    return [*map(encode, chats)]


@torch.inference_mode()
def logits_of(model: Model, tokens: list[int]) -> torch.Tensor:
    return model.network(input_ids=torch.tensor([tokens], device=model.device)).logits[0].cpu()


def odds(read: Callable[[list[int]], torch.Tensor], texts: Iterable[list[int]]) -> torch.Tensor:
    return torch.cat([read(text)[:-1].float().log_softmax(-1) for text in texts])


def losses(found: torch.Tensor, exact: torch.Tensor, texts: list[list[int]]) -> Figures:
    actual = torch.tensor([token for text in texts for token in text[1:]])
    loss, least = (float(torch.nn.functional.nll_loss(each, actual)) for each in (found, exact))
    divergence = (exact.exp() * (exact - found)).sum(-1)
    agreement = (found.argmax(-1) == exact.argmax(-1)).float().mean()
    return {
        f"Loss on {len(actual)} tokens above float32's {least:.3f}, nats": loss - least,
        "KL divergence from float32, mean": float(divergence.mean()),
        "KL divergence from float32, median": float(divergence.median()),
        "Same likeliest token as float32, %": 100 * float(agreement),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--model", default=EMBEDDED_MODEL)
    parser.add_argument("--dtype", default="auto")
    parser.add_argument("--llama-cpp", nargs=2, metavar=("PYTHON", "GGUF"))
    parser.add_argument("--repeats", type=int, default=3, help="0 leaves the speeds out")
    parser.add_argument("--stories", type=int, default=12, help="0 leaves the loss out")
    parser.add_argument("--clock", choices=_CLOCKS, default="wall")
    options = parser.parse_args()
    clock = getattr(time, _CLOCKS[options.clock])

    start = clock()
    model = load_quietly(options.model, dtype=options.dtype)
    loading = {"Loading, s": clock() - start, "Peak memory while loading, GB": peak_memory()}
    peers = [LlamaCpp(*options.llama_cpp, clock.__name__)] if options.llama_cpp else []
    names = [f"Actio, {model.precision} on {model.device}", *("llama.cpp" for _ in peers)]
    columns: list[Figures] = [loading, *({} for _ in peers)]
    workload = Workload(model, clock)
    for column, figures in zip(columns, speeds(workload, peers, options.repeats), strict=False):
        column |= figures
    workload.engine.close()
    if texts := stories(model, options.stories):
        readers = [partial(logits_of, model), *(peer.logits for peer in peers)]
        found = [odds(read, texts) for read in readers]
        del model, workload, readers
        exact = odds(partial(logits_of, load_quietly(options.model, dtype="float32")), texts)
        for column, each in zip(columns, found, strict=True):
            column |= losses(each, exact, texts)

    print(f"{options.model}, {torch.get_num_threads()} threads", end=", ")
    print(f"{torch.backends.cpu.get_cpu_capability()}", end=". ")
    print(f"Speeds are medians of {options.repeats}, by {options.clock} time.\n")
    print(f"| Measure | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
    for name in columns[0]:
        cells = (f"{column[name]:.3g}" if name in column else "" for column in columns)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
