"""Backpropagation against finite differences of a cost written out from the textbook."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.nn.backprop import backpropagate, dropout_masks
from nnviz.nn.costs import COSTS, add_penalty_gradient
from tests.nn.textbook import finite_differences, mean_cost, random_network

HIDDEN = ["sigmoid", "tanh", "relu", "linear"]
ENDINGS = [
    *((output, "quadratic") for output in [*HIDDEN, "softmax"]),
    ("sigmoid", "cross-entropy"),
    ("softmax", "cross-entropy"),
]


def examples(network, count, rng):
    inputs = rng.normal(size=(count, network.sizes[0]))
    return inputs, np.eye(network.sizes[-1])[rng.integers(network.sizes[-1], size=count)]


def assert_gradient_is_right(network, cost, count, dropout=0.0, l1=0.0, l2=0.0):
    rng = np.random.default_rng(count)
    inputs, targets = examples(network, count, rng)
    masks = dropout_masks(network, dropout, count, rng) if dropout else None
    gradient = backpropagate(network, inputs, targets, COSTS[cost], masks).gradient
    add_penalty_gradient(gradient, network.parameters, l1, l2)
    expected = finite_differences(
        lambda: mean_cost(network, inputs, targets, cost, masks, l1, l2), network.parameters.flat
    )
    np.testing.assert_allclose(gradient.flat, expected, rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize(("hidden", "ending"), list(product(HIDDEN, ENDINGS)))
@pytest.mark.parametrize("extras", [False, True], ids=["plain", "with everything"])
def test_every_differentiable_combination(hidden, ending, extras):
    output, cost = ending
    options = {"gain": 0.7, "off": frozenset({(1, 2)})} if extras else {}
    network = random_network((3, 4, 3, 2), (hidden, hidden, output), **options)
    assert_gradient_is_right(network, cost, 5, *((0.3, 0.01, 0.1) if extras else ()))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    hidden=st.lists(st.tuples(st.integers(1, 4), st.sampled_from(HIDDEN)), max_size=3),
    ending=st.sampled_from(ENDINGS),
    count=st.integers(1, 6),
    gain=st.sampled_from([1.0, 0.2, 1.5]),
    switch_off=st.booleans(),
)
def test_any_depth_and_mixture_of_layers(hidden, ending, count, gain, switch_off):
    network = random_network(
        (2, *(size for size, _ in hidden), 3),
        (*(name for _, name in hidden), ending[0]),
        gain=gain,
        off=frozenset({(len(hidden), 0)} if hidden and switch_off else ()),
    )
    assert_gradient_is_right(network, ending[1], count)


def test_delta_of_one_example_is_its_bias_gradient():
    network = random_network((3, 4, 2), ("tanh", "sigmoid"))
    inputs, targets = examples(network, 1, np.random.default_rng(0))
    deltas = backpropagate(network, inputs, targets, COSTS["quadratic"]).deltas
    for layer in (1, 2):
        delta, biases = deltas[layer], network.parameters.biases[layer]
        slope = finite_differences(lambda: mean_cost(network, inputs, targets, "quadratic"), biases)
        np.testing.assert_allclose(delta[0], slope, atol=1e-8)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_dropout_keeps_the_mean_and_leaves_switched_off_neurons_off(dtype):
    network = random_network((2, 3, 1), ("relu", "sigmoid"), dtype, off=frozenset({(1, 0)}))
    masks = dropout_masks(network, 0.25, 20_000, np.random.default_rng(0))
    assert list(masks) == [1]
    assert masks[1].dtype == dtype
    np.testing.assert_allclose(masks[1].mean(axis=0), [0, 1, 1], atol=0.02)
    np.testing.assert_allclose((masks[1] == 0).mean(axis=0), [1, 0.25, 0.25], atol=0.02)
