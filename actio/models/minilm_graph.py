"""A BERT encoder as a graph of ONNX Runtime's fused operators, with 8-bit matrices."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]

# Inputs are rounded a block at a time too, so a text's vector does not depend on its batch.
_BLOCK = 128
_FUSED = "com.microsoft"
_IN_8_BITS = 4


def bert_graph(weight: Callable[[str], Array], config: dict[str, Any]) -> bytes:
    """From `embedded` tokens and each text's `length`, it gives the last layer's `states`."""
    graph = _Graph(weight, config["layer_norm_eps"])
    scale = (graph.constant(weight(f"embeddings.LayerNorm.{part}")) for part in ("weight", "bias"))
    states = graph.node("LayerNormalization", "embedded", *scale, epsilon=graph.epsilon, domain="")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        parts = (
            graph.dense(states, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")
        )
        heads = config["num_attention_heads"]
        mixed = graph.node("MultiHeadAttention", *parts, "", "length", num_heads=heads)
        states = graph.added(states, mixed, f"{layer}.attention.output")
        wide = graph.node("Gelu", graph.dense(states, f"{layer}.intermediate.dense"))
        states = graph.added(states, wide, f"{layer}.output")
    return graph.finish(states, config["hidden_size"])


class _Graph:
    def __init__(self, weight: Callable[[str], Array], epsilon: float) -> None:
        self.epsilon = epsilon
        self._weight = weight
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def constant(self, array: Array) -> str:
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return str(self._constants[-1].name)

    def node(self, operator: str, *inputs: str, domain: str = _FUSED, **attributes: Any) -> str:
        output = f"n{len(self._nodes)}"
        self._nodes.append(
            helper.make_node(operator, inputs, [output], domain=domain, **attributes)
        )
        return output

    def dense(self, given: str, name: str) -> str:
        outputs, inputs = (matrix := self._weight(f"{name}.weight")).shape
        blocks = matrix.reshape(outputs, -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2, keepdims=True).clip(1e-12) / 127
        rounded = (np.rint(blocks / scales) + 128).astype(np.uint8)
        packed = self.constant(rounded), self.constant(scales[..., 0])
        bias = self.constant(self._weight(f"{name}.bias"))
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK}
        return self.node(
            "MatMulNBits", given, *packed, "", "", bias, accuracy_level=_IN_8_BITS, **shape
        )

    def added(self, skipped: str, given: str, name: str) -> str:
        scale = (self.constant(self._weight(f"{name}.LayerNorm.{p}")) for p in ("weight", "bias"))
        made = self.dense(given, f"{name}.dense")
        return self.node("SkipLayerNormalization", made, skipped, *scale, epsilon=self.epsilon)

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
