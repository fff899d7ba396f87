"""What each neuron of the layer before adds to an output's z."""

from typing import NamedTuple

from numpy import ndarray

from nnviz.nn.network import Network


class NeuronParts(NamedTuple):
    weights: ndarray
    curves: ndarray  # weight × activation, with a row for each neuron. With the bias they sum to z
    bias: float


def parts_of(network: Network, activations: ndarray, output: int) -> NeuronParts:
    """`activations` are those of the layer before the outputs, with a row for each example."""
    parameters = network.parameters
    weights = parameters.weights[network.last][output] * network.gain
    bias = float(parameters.biases[network.last][output]) * network.gain
    return NeuronParts(weights, weights[:, None] * activations.T, bias)
