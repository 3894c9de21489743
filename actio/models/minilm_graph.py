"""A BERT encoder as a graph of ONNX Runtime's fused operators, with 8-bit matrices."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]

_FUSED = "com.microsoft"
_STEPS = 127
_ZERO = 128
_SPREAD = 32
_HADAMARD = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32) / 2**0.5] * 5)


class _Rounded(NamedTuple):
    """Each token has its own scale, so a text's vector does not depend on its batch."""

    steps: str
    scales: str
    is_spread: bool = False


def bert_graph(weight: Callable[[str], Array], config: dict[str, Any]) -> bytes:
    """From `embedded` tokens and each text's `length`, it gives the last layer's `states`."""
    graph = _Graph(weight, config["layer_norm_eps"])
    states = graph.normalised("embedded", "embeddings")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        given = graph.spread(states)
        parts = (
            graph.dense(given, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")
        )
        heads = config["num_attention_heads"]
        mixed = graph.node(
            "MultiHeadAttention", *parts, "", "length", num_heads=heads, domain=_FUSED
        )
        states = graph.added(states, mixed, f"{layer}.attention.output")
        wide = graph.dense(graph.spread(states), f"{layer}.intermediate.dense")
        states = graph.added(states, graph.node("Gelu", wide, domain=_FUSED), f"{layer}.output")
    return graph.finish(states, config["hidden_size"])


def largest_products() -> bytes:
    """It adds up each row of an `embedded` that is 4 wide, by the encoder's own arithmetic."""
    graph = _Graph(lambda name: np.ones((4, 4), "f4") if "weight" in name else np.zeros(4, "f4"), 0)
    return graph.finish(graph.dense(graph.rounded("embedded"), "ones"), 4)


class _Graph:
    def __init__(self, weight: Callable[[str], Array], epsilon: float) -> None:
        self._epsilon = epsilon
        self._weight = weight
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._step = self.constant(np.array(1 / _STEPS, np.float32))
        self._zero = self.constant(np.array(_ZERO, np.uint8))

    def constant(self, array: Array) -> str:
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return str(self._constants[-1].name)

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"n{len(self._nodes)}"
        self._nodes.append(
            helper.make_node(operator, inputs, [output], domain=domain, **attributes)
        )
        return output

    def rounded(self, given: str) -> _Rounded:
        scales = self.node("ReduceMax", self.node("Abs", given), axes=[-1])
        steps = self.node("QuantizeLinear", self.node("Div", given, scales), self._step, self._zero)
        return _Rounded(steps, scales)

    def spread(self, given: str) -> _Rounded:
        """A few of a layer's outputs dwarf the rest. A rotation shares them out before rounding."""
        blocks = self.node("Reshape", given, self.constant(np.array([0, 0, -1, _SPREAD])))
        rotated = self.node("MatMul", blocks, self.constant(_HADAMARD))
        whole = self.node("Reshape", rotated, self.constant(np.array([0, 0, -1])))
        return self.rounded(whole)._replace(is_spread=True)

    def dense(self, given: _Rounded, name: str) -> str:
        matrix = self._weight(f"{name}.weight")
        if given.is_spread:
            matrix = (matrix.reshape(-1, _SPREAD) @ _HADAMARD).reshape(matrix.shape)
        scales = np.maximum(matrix.max(axis=1), -matrix.min(axis=1)).clip(1e-12) / _STEPS
        matrix /= scales[:, None]
        steps = self.constant(np.rint(matrix, out=matrix).astype(np.int8).T)
        operands = given.steps, steps, self._step, self.constant(scales), self._zero
        product = self.node("MatMulIntegerToFloat", *operands, domain=_FUSED)
        bias = self.constant(self._weight(f"{name}.bias"))
        return self.node("Add", self.node("Mul", product, given.scales), bias)

    def added(self, skipped: str, given: str, name: str) -> str:
        made = self.dense(self.rounded(given), f"{name}.dense")
        return self.normalised(self.node("Add", made, skipped), name)

    def normalised(self, given: str, name: str) -> str:
        scale = (self.constant(self._weight(f"{name}.LayerNorm.{p}")) for p in ("weight", "bias"))
        return self.node("LayerNormalization", given, *scale, epsilon=self._epsilon)

    def finish(self, states: str, width: int) -> bytes:
        shape: list[str | int] = ["texts", "tokens", width]
        inputs = [
            helper.make_tensor_value_info("embedded", TensorProto.FLOAT, shape),
            helper.make_tensor_value_info("length", TensorProto.INT32, ["texts"]),
        ]
        output = helper.make_tensor_value_info(states, TensorProto.FLOAT, shape)
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return bytes(
            helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
        )
