import random

import pytest

from actio.evaluation.difference import Difference


def test_points_and_counts():
    changes = [(str(n), change) for n, change in enumerate([1] * 30 + [-1] * 10 + [0] * 60)]
    difference = Difference.of(changes)
    assert (difference.points, difference.fixed, difference.broken) == (20, 30, 10)
    assert (difference.low, difference.high) == pytest.approx((7.9, 32.1), abs=0.1)


def test_few_items_prove_nothing():
    assert Difference.of([("a", 1)] * 50).verdict == "unclear"
    assert Difference.of([("a", 1), ("b", 1), ("c", 1)]).verdict == "unclear"


def test_the_interval_holds_when_a_storys_items_move_together():
    dice, covered = random.Random(0), 0
    for _ in range(1000):
        by_story = dice.choices((1, 0, -1), (0.3, 0.6, 0.1), k=20)
        difference = Difference.of([(str(n), c) for n, c in enumerate(by_story) for _ in range(5)])
        covered += difference.low <= 20 <= difference.high
    assert 930 <= covered <= 980
