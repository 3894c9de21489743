from collections import Counter

import pytest
import torch

from actio.models.local.sampler import Sampler, Sampling

PROBABILITIES = [0.15, 0.5, 0.05, 0.3]
LOGITS = torch.tensor(PROBABILITIES).log()


def draws(count, logits=LOGITS, prompt=(), **options):
    sampler = Sampler(Sampling(count, seed=0, **options), prompt)
    return [sampler.sample(logits) for _ in range(count)]


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({}, PROBABILITIES),
        ({"temperature": 0.5}, [p**2 for p in PROBABILITIES]),
        ({"temperature": 1e-30}, [0, 1, 0, 0]),
        ({"top_k": 2}, [0, 0.5, 0, 0.3]),
        ({"top_k": 99}, PROBABILITIES),
        ({"top_p": 0.9}, [0.15, 0.5, 0, 0.3]),
        ({"top_p": 0}, [0, 1, 0, 0]),
        ({"top_k": 2, "top_p": 0.6}, [0, 1, 0, 0]),
        ({"min_p": 0.5}, [0, 0.5, 0, 0.3]),
        ({"logit_bias": {1: -100}}, [0.15, 0, 0.05, 0.3]),
    ],
)
def test_draws_follow_the_distribution(options, weights):
    counts = Counter(draws(1000, **options))

    assert set(counts) == {token for token, weight in enumerate(weights) if weight}
    expected = [weight / sum(weights) for weight in weights]
    assert [counts[token] / 1000 for token in range(4)] == pytest.approx(expected, abs=0.05)


def test_a_wide_nucleus_is_not_cut_short():
    tokens = draws(200, torch.linspace(0.01, 0, 2000), top_p=0.5)
    assert 900 < max(tokens) < 1000


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"presence_penalty": 1}, [1, 3, 1, 1]),
        ({"frequency_penalty": 1}, [1, 3, 1, 0]),
        ({"repetition_penalty": 2, "prompt": [1]}, [3, 1, 1, 1]),
    ],
)
def test_penalties_turn_away_from_what_was_said(options, expected):
    assert draws(4, temperature=0, **options) == expected
