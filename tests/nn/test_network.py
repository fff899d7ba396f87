from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from nnviz.errors import UserError
from nnviz.nn import activations
from nnviz.nn.activations import ACTIVATIONS
from nnviz.nn.costs import COSTS, penalty
from nnviz.nn.layers import connect
from nnviz.nn.network import Network
from nnviz.training.gates import GATES
from tests.nn import textbook

ROWS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
LOGIC = {
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "nor": lambda a, b: not (a or b),
    "nand": lambda a, b: not (a and b),
    "xor": lambda a, b: a != b,
    "xnor": lambda a, b: a == b,
    "not": lambda a: not a,
}


def one_layer(theta, activation, **options):
    return replace(Network.from_theta([theta], activation), **options)


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_forward_pass_is_the_textbook_sum(name):
    network = textbook.random_network((2, 4, 3), ("tanh", name), gain=2, off=frozenset({(1, 1)}))
    np.testing.assert_allclose(network.outputs(ROWS), textbook.outputs(network, ROWS), atol=1e-9)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_extreme_sums_neither_overflow_nor_change_precision(name, dtype):
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        a = ACTIVATIONS[name].forward(np.array([[-1000, 0, 1000]], dtype))
    expected = {
        "sigmoid": [0, 0.5, 1],
        "tanh": [-1, 0, 1],
        "relu": [0, 0, 1000],
        "linear": [-1000, 0, 1000],
    }
    assert a.dtype == dtype
    np.testing.assert_allclose(a[0], expected.get(name, [0, 0, 1]), atol=1e-20)


@pytest.mark.parametrize("name", ["sigmoid", "softmax"])
def test_cross_entropy_of_outputs_at_exactly_0_and_1(name):
    z, output = np.array([[1000.0, -1000]] * 2), ACTIVATIONS[name]
    costs = COSTS["cross-entropy"].value(z, output.forward(z), np.eye(2), output)
    assert costs.tolist() == [0, 2000]


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize("name", ["sigmoid", "softmax"])
def test_costs_and_penalty_are_the_textbook_ones(cost, name):
    network, targets = textbook.random_network((2, 3, 4), ("relu", name)), np.eye(4)
    forward = network.run(ROWS)
    each = COSTS[cost].value(forward.z[-1], forward.a[-1], targets, ACTIVATIONS[name])
    expected = textbook.mean_cost(network, ROWS, targets, cost, l1=0.1, l2=0.3)
    assert each.mean() + penalty(network.parameters, 0.1, 0.3) == pytest.approx(expected)


def test_one_example_is_a_batch_of_one_and_other_shapes_are_refused():
    network = textbook.random_network((2, 2, 2), ("sigmoid", "sigmoid"))
    np.testing.assert_array_equal(network.outputs([1, 0]), network.outputs([[1, 0]]))
    for wrong in ([1, 0, 1], [[1], [0]], np.zeros((2, 2, 2))):
        with pytest.raises(UserError, match="takes 2 inputs"):
            network.outputs(wrong)


def test_the_largest_z_wins_when_saturated_outputs_tie():
    network = one_layer([[100, 0], [200, 0]], "sigmoid")
    assert network.outputs([0]).tolist() == [[1, 1]]
    assert network.classify([0]).tolist() == [1]


@pytest.mark.parametrize("name", LOGIC)
@pytest.mark.parametrize(
    ("activation", "gain"), [("sigmoid", 1), ("sigmoid", 100), ("step", 0.01), ("step", 100)]
)
def test_gates_compute_their_logic(name, activation, gain):
    rows = [[0], [1]] if name == "not" else ROWS
    network = replace(GATES[name].network(activation), gain=gain)
    expected = [int(LOGIC[name](*row)) for row in rows]
    assert network.classify(rows).tolist() == expected == list(GATES[name].truth)


def test_xnor_has_the_values_of_the_course():
    _, hidden, output = GATES["xnor"].network().run(ROWS).a
    assert hidden.round().T.tolist() == [[0, 0, 0, 1], [1, 0, 0, 0]]
    assert output[:, 0].round(7).tolist() == [0.9999546, 0.0000455, 0.0000455, 0.9999546]


@pytest.mark.parametrize(
    ("theta", "row"), [((-20, 20, 20), (1, 0)), ((-30, 10, 20), (1, 1)), ((-0.3, 0.1, 0.2), (1, 1))]
)
def test_a_tie_stays_a_tie_at_every_gain(theta, row):
    for gain in np.geomspace(0.01, 100, 41):
        assert one_layer([theta], "step", gain=gain).outputs(row) == 0
        assert one_layer([theta], "sigmoid", gain=gain).outputs(row) == pytest.approx(0.5)


def test_theta_has_the_bias_first_and_the_shapes_of_the_course():
    network = textbook.random_network((3, 3, 1), ("sigmoid", "sigmoid"))
    values, thetas = network.parameters, [network.theta(1), network.theta(2)]
    assert [theta.shape for theta in thetas] == [(3, 4), (1, 4)]
    np.testing.assert_array_equal(thetas[0][:, 0], values.biases[1])
    np.testing.assert_array_equal(
        Network.from_theta(thetas, "sigmoid").parameters.flat, values.flat
    )


@pytest.mark.parametrize(("init", "spreads"), [("book", (1, 1)), ("scaled", (1 / 20, 1 / 10))])
def test_starting_weights_have_the_stated_spread(init, spreads):
    values = Network.random(
        connect((400, 500)), init, np.random.default_rng(0), np.float32
    ).parameters
    assert (values.weights[1].std(), values.biases[1].std()) == pytest.approx(spreads, rel=0.1)


@pytest.mark.parametrize("given", [0.5, 2, np.float32(-3), [-1, 0, 2.5]])
def test_activations_take_plain_numbers_and_lists(given):
    z = np.asarray(given, float)
    assert activations.sigmoid(given) == pytest.approx(1 / (1 + np.exp(-z)))
    assert np.array_equal(activations.step(given), z > 0)
    assert np.array_equal(activations.relu(given), z * (z > 0))


def test_a_deep_copy_is_whole_and_apart():
    network = Network.from_theta([[[1, 2, 3]]], "linear")
    assert network.outputs([1, 1]) == 6
    twin = deepcopy(network)
    twin.parameters.flat *= 2
    assert (network.outputs([1, 1]), twin.outputs([1, 1])) == (6, 12)
