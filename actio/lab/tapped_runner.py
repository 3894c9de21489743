"""A runner that shows each generation its own share of the decoder blocks' outputs."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

import torch
from transformers.utils import logging

from actio.errors import InvalidRequestError
from actio.models.local.download import ModelError
from actio.models.local.engine import best_runner
from actio.models.local.generation import Generation
from actio.models.local.hardware import free_memory
from actio.models.local.model import Model
from actio.models.local.runner import Batch, Runner

Tap = Callable[[int, Generation, int, torch.Tensor], None]
"""Takes a block's number, a generation, a position in it, and the states from that position on.

The states are the network's own, indexed by token and feature: copy to keep, or write to steer.
"""

_SHARE_OF_FREE_MEMORY = 0.2
_LEAST_MEMORY = 2**26


def load_quietly(name: str, *, device: str = "auto", dtype: str = "float") -> Model:
    """As `Model.load`, with no bar of transformers' to cross a study's own."""
    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return Model.load(name, device=device, dtype=dtype)
    finally:
        if shown:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]


def modest_runner(model: Model) -> Runner:
    """As `best_runner`, with caches that leave room for other models and for the analysis."""
    wanted = max(2 * model.network.get_memory_footprint(), _LEAST_MEMORY)
    return best_runner(model, int(min(wanted, _SHARE_OF_FREE_MEMORY * free_memory(model.device))))


def blocks_of(model: Model) -> Sequence[torch.nn.Module]:
    """The decoder blocks, in order. Their outputs are the residual stream."""
    count = model.network.config.get_text_config().num_hidden_layers
    for module in model.network.get_decoder().modules():
        if isinstance(module, torch.nn.ModuleList) and len(module) == count:
            return list(module)
    raise ModelError(f"The decoder blocks of {model.name} could not be found.")


def stream_of(output: Any) -> torch.Tensor:
    """The states in a block's output for one row, indexed by token and feature."""
    states: torch.Tensor = output[0] if isinstance(output, tuple | list) else output
    return states[0]


def block_numbers(model: Model, layers: Iterable[int] | None) -> list[int]:
    """All of them for None. As in a list, -1 is the last."""
    numbers = range(len(blocks_of(model)))
    try:
        return list(numbers) if layers is None else [numbers[layer] for layer in layers]
    except IndexError:
        message = f"layers: {model.name} has blocks 0 to {numbers[-1]}."
        raise InvalidRequestError(message, param="layers") from None


class TappedRunner(Runner):
    """Hooks are in place only during `run`. Tokens that come from the prefix cache are not seen."""

    def __init__(
        self, model: Model, runner: Runner, layers: Iterable[int], tap: Tap, *, reuse: bool = True
    ) -> None:
        self.capacity = runner.capacity
        self.splits_prompts = runner.splits_prompts
        blocks = blocks_of(model)
        self._blocks = {layer: blocks[layer] for layer in layers}
        self._runner = runner
        self._tap = tap
        self._reuse = reuse

    def run(self, batch: Batch) -> torch.Tensor:
        # The plain runner gives each generation a pass of its own.
        passes = [batch] if self.splits_prompts else [[item] for item in batch]
        return torch.cat([self._pass(items) for items in passes])

    def release(self, generation: Generation) -> None:
        self._runner.release(generation)

    def known_prefix(self, generation: Generation) -> int:
        return self._runner.known_prefix(generation) if self._reuse else 0

    def reuse_prefix(self, generation: Generation) -> Hashable | None:
        return self._runner.reuse_prefix(generation) if self._reuse else None

    def _pass(self, batch: Batch) -> torch.Tensor:
        starts = [generation.computed for generation, _ in batch]
        counts = [count for _, count in batch]

        def show(layer: int, block: torch.nn.Module, inputs: Any, output: Any) -> None:
            row = stream_of(output)[-sum(counts) :]
            for (generation, _), start, states in zip(
                batch, starts, torch.split(row, counts), strict=True
            ):
                self._tap(layer, generation, start, states)

        with ExitStack() as hooks:
            for layer, block in self._blocks.items():
                hooks.enter_context(block.register_forward_hook(partial(show, layer)))
            return self._runner.run(batch)
