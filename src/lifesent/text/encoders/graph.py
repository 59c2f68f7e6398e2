"""A BERT's layers as an ONNX graph, built from the publisher's weights."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

INPUT, OUTPUT = "embeddings", "states"
"""Each has the shape (1, tokens, width). The input is the sum of the word, position and segment embeddings."""
_RUNTIME = "com.microsoft"
_LARGEST_WEIGHT = 63
"""Seven bits. With eight, processors without VNNI overflow as they add pairs of products."""

Weights = Callable[[str], np.ndarray]
"""A tensor by its name in `transformers`."""


def bert_graph(config: Mapping[str, Any], weights: Weights, *, int8: bool = True) -> ModelProto:
    """The graph for one text at a time, which needs neither padding nor a mask."""
    graph = _Graph(weights, config["layer_norm_eps"], int8)
    states = graph.normalise(INPUT, "embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{number}"
        attended = graph.attend(states, f"{layer}.attention.self", config["num_attention_heads"])
        states = graph.close(attended, states, f"{layer}.attention.output")
        widened = graph.add("Gelu", [graph.dense(states, f"{layer}.intermediate.dense")], domain=_RUNTIME)
        states = graph.close(widened, states, f"{layer}.output")
    graph.nodes[-1].output[0] = OUTPUT

    shape: list[int | str] = [1, "tokens", config["hidden_size"]]
    source, result = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in (INPUT, OUTPUT))
    return helper.make_model(
        helper.make_graph(graph.nodes, "bert", [source], [result], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )


class _Graph:
    """Each method appends some nodes, and gives the name of their result."""

    def __init__(self, weights: Weights, epsilon: float, int8: bool) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights, self._epsilon, self._int8 = weights, epsilon, int8

    def add(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [f"result{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def dense(self, source: str, name: str) -> str:
        matrix, bias = self._weights(f"{name}.weight").T, self._constant(self._weights(f"{name}.bias"))
        if not self._int8:
            return self.add("Add", [self.add("MatMul", [source, self._constant(matrix)]), bias])
        return self.add("DynamicQuantizeMatMul", [source, *self._rounded(matrix), "", bias], domain=_RUNTIME)

    def attend(self, source: str, name: str, heads: int) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        matrix = np.hstack([self._weights(f"{part}.weight").T for part in parts])
        bias = self._constant(np.hstack([self._weights(f"{part}.bias") for part in parts]))
        if not self._int8:
            return self.add("Attention", [source, self._constant(matrix), bias], domain=_RUNTIME, num_heads=heads)
        rounded, scale, zero = (f"{source}.{part}" for part in ("rounded", "scale", "zero"))
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [source], [rounded, scale, zero]))
        weights, scales = self._rounded(matrix)
        inputs = [rounded, weights, bias, scale, scales, "", zero]
        return self.add("QAttention", inputs, domain=_RUNTIME, num_heads=heads)

    def normalise(self, source: str, name: str) -> str:
        scale, shift = (self._constant(self._weights(f"{name}.{part}")) for part in ("weight", "bias"))
        return self.add("LayerNormalization", [source, scale, shift], epsilon=self._epsilon)

    def close(self, source: str, skipped: str, name: str) -> str:
        """The end of either half of a layer: a projection, the skip connection and a normalisation."""
        return self.normalise(self.add("Add", [self.dense(source, f"{name}.dense"), skipped]), f"{name}.LayerNorm")

    def _rounded(self, matrix: np.ndarray) -> tuple[str, str]:
        """The matrix as integers, and a scale for each column."""
        scales = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _LARGEST_WEIGHT
        return self._constant(np.rint(matrix / scales).astype(np.int8)), self._constant(scales)

    def _constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return self.constants[-1].name
