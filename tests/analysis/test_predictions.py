from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.analysis.predictions import predict_examples
from nnviz.analysis.projection import project
from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform
from nnviz.nn.layers import connect
from nnviz.nn.network import Network


def random_problem(sizes, output="sigmoid", rows=120, seed=0):
    rng, classes = np.random.default_rng(seed), max(sizes[-1], 2)
    split = Split(rng.normal(size=(rows, sizes[0])), rng.integers(classes, size=rows))
    network = Network.random(connect(sizes, "tanh", output), "scaled", rng, float)
    return network, Dataset("random", split, class_names=tuple(map(str, range(classes))))


@given(st.integers(1, 12), st.sampled_from(["sigmoid", "softmax", "linear"]), st.integers(0, 99))
def test_a_survey_agrees_with_asking_about_each_example(outputs, output, seed):
    network, data = random_problem((3, 4, outputs), output if outputs > 1 else "sigmoid", 40, seed)
    found = predict_examples(network, data)
    pairs = [
        (label, network.classify(raw)[0])
        for raw, label in zip(data.train.inputs, data.train.labels, strict=True)
    ]
    assert found.confusion.sum() == 40
    for cell, count in Counter(pairs).items():
        assert found.confusion[cell] == count
        assert [pairs[place] for place in found.cell(*cell)] == [cell] * count
    assert sorted(found.mistakes) == [at for at, (label, said) in enumerate(pairs) if label != said]
    confidences = [found.confidence(place) for place in found.mistakes]
    assert confidences == pytest.approx(sorted(confidences, reverse=True))


def test_a_regression_lists_its_largest_errors_in_the_units_of_the_label():
    split = Split(np.array([[1.0], [2.0], [3.0]]), np.array([11.0, 25.0, 30.0]))
    data = Dataset("line", split, transform=Transform(label_scale=10.0))
    found = predict_examples(Network.from_theta([[[0, 1]]], "linear"), data)
    assert (found.answers.tolist(), found.mistakes.tolist()) == ([10, 20, 30], [1, 0])
    assert found.confusion.size == 0


def test_a_large_set_is_sampled_and_says_so():
    found = predict_examples(*random_problem((2, 2), rows=1_000_000))
    assert found.description == "10,000 of 1,000,000 training examples"
    assert found.confusion.sum() == len(set(found.rows)) == 10_000


@pytest.mark.parametrize(("width", "rows"), [(2, 120), (30, 120), (150, 120), (150, 4)])
def test_the_map_is_the_first_two_principal_components(width, rows):
    network, data = random_problem((5, width, 3), rows=rows)
    activations = network.run(data.train.inputs).a[1]
    left, sizes, _ = np.linalg.svd(activations - activations.mean(axis=0))
    found = project(network, data, 1)
    assert np.abs(found.points) == pytest.approx(np.abs(left[:, :2] * sizes[:2]), abs=1e-3)
    assert found.kept == pytest.approx((sizes[:2] ** 2).sum() / (sizes**2).sum(), abs=1e-5)
    assert found.place(activations[3]) == pytest.approx(found.points[3])


@given(st.integers(0, 99))
def test_the_map_holds_still_when_the_same_cloud_is_turned_or_mirrored(seed):
    network, data = random_problem((4, 4))
    turn = np.linalg.qr(np.random.default_rng(seed).normal(size=(4, 4))).Q
    weights, biases = network.parameters.weights[1], network.parameters.biases[1]
    before, after = (
        Network.from_theta([np.c_[biases, w]], "linear") for w in (weights, turn @ weights)
    )
    earlier = project(before, data, 1)
    assert project(after, data, 1, earlier).points == pytest.approx(earlier.points)


@pytest.mark.parametrize("sizes", [(3, 1, 2), (3, 200, 2)])
def test_a_lone_neuron_or_a_dead_layer_still_has_a_map(sizes):
    network, data = random_problem(sizes)
    earlier = project(network, data, 1)
    assert earlier.points.shape == (120, 2)
    assert not project(
        Network(network.layers, network.parameters.zeros()), data, 1, earlier
    ).points.any()
