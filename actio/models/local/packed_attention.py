"""Attention over a row that holds several generations, each with a cache of its own."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from actio.models.local.stacked_replies import StackedReplies

_ATTENTION = "actio_packed"
# Arguments of attention that change its result, and that `_attend` does not implement.
_UNSUPPORTED = ("softcap", "s_aux", "position_bias", "head_mask")
_SHORT_REPLY = 256


@dataclass
class Segment:
    """One generation's share of the row."""

    cache: torch.Tensor
    start: int
    count: int
    place: int
    """Where in the row it begins."""
    masks: dict[int | None, torch.Tensor] = field(default_factory=dict)

    def attend(
        self, layer: int, query: torch.Tensor, pair: torch.Tensor, scale: float, window: int | None
    ) -> torch.Tensor:
        end = self.start + self.count
        first = max(0, self.start + 1 - window) if window else 0
        cache = self.cache[layer]
        cache[:, :, self.start : end] = pair
        keys, values = cache[:, None, :, first:end]
        if self.count == 1:
            return _attend_once(query, keys, values, scale)
        if window not in self.masks:
            self.masks[window] = self._mask(first, window, query)
        return scaled_dot_product_attention(
            query, keys, values, self.masks[window], scale=scale, enable_gqa=True
        )

    def _mask(self, first: int, window: int | None, like: torch.Tensor) -> torch.Tensor:
        end = self.start + self.count
        distance = torch.arange(self.start, end)[:, None] - torch.arange(first, end)
        hidden = (distance < 0) | (distance >= (window or end))
        return torch.zeros(hidden.shape).masked_fill_(hidden, -torch.inf).to(like)


def _attend_once(
    query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scale: float
) -> torch.Tensor:
    # Heads that share a key become rows of one query, so each key is read once.
    rows = query.reshape(1, keys.shape[1], -1, query.shape[-1])
    if not (rows.is_cpu and rows.shape[2] == 1):
        return scaled_dot_product_attention(rows, keys, values, scale=scale).reshape(query.shape)
    # For one row, torch's fused kernel takes up to twice as long as these two products.
    scores = (keys @ rows.mT).mT.float().mul_(scale)
    return (scores.softmax(-1).to(values.dtype) @ values).reshape(query.shape)


class Layer(NamedTuple):
    """What one layer asked of attention."""

    keys: torch.Size
    values: torch.Size
    window: int | None


@dataclass
class Step:
    """One pass through the network. An empty one is a dry run, which only fills `layers`."""

    segments: list[Segment] = field(default_factory=list)
    stacks: list[StackedReplies] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)

    @classmethod
    def stacking(cls, segments: list[Segment]) -> Self:
        """Replies of a like length share a stack, so padding at most doubles a long one."""
        step = cls()
        alike: defaultdict[int, list[Segment]] = defaultdict(list)
        for segment in segments:
            length = (segment.start // _SHORT_REPLY).bit_length()
            (alike[length] if segment.count == 1 else step.segments).append(segment)
        for group in alike.values():
            if len(group) == 1:
                step.segments += group
            else:
                caches, starts = [s.cache for s in group], [s.start for s in group]
                step.stacks.append(StackedReplies(caches, starts, [s.place for s in group]))
        return step


_step: ContextVar[Step] = ContextVar("step")


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    step = _step.get()
    layer, window = len(step.layers), options.get("sliding_window")
    step.layers.append(Layer(key.shape, value.shape, window))
    if not (step.segments or step.stacks):
        if attention_mask is not None or any(options.get(o) is not None for o in _UNSUPPORTED):
            raise NotImplementedError("its attention is not plain dot-product attention")
        return query.transpose(1, 2), None
    pair, scale = torch.cat((key, value)), options.get("scaling") or query.shape[-1] ** -0.5
    mixed = torch.empty_like(query.transpose(1, 2), memory_format=torch.contiguous_format)
    for segment in step.segments:
        own = slice(segment.place, segment.place + segment.count)
        heads = segment.attend(layer, query[:, :, own], pair[:, :, own], scale, window)
        mixed[:, own] = heads.transpose(1, 2)
    for stack in step.stacks:
        mixed[0, stack.places] = stack.attend(query, pair, scale, window)
    return mixed, None


AttentionInterface.register(_ATTENTION, _attend)


@contextmanager
def packed_attention(network: Any, step: Step) -> Iterator[None]:
    """Within the block, `network` attends as `step` says. After it, as transformers made it."""
    config = network.config
    usual, config._attn_implementation = config._attn_implementation, _ATTENTION
    reset = _step.set(step)
    try:
        yield
        for stack in step.stacks:
            stack.store()
    finally:
        _step.reset(reset)
        config._attn_implementation = usual
