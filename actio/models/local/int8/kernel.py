"""Products with 8-bit matrices, in a session of ONNX Runtime."""

import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from actio.models.local.int8.rotation import rotated
from actio.models.local.int8.schemes import Scheme

_ROWS_AT_ONCE = 128
_DOMAIN = "com.microsoft"
_ERRORS_ONLY = 3


class Kernel:
    """Several matrices share one session, because every session has threads of its own."""

    def __init__(self, weights: Iterable[Tensor], scheme: Scheme) -> None:
        self._scheme = scheme
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        # A spinning thread would hold a core that torch or the next session needs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        options.log_severity_level = _ERRORS_ONLY
        onnxruntime.disable_telemetry_events()
        # Inside the graph, the weights would be copied several times, and one copy kept for good.
        with tempfile.TemporaryDirectory(prefix="actio-int8-") as folder:
            graph = _write_graph(Path(folder), weights, scheme)
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def multiply(self, index: int, inputs: Tensor) -> Tensor:
        """`inputs @ weights[index].T`, in float32."""
        return self._scheme.multiply(rotated(inputs), partial(self._run, index))

    def _run(self, index: int, inputs: Tensor) -> Tensor:
        [outputs] = self._session.run([f"outputs{index}"], {f"inputs{index}": inputs.numpy()})
        return torch.from_numpy(outputs)


def _write_graph(folder: Path, weights: Iterable[Tensor], scheme: Scheme) -> Path:
    """One product for each matrix. An input that is not given has no rows, and costs nothing."""
    graph = helper.make_graph([], "int8", [], [])
    for index, weight in enumerate(weights):
        inputs, outputs = f"inputs{index}", f"outputs{index}"
        no_rows = numpy_helper.from_array(np.empty((0, weight.shape[1]), scheme.input_type), inputs)
        # A few rows at a time, so that no whole matrix is ever held in float32.
        parts = (
            scheme.rounded(rotated(rows.float())) for rows in torch.split(weight, _ROWS_AT_ONCE)
        )
        operands = scheme.operands(*map(torch.cat, zip(*parts, strict=True)))
        constants = [no_rows, *(_write(o, folder / f"{index}.{i}") for i, o in enumerate(operands))]
        names, attributes = [c.name for c in constants], scheme.attributes(*weight.shape)
        graph.node.append(
            helper.make_node(scheme.operator, names, [outputs], domain=_DOMAIN, **attributes)
        )
        graph.initializer.extend(constants)
        graph.input.append(helper.make_tensor_value_info(inputs, no_rows.data_type, None))
        graph.output.append(helper.make_tensor_value_info(outputs, TensorProto.FLOAT, None))
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_DOMAIN, 1)]
    model = helper.make_model(graph, opset_imports=versions, ir_version=8)
    (path := folder / "graph.onnx").write_bytes(model.SerializeToString())
    return path


def _write(operand: Tensor, path: Path) -> TensorProto:
    array = operand.numpy()
    if array.ndim < 2 or operand.is_floating_point():
        return numpy_helper.from_array(array, path.name)
    array.tofile(path)
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    constant = TensorProto(name=path.name, data_type=kind, dims=array.shape)
    constant.data_location = TensorProto.EXTERNAL
    constant.external_data.add(key="location", value=path.name)
    return constant
