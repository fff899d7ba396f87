"""Changes to a network's shape that keep as much of what it has learned as they can."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy import ndarray

from nnviz.nn.layers import Input, Layer, connect
from nnviz.nn.network import Network


def add_neuron(network: Network, layer: int, rng: np.random.Generator) -> Network:
    """Its outgoing weights are 0, so the answers stay as they are until it has learned."""
    own, (weights, biases) = network.layers[layer], _arrays(network)
    fresh = _fresh(network, [network.layers[layer - 1], own.resized(1)], rng)
    weights[layer] = np.concatenate([weights[layer], fresh.parameters.weights[1]])
    biases[layer] = np.append(biases[layer], fresh.parameters.biases[1])
    reader, outgoing = _outgoing(network, layer)
    weights[reader] = np.pad(outgoing, [(0, 0), (0, 1), (0, 0)])
    return _joined(network, _resized(network, layer, +1), weights, biases)


def remove_neuron(network: Network, layer: int, unit: int) -> Network:
    weights, biases = _arrays(network)
    weights[layer] = np.delete(weights[layer], unit, axis=0)
    biases[layer] = np.delete(biases[layer], unit)
    reader, outgoing = _outgoing(network, layer)
    weights[reader] = np.delete(outgoing, unit, axis=1)
    off = {(at, u - (at == layer and u > unit)) for at, u in network.off - {(layer, unit)}}
    return _joined(
        replace(network, off=frozenset(off)), _resized(network, layer, -1), weights, biases
    )


def add_layer(network: Network, layer: Layer, rng: np.random.Generator) -> Network:
    """A new last hidden layer. The weights into it and out of it start at random."""
    return _spliced(network, network.last, [layer, network.layers[-1]], network.last + 1, rng)


def remove_layer(network: Network, layer: int, rng: np.random.Generator) -> Network:
    """The weights that bridge the gap start at random."""
    off = frozenset((at - (at > layer), unit) for at, unit in network.off if at != layer)
    reader, _ = _outgoing(network, layer)
    bridge = network.layers[layer + 1 : reader + 1]
    return _spliced(replace(network, off=off), layer, bridge, reader + 1, rng)


def _spliced(
    network: Network, start: int, new: Sequence[Layer], stop: int, rng: np.random.Generator
) -> Network:
    """With layers `start` to `stop` replaced by new ones, which have random weights."""
    layers, (weights, biases) = list(network.layers), _arrays(network)
    fresh = _fresh(network, [layers[start - 1], *new], rng).parameters
    layers[start:stop], weights[start:stop], biases[start:stop] = (
        new,
        fresh.weights[1:],
        fresh.biases[1:],
    )
    return _joined(network, layers, weights, biases)


def _outgoing(network: Network, layer: int) -> tuple[int, ndarray]:
    """The next layer that has weights, and those, with an axis for this layer's neurons."""
    reader = next(at for at in range(layer + 1, network.last + 1) if network.layers[at].has_weights)
    weights = network.parameters.weights[reader]
    return reader, weights.reshape(len(weights), network.layers[layer].shape[0], -1)


def _resized(network: Network, layer: int, by: int) -> list[Layer]:
    layers = list(network.layers)
    layers[layer] = layers[layer].resized(layers[layer].shape[0] + by)
    return layers


def _arrays(network: Network) -> tuple[list[ndarray], list[ndarray]]:
    return list(network.parameters.weights), list(network.parameters.biases)


def _fresh(network: Network, layers: list[Layer], rng: np.random.Generator) -> Network:
    """Random weights for all but the first of these layers, which only feeds them."""
    return Network.random(
        connect([Input(layers[0].shape), *layers[1:]]), "scaled", rng, network.parameters.flat.dtype
    )


def _joined(
    network: Network, layers: list[Layer], weights: list[ndarray], biases: list[ndarray]
) -> Network:
    flat = np.concatenate([array.ravel() for array in (*weights, *biases)])
    return replace(Network.holding(connect(layers), flat), off=network.off, gain=network.gain)
