"""The formulas as a textbook writes them. They share no arithmetic with the engine."""

import numpy as np

from nnviz.nn.network import Network
from nnviz.nn.parameters import Parameters

FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": lambda z: (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z)),
    "relu": lambda z: np.where(z > 0, z, 0),
    "linear": lambda z: z,
    "step": lambda z: np.where(z > 0, 1, 0),
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(axis=1, keepdims=True),
}


def random_network(sizes, activations, dtype=np.float64, **options):
    values = Parameters.random(sizes, "scaled", np.random.default_rng(7), np.dtype(dtype))
    return Network(values, activations, **options)


def outputs(network, inputs, masks=None):
    a, values = inputs, network.parameters
    for layer, name in enumerate(network.activations):
        weights, biases = network.gain * values.weights[layer], network.gain * values.biases[layer]
        a = FUNCTIONS[name](np.einsum("jk,nk->nj", weights, a) + biases)
        on = [(layer + 1, unit) not in network.off for unit in range(len(biases))]
        a = a * on * (masks or {}).get(layer + 1, 1)
    return a


def mean_cost(network, inputs, y, cost, masks=None, l1=0.0, l2=0.0):
    a = outputs(network, inputs, masks)
    if cost == "quadratic":
        total = ((y - a) ** 2).sum() / 2
    elif network.activations[-1] == "softmax":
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
