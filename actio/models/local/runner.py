"""The interface between the scheduler and the network, and its plain implementation."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any

import torch

from actio.models.local.generation import Generation
from actio.models.local.model import Model

Batch = Sequence[tuple[Generation, int]]
"""Generations, each with how many of its unread tokens to read now."""

# The name under which a network returns its state, and takes it back.
_STATE_NAMES = ("cache", "past_key_values", "cache_params", "state")


class Runner(ABC):
    capacity: int
    """Tokens that the running generations may reserve together."""
    splits_prompts = False
    """Whether a prompt may be read over several steps."""

    @abstractmethod
    def run(self, batch: Batch) -> torch.Tensor:
        """Read the tokens and advance `computed`. Returns each generation's last logits."""

    @abstractmethod
    def release(self, generation: Generation) -> None:
        """Free whatever is held for `generation`."""

    def known_prefix(self, generation: Generation) -> int:
        """How many tokens `reuse_prefix` would skip just now."""
        return 0

    def reuse_prefix(self, generation: Generation) -> Hashable | None:
        """Advance `computed` past tokens that an earlier generation read.

        Returns a key for the tokens that come next, if they too could be shared.
        """
        return None


class PlainRunner(Runner):
    """One generation at a time, with transformers' own cache. It suits every architecture."""

    def __init__(self, model: Model) -> None:
        self.capacity = 2 * model.max_length
        self._model = model
        self._states: dict[Generation, dict[str, Any]] = {}
        accepted = inspect.signature(model.network.forward).parameters
        self._options = {"logits_to_keep": 1} if "logits_to_keep" in accepted else {}

    def run(self, batch: Batch) -> torch.Tensor:
        return torch.stack([self._read(generation, count) for generation, count in batch])

    def release(self, generation: Generation) -> None:
        self._states.pop(generation, None)

    def _read(self, generation: Generation, count: int) -> torch.Tensor:
        state = self._states.get(generation, {})
        start = generation.computed if state else 0
        generation.computed += count
        tokens = torch.tensor([generation.tokens[start : generation.computed]])
        output = self._model.network(
            input_ids=tokens.to(self._model.device), use_cache=True, **state, **self._options
        )
        name = next((name for name in _STATE_NAMES if name in output), None)
        self._states[generation] = {name: output[name]} if name else {}
        logits: torch.Tensor = output.logits[0, -1]
        return logits
