"""Far out on a sigmoid, the engine's quick formula knows only that a is very near 0 or 1."""

import numpy as np
from numpy import ndarray

from nnviz.nn.network import Network, Pass

SURE_DIGITS = 100  # a value must be this many roundings from an end, to be right to 1 %


def precise_activations(network: Network, forward: Pass, layer: int, example: int = 0) -> ndarray:
    """f(z) before any mask, with the digits of a tiny sigmoid worked out again from z."""
    own = forward.unmasked[layer][example].astype(float)
    if network.layers[layer].activation != "sigmoid":
        return own
    return np.exp(-np.logaddexp(0, -forward.z[layer][example].astype(float)))


def has_lost_its_slope(network: Network, forward: Pass, layer: int, example: int = 0) -> ndarray:
    """For each unit, whether f′(z), and so δ, is nearer 0 than the engine can tell."""
    own = forward.unmasked[layer][example]
    if network.layers[layer].activation not in ("sigmoid", "tanh"):
        return np.zeros(len(own), bool)
    slope = network.functions[layer].backward(np.ones_like(own), own)
    return slope < SURE_DIGITS * np.finfo(own.dtype).eps
