"""The fast path: every generation's new tokens go through the network as one row.

The weights are then read from memory once a step, with no padding.
"""

from collections.abc import Hashable
from functools import partial
from itertools import accumulate

import torch

from actio.models.local.generation import Generation
from actio.models.local.hardware import batches_calls
from actio.models.local.model import Model
from actio.models.local.packed_attention import Segment, Step, packed_attention
from actio.models.local.prefix_cache import BLOCK, KVCache, PrefixCache
from actio.models.local.runner import Batch, Runner

# Another place in the row adds in another order, and then other inputs are rounded up.
_INT8_ROUNDING = 0.2


class UnsupportedNetworkError(Exception):
    """The architecture needs the plain runner."""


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
        ends = [*accumulate(count for _, count in batch)]
        segments = [
            Segment(self._cache(generation).tensor, generation.computed, count, end - count)
            for (generation, count), end in zip(batch, ends, strict=True)
        ]
        step = Step.stacking(segments) if batches_calls(self._model.device) else Step(segments)
        tokens = [token for g, n in batch for token in g.tokens[g.computed : g.computed + n]]
        positions = [p for g, n in batch for p in range(g.computed, g.computed + n)]
        logits = self._forward(step, tokens, positions, [end - 1 for end in ends])
        for generation, count in batch:
            generation.computed += count
            self._prefixes.store(self._caches[generation], generation.tokens, generation.computed)
        return logits

    def release(self, generation: Generation) -> None:
        self._caches.pop(generation, None)

    def known_prefix(self, generation: Generation) -> int:
        return self._prefixes.known(self._cache(generation), generation.tokens)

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
            dtype, device = self._model.network.dtype, self._model.device
            allocate = partial(torch.empty, shape, dtype=dtype, device=device)
            self._caches[generation] = KVCache(allocate, generation.salt)
        return self._caches[generation]

    def _forward(
        self, step: Step, tokens: list[int], positions: list[int], ends: list[int]
    ) -> torch.Tensor:
        device = self._model.device
        with packed_attention(self._model.network, step):
            logits: torch.Tensor = self._model.network(
                input_ids=torch.tensor([tokens], device=device),
                position_ids=torch.tensor([positions], device=device),
                logits_to_keep=torch.tensor(ends, device=device),
                use_cache=False,
            ).logits[0]
        return logits

    def _measure(self) -> tuple[int, int, int]:
        """The cache's layers, heads and features, from dry runs with attention cut out."""
        if not self._model.network.is_backend_compatible():
            raise UnsupportedNetworkError("its attention cannot be replaced")
        step = Step()
        try:
            with torch.inference_mode():
                first = self._forward(step, [1, 3, 4], [0, 1, 2], [1]).float()
                among_others = self._forward(Step(), [2, 3, 2], [0, 1, 0], [1]).float()
                moved = self._forward(Step(), [2, 2, 3], [0, 0, 1], [2]).float()
        except Exception as error:  # Each architecture refuses in its own way.
            raise UnsupportedNetworkError(f"it cannot read a packed row ({error})") from error
        shapes = {shape for layer in step.layers for shape in (layer.keys, layer.values)}
        if len(shapes) != 1:
            raise UnsupportedNetworkError("its layers do not all have the same attention")
        # Without attention, a token must know nothing of its neighbours, who may be strangers.
        rounding = max(1e-4, 2 * torch.finfo(self._model.network.dtype).eps)
        if len(first) != 1 or not _is_near(first, among_others, rounding):
            raise UnsupportedNetworkError("it mixes tokens outside attention")
        if not _is_near(first, moved, _INT8_ROUNDING if self._model.is_quantised else rounding):
            raise UnsupportedNetworkError("it depends on a token's place in the row")
        self._check_config(step)
        _, heads, _, features = shapes.pop()
        return len(step.layers), heads, features

    def _check_config(self, step: Step) -> None:
        """Refuse what shows only in long texts, and so not in a dry run."""
        config = self._model.network.config.get_text_config()
        kinds = set(getattr(config, "layer_types", None) or ())
        if kinds - {"full_attention", "sliding_attention"}:
            raise UnsupportedNetworkError("it has layers other than attention")
        slides = "sliding_attention" in kinds if kinds else getattr(config, "sliding_window", None)
        if slides and not any(layer.window for layer in step.layers):
            raise UnsupportedNetworkError("its sliding window exists only as a mask")
        rope = str(getattr(config, "rope_parameters", None))
        if "dynamic" in rope or "longrope" in rope:
            raise UnsupportedNetworkError("its positions depend on the longest text in a batch")


def _is_near(logits: torch.Tensor, others: torch.Tensor, share: float) -> bool:
    return bool((logits - others).norm() <= share * logits.norm())
