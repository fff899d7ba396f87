"""One number for each weight and bias of a network: its values, or their gradient."""

import math
from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from nnviz.nn.layers import Layer, Shape


def count_parameters(layers: Sequence[Layer]) -> int:
    return sum(math.prod(layer.weight_shape) + layer.weight_shape[0] for layer in layers)


class Parameters:
    """`weights[l]` and `biases[l]` are those of layer l. The input's are empty.

    All are views into the one array `flat`, weights first, so an update is a single subtraction.
    """

    def __init__(self, weight_shapes: Sequence[Shape], flat: ndarray) -> None:
        self.weight_shapes, self.flat = tuple(weight_shapes), flat
        self.weights: list[ndarray] = []
        self.biases: list[ndarray] = []
        used = 0
        for shape in weight_shapes:
            self.weights.append(flat[used : used + math.prod(shape)].reshape(shape))
            used += math.prod(shape)
        self.all_weights = flat[:used]
        for shape in weight_shapes:
            self.biases.append(flat[used : used + shape[0]])
            used += shape[0]

    def __reduce__(self) -> tuple:
        """Copied one by one, the views would no longer look into `flat`."""
        return Parameters, (self.weight_shapes, self.flat)

    def holding(self, flat: ndarray) -> "Parameters":
        """Other numbers, in the same shapes."""
        return Parameters(self.weight_shapes, flat)

    def copy(self) -> "Parameters":
        return self.holding(self.flat.copy())

    def zeros(self) -> "Parameters":
        return self.holding(np.zeros_like(self.flat))

    def make_read_only(self) -> None:
        if self.flat.flags.writeable:
            for array in (self.flat, self.all_weights, *self.weights, *self.biases):
                array.flags.writeable = False
