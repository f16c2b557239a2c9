"""From published safetensors to an ONNX graph with 8-bit weights, and word vectors that are mapped from disk."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from jobun.learning.encoders.descriptions import HEADS, LAYERS, WIDTH, Description
from jobun.learning.vectoriser import Floats

Weights = Mapping[str, Floats]
WORD_VECTORS = "embeddings.word_embeddings.weight"
# Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Weights of the full range would overflow there.
_LARGEST_WEIGHT = 63


def convert(model: Description, weights_file: Path, out: Path) -> None:
    weights = {name.removeprefix(model.prefix): values for name, values in load_file(weights_file).items()}
    _add_adapter(weights, model.adapter)
    words, scales = quantise_rows(weights[WORD_VECTORS])
    np.save(out / "words.npy", words)
    np.save(out / "word-scales.npy", scales)
    positions = weights["embeddings.position_embeddings.weight"][model.first_position :]
    np.save(out / "positions.npy", positions + weights["embeddings.token_type_embeddings.weight"][0])
    (out / "model.onnx").write_bytes(_Graph(weights, model.epsilon).build())


def quantise_rows(matrix: Floats, largest: int = 127) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and for each row the scale that brings them back."""
    scales = (np.maximum(np.abs(matrix).max(axis=1), 1e-8) / largest).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def _add_adapter(weights: dict[str, Any], path: Path) -> None:
    with np.load(path) as adapter:
        weights[WORD_VECTORS][adapter["tokens"]] += adapter["token_changes"] * adapter["token_scales"][:, None]
        for name in (name.removesuffix(".up") for name in adapter.files if name.endswith(".up")):
            weights[f"{name}.weight"] += adapter[f"{name}.up"].astype("f") @ adapter[f"{name}.down"].astype("f")


class _Graph:
    """BERT without a mask, for one text. It gives the classifier's score if there is one, else all states."""

    def __init__(self, weights: Weights, epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def build(self) -> bytes:
        states = self._normalised("embedded", "embeddings")
        for layer in range(LAYERS):
            states = self._layer(states, f"encoder.layer.{layer}")
        if "classifier.dense.weight" in self._weights:
            first = self._node("Gather", states, self._constant(np.array(0)), axis=1)
            states = self._exact(self._node("Tanh", self._exact(first, "classifier.dense")), "classifier.out_proj")
        given = helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["texts", "tokens", WIDTH])
        result = helper.make_tensor_value_info(states, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", [given], [result], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())

    def _layer(self, states: str, name: str) -> str:
        asked = [self._linear(states, f"{name}.attention.self.{side}") for side in ("query", "key", "value")]
        attended = self._node("MultiHeadAttention", *asked, domain="com.microsoft", num_heads=HEADS)
        states = self._residual(states, attended, f"{name}.attention.output")
        widened = self._node("Gelu", self._linear(states, f"{name}.intermediate.dense"), domain="com.microsoft")
        return self._residual(states, widened, f"{name}.output")

    def _residual(self, states: str, change: str, name: str) -> str:
        return self._normalised(self._node("Add", states, self._linear(change, f"{name}.dense")), name)

    def _normalised(self, states: str, name: str) -> str:
        return self._node("LayerNormalization", states, *self._stored(f"{name}.LayerNorm"), epsilon=self._epsilon)

    def _linear(self, states: str, name: str) -> str:
        whole, scales = quantise_rows(self._weights[f"{name}.weight"], _LARGEST_WEIGHT)
        given = (whole.T.copy(), scales, np.zeros(len(scales), np.int8), self._weights[f"{name}.bias"])
        return self._node("DynamicQuantizeMatMul", states, *map(self._constant, given), domain="com.microsoft")

    def _exact(self, states: str, name: str) -> str:
        return self._node("Gemm", states, *self._stored(name), transB=1)

    def _stored(self, name: str) -> list[str]:
        return [self._constant(self._weights[f"{name}.{kind}"]) for kind in ("weight", "bias")]

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def _node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name
