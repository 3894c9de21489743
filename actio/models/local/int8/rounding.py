"""Rounds rows to 8 bits, each on its own scale, so that no caller's tokens bear on another's.

Both sides of a product are first rotated alike. That leaves the product as it was, and spreads a
row's few huge numbers over all of it, so that 8 bits are enough for the rest.
"""

from functools import cache
from math import isqrt
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import numpy_helper, parser
from torch import Tensor

from actio.models.local.int8.session import serialised, session_of

ZERO = 128
_STEPS = 127
_LEAST_SCALE = 1e-12
# In torch, waking its threads for these few numbers takes as long as the product itself.
_INPUTS = """
rounding (float[rows, width] inputs) => (uint8[rows, width] steps, float[rows, 1] scales) {
    folded = Reshape(inputs, square)
    half = MatMul(folded, right)
    whole = MatMul(left, half)
    rotated = Reshape(whole, flat)
    sizes = Abs(rotated)
    largest = ReduceMax<axes = [1]>(sizes)
    exact = Mul(largest, step)
    scales = Max(exact, least)
    scaled = Div(rotated, scales)
    steps = QuantizeLinear(scaled, one, zero)
}"""


def rounded_weights(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Whole steps, and each row's size of step."""
    left, right = map(torch.from_numpy, _factors(rows.shape[1]))
    rows = (left @ (rows.float().reshape(-1, len(left), len(right)) @ right)).view(rows.shape)
    # Without VNNI, two neighbours' products are added in 16 bits, so their sum must fit too.
    pairs = [] if torch.cpu._is_vnni_supported() else [rows[:, :-1:2] + rows[:, 1::2]]
    sizes = torch.cat((rows, *pairs), 1).abs_()
    scales = sizes.amax(1, keepdim=True).div_(_STEPS).clamp_(min=_LEAST_SCALE)
    return (rows / scales).round_().char(), scales[:, 0]


def rounded_inputs(rows: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Steps above `ZERO`, and a column of their sizes."""
    steps, scales = _session(rows.shape[1]).run(None, {"inputs": rows})
    return steps, scales


@cache
def _session(width: int) -> Any:
    graph, (left, right) = parser.parse_graph(_INPUTS), _factors(width)
    constants: dict[str, Any] = {
        "left": left,
        "right": right,
        "square": [-1, len(left), len(right)],
        "flat": [-1, width],
        "step": np.float32(1 / _STEPS),
        "least": np.float32(_LEAST_SCALE),
        "one": np.float32(1),
        "zero": np.uint8(ZERO),
    }
    graph.initializer.extend(numpy_helper.from_array(np.array(v), k) for k, v in constants.items())
    return session_of(serialised(graph))


@cache
def _factors(width: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A row is folded as near to a square as it can be, since two small rotations are cheap."""
    height = max(n for n in range(1, isqrt(width) + 1) if width % n == 0)
    return _hartley(height), _hartley(width // height)


def _hartley(size: int) -> NDArray[np.float32]:
    """An orthogonal matrix of any size, with no large entry."""
    angles = np.outer(range(size), range(size)) * (2 * np.pi / size)
    return np.asarray((np.cos(angles) + np.sin(angles)) / size**0.5, np.float32)
