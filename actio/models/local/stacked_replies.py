"""Attention for many replies' next tokens in one call.

On a GPU, a call for each reply costs more than its arithmetic. On a CPU, the copying costs more.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


class StackedReplies:
    """Each has one token in the row. Their keys and values are padded to the longest."""

    def __init__(self, caches: Sequence[Tensor], lengths: list[int], places: list[int]) -> None:
        """`lengths` are the tokens in each cache, and `places` the new ones' in the row."""
        device, (_, _, heads, _, features) = caches[0].device, caches[0].shape
        self.places = torch.tensor(places, device=device)
        self._caches, self._lengths = caches, lengths
        self._pasts = [c[:, :, :, :n].unbind() for c, n in zip(caches, lengths, strict=True)]
        self._pairs: list[Tensor] = []
        # The last column is the new token's.
        width = max(lengths) + 1
        zeros = caches[0].new_zeros(2, heads, width, features)
        self._paddings = [zeros[:, :, length:] for length in lengths]
        distances = torch.tensor(lengths)[:, None] - torch.arange(width)
        distances[distances <= 0], distances[:, -1] = width, 0
        self._distances = distances[:, None, None].to(device)

    def attend(self, query: Tensor, pair: Tensor, scale: float, window: int | None) -> Tensor:
        """For the next layer. Takes the whole row, and gives the heads at each of `places`."""
        layer, (count, _, _, width) = len(self._pairs), self._distances.shape
        self._pairs.append(pair[:, :, self.places])
        padded = zip(self._pasts, self._paddings, strict=True)
        stack = torch.cat([part for past, padding in padded for part in (past[layer], padding)], 2)
        stack = torch.unflatten(stack, 2, (count, width))
        stack[:, :, :, -1] = self._pairs[-1]
        keys, values = stack.transpose(1, 2)
        # Heads that share a key become rows of one query.
        rows = torch.unflatten(query[0].transpose(0, 1)[self.places], 1, (keys.shape[1], -1))
        visible = self._distances < min(window or width, width)
        return scaled_dot_product_attention(rows, keys, values, visible, scale=scale).flatten(1, 2)

    def store(self) -> None:
        """Add the new tokens to the caches, once every layer has attended."""
        pairs = torch.stack(self._pairs).unbind(3)
        for cache, length, pair in zip(self._caches, self._lengths, pairs, strict=True):
            cache[:, :, :, length] = pair
