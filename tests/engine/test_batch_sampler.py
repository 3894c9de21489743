"""Drawing together, against each sampler alone."""

from collections import Counter

import pytest
import torch

from actio.models.local.batch_sampler import draw_together
from actio.models.local.sampler import Sampler, Sampling

OPTIONS = [
    {"temperature": 0},
    {"temperature": 0.6, "top_p": 0.95},
    {"top_p": 0},
    {"top_k": 5},
    {"top_k": 40, "top_p": 0.8, "temperature": 2},
    {"top_k": 99, "min_p": 0.1},
]


def samplers(*options):
    return [Sampler(Sampling(9, seed=seed, **each), [1]) for seed, each in enumerate(options)]


def test_each_draws_the_token_that_it_would_alone():
    together, alone = samplers(*OPTIONS), samplers(*OPTIONS)
    for logits in 2 * torch.randn(50, len(OPTIONS), 500, generator=torch.manual_seed(0)):
        expected = [sampler.sample(row) for sampler, row in zip(alone, logits, strict=True)]
        assert draw_together(together, logits) == expected


def test_with_no_cut_every_token_has_its_chance():
    chances = [0.15, 0.5, 0, 0.05, 0.3]
    logits = torch.tensor([chances] * 1000).log()
    counts = Counter(draw_together(samplers(*[{}] * 1000), logits))

    assert [counts[token] / 1000 for token in range(5)] == pytest.approx(chances, abs=0.05)
    assert not counts[2]


def test_rows_that_need_more_are_left_to_their_samplers():
    needy = {"logit_bias": {0: 5}}, {"repetition_penalty": 2}, {"top_logprobs": 0}
    logits = torch.tensor([[0.0, 99]] * 4 + [[0, torch.nan]])
    assert draw_together(samplers(*needy, {}, {}), logits) == [None, None, None, 1, None]
