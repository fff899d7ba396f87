"""Why a neuron has its value: the paths that carry it, and what each input adds to it."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.analysis.selection import Neuron
from nnviz.nn.network import Network, Pass

MOST_FOLLOWED = 8  # units of each layer


class Paths(NamedTuple):
    """By layer. Everything is positive where it raises the neuron's z, and negative where not."""

    units: dict[int, ndarray]  # those that are followed further back
    flows: dict[int, ndarray]  # along the edges into them: a row of Θ for each
    shares: dict[int, ndarray]  # through every unit of the layer


def paths_to(neuron: Neuron, network: Network, forward: Pass, first_layer: int = 1) -> Paths:
    """An edge's flow is weight × activation, as a share of all the terms of its sum, times the
    flow that leaves its neuron. Only the edges into `first_layer` and later ones are followed."""
    paths = Paths({}, {}, {})
    units, pulls = np.array([neuron.unit]), np.ones(1)
    for layer in range(neuron.layer, first_layer - 1, -1):
        a = forward.a[layer - 1][0]
        terms = np.nan_to_num(network.theta(layer, units) * np.append(1.0, a), posinf=0, neginf=0)
        flows = terms * (pulls / np.abs(terms).sum(axis=1).clip(1e-300))[:, None]
        shares = flows[:, 1:].sum(axis=0)
        paths.units[layer], paths.flows[layer], paths.shares[layer - 1] = units, flows, shares
        units = np.argsort(-np.abs(shares), kind="stable")[:MOST_FOLLOWED]
        pulls = shares[units] * np.where(a[units] < 0, -1, 1)  # a negative unit helps by falling
    return paths


def input_evidence(neuron: Neuron, network: Network, forward: Pass, blank: Pass) -> ndarray:
    """What each input adds to the neuron's z. They sum to how far z is from that of a blank input.

    This is backpropagation with each f′(z) replaced by the slope between the two inputs, which
    DeepLIFT calls the rescale rule. Unlike f′, that slope does not vanish when a neuron saturates.
    """
    slope = np.zeros((1, network.sizes[neuron.layer]), forward.a[0].dtype)
    slope[0, neuron.unit] = 1
    for at in range(neuron.layer, 0, -1):
        layer, weights = network.layers[at], network.parameters.weights[at]
        slope = layer.backward(slope * network.gain, forward.a[at - 1], weights)
        if at > 1:
            rise, run = forward.a[at - 1] - blank.a[at - 1], forward.z[at - 1] - blank.z[at - 1]
            slope = slope * np.divide(rise, run, out=np.zeros_like(rise), where=run != 0)
    return (slope * (forward.a[0] - blank.a[0]))[0]
