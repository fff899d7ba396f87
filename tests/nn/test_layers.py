from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.analysis.diagnosis.findings import diagnose, gradient_sizes
from nnviz.data.dataset import Dataset, Split
from nnviz.nn.backprop import backpropagate
from nnviz.nn.costs import COSTS
from nnviz.nn.layers import Dense, Input, Layer
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.state import State
from nnviz.training.trainer import train
from tests.nn.other_layers import MeanOfPairs, Sliding
from tests.nn.textbook import finite_differences

ROWS = np.random.default_rng(0).normal(size=(80, 5))
RISES = Dataset("Rises", Split(ROWS, 1 * (ROWS[:, 4] > ROWS[:, 0])), class_names=("no", "yes"))
MIXED = Experiment(
    layers=(5, Sliding(3, activation="tanh"), MeanOfPairs(), 1), learning_rate=2, epochs=200
)


def test_plain_sizes_are_short_for_layers():
    spelt_out = (Input((784,)), Dense(30, activation="sigmoid"), Dense(10, activation="sigmoid"))
    assert Experiment(layers=spelt_out) == Experiment(layers=(784, 30, 10)) == Experiment()
    assert [layer.work for layer in Experiment().layers] == [0, 785 * 30, 31 * 10]


def test_the_gradient_passes_through_shared_weights_and_through_none():
    network = State.begin(MIXED, RISES).network.copy()
    inputs, targets = RISES.batch(RISES.train[:6], 1)
    slopes = finite_differences(
        lambda: np.square(network.outputs(inputs) - targets).mean() / 2, network.parameters.flat
    )
    found = backpropagate(network, inputs, targets, COSTS["quadratic"]).gradient
    np.testing.assert_allclose(found.flat, slopes, atol=1e-8)


@given(st.sampled_from([1, 3]), st.integers(0, 11))
def test_the_terms_of_a_unit_add_up_to_its_z(layer, unit):
    network = State.begin(MIXED, RISES).network
    forward, unit = network.run(ROWS[0]), unit % network.sizes[layer]
    weights, biases = network.parameters.weights[layer], network.parameters.biases[layer]
    by_terms = Layer.theta(network.layers[layer], weights, biases, slice(None))
    np.testing.assert_array_equal(by_terms, network.theta(layer))
    assert by_terms[unit] @ np.r_[1, forward.a[layer - 1][0]] == pytest.approx(
        forward.z[layer][0, unit]
    )


def test_other_kinds_of_layer_are_trained_diagnosed_and_edited():
    state = train(MIXED, RISES)
    assert (state.score > 0.9, diagnose(state), len(gradient_sizes(state))) == (True, None, 2)
    wider = edits.add_neuron(state, 1)
    assert wider.network.sizes == (5, 16, 8, 1)
    np.testing.assert_allclose(wider.network.outputs(ROWS), state.network.outputs(ROWS))
    narrower = edits.remove_neuron(wider, 1, 3).network
    np.testing.assert_array_equal(narrower.parameters.flat, state.network.parameters.flat)
    shared = edits.set_weight(state, 1, 0, 1, 7.0).network.theta(1)
    assert np.argwhere(shared == 7).tolist() == [[0, 2], [1, 3], [2, 4], [3, 5]]


def test_a_states_weights_cannot_be_written_to():
    state = State.begin(MIXED, RISES)
    for array in (state.network.parameters.weights[1], replace(state).start.flat):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
