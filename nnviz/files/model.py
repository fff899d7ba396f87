"""A network apart from any run: what is imported, exported, and tried on other data."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, cast

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.scalings import fixed_scaling
from nnviz.data.transform import Transform
from nnviz.errors import UserError
from nnviz.files.schema import Schema
from nnviz.nn.activations import ActivationName
from nnviz.nn.costs import CostName
from nnviz.nn.layers import Dense, Layer, with_activations
from nnviz.nn.network import Network
from nnviz.training.experiment import Experiment
from nnviz.training.state import State

DIGITS = tuple("0123456789")
IMAGE_SHAPES = {784: (28, 28), 400: (20, 20)}  # by the number of inputs
BYTE_SCALE = 0.02


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    network: Network
    schema: Schema
    cost: CostName | None = None
    names_activation: bool = True  # if not, sigmoid is assumed, and the user may know better
    # A file from another program has no names, and does not say how its inputs were scaled.
    is_foreign: bool = True
    own_scaling: Transform = Transform()  # what such a file does to its inputs itself
    white: int = 255  # what its author would divide pixels by

    def __post_init__(self) -> None:
        # An experiment knows the limits of size, and which activations may stand where.
        Experiment(layers=self.network.layers)
        if not (np.abs(self.network.parameters.flat) <= np.finfo(np.float32).max).all():
            raise UserError("Some of its weights are NaN or infinite.")

    @classmethod
    def of(cls, state: State, name: str = "The network") -> Self:
        schema = Schema.of(state.dataset)
        return cls(name, state.network, schema, state.experiment.cost, is_foreign=False)

    @property
    def usual_scaling(self) -> str:
        """The likeliest, with no data to go by. A file that shrinks its pixels takes bytes."""
        if not self.schema.transform.image_shape:
            return "raw"
        return "0-255" if max(map(abs, self.own_scaling.scale)) < BYTE_SCALE else "0-1"

    @property
    def columns(self) -> int:
        """The number of raw inputs."""
        has_terms = self.schema.transform.terms
        return (len(self.schema.column_names) or 2) if has_terms else self.network.input_size

    @property
    def mnist(self) -> Mnist | None:
        """The built-in digits as this network expects them, if it is one for digits."""
        transform = self.schema.transform
        for_digits = self.network.output_size == 10 and self.schema.class_names in ((), DIGITS)
        if not for_digits or transform.image_shape not in IMAGE_SHAPES.values():
            return None
        side = 28 if transform.image_shape == (28, 28) else 20
        return Mnist(side, 255 if transform.scale == (1 / 255,) else 256)  # type: ignore[arg-type]

    def check_layers(self, kinds: Collection[type[Layer]], title: str) -> None:
        """That a format which has only these kinds can hold it."""
        for at, layer in enumerate(self.network.layers[1:], start=1):
            if type(layer) not in kinds:
                kind = type(layer).__name__
                raise UserError(f"{title} cannot hold layer {at} ({kind}). Save it as .nnviz.")

    def with_activation(self, name: str, output: str | None = None) -> Self:
        """In the hidden layers. The `output` is "linear" or has the "same", as in the book."""
        activation = cast(ActivationName, name)
        is_usual = name in ("sigmoid", "step") or not self.network.hidden
        is_same = output == "same" if output else is_usual
        return self._with_activations(activation, activation if is_same else "linear")

    def as_classifier(self) -> Self:
        """PyTorch leaves the last activation to its cost function, so its files end in bare z."""
        if not (self.is_foreign and self.network.output_activation == "linear"):
            return self
        return self._with_activations(
            None, "softmax" if self.network.output_size > 1 else "sigmoid"
        )

    def _with_activations(
        self, hidden: ActivationName | None, output: ActivationName | None
    ) -> Self:
        layers = with_activations(self.network.layers, hidden, output)
        return replace(self, network=replace(self.network, layers=layers))

    def with_scaling(self, scaling: Transform) -> Self:
        """Given inputs that are scaled like this, before any scaling of the file's own."""
        shaped = msgspec.structs.replace(scaling, image_shape=self.schema.transform.image_shape)
        return replace(self, schema=Schema(shaped.then(self.own_scaling)))

    def for_pictures(self, shape: tuple[int, int] | None) -> Self:
        """A foreign network with its usual scaling, for pictures of this shape or for a table."""
        model = replace(self, schema=Schema(Transform(image_shape=shape)))
        return model.with_scaling(fixed_scaling(model.usual_scaling, self.white) or Transform())

    def described(self, schema: Schema) -> Self:
        """The same function of raw inputs, with the names and scaling that nnviz exported."""
        schema.check(self.columns)
        return replace(self.rescaled(schema.transform), schema=schema, is_foreign=False)

    def rescaled(self, new: Transform) -> Self:
        """The same function of raw inputs, with weights that suit another scaling."""
        old = self.schema.transform
        if old.terms or new.terms:
            raise UserError("Features such as x1^2 cannot be folded into a network's weights.")
        network = plain_network(self.network)
        weights, biases = network.parameters.weights, network.parameters.biases
        shift = np.subtract(new.offset, old.offset) * old.scale
        biases[1] += (weights[1] * shift).sum(axis=1)
        weights[1] *= np.divide(old.scale, new.scale)
        if self.network.output_activation == "linear":
            weights[-1] *= old.label_scale / new.label_scale
            biases[-1][:] = (old.to_label(biases[-1]) - new.label_offset) / new.label_scale
        return replace(self, network=network, schema=Schema(new), is_foreign=True)


def plain_network(network: Network) -> Network:
    """With weights that do by themselves what the gain and the switched-off neurons do."""
    plain = Network.holding(network.layers, network.parameters.flat.astype(float) * network.gain)
    for layer, unit in network.off:
        if not isinstance(network.layers[layer + 1], Dense):
            raise UserError("Switch all neurons on first: the next layer cannot leave one out.")
        plain.parameters.weights[layer + 1][:, unit] = 0
    return plain


def dense_network(
    weights: Sequence[ndarray],
    biases: Sequence[ndarray],
    activations: Sequence[ActivationName] = (),
) -> Network:
    """From a file's matrices, each (outputs, inputs). With no activations, of sigmoids."""
    if len(activations) not in (0, len(weights)):
        raise UserError("Every layer after the input needs exactly one activation.")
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
    thetas = [np.column_stack([b.ravel(), w]) for w, b in zip(weights, biases, strict=True)]
    return Network.from_theta(thetas, *activations or ["sigmoid"])


def foreign_model(
    name: str, network: Network, own_scaling: Transform = Transform(), **rest: Any
) -> Model:
    model = Model(name, network, Schema(), own_scaling=own_scaling, **rest)
    return model.for_pictures(IMAGE_SHAPES.get(network.input_size))
