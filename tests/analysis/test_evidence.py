import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.analysis.evidence import input_evidence, paths_to
from nnviz.analysis.selection import Neuron
from nnviz.nn.layers import connect
from nnviz.nn.network import Network


@given(
    st.lists(st.integers(1, 6), min_size=2, max_size=5),
    st.sampled_from(["sigmoid", "tanh", "relu", "step"]),
    st.integers(0, 999),
)
def test_the_inputs_evidence_adds_up_to_the_change_in_z(sizes, activation, seed):
    rng = np.random.default_rng(seed)
    network = Network.random(connect(sizes, activation), "book", rng, float)
    shown, blank = network.run(rng.normal(size=sizes[0])), network.run(np.zeros(sizes[0]))
    evidence = input_evidence(Neuron(network.last, 0), network, shown, blank)
    assert evidence.sum() == pytest.approx(shown.z[-1][0, 0] - blank.z[-1][0, 0], abs=1e-7)


def test_evidence_survives_saturation_and_has_the_right_signs():
    network = Network.from_theta([[(-10, 40, -15, 9)], [(0, -3)]], "sigmoid")
    shown, blank = network.run([1, 1, 0]), network.run([0, 0, 0])
    evidence = input_evidence(Neuron(2, 0), network, shown, blank)
    assert evidence == pytest.approx([-3 * 40 / 25, 3 * 15 / 25, 0], abs=1e-3)


def test_a_path_speaks_for_an_answer_through_a_negative_neuron():
    network = Network.from_theta([[(0, -2, 1)], [(0, -3)]], "tanh", "linear")
    paths = paths_to(Neuron(2, 0), network, network.run([1, 1]))
    assert paths.flows[2][0] == pytest.approx([0, 1])
    assert paths.flows[1][0] == pytest.approx([0, 2 / 3, -1 / 3])
