"""Two ways to round a matrix, each for the operator that is fastest on some processors."""

from collections.abc import Callable
from typing import Any, Protocol

import torch
from torch import Tensor

_BLOCK = 256
_LEAST_SCALE = 1e-12


class Scheme(Protocol):
    operator: str
    input_type: str

    def rounded(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Some rows of a matrix as whole steps, and the sizes of those steps."""

    def operands(self, steps: Tensor, scales: Tensor) -> list[Tensor]:
        """What the operator takes after its input."""

    def attributes(self, height: int, width: int) -> dict[str, Any]: ...

    def multiply(self, inputs: Tensor, operator: Callable[[Tensor], Tensor]) -> Tensor: ...


class ByBlock:
    """A scale for each block of a row. The operator rounds its inputs in the same way."""

    operator = "MatMulNBits"
    input_type = "float32"

    def rounded(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        padded = torch.nn.functional.pad(rows, (0, -rows.shape[1] % _BLOCK))
        blocks = padded.view(len(rows), -1, _BLOCK)
        scales = _scales(blocks)
        return (blocks / scales).round_().add_(128).byte(), scales[..., 0]

    def operands(self, steps: Tensor, scales: Tensor) -> list[Tensor]:
        return [steps, scales]

    def attributes(self, height: int, width: int) -> dict[str, Any]:
        return {"K": width, "N": height, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}

    def multiply(self, inputs: Tensor, operator: Callable[[Tensor], Tensor]) -> Tensor:
        return operator(inputs)


class ByRow:
    """A scale for each row, of the inputs too, so that no caller's tokens bear on another's."""

    operator = "MatMulIntegerToFloat"
    input_type = "uint8"

    def rounded(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        # AVX2 adds the products of two neighbours in 16 bits, so their sum must be in range too.
        scales = _scales(torch.cat((rows, rows[:, :-1:2] + rows[:, 1::2]), 1))
        return (rows / scales).round_().char(), scales[:, 0]

    def operands(self, steps: Tensor, scales: Tensor) -> list[Tensor]:
        input_scale, input_zero = torch.tensor(1.0), torch.tensor(128, dtype=torch.uint8)
        return [steps.T.contiguous(), input_scale, scales, input_zero]

    def attributes(self, height: int, width: int) -> dict[str, Any]:
        return {}

    def multiply(self, inputs: Tensor, operator: Callable[[Tensor], Tensor]) -> Tensor:
        scales = _scales(inputs)
        return operator((inputs / scales).add_(128.5).byte()).mul_(scales)


def best_scheme() -> Scheme:
    """With AVX-512 VNNI, blocks decode half as fast again. Without, rows are faster in all."""
    return ByBlock() if torch.cpu._is_vnni_supported() else ByRow()


def _scales(rows: Tensor) -> Tensor:
    return rows.abs().amax(-1, keepdim=True).clamp_(min=_LEAST_SCALE).div_(127)
