"""Turns a network's linear layers into 8-bit ones, and the rest of it into float32."""

import ctypes
import mmap
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, takewhile
from typing import Any

import torch
from torch import Tensor, nn

from actio.models.heap import trim_heap
from actio.models.local.int8.kernel import Kernel

_LEAST_LINEAR_SHARE = 0.9
_LIBC = ctypes.CDLL(None)


class NotQuantisableError(ValueError):
    """The architecture needs floating-point weights."""


class Int8Linear(nn.Module):
    def __init__(self, kernel: Kernel, index: int, bias: Tensor | None) -> None:
        super().__init__()
        self._kernel = kernel
        self._index = index
        self._bias = None if bias is None else bias.float()

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = self._kernel.multiply(self._index, inputs)
        return outputs if self._bias is None else outputs.add_(self._bias)


def quantise(network: Any, weight_of: Callable[[str], Tensor]) -> None:
    """`weight_of` gives a layer's weight by its name. The network can then only generate.

    Raises `NotQuantisableError`, after which the network is of no use.
    """
    names = [name for name, layer in network.named_modules() if type(layer) is nn.Linear]
    _require_mostly_linear(network)
    uses = Counter(w.data_ptr() for _, w in network.named_parameters(remove_duplicate=False))

    def weights(block: list[str]) -> Iterator[Tensor]:
        for name in block:
            yield weight_of(name)
            if uses[(stored := network.get_submodule(name).weight).data_ptr()] == 1:
                _discard(stored)

    # The output layer is the largest, so its copies are made while little else is held.
    for _, group in groupby(reversed(names), _block_of):
        block = [*group]
        kernel = Kernel(weights(block))
        for index, name in enumerate(block):
            network.set_submodule(name, Int8Linear(kernel, index, network.get_submodule(name).bias))
        trim_heap()
    _widen_the_rest(network)
    try:
        with torch.inference_mode():
            network(input_ids=torch.tensor([[1, 2]], device=network.device), use_cache=False)
    except (AttributeError, StopIteration) as error:
        raise NotQuantisableError("its code reaches into its linear layers") from error


def _require_mostly_linear(network: nn.Module) -> None:
    """Or the rest, in float32, would take more memory than was saved."""
    sizes: Counter[bool] = Counter()
    for layer in network.modules():
        if not isinstance(layer, nn.Embedding):
            sizes[type(layer) is nn.Linear] += sum(map(Tensor.numel, layer.parameters(False)))
    if sizes[True] < _LEAST_LINEAR_SHARE * sizes.total():
        raise NotQuantisableError("too many of its weights are outside plain linear layers")


def _block_of(name: str) -> tuple[str, ...]:
    """`model.layers.3.mlp.up_proj` is in the block `model.layers.3`."""
    parts = name.split(".")
    return tuple(parts[: len([*takewhile(lambda part: not part.isdecimal(), parts)]) + 1])


def _discard(weight: Tensor) -> None:
    """Give its pages back. They map the model's file, and would stay resident while any is used."""
    start = weight.data_ptr() + -weight.data_ptr() % mmap.PAGESIZE
    pages = (weight.data_ptr() + weight.nbytes - start) // mmap.PAGESIZE
    if pages > 0 and weight.is_contiguous():
        length = ctypes.c_size_t(pages * mmap.PAGESIZE)
        _LIBC.madvise(ctypes.c_void_p(start), length, mmap.MADV_DONTNEED)


def _widen_the_rest(network: Any) -> None:
    embedding = network.get_input_embeddings()
    table = embedding.weight.detach()
    del embedding.weight
    network.float()
    # The table stays as it is stored. It is no parameter now, so the network's dtype is float32.
    embedding.weight = table
    embedding.register_forward_hook(lambda _, __, rows: rows.float())
