"""Adds an adapter to a network's weights, so that it runs exactly as fast as its base."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from actio.models.local.adapter import Adapter

_TENSOR_NAME = re.compile(r"(?:base_model\.model\.)?(.+)\.(lora_A|lora_B|base_layer)\.weight")


class Merger:
    """Its methods raise `ValueError` if an adapter does not fit the network."""

    def __init__(self, network: nn.Module, adapters: Sequence[Adapter]) -> None:
        """`network` is on the CPU. The adapter on its base comes last."""
        self._network = network
        self._pending: defaultdict[str, list[tuple[Adapter, dict[str, Tensor]]]] = defaultdict(list)
        layers = dict(network.named_modules())
        for adapter in reversed(adapters):
            for name, tensors in _by_layer(load_file(adapter.weights)).items():
                if not isinstance(layers.get(name), nn.Linear | Conv1D):
                    raise ValueError(f"its base {adapter.config.base} has no linear layer {name}")
                self._pending[name].append((adapter, tensors))

    def take(self, name: str) -> Tensor:
        """A layer's weight, in float32 if it is adapted. `merge_rest` then leaves it alone."""
        layer: Any = self._network.get_submodule(name)
        weight: Tensor = layer.weight
        # This is `fan_in_fan_out`, which PEFT too takes from the layer's type.
        transposed = isinstance(layer, Conv1D)
        shape = weight.T.shape if transposed else weight.shape
        for adapter, tensors in self._pending.pop(name, ()):
            # PEFT saves a copy of an adapted `lm_head`, in case the vocabulary was changed.
            if not torch.equal(tensors.get("base_layer", weight).to(weight.dtype), weight):
                raise ValueError(f"it replaces the whole of {name}, which is not supported")
            update = _update(adapter, name, tensors, shape)
            weight = weight.float().add(update.T if transposed else update)
        return weight

    def merge_rest(self) -> None:
        dither = cache(_dither)
        for name in [*self._pending]:
            layer: Any = self._network.get_submodule(name)
            merged, dtype = self.take(name), layer.weight.dtype
            if (step := _step(dtype)) > 1:
                # Most of a small update is under half a step of bfloat16, so rounding to the
                # nearest would undo it. Rounding at random, by distance, keeps it on average.
                merged.view(torch.int32).add_(dither(merged.shape, step)).bitwise_and_(-step)
            # A new parameter, or an embedding that is tied to this layer would change too.
            layer.weight = nn.Parameter(merged.to(dtype), requires_grad=False)


def _step(dtype: torch.dtype) -> int:
    """How many steps of float32 make one of `dtype`."""
    return int(torch.finfo(dtype).eps / torch.finfo(torch.float32).eps)


def _dither(shape: torch.Size, step: int) -> Tensor:
    """Seeded, so that every load gives the same weights."""
    return torch.randint(step, shape, dtype=torch.int32, generator=torch.Generator().manual_seed(0))


def _by_layer(tensors: dict[str, Tensor]) -> dict[str, dict[str, Tensor]]:
    if not tensors:
        raise ValueError("it holds no weights")
    layers: defaultdict[str, dict[str, Tensor]] = defaultdict(dict)
    for name, tensor in tensors.items():
        if not (parts := _TENSOR_NAME.fullmatch(name)):
            raise ValueError(f"only LoRA on linear layers is supported, and it holds {name}")
        layers[parts[1]][parts[2]] = tensor
    return layers


def _update(adapter: Adapter, name: str, tensors: dict[str, Tensor], shape: torch.Size) -> Tensor:
    (outputs, inputs), rank = shape, adapter.config.rank(name)
    for part, fitting in (("lora_A", [rank, inputs]), ("lora_B", [outputs, rank])):
        if part not in tensors:
            raise ValueError(f"it lacks {name}.{part}")
        if (found := [*tensors[part].shape]) != fitting:
            raise ValueError(
                f"{name}.{part} has the shape {found}, but rank {rank} on its base "
                f"{adapter.config.base} needs {fitting}"
            )
        if not tensors[part].isfinite().all():
            raise ValueError(f"{name}.{part} holds numbers that are not finite")
    return (tensors["lora_B"].float() * adapter.config.scale(name)) @ tensors["lora_A"].float()
