"""Backpropagation: the gradient of the cost, from one pass forward and one pass back."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.nn.costs import Cost
from nnviz.nn.network import Masks, Network, Pass
from nnviz.nn.parameters import Parameters


class Backward(NamedTuple):
    forward: Pass
    deltas: dict[int, ndarray]  # δ = ∂C/∂z of each layer after the input, for the batch's mean cost
    gradient: Parameters


def backpropagate(
    network: Network,
    inputs: ndarray,
    targets: ndarray,
    cost: Cost,
    masks: Masks | None = None,
    out: Parameters | None = None,
) -> Backward:
    """The gradient of the mean cost of a batch. Training reuses one `out` for all its gradients.

    At the output   δ = ∂C/∂z, which the cost supplies
    In each layer   ∂C/∂w = δaᵀ and ∂C/∂b = δ, where a is the layer's input
    One layer back  δ = (wᵀδ) ⊙ f′(z)
    """
    masks = network.masks if masks is None else masks
    gradient = out or network.parameters.zeros()
    layers, f, last = network.layers, network.functions, network.last
    weights = network.parameters.weights
    forward = network.forward(inputs, masks)
    a = forward.a

    deltas = {last: cost.error(a[last], targets, f[last]) / len(inputs)}
    for l in range(last, 0, -1):
        delta = deltas[l] if network.gain == 1 else deltas[l] * network.gain
        layers[l].write_gradient(delta, a[l - 1], gradient.weights[l], gradient.biases[l])
        if l > 1:  # the input has nothing to learn
            of_a = layers[l].backward(delta, a[l - 1], weights[l])  # ∂C/∂a
            if l - 1 in masks:
                of_a = of_a * masks[l - 1]
            deltas[l - 1] = f[l - 1].backward(of_a, forward.unmasked[l - 1])
    return Backward(forward, deltas, gradient)


def dropout_masks(network: Network, rate: float, examples: int, rng: np.random.Generator) -> Masks:
    """Silence each hidden neuron with probability `rate`, afresh for each example.

    The survivors are scaled up to keep the mean, so nothing needs rescaling after training.
    """
    scale = network.parameters.flat.dtype.type(1 / (1 - rate))
    masks = {}
    for l in range(1, network.last):
        survives = rate <= rng.random((network.sizes[l], examples), np.float32).T
        masks[l] = survives * (scale * network.masks.get(l, 1))
    return masks
