"""Spreads a row's few huge numbers over all of it, so that 8 bits are enough for the rest."""

from functools import cache
from math import isqrt

import torch
from torch import Tensor


def rotated(rows: Tensor) -> Tensor:
    """The product of two rotated rows is that of the rows themselves."""
    left, right = _factors(rows.shape[-1])
    return (left @ (rows.reshape(-1, len(left), len(right)) @ right)).view(rows.shape)


@cache
def _factors(width: int) -> tuple[Tensor, Tensor]:
    """A row is folded as near to a square as it can be, since two small rotations are cheap."""
    height = max(n for n in range(1, isqrt(width) + 1) if width % n == 0)
    return _hartley(height), _hartley(width // height)


def _hartley(size: int) -> Tensor:
    """An orthogonal matrix of any size, with no large entry."""
    steps = torch.arange(size, dtype=torch.float64)
    angles = steps.outer(steps) * (2 * torch.pi / size)
    return (angles.cos() + angles.sin()).div(size**0.5).float()
