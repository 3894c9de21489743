"""Keys and values of past prompts and replies, kept for requests that start the same way."""

import hashlib
from array import array
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cached_property

import torch

BLOCK = 16


class KVCache:
    """One generation's keys and values, in one tensor that is allocated at its first use."""

    def __init__(self, allocate: Callable[[], torch.Tensor], salt: str) -> None:
        self._allocate = allocate
        self.shared_blocks = 0
        """How many leading blocks came from the prefix cache or were offered to it."""
        self._digests = [hashlib.sha256(salt.encode(errors="surrogatepass")).digest()]

    @cached_property
    def tensor(self) -> torch.Tensor:
        """Indexed by layer, key or value, head, token and feature."""
        return self._allocate()

    def block(self, index: int) -> torch.Tensor:
        return self.tensor[:, :, :, index * BLOCK : (index + 1) * BLOCK]

    def digest(self, index: int, tokens: Sequence[int]) -> bytes:
        """Identifies a full block by the salt and every token up to the block's end."""
        while (known := len(self._digests) - 1) <= index:
            block = array("q", tokens[known * BLOCK : (known + 1) * BLOCK]).tobytes()
            self._digests.append(hashlib.sha256(self._digests[-1] + block).digest())
        return self._digests[index + 1]


class PrefixCache:
    """Holds at most `capacity` tokens, in blocks, and drops the least recently used."""

    def __init__(self, capacity: int) -> None:
        self._max_blocks = capacity // BLOCK
        self._blocks: OrderedDict[bytes, torch.Tensor] = OrderedDict()

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK

    def known(self, cache: KVCache, tokens: Sequence[int]) -> int:
        """How many leading tokens `restore` would leave `cache` with, in whole blocks."""
        index = cache.shared_blocks
        # The last token is always computed, because its logits are needed.
        while (index + 1) * BLOCK < len(tokens) and cache.digest(index, tokens) in self._blocks:
            index += 1
        return index * BLOCK

    def restore(self, cache: KVCache, tokens: Sequence[int]) -> int:
        """Copy the blocks that continue `cache` into it. Returns the tokens that they reach."""
        end = self.known(cache, tokens)
        for index in range(cache.shared_blocks, end // BLOCK):
            cache.block(index).copy_(self._blocks[cache.digest(index, tokens)])
        cache.shared_blocks = end // BLOCK
        self._touch(cache, tokens)
        return end

    def store(self, cache: KVCache, tokens: Sequence[int], computed: int) -> None:
        """Keep a copy of each new full block among the first `computed` tokens."""
        blocks = min(computed // BLOCK, self._max_blocks)
        if blocks <= cache.shared_blocks:
            return
        for index in range(cache.shared_blocks, blocks):
            if (digest := cache.digest(index, tokens)) not in self._blocks:
                self._blocks[digest] = cache.block(index).clone()
        cache.shared_blocks = blocks
        self._touch(cache, tokens)
        while len(self._blocks) > self._max_blocks:
            self._blocks.popitem(last=False)

    def _touch(self, cache: KVCache, tokens: Sequence[int]) -> None:
        # Backwards, so that a prefix's end is dropped before its start, which the rest needs.
        for index in reversed(range(cache.shared_blocks)):
            if (digest := cache.digest(index, tokens)) in self._blocks:
                self._blocks.move_to_end(digest)
