"""The kinds of layer. Each is a small value that knows its shapes and its own part of the maths."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy import ndarray

from nnviz.errors import UserError
from nnviz.nn.activations import ActivationName

Shape = tuple[int, ...]
Units = slice | ndarray  # some of a layer's
MAX_UNITS = 4096  # of a dense layer


class Terms(NamedTuple):
    """One unit's z is Σ weights.flat[weight_places] × inputs[sources] + biases[bias_place]."""

    sources: ndarray
    weight_places: ndarray
    bias_place: int


class Layer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    """A layer holds no weights: it is handed them. The defaults here are for one that has none.

    However its units are arranged (`shape`), they are passed on as one row for each example.
    """

    activation: ActivationName = "linear"
    input_shape: Shape = ()  # that of the layer before, which `connect` fills in

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    @property
    def size(self) -> int:
        """The number of its units."""
        return math.prod(self.shape)

    @property
    def name(self) -> str:
        """Its part of a name such as 784-30-10."""
        return str(self.size)

    @property
    def weight_shape(self) -> Shape:
        """The first axis has an entry for each bias, and the second runs over `input_shape`."""
        return (0, 0)

    @property
    def has_weights(self) -> bool:
        return self.weight_shape[0] > 0

    @property
    def is_fully_connected(self) -> bool:
        """Whether each unit has a weight of its own for every input."""
        return self.weight_shape == (self.size, math.prod(self.input_shape))

    @property
    def work(self) -> int:
        """The multiplications and additions that one example costs."""
        return 0

    def after(self, before: "Layer") -> Self:
        """This layer, fed by that one. Raises UserError if it cannot be."""
        return replace(self, input_shape=before.shape)

    def resized(self, width: int) -> Self:
        """With this for the first axis of its shape."""
        raise NotImplementedError

    def forward(self, inputs: ndarray, weights: ndarray, biases: ndarray) -> ndarray:
        """Its z, from the activations of the layer before."""
        raise NotImplementedError

    def backward(self, delta: ndarray, inputs: ndarray, weights: ndarray) -> ndarray:
        """∂C/∂inputs, from its own δ = ∂C/∂z."""
        raise NotImplementedError

    def write_gradient(
        self, delta: ndarray, inputs: ndarray, of_weights: ndarray, of_biases: ndarray
    ) -> None:
        """Fills in ∂C/∂w and ∂C/∂b, summed over the batch. New arrays each time would be slow."""

    def terms(self, unit: int) -> Terms | None:
        """None if the unit's z is not a weighted sum."""
        return None

    def theta(self, weights: ndarray, biases: ndarray, units: Units) -> ndarray:
        """These units' rows of Ng's matrix Θ: the bias, then a weight for every input."""
        chosen = np.arange(self.size)[units].tolist()
        rows = np.zeros((len(chosen), 1 + math.prod(self.input_shape)), weights.dtype)
        for row, terms in zip(rows, map(self.terms, chosen), strict=True):
            if terms:
                row[0] = biases[terms.bias_place]
                row[1 + terms.sources] = weights.flat[terms.weight_places]
        return rows


class Input(Layer, frozen=True, tag="input"):
    """Layer 0. Its activations are the example itself."""

    example_shape: Shape

    @property
    def shape(self) -> Shape:
        return self.example_shape

    def after(self, before: Layer) -> Self:
        raise UserError("Only the first layer can be the input.")


class Dense(Layer, frozen=True, tag="dense"):
    """Every unit weighs every input: `weights[j, k]` leads from input k to unit j."""

    units: int

    @property
    def shape(self) -> Shape:
        return (self.units,)

    @property
    def weight_shape(self) -> Shape:
        return self.units, math.prod(self.input_shape)

    @property
    def work(self) -> int:
        return math.prod(self.weight_shape) + self.units

    def after(self, before: Layer) -> Self:
        if self.units > MAX_UNITS:
            raise UserError(f"A layer can have at most {MAX_UNITS:,} neurons, not {self.units:,}.")
        return super().after(before)

    def resized(self, width: int) -> Self:
        return replace(self, units=width)

    def forward(self, inputs: ndarray, weights: ndarray, biases: ndarray) -> ndarray:
        """z = wa + b. The book's a is a column and our examples are rows, hence the `.T`."""
        z = weights.dot(inputs.T).T
        z += biases
        return z

    def backward(self, delta: ndarray, inputs: ndarray, weights: ndarray) -> ndarray:
        """∂C/∂a = wᵀδ."""
        return weights.T.dot(delta.T).T

    def write_gradient(
        self, delta: ndarray, inputs: ndarray, of_weights: ndarray, of_biases: ndarray
    ) -> None:
        """∂C/∂w = δaᵀ. A bias is the weight of an input that is always 1, so ∂C/∂b = δ·1."""
        delta.T.dot(inputs, out=of_weights)
        delta.T.dot(bias_inputs(len(delta), delta.dtype), out=of_biases)

    def terms(self, unit: int) -> Terms:
        sources = np.arange(self.weight_shape[1])
        return Terms(sources, unit * len(sources) + sources, unit)

    def theta(self, weights: ndarray, biases: ndarray, units: Units) -> ndarray:
        return np.concatenate([biases[units, None], weights[units]], axis=1)


@lru_cache(maxsize=8)
def bias_inputs(examples: int, dtype: np.dtype) -> ndarray:
    """A 1 for each example. Making them anew would add a tenth to the time of a small update."""
    return np.ones(examples, dtype)


AnyLayer = Input | Dense  # the kinds that a document can hold


def connect(
    layers: Sequence[int | Layer],
    hidden: ActivationName = "sigmoid",
    output: ActivationName = "sigmoid",
) -> tuple[Layer, ...]:
    """Tells each layer what feeds it. A plain size stands for the input, or for a dense layer with
    one of these activations."""
    if len(layers) < 2:
        raise UserError("A network needs at least an input layer and an output layer.")
    first, *others = layers
    connected = [first if isinstance(first, Layer) else Input((first,))]
    if not isinstance(connected[0], Input):
        raise UserError("The first layer must be the input.")
    for number, layer in enumerate(others, start=1):
        if not isinstance(layer, Layer):
            layer = Dense(layer, activation=output if number == len(others) else hidden)
        connected.append(layer.after(connected[-1]))
    if min(min(layer.shape, default=0) for layer in connected) < 1:
        raise UserError("Every layer needs at least one neuron.")
    return tuple(connected)


def with_weights(layers: Sequence[Layer]) -> list[int]:
    """The numbers of the layers that have any."""
    return [number for number, layer in enumerate(layers) if layer.has_weights]


def with_activations(
    layers: Sequence[Layer], hidden: ActivationName | None, output: ActivationName | None = None
) -> tuple[Layer, ...]:
    """None leaves them as they are. A hidden layer with no weights keeps its own."""
    *earlier, last = layers
    return (
        *(
            replace(one, activation=hidden) if hidden and one.has_weights else one
            for one in earlier
        ),
        replace(last, activation=output or last.activation),
    )
