"""A BERT or RoBERTa checkpoint in safetensors, as an ONNX graph with 8-bit weights. It needs no torch.

The graph reads one text at a time. So it has no padding, and a text's result does not depend on other texts,
as it would if their activations were quantised together.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper, save_model
from safetensors import safe_open

from cogloop.errors import InputError

FAMILIES = {"bert": "bert.", "roberta": "roberta.", "xlm-roberta": "roberta."}
"""The model types that can be converted, and the prefix of their encoders' weights."""
LARGEST_WEIGHT = 63
"""One bit is left unused: processors without VNNI add pairs of products in 16 bits, which would overflow."""
WEIGHTS_FILE = "int8-weights.data"
_ROWS_AT_ONCE = 16_384
_CLASSIFIERS = (("pooler.dense", "classifier"), ("classifier.dense", "classifier.out_proj"))
_FUSED = "com.microsoft"


def convert(config_file: Path, weights_file: Path, target: Path) -> None:
    """Write a graph from `ids` and `types`, each of shape (1, tokens), to `output`.

    That is the logits of a classifier, the start and end logits of each token for a question-answering model,
    and otherwise the state of each token.
    """
    config = json.loads(config_file.read_bytes())
    if config.get("model_type") not in FAMILIES or config.get("hidden_act") != "gelu":
        raise InputError(f"Only models of the types {', '.join(FAMILIES)}, with GELU, can be converted.")
    with safe_open(weights_file, "numpy") as weights:
        graph = _Graph(config, weights)
        states = graph.embeddings()
        layers = config["num_hidden_layers"]
        for layer in range(layers):
            # A classifier reads only the first token of the last layer, so the others are not worked out.
            wanted = graph.first_token(states) if graph.classifier and layer == layers - 1 else states
            states = graph.layer(f"encoder.layer.{layer}", wanted, states)
        # Weights in a file of their own are mapped into memory, so the words that no text has cost nothing.
        (target.parent / WEIGHTS_FILE).unlink(missing_ok=True)
        save_model(graph.model(graph.head(states)), target, save_as_external_data=True, location=WEIGHTS_FILE)


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, config: dict[str, Any], weights: Any) -> None:
        self._config, self._weights = config, weights
        prefix = FAMILIES[config["model_type"]]
        self._names = {name.removeprefix(prefix): name for name in weights.keys()}  # noqa: SIM118
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._is_reader = "qa_outputs.weight" in self._names
        self.classifier = next((head for head in _CLASSIFIERS if f"{head[1]}.weight" in self._names), None)

    def embeddings(self) -> str:
        codes, scales = self._vocabulary()
        words = self._node("Cast", self._node("Gather", codes, "ids"), to=TensorProto.FLOAT)
        words = self._node("Mul", words, self._node("Gather", scales, "ids"))
        # RoBERTa counts positions from the one after its padding token.
        first = 0 if self._config["model_type"] == "bert" else self._config["pad_token_id"] + 1
        table = self._constant(self._weight("embeddings.position_embeddings.weight")[first:])
        length = self._node("Shape", "ids", start=1)
        positions = self._node("Slice", table, self._constant(np.zeros(1, np.int64)), length)
        kinds = self._weight("embeddings.token_type_embeddings.weight")
        types = self._node("Gather", self._constant(np.resize(kinds, (2, kinds.shape[1]))), "types")
        return self._normalised("embeddings.LayerNorm", self._node("Add", words, positions), types)

    def first_token(self, states: str) -> str:
        return self._node("Gather", states, self._constant(np.zeros(1, np.int64)), axis=1)

    def layer(self, name: str, states: str, context: str) -> str:
        """The next states of some tokens, which attend to all those of the context."""
        sources = {"query": states, "key": context, "value": context}
        parts = [self._int8(f"{name}.attention.self.{part}", source) for part, source in sources.items()]
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=heads)
        attended = self._int8(f"{name}.attention.output.dense", attended)
        states = self._normalised(f"{name}.attention.output.LayerNorm", attended, states)
        inner = self._node("Gelu", self._int8(f"{name}.intermediate.dense", states), domain=_FUSED)
        return self._normalised(f"{name}.output.LayerNorm", self._int8(f"{name}.output.dense", inner), states)

    def head(self, states: str) -> str:
        if self._is_reader:
            return self._dense("qa_outputs", states)
        if self.classifier:
            pooler, scorer = self.classifier
            return self._dense(scorer, self._node("Tanh", self._dense(pooler, states)))
        return states

    def model(self, result: str) -> Any:
        self._nodes.append(helper.make_node("Identity", [result], ["output"]))
        inputs = [
            helper.make_tensor_value_info(n, TensorProto.INT64, [1, "tokens"]) for n in ("ids", "types")
        ]
        output = helper.make_tensor_value_info("output", TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", inputs, [output], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _vocabulary(self) -> tuple[str, str]:
        """The word embeddings, with a scale for each word. They are read in parts, being most of a model."""
        table = self._weights.get_slice(self._names["embeddings.word_embeddings.weight"])
        rows = table.get_shape()[0]
        parts = [
            _quantised(table[start : min(start + _ROWS_AT_ONCE, rows)].astype(np.float32), 127)
            for start in range(0, rows, _ROWS_AT_ONCE)
        ]
        codes, scales = (np.concatenate(column) for column in zip(*parts, strict=True))
        return self._constant(codes), self._constant(scales)

    def _int8(self, name: str, states: str) -> str:
        codes, scales = _quantised(self._weight(f"{name}.weight"), LARGEST_WEIGHT)
        weights, bias = (self._constant(codes.T), self._constant(scales[:, 0])), self._stored(f"{name}.bias")
        if not self._is_reader:
            return self._node("DynamicQuantizeMatMul", states, *weights, "", bias, domain=_FUSED)
        # A few of a reader's tokens have huge activations, which would leave the others no precision.
        sizes = self._node("ReduceMax", self._node("Abs", states), axes=[-1])
        product = self._node(
            "DynamicQuantizeMatMul", self._node("Div", states, sizes), *weights, domain=_FUSED
        )
        return self._node("Sum", self._node("Mul", product, sizes), bias)

    def _dense(self, name: str, states: str) -> str:
        product = self._node("MatMul", states, self._constant(self._weight(f"{name}.weight").T))
        return self._node("Add", product, self._stored(f"{name}.bias"))

    def _normalised(self, name: str, states: str, residual: str) -> str:
        total = self._node("Sum", states, residual)  # an Add would be fused into a slower operator
        inputs = total, self._stored(f"{name}.weight"), self._stored(f"{name}.bias")
        return self._node("LayerNormalization", *inputs, epsilon=self._config["layer_norm_eps"])

    def _weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(self._names[name]), np.float32)

    def _stored(self, name: str) -> str:
        return self._constant(self._weight(name))

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, list(inputs), [name], **attributes))
        return name


def _quantised(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers up to `largest`, and a column of the scales by which each row is to be multiplied."""
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-12).astype(np.float32) / largest
    return np.rint(rows / scales).astype(np.int8), scales
