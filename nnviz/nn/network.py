"""A network is a list of layers with their weights. This is its one forward pass."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike, DTypeLike

from nnviz.errors import UserError
from nnviz.nn.activations import ACTIVATIONS, Activation, ActivationName
from nnviz.nn.layers import Dense, Layer, Units, connect
from nnviz.nn.parameters import Parameters, count_parameters

InitName = Literal["book", "scaled"]
# Layer → a factor for each of its activations. Dropout and switching off both work this way.
Masks = Mapping[int, ndarray]


class Pass(NamedTuple):
    """Every number of one forward pass, by layer. For layer 0, all three are the input."""

    z: list[ndarray]
    unmasked: list[ndarray]  # f(z)
    a: list[ndarray]  # the same after any mask, as the next layer gets it


@dataclass(frozen=True, eq=False)
class Network:
    layers: tuple[Layer, ...]
    parameters: Parameters
    off: frozenset[tuple[int, int]] = frozenset()  # (layer, unit) of switched-off hidden neurons
    gain: float = 1.0  # acts as if every weight and bias were multiplied by it

    def forward(self, inputs: ndarray, masks: Masks | None = None) -> Pass:
        """Send a batch, shape (examples, inputs), through every layer: z = wa + b, a′ = f(z)."""
        masks = self.masks if masks is None else masks
        weights, biases = self.parameters.weights, self.parameters.biases
        z, unmasked, a = [inputs], [inputs], [inputs]
        for l in range(1, self.last + 1):
            layer = self.layers[l]
            z.append(layer.forward(a[l - 1], weights[l], biases[l]))
            if layer.activation == "step":
                z[l] = z[l].round(10)  # 0.1 + 0.2 − 0.3 is a tie on paper, so it must be one here
            if self.gain != 1:
                z[l] = z[l] * self.gain  # scaling z, not the weights, leaves ties exactly tied
            unmasked.append(self.functions[l].forward(z[l]))
            a.append(unmasked[l] * masks[l] if l in masks else unmasked[l])
        return Pass(z, unmasked, a)

    def run(self, inputs: ArrayLike) -> Pass:
        """`forward` for anything array-like. One example counts as a batch of one."""
        batch = np.atleast_2d(np.asarray(inputs, self.parameters.flat.dtype))
        if batch.ndim != 2 or batch.shape[1] != self.input_size:
            raise UserError(
                f"This network takes {self.input_size} inputs for each example, "
                f"but the data has shape {np.shape(inputs)}."
            )
        return self.forward(batch)

    def outputs(self, inputs: ArrayLike) -> ndarray:
        """The last layer's activations, one row for each example."""
        return self.run(inputs).a[-1]

    def classify(self, inputs: ArrayLike, as_bits: bool = False) -> ndarray:
        """The class chosen for each example."""
        return answers(self.run(inputs), as_bits)

    @classmethod
    def holding(cls, layers: Sequence[Layer], flat: ndarray) -> Self:
        return cls(tuple(layers), Parameters([layer.weight_shape for layer in layers], flat))

    @classmethod
    def random(
        cls, layers: Sequence[Layer], init: InitName, rng: np.random.Generator, dtype: DTypeLike
    ) -> Self:
        """`book` draws everything from N(0, 1). `scaled` divides each weight by √(inputs of its
        neuron) and each bias by 10, so that no neuron starts saturated or dead."""
        drawn = cls.holding(layers, rng.standard_normal(count_parameters(layers)).astype(dtype))
        if init == "scaled":
            for weights, biases in zip(
                drawn.parameters.weights, drawn.parameters.biases, strict=True
            ):
                weights /= np.prod(weights.shape[1:]).item() ** 0.5
                biases /= 10
        return drawn

    @classmethod
    def from_theta(cls, thetas: Sequence[ArrayLike], *activations: ActivationName) -> Self:
        """Dense layers from Ng's matrices Θ, bias first. A single activation serves them all."""
        matrices = [np.asarray(theta, float) for theta in thetas]
        names = activations * len(matrices) if len(activations) == 1 else activations
        dense = (Dense(len(m), activation=name) for m, name in zip(matrices, names, strict=True))
        parts = [m[:, 1:].ravel() for m in matrices] + [m[:, 0] for m in matrices]
        return cls.holding(connect([matrices[0].shape[1] - 1, *dense]), np.concatenate(parts))

    def copy(self) -> "Network":
        return replace(self, parameters=self.parameters.copy())

    def in_precision(self, dtype: DTypeLike) -> "Network":
        """A copy."""
        return replace(self, parameters=self.parameters.holding(self.parameters.flat.astype(dtype)))

    @cached_property
    def functions(self) -> tuple[Activation, ...]:
        return tuple(ACTIVATIONS[layer.activation] for layer in self.layers)

    @cached_property
    def masks(self) -> Masks:
        """0 for each switched-off neuron and 1 for the rest, in the layers that have any."""
        masks: dict[int, ndarray] = {}
        for layer, unit in self.off:
            masks.setdefault(layer, np.ones(self.sizes[layer], self.parameters.flat.dtype))
            masks[layer][unit] = 0
        return masks

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The number of units in each layer."""
        return tuple(layer.size for layer in self.layers)

    @property
    def input_size(self) -> int:
        return self.sizes[0]

    @property
    def output_size(self) -> int:
        return self.sizes[-1]

    @cached_property
    def last(self) -> int:
        """The number of the output layer."""
        return len(self.layers) - 1

    @property
    def hidden(self) -> tuple[Layer, ...]:
        return self.layers[1:-1]

    @property
    def output_activation(self) -> ActivationName:
        return self.layers[-1].activation

    @cached_property
    def work(self) -> int:
        """What one example costs. Every budget of time goes by this, and not by the weights."""
        return sum(layer.work for layer in self.layers)

    @property
    def values(self) -> int:
        """The activations of one example. Every budget of memory goes by this."""
        return sum(self.sizes)

    def uses(self, activation: ActivationName) -> bool:
        return any(layer.activation == activation for layer in self.layers[1:])

    def sources(self, layer: int, unit: int) -> ndarray:
        """The units of the layer before from which a weight leads to this one."""
        terms = self.layers[layer].terms(unit)
        return terms.sources if terms else np.empty(0, np.intp)

    def theta(
        self, layer: int, units: Units = slice(None), of: Parameters | None = None
    ) -> ndarray:
        """Rows of the matrix Θ that leads into this layer: its own, or that `of` a gradient."""
        values = of or self.parameters
        return self.layers[layer].theta(values.weights[layer], values.biases[layer], units)


def answers(forward: Pass, as_bits: bool = False) -> ndarray:
    """The output with the largest z wins, since saturated activations can tie.

    A single output means class 1 above 0.5. So does each of several that are read `as_bits`, and
    the class is the binary number that they spell.
    """
    outputs = forward.z[-1].shape[1]
    if outputs == 1:
        return (forward.a[-1][:, 0] > 0.5).astype(np.intp)
    if as_bits:
        return (forward.a[-1] > 0.5) @ (1 << np.arange(outputs)[::-1])
    return forward.z[-1].argmax(axis=1)
