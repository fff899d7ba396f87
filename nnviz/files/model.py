"""A network apart from any run: what is imported, exported, and tried on other data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np
from numpy import ndarray

from nnviz.data.mnist import Mnist
from nnviz.data.transform import Transform
from nnviz.errors import UserError
from nnviz.files.schema import Schema
from nnviz.nn.activations import ActivationName
from nnviz.nn.costs import CostName
from nnviz.nn.network import Network
from nnviz.nn.parameters import Parameters
from nnviz.training.experiment import Experiment
from nnviz.training.state import State

DIGITS = tuple("0123456789")
IMAGE_SHAPES = {784: (28, 28), 400: (20, 20)}  # by the number of inputs
CHOOSABLE: tuple[ActivationName, ...] = ("sigmoid", "relu", "tanh")


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    network: Network
    schema: Schema
    cost: CostName | None = None
    names_activation: bool = True  # if not, sigmoid is assumed, and the user may know better
    is_foreign: bool = True  # so its schema holds only its scaling, and no names

    def __post_init__(self) -> None:
        # An experiment knows the limits of size, and which activations may stand where.
        Experiment(layers=self.network.sizes, activations=self.network.activations)
        if not (np.abs(self.network.parameters.flat) <= np.finfo(np.float32).max).all():
            raise UserError("Some of its weights are NaN or infinite.")

    @classmethod
    def of(cls, state: State, name: str = "The network") -> Self:
        schema = Schema.of(state.dataset)
        return cls(name, state.network, schema, state.experiment.cost, is_foreign=False)

    @property
    def columns(self) -> int:
        """The number of raw inputs."""
        return 2 if self.schema.transform.terms else self.network.sizes[0]

    @property
    def mnist(self) -> Mnist | None:
        """The built-in digits as this network expects them, if it is one for digits."""
        transform = self.schema.transform
        for_digits = self.network.sizes[-1] == 10 and self.schema.class_names in ((), DIGITS)
        if not for_digits or transform.image_shape not in IMAGE_SHAPES.values():
            return None
        side = 28 if transform.image_shape == (28, 28) else 20
        return Mnist(side, 255 if transform.scale == (1 / 255,) else 256)  # type: ignore[arg-type]

    def with_activation(self, name: str) -> Self:
        """With this activation in the hidden layers, and in the last too if the file named none."""
        *hidden, output = self.network.activations
        activations = (*[name] * len(hidden), output if self.names_activation else name)
        return replace(self, network=replace(self.network, activations=cast(tuple, activations)))

    def described(self, schema: Schema) -> Self:
        """The same function of raw inputs, with the names and scaling that nnviz exported."""
        schema.check(self.columns)
        return replace(self.rescaled(schema.transform), schema=schema, is_foreign=False)

    def rescaled(self, new: Transform) -> Self:
        """The same function of raw inputs, with weights that suit another scaling."""
        old = self.schema.transform
        if old.terms or new.terms:
            raise UserError("Features such as x1^2 cannot be folded into a network's weights.")
        parameters = plain_parameters(self.network)
        weights, biases = parameters.weights, parameters.biases
        shift = np.subtract(new.offset, old.offset) * old.scale
        biases[0] += (weights[0] * shift).sum(axis=1)
        weights[0] *= np.divide(old.scale, new.scale)
        if self.network.activations[-1] == "linear":
            weights[-1] *= old.label_scale / new.label_scale
            biases[-1][:] = (old.to_label(biases[-1]) - new.label_offset) / new.label_scale
        network = Network(parameters, self.network.activations)
        return replace(self, network=network, schema=Schema(new), is_foreign=True)


def plain_parameters(network: Network) -> Parameters:
    """Weights that do by themselves what the gain and the switched-off neurons do."""
    parameters = Parameters(network.sizes, network.parameters.flat.astype(float) * network.gain)
    for layer, unit in network.off:
        parameters.weights[layer][:, unit] = 0
    return parameters


def join_layers(weights: Sequence[ndarray], biases: Sequence[ndarray]) -> Parameters:
    """From a file's matrices, each (outputs, inputs), once they are known to fit together."""
    if not weights or len(weights) != len(biases):
        raise UserError(f"It has weights for {len(weights)} layers, and biases for {len(biases)}.")
    for layer, (matrix, bias) in enumerate(zip(weights, biases, strict=True)):
        if matrix.ndim != 2 or bias.size != len(matrix):
            raise UserError(
                f"Layer {layer + 1} has weights of shape {matrix.shape} but {bias.size} biases."
            )
        if layer and matrix.shape[1] != len(weights[layer - 1]):
            raise UserError(
                f"Layer {layer + 1} takes {matrix.shape[1]} inputs, "
                f"but the layer before gives {len(weights[layer - 1])}."
            )
    return Parameters.from_layers(
        [matrix.astype(float) for matrix in weights], [bias.ravel() for bias in biases]
    )


def sigmoids(layers: int) -> tuple[ActivationName, ...]:
    return tuple("sigmoid" for _ in range(layers))


def assumed_transform(inputs: int, divisor: int) -> Transform:
    """Files do not say how inputs were scaled: pixels run from 0 to 1, and the rest are raw."""
    shape = IMAGE_SHAPES.get(inputs)
    return Transform(scale=(1 / divisor,), image_shape=shape) if shape else Transform()
