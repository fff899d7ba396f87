from dataclasses import replace

import numpy as np
import pytest

from nnviz.nn.layers import Dense
from nnviz.training import resizing
from tests.nn.textbook import activations_of, random_network

NETWORK = random_network(
    (2, 4, 3, 2), ("tanh", "sigmoid", "softmax"), np.float32, off=frozenset({(1, 2), (2, 1)})
)
INPUTS = np.random.default_rng(0).normal(size=(6, 2))


@pytest.mark.parametrize("layer", [1, 2])
def test_a_new_neuron_changes_no_answer(layer):
    grown = resizing.add_neuron(NETWORK, layer, np.random.default_rng(0))
    assert grown.sizes[layer] == NETWORK.sizes[layer] + 1
    assert grown.parameters.flat.dtype == np.float32
    np.testing.assert_allclose(grown.outputs(INPUTS), NETWORK.outputs(INPUTS), atol=1e-6)


@pytest.mark.parametrize("neuron", [(1, 0), (1, 2), (1, 3), (2, 0), (2, 2)])
def test_removing_a_neuron_equals_switching_it_off(neuron):
    silenced = replace(NETWORK, off=NETWORK.off | {neuron})
    smaller = resizing.remove_neuron(NETWORK, *neuron)
    np.testing.assert_allclose(smaller.outputs(INPUTS), silenced.outputs(INPUTS), atol=1e-6)


def test_a_new_layer_keeps_the_layers_before_it():
    deeper = resizing.add_layer(NETWORK, Dense(5, activation="relu"), np.random.default_rng(0))
    assert deeper.sizes == (2, 4, 3, 5, 2)
    assert activations_of(deeper) == ("tanh", "sigmoid", "relu", "softmax")
    np.testing.assert_array_equal(deeper.run(INPUTS).a[2], NETWORK.run(INPUTS).a[2])


def test_removing_a_layer_keeps_the_later_ones_and_their_switches():
    shallower = resizing.remove_layer(NETWORK, 1, np.random.default_rng(0))
    assert (shallower.sizes, activations_of(shallower)) == ((2, 3, 2), ("sigmoid", "softmax"))
    assert shallower.off == {(1, 1)}
    np.testing.assert_array_equal(shallower.theta(2), NETWORK.theta(3))
