"""The fast path: every generation's new tokens go through the network as one row.

The weights are then read from memory once a step, with no padding. Only attention keeps the
generations apart, and transformers lets us supply it.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from actio.models.local.generation import Generation
from actio.models.local.model import Model
from actio.models.local.prefix_cache import BLOCK, KVCache, PrefixCache
from actio.models.local.runner import Batch, Runner

_ATTENTION = "actio_packed"
# Arguments of attention that change its result, and that `_attend` does not implement.
_UNSUPPORTED = ("softcap", "s_aux", "position_bias", "head_mask")


class UnsupportedNetworkError(Exception):
    """The architecture needs the plain runner."""


@dataclass
class _Segment:
    """One generation's share of the row."""

    cache: torch.Tensor
    start: int
    count: int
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
            # Heads that share a key become rows of one query, so each key is read once.
            grouped = query.reshape(1, keys.shape[1], -1, query.shape[-1])
            mixed = scaled_dot_product_attention(grouped, keys, values, scale=scale)
            return mixed.reshape(query.shape)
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


@dataclass
class _Step:
    segments: list[_Segment]
    shapes: list[tuple[torch.Size, torch.Size]] = field(default_factory=list)
    """The shapes of the keys and values of each layer that has run so far."""


_step: ContextVar[_Step] = ContextVar("step")


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    step = _step.get()
    layer = len(step.shapes)
    step.shapes.append((key.shape, value.shape))
    if not step.segments:  # A dry run, to learn what the network asks of attention.
        if attention_mask is not None or any(options.get(o) is not None for o in _UNSUPPORTED):
            raise UnsupportedNetworkError("its attention is not plain dot-product attention")
        return query.transpose(1, 2), None
    counts = [segment.count for segment in step.segments]
    queries, pairs = query.split(counts, 2), torch.cat((key, value)).split(counts, 2)
    scale = options.get("scaling") or query.shape[-1] ** -0.5
    mixed = [
        segment.attend(layer, own_query, pair, scale, options.get("sliding_window"))
        for segment, own_query, pair in zip(step.segments, queries, pairs, strict=True)
    ]
    return torch.cat([part.transpose(1, 2) for part in mixed], 1), None


AttentionInterface.register(_ATTENTION, _attend)


class PackedRunner(Runner):
    splits_prompts = True

    def __init__(self, model: Model, memory: int) -> None:
        """Use `memory` bytes for keys and values: half for running replies, half for prefixes.

        Raises `UnsupportedNetworkError` unless every layer mixes tokens by attention alone.
        """
        self._model = model
        self._layers, self._heads, self._features = self._measure()
        token_bytes = 2 * self._layers * self._heads * self._features * model.network.dtype.itemsize
        self.capacity = memory // 2 // token_bytes
        self._prefixes = PrefixCache(self.capacity)
        self._caches: dict[Generation, KVCache] = {}

    def run(self, batch: Batch) -> torch.Tensor:
        segments = [_Segment(self._cache(g).tensor, g.computed, count) for g, count in batch]
        tokens = [token for g, n in batch for token in g.tokens[g.computed : g.computed + n]]
        positions = [p for g, n in batch for p in range(g.computed, g.computed + n)]
        ends = [end - 1 for end in accumulate(count for _, count in batch)]
        logits = self._forward(_Step(segments), tokens, positions, ends)
        for generation, count in batch:
            generation.computed += count
            self._prefixes.store(self._caches[generation], generation.tokens, generation.computed)
        return logits

    def release(self, generation: Generation) -> None:
        self._caches.pop(generation, None)

    def reuse_prefix(self, generation: Generation) -> Hashable | None:
        cache = self._cache(generation)
        restored = self._prefixes.restore(cache, generation.tokens)
        if restored > generation.computed:
            generation.cached_tokens += restored - generation.computed
            generation.computed = restored
        block = generation.computed // BLOCK
        shareable = (block + 1) * BLOCK < len(generation.tokens)
        return cache.digest(block, generation.tokens) if shareable else None

    def _cache(self, generation: Generation) -> KVCache:
        if generation not in self._caches:
            shape = (self._layers, 2, self._heads, generation.max_length, self._features)
            tensor = torch.empty(shape, dtype=self._model.network.dtype, device=self._model.device)
            self._caches[generation] = KVCache(tensor, generation.salt)
        return self._caches[generation]

    def _forward(
        self, step: _Step, tokens: list[int], positions: list[int], ends: list[int]
    ) -> torch.Tensor:
        device = self._model.device
        with self._packed_attention(step):
            logits: torch.Tensor = self._model.network(
                input_ids=torch.tensor([tokens], device=device),
                position_ids=torch.tensor([positions], device=device),
                logits_to_keep=torch.tensor(ends, device=device),
                use_cache=False,
            ).logits[0]
        return logits

    @contextmanager
    def _packed_attention(self, step: _Step) -> Iterator[None]:
        # Only for the call, so that between steps the network is as transformers made it.
        config = self._model.network.config
        usual, config._attn_implementation = config._attn_implementation, _ATTENTION
        reset = _step.set(step)
        try:
            yield
        finally:
            _step.reset(reset)
            config._attn_implementation = usual

    def _measure(self) -> tuple[int, int, int]:
        """The cache's layers, heads and features, from a dry run with attention cut out."""
        network = self._model.network
        config = network.config.get_text_config()
        if not network.is_backend_compatible():
            raise UnsupportedNetworkError("its attention cannot be replaced")
        kinds = set(getattr(config, "layer_types", None) or ())
        if kinds - {"full_attention", "sliding_attention"}:
            raise UnsupportedNetworkError("it has layers other than attention")
        rope = str(getattr(config, "rope_parameters", None))
        if "dynamic" in rope or "longrope" in rope:
            raise UnsupportedNetworkError("its positions depend on the longest text in a batch")
        step = _Step([])
        try:
            with torch.inference_mode():
                after_one = self._forward(step, [1, 3], [0, 1], [1])
                after_two = self._forward(_Step([]), [2, 3], [0, 1], [1])
        except (TypeError, ValueError, KeyError, AttributeError, RuntimeError) as error:
            raise UnsupportedNetworkError(f"it cannot read a packed row: {error}") from error
        # Without attention, a token must know nothing of its neighbour, who may be a stranger.
        if len(after_one) != 1 or not torch.allclose(after_one, after_two, rtol=1e-3, atol=1e-5):
            raise UnsupportedNetworkError("it mixes tokens outside attention")
        shapes = {shape for pair in step.shapes for shape in pair}
        if len(shapes) != 1:
            raise UnsupportedNetworkError("its layers' keys and values differ in shape")
        _, heads, _, features = shapes.pop()
        return len(step.shapes), heads, features
