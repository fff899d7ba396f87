"""Dense networks in ONNX. The graph is followed from its input, one operation at a time."""

import math
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
from numpy import ndarray
from onnx import helper, numpy_helper

from nnviz.data.reading import check_values, name_of, quoted, reading
from nnviz.data.transform import Transform
from nnviz.errors import UserError
from nnviz.files.formats.onnx_export import FUNCTIONS, SCHEMA_KEY
from nnviz.files.model import Model, dense_network, foreign_model
from nnviz.files.schema import Schema
from nnviz.nn.activations import ActivationName

# The logarithm of a softmax is how PyTorch hands the same probabilities to its cost.
ACTIVATIONS: dict[str, Any] = {op: name for name, op in FUNCTIONS.items()} | {
    "LogSoftmax": "softmax"
}
UNCHANGING = ("Identity", "Dropout", "Flatten", "Reshape", "Squeeze", "Unsqueeze")
FLOATS = (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE)
PLAIN_WORDS = {
    "Conv": "a convolution",
    "ConvTranspose": "a convolution",
    "MaxPool": "pooling",
    "AveragePool": "pooling",
    "LSTM": "a recurrent layer",
    "GRU": "a recurrent layer",
    "RNN": "a recurrent layer",
    "Gelu": "the GELU activation",
    "Erf": "the GELU activation",
    "Gather": "an embedding, or a choice among inputs",
}


def read_onnx(path: Path) -> Model:
    with reading(path, "ONNX model"):
        file = onnx.load(path, format="protobuf", load_external_data=False)
        if not file.graph.node:
            raise UserError("It is not an ONNX model, or it is cut short.")
        check_values(sum(abs(math.prod(tensor.dims)) for tensor in file.graph.initializer))
        try:
            onnx.load_external_data_for_model(file, str(path.parent))
        except (OSError, onnx.checker.ValidationError):
            raise UserError("Its weights are in a .data file, which must be beside it.") from None
        chain = _follow(file.graph)
        network = dense_network(chain.weights, chain.biases, chain.activations)
        if described := {entry.key: entry.value for entry in file.metadata_props}.get(SCHEMA_KEY):
            model = Model(name_of(path), network, Schema(chain.transform))
            return model.described(msgspec.json.decode(described, type=Schema))
        return foreign_model(name_of(path), network, chain.transform)


class _Chain:
    """The layers so far. The value in hand is the last one's output × `scale` + `shift`."""

    def __init__(self) -> None:
        self.weights: list[ndarray] = []
        self.biases: list[ndarray] = []
        self.activations: list[ActivationName] = []
        self.transform = Transform()
        self.scale, self.shift = np.ones(1), np.zeros(1)

    def affine(self, scale: Any = 1.0, shift: Any = 0.0) -> None:
        scale, shift = (np.asarray(factor, float).ravel() for factor in (scale, shift))
        if self.activations[-1:] == ["linear"]:
            self.weights[-1] = self.weights[-1] * scale[:, None]
            self.biases[-1] = self.biases[-1] * scale + shift
        else:
            self.scale, self.shift = self.scale * scale, self.shift * scale + shift

    def dense(self, weights: ndarray) -> None:
        if weights.ndim != 2:
            raise UserError("It multiplies by something other than a matrix of weights.")
        if not np.isfinite([*self.scale, *self.shift]).all():
            raise UserError("Some of its weights are NaN or infinite.")
        if not self.weights and self.scale.all():
            offset = -self.shift / self.scale + 0.0
            self.transform = Transform(tuple(offset.tolist()), tuple(self.scale.tolist()))
            Schema(self.transform).check(weights.shape[1])
            self.scale, self.shift = np.ones(1), np.zeros(1)
        self.weights.append(weights * self.scale)
        self.biases.append((weights * self.shift).sum(axis=1))
        self.activations.append("linear")
        self.scale, self.shift = np.ones(1), np.zeros(1)

    def activate(self, name: ActivationName, operation: str) -> None:
        if self.activations[-1:] != ["linear"]:
            raise UserError(f"Its {operation} does not come straight after a dense layer.")
        self.activations[-1] = name

    def finish(self) -> None:
        if not self.weights:
            raise UserError("It has no dense layer.")
        if (self.scale != 1).any() or self.shift.any():
            if len(self.biases[-1]) > 1 or not self.scale[0] > 0:
                raise UserError("It scales its outputs after their activation.")
            self.transform = msgspec.structs.replace(
                self.transform, label_offset=float(self.shift[0]), label_scale=float(self.scale[0])
            )


def _follow(graph: onnx.GraphProto) -> _Chain:
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    inputs = [value for value in graph.input if value.name not in constants]
    if len(inputs) != 1:
        raise UserError(f"It has {len(inputs)} inputs, and nnviz's networks have one.")
    chain, current, passed = _Chain(), inputs[0].name, {inputs[0].name}
    for node in graph.node:
        options = {entry.name: helper.get_attribute_value(entry) for entry in node.attribute}
        flowing = [name for name in node.input if name in passed]
        if not flowing or node.op_type == "Shape":  # weights, or the arithmetic behind a Reshape
            _note_constant(node, options, constants)
            continue
        _apply(
            chain, node, options, [constants.get(name) for name in node.input], flowing == [current]
        )
        current = node.output[0]
        passed.add(current)
    chain.finish()
    if [output.name for output in graph.output] != [current]:
        raise UserError("Its output is not that of its last layer alone.")
    lengths = [axis.dim_value for axis in inputs[0].type.tensor_type.shape.dim]
    fan_in = chain.weights[0].shape[1]
    if len(lengths) > 1 and all(lengths[1:]) and math.prod(lengths[1:]) != fan_in:
        raise UserError("It applies a layer to each part of its input in turn, as for a sequence.")
    return chain


def _note_constant(node: onnx.NodeProto, options: dict, constants: dict[str, ndarray]) -> None:
    source = constants.get(node.input[0]) if node.input else None
    if node.op_type == "Constant":
        (value,) = options.values()
        is_tensor = isinstance(value, onnx.TensorProto)
        constants[node.output[0]] = numpy_helper.to_array(value) if is_tensor else np.array(value)
    elif source is not None and node.op_type == "Identity":
        constants[node.output[0]] = source
    elif source is not None and node.op_type == "Transpose":
        constants[node.output[0]] = source.transpose(options.get("perm"))
    elif node.op_type == "DequantizeLinear":
        raise UserError("It is quantised (DequantizeLinear), which nnviz cannot represent.")


def _apply(chain: _Chain, node: onnx.NodeProto, options: dict, given: list, in_line: bool) -> None:
    """`given` holds the node's inputs that are constants, and None for the others."""
    operation = node.op_type
    match operation, given:
        case _ if not in_line:
            raise _cannot("a branch, a skip connection or a product of inputs", operation)
        case (("Gemm" | "MatMul"), [None, ndarray() as matrix, *bias]) if not options.get("transA"):
            matrix = matrix.astype(float) * options.get("alpha", 1.0)
            chain.dense(matrix if options.get("transB") else matrix.T)
            if bias and node.input[2]:
                chain.affine(shift=bias[0] * options.get("beta", 1.0))
        case "Add", [None, ndarray() as value] | [ndarray() as value, None]:
            chain.affine(shift=value)
        case "Mul", [None, ndarray() as value] | [ndarray() as value, None]:
            chain.affine(scale=value)
        case "Sub", [None, ndarray() as value]:
            chain.affine(shift=-value.astype(float))
        case "Div", [None, ndarray() as value]:
            chain.affine(scale=1 / value.astype(float))
        case "BatchNormalization", [None, scale, shift, mean, variance]:
            scale = scale / np.sqrt(variance.astype(float) + options.get("epsilon", 1e-5))
            chain.affine(scale, shift - mean * scale)
        case "Greater", [None, ndarray() as threshold]:
            chain.affine(shift=-threshold.astype(float).round(9))
            chain.activate("step", operation)
        case _, [None] if operation in ACTIVATIONS and options.get("axis", 1) in (1, -1):
            chain.activate(ACTIVATIONS[operation], operation)
        case "Cast", _ if options["to"] in FLOATS:
            pass
        case _, [None, *_] if operation in UNCHANGING:
            pass
        case _:
            raise _cannot(PLAIN_WORDS.get(operation, "an operation"), operation)


def _cannot(what: str, operation: str) -> UserError:
    return UserError(
        f"It uses {what} ({quoted(operation)}), which nnviz cannot represent. "
        "Only a plain chain of dense layers opens."
    )
