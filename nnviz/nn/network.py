"""A dense network and its one forward pass."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

from nnviz.errors import UserError
from nnviz.nn.activations import ACTIVATIONS, Activation, ActivationName
from nnviz.nn.parameters import Parameters

# Layer → a factor for each of its activations. Dropout and switching off both work this way.
Masks = Mapping[int, ndarray]


@dataclass(slots=True)
class Pass:
    """Every number of one forward pass. `a[0]` is the input, and `z[l]` leads to `a[l + 1]`."""

    z: list[ndarray]
    a: list[ndarray]
    unmasked: list[ndarray]  # the activation of z[l], before any mask


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of neurons, each computing a′ = f(wa + b). Layer 0 is the input."""

    parameters: Parameters
    activations: tuple[ActivationName, ...]  # one for each layer after the input
    off: frozenset[tuple[int, int]] = frozenset()  # (layer, unit) of switched-off hidden neurons
    gain: float = 1.0  # acts as if every weight and bias were multiplied by it

    def __reduce__(self) -> tuple:
        """A copy makes its own `layers`, which must be views of its own parameters."""
        return Network, (self.parameters, self.activations, self.off, self.gain)

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.parameters.sizes

    @cached_property
    def layers(self) -> list[tuple[ndarray, ndarray, Activation]]:
        """The weights, biases and activation of each layer after the input."""
        functions = [ACTIVATIONS[name] for name in self.activations]
        return list(zip(self.parameters.weights, self.parameters.biases, functions, strict=True))

    @cached_property
    def masks(self) -> Masks:
        """0 for each switched-off neuron and 1 for the rest, in the layers that have any."""
        masks: dict[int, ndarray] = {}
        for layer, unit in self.off:
            masks.setdefault(layer, np.ones(self.sizes[layer], self.parameters.flat.dtype))
            masks[layer][unit] = 0
        return masks

    def forward(self, inputs: ndarray, masks: Masks | None = None) -> Pass:
        """Send a batch, shape (examples, inputs), through every layer."""
        masks = self.masks if masks is None else masks
        a = inputs
        all_z, all_a, unmasked = [], [a], []
        for layer, (weights, biases, activation) in enumerate(self.layers, start=1):
            z = weights.dot(a.T).T
            z += biases
            if activation.name == "step":
                z = z.round(10)  # 0.1 + 0.2 − 0.3 is a tie on paper, so it must be one here
            if self.gain != 1:
                z *= self.gain  # scaling z, not the weights, leaves ties exactly tied
            a = activation.forward(z)
            all_z.append(z)
            unmasked.append(a)
            if layer in masks:
                a = a * masks[layer]
            all_a.append(a)
        return Pass(all_z, all_a, unmasked)

    def run(self, inputs: ArrayLike) -> Pass:
        """`forward` for anything array-like. One example counts as a batch of one."""
        batch = np.atleast_2d(np.asarray(inputs, self.parameters.flat.dtype))
        if batch.ndim != 2 or batch.shape[1] != self.sizes[0]:
            raise UserError(
                f"This network takes {self.sizes[0]} inputs for each example, "
                f"but the data has shape {np.shape(inputs)}."
            )
        return self.forward(batch)

    def outputs(self, inputs: ArrayLike) -> ndarray:
        """The last layer's activations, one row for each example."""
        return self.run(inputs).a[-1]

    def classify(self, inputs: ArrayLike) -> ndarray:
        """The class chosen for each example."""
        return answers(self.run(inputs))

    def copy(self) -> "Network":
        return replace(self, parameters=self.parameters.copy())


def answers(forward: Pass) -> ndarray:
    """The output with the largest z wins, since saturated activations can tie.

    A single output means class 1 above 0.5.
    """
    if forward.z[-1].shape[1] == 1:
        return (forward.a[-1][:, 0] > 0.5).astype(np.intp)
    return forward.z[-1].argmax(axis=1)
