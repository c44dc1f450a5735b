"""Export the accurate encoder as an ONNX graph of one tweet, in fused int8 steps."""

from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.fitting import in_bytes
from training.transformer import Transformer
from tweetspacy.components.encoder.network import vocabulary
from tweetspacy.components.modelfile import ModelFile

KIND = "accurate encoder"
INPUTS = ("pieces", "shapes", "clusters", "positions")
FUSED = {"DynamicQuantizeMatMul", "QAttention", "FastGelu"}
OPSETS = {"": 17, "com.microsoft": 1}
IR_VERSION = 8


class Graph:
    """Collects steps. An input is the name of a value, or a constant."""

    def __init__(self) -> None:
        self.nodes: list = []
        self.constants: list = []

    def step(
        self, kind: str, *inputs: str | Tensor | np.ndarray, results: int = 1, **settings: object
    ) -> str:
        """Add a step. Its further results are named like the first, with `1`, `2` appended."""
        name, domain = f"{kind}_{len(self.nodes)}_", "com.microsoft" if kind in FUSED else ""
        outputs = [name, *(f"{name}{number}" for number in range(1, results))]
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, names, outputs, domain=domain, **settings))
        return name

    def _constant(self, value: Tensor | np.ndarray) -> str:
        array = value.detach().float().numpy() if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(array, f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def rows(self, table: Tensor, numbers: str) -> str:
        values, scales = in_bytes(table)
        rows = self.step("Cast", self.step("Gather", values, numbers), to=TensorProto.FLOAT)
        return self.step("Mul", rows, self.step("Gather", scales[:, None], numbers))

    def dense(self, layer: nn.Linear, inputs: str) -> str:
        values, scales = in_bytes(layer.weight)
        return self.step("DynamicQuantizeMatMul", inputs, values.T, scales, "", layer.bias)

    def normed_sum(self, norm: nn.LayerNorm, first: str, second: str) -> str:
        total = self.step("Add", first, second)
        return self.step("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def block(self, block: nn.Module, states: str, heads: int) -> str:
        own, mixing = block.attention.self, block.attention.output
        values, scales = in_bytes(torch.cat([own.query.weight, own.key.weight, own.value.weight]))
        bias = torch.cat([own.query.bias, own.key.bias, own.value.bias])
        small = self.step("DynamicQuantizeLinear", states, results=3)
        arguments = small, values.T, bias, f"{small}1", scales, "", f"{small}2"
        attended = self.dense(mixing.dense, self.step("QAttention", *arguments, num_heads=heads))
        states = self.normed_sum(mixing.LayerNorm, attended, states)
        wide = self.step("FastGelu", self.dense(block.intermediate.dense, states))
        return self.normed_sum(block.output.LayerNorm, self.dense(block.output.dense, wide), states)

    def head(self, layer: nn.Linear, inputs: str) -> str:
        return self.step("Add", self.step("MatMul", inputs, layer.weight.T), layer.bias)

    def mean(self, states: str) -> str:
        return self.step("ReduceMean", states, axes=[1], keepdims=0)


def export_transformer(network: Transformer, folder: Path) -> None:
    """Write the model that the plugin's `TransformerEncoder` reads."""
    graph, body, embeddings = Graph(), network.body, network.body.embeddings
    words = graph.step(
        "Sum",
        graph.rows(embeddings.word_embeddings.weight, "pieces"),
        graph.step("Gather", network.shapes.weight, "shapes"),
        graph.rows(network.clusters.weight, "clusters"),
    )
    places = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
    layers = [
        graph.normed_sum(embeddings.LayerNorm, words, graph.step("Gather", places, "positions"))
    ]
    for block in body.encoder.layer:
        layers.append(graph.block(block, layers[-1], body.config.num_attention_heads))
    pooled, halfway = graph.mean(layers[-1]), graph.mean(layers[len(layers) // 2])
    outputs = [
        graph.head(network.heads.tweet, pooled),
        graph.head(network.heads.tokens, layers[-1]),
        graph.step("Concat", pooled, halfway, axis=0),
        layers[-1],
    ]
    described = helper.make_graph(
        graph.nodes,
        KIND,
        [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "length"]) for name in INPUTS],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        graph.constants,
    )
    opsets = [helper.make_opsetid(*pair) for pair in OPSETS.items()]
    model = helper.make_model(described, opset_imports=opsets, ir_version=IR_VERSION)
    data = {"languages": ["en"], "width": body.config.hidden_size}
    ModelFile(KIND, data, {"graph": np.frombuffer(model.SerializeToString(), np.uint8)}).save(
        folder
    )
    network.vocabulary.model.save(folder / vocabulary.KIND)
