import numpy as np
import pytest

from actio.memory.talk import _ranked


@pytest.mark.parametrize("size", [0, 5, 300, 20_000])
@pytest.mark.parametrize("decimals", [1, 6])
def test_sorting_on_demand_gives_the_order_of_a_plain_sort(size, decimals):
    scores = np.random.default_rng(0).normal(size=size).round(decimals)
    plain = sorted(np.flatnonzero(scores > 0), key=lambda at: (-scores[at], -at))
    assert [*_ranked(scores)] == plain
