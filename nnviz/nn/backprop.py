"""Backpropagation: the gradient of the cost, from one pass forward and one pass back."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy import ndarray

from nnviz.nn.costs import Cost
from nnviz.nn.network import Masks, Network, Pass
from nnviz.nn.parameters import Parameters


@dataclass(slots=True)
class Backward:
    """`deltas[l]` is ∂C/∂z for `forward.z[l]`, where C is the batch's mean cost."""

    forward: Pass
    deltas: list[ndarray]
    gradient: Parameters


def backpropagate(
    network: Network,
    inputs: ndarray,
    targets: ndarray,
    cost: Cost,
    masks: Masks | None = None,
    into: Parameters | None = None,
) -> Backward:
    """The gradient of the mean cost of a batch, written `into` existing arrays if given.

    At the output   δ = ∂C/∂z, which the cost supplies
    One layer back  δ = (wᵀδ′) ⊙ f′(z)
    In each layer   ∂C/∂b = δ  and  ∂C/∂w = δ aᵀ, summed over the batch
    """
    masks = network.masks if masks is None else masks
    gradient = network.parameters.zeros() if into is None else into
    layers = network.layers
    forward = network.forward(inputs, masks)

    examples, bias_unit = _constants(len(inputs), gradient.flat.dtype)
    delta = cost.error(forward.a[-1], targets, layers[-1][2])
    delta /= examples
    deltas = []
    for layer in range(len(layers) - 1, -1, -1):
        deltas.append(delta)
        if network.gain != 1:
            delta = delta * network.gain
        columns = delta.T  # one for each example, as in the equations
        columns.dot(bias_unit, gradient.biases[layer])
        columns.dot(forward.a[layer], gradient.weights[layer])
        if layer > 0:
            slope = layers[layer][0].T.dot(columns).T
            if layer in masks:
                slope *= masks[layer]
            delta = layers[layer - 1][2].backward(slope, forward.unmasked[layer - 1])
    deltas.reverse()
    return Backward(forward, deltas, gradient)


def dropout_masks(network: Network, rate: float, examples: int, rng: np.random.Generator) -> Masks:
    """Silence each hidden neuron with probability `rate`, afresh for each example.

    The survivors are scaled up to keep the mean, so nothing needs rescaling after training.
    """
    scale = network.parameters.flat.dtype.type(1 / (1 - rate))
    return {
        layer: (rate <= rng.random((size, examples), np.float32).T)
        * (scale * network.masks.get(layer, 1))
        for layer, size in enumerate(network.sizes[1:-1], start=1)
    }


@lru_cache(maxsize=8)
def _constants(examples: int, dtype: np.dtype) -> tuple[ndarray, ndarray]:
    """The number of examples, and a 1 for each: a bias is the weight of a constant 1."""
    return np.array(examples, dtype), np.ones(examples, dtype)
