"""Changes to a network's shape that keep as much of what it has learned as they can."""

from dataclasses import replace

import numpy as np

from nnviz.nn.activations import ActivationName
from nnviz.nn.network import Network
from nnviz.nn.parameters import Parameters


def add_neuron(network: Network, layer: int, rng: np.random.Generator) -> Network:
    """Its outgoing weights are 0, so the answers stay as they are until it has learned."""
    weights, biases = list(network.parameters.weights), list(network.parameters.biases)
    fresh = _fresh(network, [network.sizes[layer - 1], 1], rng)
    weights[layer - 1] = np.vstack([weights[layer - 1], fresh.weights[0]])
    biases[layer - 1] = np.append(biases[layer - 1], fresh.biases[0])
    weights[layer] = np.pad(weights[layer], [(0, 0), (0, 1)])
    return replace(network, parameters=Parameters.from_layers(weights, biases))


def remove_neuron(network: Network, layer: int, unit: int) -> Network:
    weights, biases = list(network.parameters.weights), list(network.parameters.biases)
    weights[layer - 1] = np.delete(weights[layer - 1], unit, axis=0)
    biases[layer - 1] = np.delete(biases[layer - 1], unit)
    weights[layer] = np.delete(weights[layer], unit, axis=1)
    off = {(at, u - (at == layer and u > unit)) for at, u in network.off - {(layer, unit)}}
    return replace(network, parameters=Parameters.from_layers(weights, biases), off=frozenset(off))


def add_layer(
    network: Network, size: int, activation: ActivationName, rng: np.random.Generator
) -> Network:
    """A new last hidden layer. The weights into it and out of it start at random."""
    fresh = _fresh(network, [network.sizes[-2], size, network.sizes[-1]], rng)
    parameters = Parameters.from_layers(
        network.parameters.weights[:-1] + fresh.weights,
        network.parameters.biases[:-1] + fresh.biases,
    )
    activations = (*network.activations[:-1], activation, network.activations[-1])
    return replace(network, parameters=parameters, activations=activations)


def remove_layer(network: Network, layer: int, rng: np.random.Generator) -> Network:
    """The weights that bridge the gap start at random."""
    weights, biases = list(network.parameters.weights), list(network.parameters.biases)
    fresh = _fresh(network, [network.sizes[layer - 1], network.sizes[layer + 1]], rng)
    weights[layer - 1 : layer + 1] = fresh.weights
    biases[layer - 1 : layer + 1] = fresh.biases
    return replace(
        network,
        parameters=Parameters.from_layers(weights, biases),
        activations=network.activations[: layer - 1] + network.activations[layer:],
        off=frozenset((at - (at > layer), unit) for at, unit in network.off if at != layer),
    )


def _fresh(network: Network, sizes: list[int], rng: np.random.Generator) -> Parameters:
    return Parameters.random(sizes, "scaled", rng, network.parameters.flat.dtype)
