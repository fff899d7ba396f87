"""The formulas as a textbook writes them. They share no arithmetic with the engine."""

from dataclasses import replace

import numpy as np

from nnviz.nn.layers import Dense, connect
from nnviz.nn.network import Network

FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": lambda z: (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z)),
    "relu": lambda z: np.where(z > 0, z, 0),
    "linear": lambda z: z,
    "step": lambda z: np.where(z > 0, 1, 0),
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(axis=1, keepdims=True),
}


def random_network(sizes, activations, dtype=np.float64, **options):
    layers = connect(
        [sizes[0], *(Dense(n, activation=f) for n, f in zip(sizes[1:], activations, strict=True))]
    )
    return replace(Network.random(layers, "scaled", np.random.default_rng(7), dtype), **options)


def activations_of(network):
    return tuple(layer.activation for layer in network.layers[1:])


def outputs(network, inputs, masks=None):
    a, values = inputs, network.parameters
    for layer, name in enumerate(activations_of(network), start=1):
        weights, biases = network.gain * values.weights[layer], network.gain * values.biases[layer]
        a = FUNCTIONS[name](np.einsum("jk,nk->nj", weights, a) + biases)
        on = [(layer, unit) not in network.off for unit in range(len(biases))]
        a = a * on * (masks or {}).get(layer, 1)
    return a


def mean_cost(network, inputs, y, cost, masks=None, l1=0.0, l2=0.0):
    a = outputs(network, inputs, masks)
    if cost == "quadratic":
        total = ((y - a) ** 2).sum() / 2
    elif network.output_activation == "softmax":
        total = -(y * np.log(a)).sum()
    else:
        total = -(y * np.log(a) + (1 - y) * np.log(1 - a)).sum()
    penalties = [l1 * abs(w).sum() + l2 / 2 * (w**2).sum() for w in network.parameters.weights]
    return total / len(inputs) + sum(penalties)


def finite_differences(function, values, step=1e-6):
    """The slope of `function()` along each of the `values`, which it reads."""
    slopes = np.empty_like(values)
    for index, value in enumerate(values.copy()):
        values[index] = value + step
        above = function()
        values[index] = value - step
        slopes[index] = (above - function()) / (2 * step)
        values[index] = value
    return slopes
