"""Products with 8-bit matrices, in a session of ONNX Runtime."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from actio.models.local.int8.rounding import ZERO, rounded_inputs, rounded_weights
from actio.models.local.int8.session import FUSED, serialised, session_of

_ROWS_AT_ONCE = 128


class Kernel:
    """Several matrices share one session, because every session has threads of its own."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        # Inside the graph, the weights would be copied several times, and one copy kept for good.
        with tempfile.TemporaryDirectory(prefix="actio-int8-") as folder:
            self._session = session_of(_write_graph(Path(folder), weights))

    def multiply(self, index: int, inputs: Tensor) -> Tensor:
        """`inputs @ weights[index].T`, in float32."""
        steps, scales = rounded_inputs(inputs.numpy().reshape(-1, inputs.shape[-1]))
        [outputs] = self._session.run([f"outputs{index}"], {f"inputs{index}": steps})
        outputs *= scales
        return torch.from_numpy(outputs.reshape(*inputs.shape[:-1], -1))


def _write_graph(folder: Path, weights: Iterable[Tensor]) -> Path:
    """One product for each matrix. An input that is not given has no rows, and costs nothing."""
    one = numpy_helper.from_array(np.array(1, np.float32), "one")
    zero = numpy_helper.from_array(np.array(ZERO, np.uint8), "zero")
    graph = helper.make_graph([], "int8", [], [], [one, zero])
    for index, weight in enumerate(weights):
        inputs, outputs = f"inputs{index}", f"outputs{index}"
        # A few rows at a time, so that no whole matrix is ever held in float32.
        parts = map(rounded_weights, torch.split(weight, _ROWS_AT_ONCE))
        steps, scales = map(torch.cat, zip(*parts, strict=True))
        matrix = _written(steps.T.contiguous(), folder / f"steps{index}")
        sizes = numpy_helper.from_array(scales.numpy(), f"scales{index}")
        no_rows = numpy_helper.from_array(np.empty((0, weight.shape[1]), np.uint8), inputs)
        operands = [operand.name for operand in (no_rows, matrix, one, sizes, zero)]
        graph.node.append(
            helper.make_node("MatMulIntegerToFloat", operands, [outputs], domain=FUSED)
        )
        graph.initializer.extend([no_rows, matrix, sizes])
        graph.input.append(helper.make_tensor_value_info(inputs, TensorProto.UINT8, None))
        graph.output.append(helper.make_tensor_value_info(outputs, TensorProto.FLOAT, None))
    (path := folder / "graph.onnx").write_bytes(serialised(graph))
    return path


def _written(steps: Tensor, path: Path) -> TensorProto:
    steps.numpy().tofile(path)
    constant = TensorProto(name=path.name, data_type=TensorProto.INT8, dims=steps.shape)
    constant.data_location = TensorProto.EXTERNAL
    constant.external_data.add(key="location", value=path.name)
    return constant
