"""A network as an ONNX graph that takes raw inputs and does its own scaling."""

from collections.abc import Callable

import msgspec
import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper

from nnviz.data.features import factors
from nnviz.files.model import Model, plain_network
from nnviz.nn.layers import Dense, Layer

OPSET, IR_VERSION = 13, 7  # old enough for every runtime in use
SCHEMA_KEY = "nnviz"
FUNCTIONS = {"sigmoid": "Sigmoid", "tanh": "Tanh", "relu": "Relu", "softmax": "Softmax"}
TIE = 5e-11  # the forward pass rounds a step unit's z to ten decimals


class _Graph:
    def __init__(self, dtype: type) -> None:
        self.dtype = dtype
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, name: str, values: ArrayLike, dtype: type | None = None) -> str:
        name = f"{name}_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.array(values, dtype or self.dtype), name))
        return name

    def add(self, operation: str, *inputs: str, **options: int | list[int]) -> str:
        output = f"{operation.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operation, inputs, [output], output, **options))  # type: ignore[arg-type]
        return output


def _dense(graph: _Graph, layer: Dense, inputs: str, weights: ndarray, biases: ndarray) -> str:
    constants = graph.constant("weights", weights), graph.constant("biases", biases)
    return graph.add("Gemm", inputs, *constants, transB=1)


# For each kind of layer, what adds the nodes that compute its z.
FORMS: dict[type[Layer], Callable[..., str]] = {Dense: _dense}


def onnx_bytes(model: Model) -> bytes:
    """`input` is float32, a row for each example: pixels from 0 to 255, or a table's own values."""
    model.check_layers(FORMS, "ONNX from nnviz")
    network, transform = model.network, model.schema.transform
    # Single precision would break the ties that step units decide.
    precise = network.uses("step")
    inner = TensorProto.DOUBLE if precise else TensorProto.FLOAT
    graph = _Graph(np.float64 if precise else np.float32)
    value = graph.add("Cast", "input", to=inner) if precise else "input"
    if any(transform.offset):
        value = graph.add("Sub", value, graph.constant("offset", transform.offset))
    if set(transform.scale) != {1}:
        value = graph.add("Mul", value, graph.constant("scale", transform.scale))
    if transform.terms:
        value = graph.add(
            "Concat", *(_term(graph, value, term) for term in transform.terms), axis=1
        )
    parameters = plain_network(network).parameters
    for at, layer in enumerate(network.layers[1:], start=1):
        value = FORMS[type(layer)](
            graph, layer, value, parameters.weights[at], parameters.biases[at]
        )
        activation = layer.activation
        if activation == "step":
            fires = graph.add("Greater", value, graph.constant("tie", TIE * network.gain))
            value = graph.add("Cast", fires, to=inner)
        elif activation != "linear":
            value = graph.add(FUNCTIONS[activation], value)
    if (transform.label_offset, transform.label_scale) != (0, 1):
        value = graph.add("Mul", value, graph.constant("label_scale", transform.label_scale))
        value = graph.add("Add", value, graph.constant("label_offset", transform.label_offset))
    if precise:
        graph.add("Cast", value, to=TensorProto.FLOAT)
    graph.nodes[-1].output[0] = "output"
    source, result = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["examples", width])]
        for name, width in [("input", model.columns), ("output", network.output_size)]
    )
    file = helper.make_model(
        helper.make_graph(graph.nodes, "network", source, result, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
        producer_name="nnviz",
        doc_string="The input is raw: pixels from 0 to 255, row by row, or a table's own values.",
    )
    if not model.is_foreign:
        helper.set_model_props(file, {SCHEMA_KEY: msgspec.json.encode(model.schema).decode()})
    return file.SerializeToString()


def _term(graph: _Graph, points: str, term: str) -> str:
    product = None
    for column, power in factors(term):
        factor = graph.add("Gather", points, graph.constant("column", [column], np.int64), axis=1)
        if power is None:
            factor = graph.add("Sin", factor)
        elif power > 1:
            factor = graph.add("Pow", factor, graph.constant("power", power))
        product = graph.add("Mul", product, factor) if product else factor
    assert product is not None
    return product
