"""Prompts' tokens become the residual stream at chosen decoder blocks."""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from actio.errors import InvalidRequestError
from actio.lab.tapped_runner import TappedRunner, block_numbers, load_quietly, modest_runner
from actio.models.local.generation import Generation
from actio.models.local.model import Model
from actio.models.local.sampler import Sampling
from actio.models.local.scheduler import Scheduler

States = NDArray[np.float32]

_TOKENS_PER_STEP = {"cpu": 512, "accelerator": 4096}


class StateReader:
    """Reads on the engine's fast path: prompts are packed with no padding, and a start that they
    share, with each other or with a recent call's, is read once.

    It takes the model over, whose weights it may repack. One thread at a time may use it.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._runner = modest_runner(model)

    @classmethod
    def load(cls, name: str, *, device: str = "auto", dtype: str = "float") -> Self:
        """On a GPU where there is one. Raises `ModelError`."""
        return cls(load_quietly(name, device=device, dtype=dtype))

    def read(
        self,
        prompts: Sequence[Sequence[int]],
        layers: Iterable[int] | None = None,
        *,
        all_positions: bool = False,
        salt: str = "",
    ) -> list[States]:
        """Each prompt's states at its last token, indexed by layer and feature. It blocks.

        With `all_positions` they are indexed by layer, token and feature, and no start is shared.
        Only calls with the same `salt` share one.
        """
        numbers = block_numbers(self.model, layers)
        if not numbers:
            raise InvalidRequestError("layers: name at least one block.", param="layers")
        readings = [self._generation(prompt, salt) for prompt in prompts]
        pieces: dict[Generation, dict[int, list[torch.Tensor]]] = {
            reading: {number: [] for number in numbers} for reading in readings
        }

        def keep(layer: int, reading: Generation, start: int, states: torch.Tensor) -> None:
            first = 0 if all_positions else reading.prompt_length - 1 - start
            if first < len(states):
                pieces[reading][layer].append(states[first:].clone())

        self._run(
            TappedRunner(self.model, self._runner, numbers, keep, reuse=not all_positions), readings
        )
        stacks = (
            torch.stack([torch.cat(kept[number]) for number in numbers]).float().cpu().numpy()
            for kept in map(pieces.pop, readings)
        )
        return [stack if all_positions else stack[:, 0] for stack in stacks]

    def _generation(self, prompt: Sequence[int], salt: str) -> Generation:
        model = self.model
        if not 0 < len(prompt) <= model.max_length:
            raise InvalidRequestError(
                f"{model.name} reads from 1 to {model.max_length} tokens, not {len(prompt)}."
            )
        if min(prompt) < 0 or max(prompt) >= model.vocabulary_size:
            raise InvalidRequestError(f"The tokens are not from the vocabulary of {model.name}.")
        return Generation(model, prompt, Sampling(max_tokens=0), lambda _: None, salt=salt)

    @torch.inference_mode()
    def _run(self, runner: TappedRunner, readings: list[Generation]) -> None:
        kind = "cpu" if self.model.device.type == "cpu" else "accelerator"
        scheduler = Scheduler(runner, _TOKENS_PER_STEP[kind])
        try:
            for reading in readings:
                scheduler.add(reading)
            while batch := scheduler.next_batch():
                runner.run(batch)
                for reading, _ in batch:
                    reading.done = not reading.unread
        finally:
            for reading in readings:
                runner.release(reading)
