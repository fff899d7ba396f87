"""One number for each weight and bias of a network: its values, or their gradient."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, Self

import numpy as np
from numpy import ndarray

InitName = Literal["book", "scaled"]


def count_parameters(sizes: Sequence[int]) -> int:
    return sum((fan_in + 1) * fan_out for fan_in, fan_out in pairwise(sizes))


class Parameters:
    """`weights[l][j, k]` joins unit k of layer l to unit j of layer l + 1, whose bias is
    `biases[l][j]`.

    All of them are views into the one array `flat`, so an update is a single subtraction.
    """

    def __init__(self, sizes: Sequence[int], flat: ndarray) -> None:
        self.sizes = tuple(sizes)
        self.flat = flat
        self.all_weights = flat[: len(flat) - sum(sizes[1:])]
        self.weights: list[ndarray] = []
        self.biases: list[ndarray] = []
        weight_at, bias_at = 0, len(self.all_weights)
        for fan_in, fan_out in pairwise(sizes):
            self.weights.append(flat[weight_at:][: fan_out * fan_in].reshape(fan_out, fan_in))
            self.biases.append(flat[bias_at:][:fan_out])
            weight_at += fan_out * fan_in
            bias_at += fan_out

    def __reduce__(self) -> tuple:
        """Copied one by one, the views would no longer look into `flat`."""
        return Parameters, (self.sizes, self.flat)

    @classmethod
    def from_layers(cls, weights: Sequence[ndarray], biases: Sequence[ndarray]) -> Self:
        sizes = [weights[0].shape[1], *(len(bias) for bias in biases)]
        return cls(sizes, np.concatenate([array.ravel() for array in (*weights, *biases)]))

    @classmethod
    def from_theta(cls, thetas: Sequence[ndarray]) -> Self:
        """From Ng's matrices Θ, whose column 0 is the bias."""
        return cls.from_layers([theta[:, 1:] for theta in thetas], [t[:, 0] for t in thetas])

    @classmethod
    def random(
        cls, sizes: Sequence[int], init: InitName, rng: np.random.Generator, dtype: np.dtype
    ) -> Self:
        """`book` draws everything from N(0, 1). `scaled` divides each weight by √(inputs of its
        neuron) and each bias by 10, so that no neuron starts saturated or dead."""
        drawn = cls(sizes, rng.standard_normal(count_parameters(sizes)).astype(dtype))
        if init == "scaled":
            for weights, biases in zip(drawn.weights, drawn.biases, strict=True):
                weights /= weights.shape[1] ** 0.5
                biases /= 10
        return drawn

    def theta(self, layer: int) -> ndarray:
        """Ng's matrix Θ from this layer to the next: the biases, then the weights."""
        return np.column_stack([self.biases[layer], self.weights[layer]])

    def copy(self) -> "Parameters":
        return Parameters(self.sizes, self.flat.copy())

    def zeros(self) -> "Parameters":
        return Parameters(self.sizes, np.zeros_like(self.flat))
