"""Draws many replies' tokens at once, so that their logits can stay on a GPU."""

from collections.abc import Sequence

import torch

from actio.models.local.sampler import Sampler


def draw_together(samplers: Sequence[Sampler], logits: torch.Tensor) -> list[int | None]:
    """A token for each row of float32 logits, or None where `Sampler.sample` must choose it."""
    tokens: list[int | None] = [None] * len(samplers)
    if rows := [row for row, sampler in enumerate(samplers) if sampler.is_simple]:
        for row, token in zip(rows, _draw([samplers[r] for r in rows], logits[rows]), strict=True):
            tokens[row] = token if token >= 0 else None
    return tokens


def _draw(samplers: Sequence[Sampler], logits: torch.Tensor) -> list[int]:
    """-1 for a row that is not numbers."""
    size = logits.shape[1]
    options = torch.tensor([_options(sampler, size) for sampler in samplers], device=logits.device)
    temperature, top_k, top_p, min_p, point = options.T[..., None]
    scores, tokens = logits.sort(descending=True, stable=True)
    weights = (scores / temperature).softmax(-1)
    weights *= torch.arange(size, device=logits.device) < top_k
    bounds = weights.cumsum(-1)
    nucleus = (bounds < top_p * bounds[:, -1:]).sum(-1, keepdim=True) + 1
    likely = (weights >= min_p * weights[:, :1]).sum(-1, keepdim=True)
    last = torch.minimum(nucleus, likely).clamp(1, size) - 1
    ranks = (bounds <= point * bounds.gather(1, last)).sum(-1, keepdim=True).minimum(last)
    return tokens.gather(1, ranks).masked_fill(bounds[:, :1].isnan(), -1)[:, 0].tolist()


def _options(sampler: Sampler, size: int) -> list[float]:
    given = sampler.sampling
    if given.is_greedy:
        return [1.0, 1, 1, 0, 0]
    top_k = given.top_k if 0 < given.top_k < size else size
    return [given.temperature, top_k, given.top_p, given.min_p, sampler.point()]
