import torch

from actio.models.local.prefix_cache import BLOCK, KVCache, PrefixCache


def blank():
    return KVCache(lambda: torch.zeros(1, 2, 1, 10 * BLOCK, 1), "")


def remember(prefixes, tokens):
    cache = blank()
    cache.tensor[0, :, 0, : len(tokens), 0] = torch.tensor(tokens)
    prefixes.store(cache, tokens, len(tokens))


def recalled(prefixes, tokens):
    cache = blank()
    return cache.tensor[0, 0, 0, : prefixes.restore(cache, tokens), 0].tolist()


def test_only_whole_blocks_before_the_first_difference_return():
    prefixes, tokens = PrefixCache(10 * BLOCK), list(range(3 * BLOCK))
    remember(prefixes, tokens)

    assert recalled(prefixes, [*tokens, 0]) == tokens
    assert recalled(prefixes, tokens) == tokens[: 2 * BLOCK]
    assert recalled(prefixes, [*tokens[: BLOCK + 1], 0, *tokens[BLOCK + 2 :]]) == tokens[:BLOCK]
    assert recalled(prefixes, tokens[BLOCK:]) == []


def test_the_end_of_the_least_recently_used_prefix_goes_first():
    prefixes = PrefixCache(4 * BLOCK)
    used, idle = [1] * (2 * BLOCK + 1), [2] * (2 * BLOCK + 1)
    remember(prefixes, used)
    remember(prefixes, idle)
    recalled(prefixes, used)

    remember(prefixes, [3] * BLOCK)

    assert [len(recalled(prefixes, tokens)) for tokens in (used, idle)] == [2 * BLOCK, BLOCK]


def test_a_text_longer_than_the_cache_leaves_its_start():
    prefixes, tokens = PrefixCache(2 * BLOCK), list(range(9 * BLOCK))
    remember(prefixes, tokens)

    assert len(prefixes) == 2 * BLOCK
    assert recalled(prefixes, tokens) == tokens[: 2 * BLOCK]
