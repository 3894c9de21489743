"""Generates replies on a thread of its own, for any number of callers at once."""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

import torch

from actio.errors import ActioError, UnavailableError
from actio.models.local.batch_sampler import draw_together
from actio.models.local.download import first_line
from actio.models.local.generation import Delta, Generation
from actio.models.local.hardware import batches_calls, free_memory
from actio.models.local.model import Model
from actio.models.local.packed_runner import PackedRunner, UnsupportedNetworkError
from actio.models.local.prepacked_linear import can_prepack, prepack
from actio.models.local.runner import PlainRunner, Runner
from actio.models.local.sampler import Sampling
from actio.models.local.scheduler import Scheduler

logger = logging.getLogger(__name__)

# Enough for full speed, and few enough that replies under way do not stall for long.
_PROMPT_TOKENS_PER_STEP = {"cpu": 256, "accelerator": 2048}
_SHARE_OF_FREE_MEMORY = 0.4


def best_runner(model: Model, memory: int | None = None) -> Runner:
    """The fast runner, with `memory` bytes for its caches, or else the plain one.

    It may repack the network's weights in place, after which the network can only generate.
    """
    try:
        runner = PackedRunner(
            model, memory or int(free_memory(model.device) * _SHARE_OF_FREE_MEMORY)
        )
    except UnsupportedNetworkError as reason:
        logger.warning("%s runs without batching or a prefix cache: %s.", model.name, reason)
        return PlainRunner(model)
    if not model.is_quantised and can_prepack(model.device, model.network.dtype):
        prepack(model.network)
    return runner


class Engine:
    def __init__(self, model: Model, runner: Runner) -> None:
        """Starts the engine's thread. Nothing else may run the network while it generates."""
        self.model = model
        self._runner = runner
        kind = "cpu" if model.device.type == "cpu" else "accelerator"
        self._scheduler = Scheduler(self._runner, _PROMPT_TOKENS_PER_STEP[kind])
        self._arrivals: SimpleQueue[Generation | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="engine", daemon=True)
        self._thread.start()

    @property
    def active(self) -> int:
        """How many replies are waiting or under way."""
        return len(self._scheduler) + self._arrivals.qsize()

    async def generate(
        self, prompt: Sequence[int], sampling: Sampling, *, n: int = 1, salt: str = ""
    ) -> AsyncGenerator[Delta]:
        """Yield the tokens of `n` replies as they come. Closing the generator cancels them.

        Only prompts with the same `salt` share cached prefixes.
        """
        if not self._thread.is_alive():
            raise UnavailableError("The engine has stopped.")
        loop = asyncio.get_running_loop()
        deltas: asyncio.Queue[Delta | Exception] = asyncio.Queue()

        def deliver(delta: Delta | Exception) -> None:
            with suppress(RuntimeError):  # The caller's loop has closed.
                loop.call_soon_threadsafe(deltas.put_nowait, delta)

        generations = [
            Generation(self.model, prompt, _for_choice(sampling, i), deliver, choice=i, salt=salt)
            for i in range(n)
        ]
        try:
            for generation in generations:
                self._arrivals.put(generation)
            while n:
                if isinstance(delta := await deltas.get(), Exception):
                    raise delta
                n -= delta.finish_reason is not None
                yield delta
        finally:
            for generation in generations:
                generation.done = True

    def close(self) -> None:
        """Fail the replies under way, and stop the thread after its current step."""
        self._arrivals.put(None)
        self._thread.join()

    def _work(self) -> None:
        with torch.inference_mode():
            while self._take_arrivals():
                self._step()
        for generation in self._scheduler:
            generation.fail(UnavailableError("The engine has stopped."))

    def _take_arrivals(self) -> bool:
        """Wait if there is nothing to do. Returns False once the engine is closed."""
        while not self._scheduler or not self._arrivals.empty():
            if (generation := self._arrivals.get()) is None:
                return False
            self._scheduler.add(generation)
        return True

    def _step(self) -> None:
        try:
            if not (batch := self._scheduler.next_batch()):
                return
            logits = self._runner.run(batch)
            rows = [row for row, (generation, _) in enumerate(batch) if not generation.unread]
            due, logits = [batch[row][0] for row in rows], logits[rows].float()
            drawn: Sequence[int | None] = [None] * len(due)
            if batches_calls(logits.device):
                drawn = draw_together([generation.sampler for generation in due], logits)
            left = iter(logits[[row for row, token in enumerate(drawn) if token is None]].cpu())
        except Exception as error:  # Out of memory, most likely. Later requests may still fit.
            for generation in self._scheduler.running:
                _fail(generation, error)
            return
        for generation, token in zip(due, drawn, strict=True):
            try:
                if token is None:
                    generation.extend(next(left))
                else:
                    generation.append(token)
            except Exception as error:  # One reply's fault must not end the others.
                _fail(generation, error)


def _for_choice(sampling: Sampling, choice: int) -> Sampling:
    return sampling if sampling.seed is None else replace(sampling, seed=sampling.seed + choice)


def _fail(generation: Generation, error: Exception) -> None:
    logger.error("A reply failed.", exc_info=error)
    generation.fail(ActioError(f"Generation failed: {first_line(error)}"))
