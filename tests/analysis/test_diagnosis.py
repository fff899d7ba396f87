"""Each fault is found in a real run and cured by its fix. Healthy runs are never accused."""

from functools import partial

import numpy as np
import pytest

from nnviz.analysis.diagnosis.findings import diagnose, gradient_sizes
from nnviz.training import edits
from nnviz.training.gates import GATES
from nnviz.training.presets import BOOK, PRESETS, gate_state, truth_table_experiment
from nnviz.training.state import State
from tests.nn import textbook
from tests.training.runs import few_digits, moments, plane, points, trained

XOR = (0, 1, 1, 0)
CIRCLE = points("circle", 120)


def digits(count, base=BOOK, **settings):
    return State.begin(base.but(**settings), few_digits(count))


def xor(hidden, activation="sigmoid", **settings):
    return State.begin(truth_table_experiment(XOR, hidden, activation).but(**settings))


def born_dead(seed):
    state = plane(CIRCLE, activation="relu", learning_rate=0.1, seed=seed)
    for unit in range(7):
        state = edits.set_weight(state, 1, unit, None, -20)
    return state


def first_finding(start, epochs):
    for state in moments(start, epochs, 100):
        if finding := diagnose(state):
            assert len(finding.text) <= 110
            assert all(unit < state.network.sizes[layer] for layer, unit in finding.neurons)
            return state, finding
    pytest.fail("No fault was found.")


# The kind, the start, the epochs to find it in and to recover in, and the accuracy once cured.
FAULTS = {
    "book at rate 100": ("rate", partial(digits, 3000, learning_rate=100), 2, 0.65),
    "tanh at rate 10": ("rate", partial(plane, CIRCLE, learning_rate=10), 40, 0.95),
    "ReLUs killed": (
        "dead",
        partial(digits, 3000, PRESETS["modern"], hidden=(32,), learning_rate=1, batch_size=16),
        3,
        0.75,
    ),
    "ReLUs born dead": ("dead", born_dead, 60, 0.95),
    "no hidden layer": ("saturated", partial(digits, 3000, hidden=()), 5, 0.8),
    "deep sigmoids": (
        "vanishing",
        partial(plane, CIRCLE, (5,) * 4, activation="sigmoid"),
        260,
        0.9,
    ),
    "ReLUs with the book's weights": (
        "rate",
        partial(digits, 3000, hidden=(60, 30), activation="relu"),
        2,
        0.75,
    ),
    "one sigmoid for XOR": ("xor", partial(xor, ()), 1000, 1),
    "one perceptron for XOR": ("xor", partial(xor, (), "step"), 1000, 1),
}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_and_its_fix_cures_it(name, seed):
    kind, start, epochs, accuracy = FAULTS[name]
    state, finding = first_finding(start(seed=seed), epochs)
    cured = trained(finding.fix(state), epochs)
    assert finding.kind == kind
    assert state.score < accuracy <= cured.score
    assert diagnose(cured) is None


def test_saturated_outputs_are_those_of_digits_never_answered():
    state, finding = first_finding(digits(3000, hidden=()), 5)
    test = state.dataset.test
    outputs = state.network.outputs(test.inputs / 256)
    assert finding.neurons
    for layer, digit in finding.neurons:
        assert layer == 1
        assert np.median(outputs[test.labels == digit, digit]) < 0.01


@pytest.mark.parametrize("seed", range(1, 7))
def test_xor_is_called_stuck_only_in_runs_that_fail(seed):
    states = list(moments(xor((2,), seed=seed), 2000))
    findings = [finding for state in states[::10] if (finding := diagnose(state))]
    assert {finding.kind for finding in findings} == ({"xor"} if states[-1].score < 1 else set())
    if findings:
        assert trained(findings[-1].fix(states[-1]), 1000).score == 1


def test_a_diverged_run_restarts_at_a_rate_that_works():
    state, finding = first_finding(plane(points("wave"), learning_rate=1000), 1)
    assert (state.outcome.kind, finding.kind) == ("diverged", "rate")
    assert trained(finding.fix(state), 40).score < state.dataset.guessing_score() / 2


@pytest.mark.parametrize("data", [points("circle", 40, 0.5), points("wave", 20, 0.4)])
def test_overfitting_is_named_and_l2_lowers_the_held_out_error(data):
    start = plane(data, (16, 16), activation="relu", learning_rate=0.1)
    state, finding = first_finding(start, 600)
    cured, left = trained(finding.fix(state), 400), trained(state, 400)
    assert finding.kind == "overfitting"
    costs = [
        textbook.mean_cost(run.network, *data.batch(data.test, 1), run.experiment.cost)
        for run in (cured, left)
    ]
    assert costs[0] < 0.8 * costs[1]
    assert diagnose(cured) is None


HEALTHY = {
    "book": (partial(digits, 50_000), 1),
    "modern": (partial(digits, 15_000, PRESETS["modern"], hidden=(64,)), 2),
    "XOR": (partial(xor, (4,)), 1200),
    "tanh circle": (partial(plane, CIRCLE, (4, 2)), 100),
    "ReLU circle": (partial(plane, CIRCLE, activation="relu"), 60),
    "tanh spiral": (partial(plane, points("spiral", noise=0.05), (8, 8, 8)), 120),
    "ReLU spiral": (partial(plane, points("spiral"), (8, 8, 8), activation="relu"), 120),
    "regression": (partial(plane, points("wave", noise=0.1)), 60),
}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_run_is_never_accused(name, seed):
    start, epochs = HEALTHY[name]
    assert not any(map(diagnose, moments(start(seed=seed), epochs, 250)))


@pytest.mark.parametrize(
    "start",
    [
        plane(points("spiral", noise=0.08, seed=4), (6,) * 5, activation="relu", seed=4),
        plane(points("circle"), (4, 4, 4), activation="sigmoid", learning_rate=0.3),
    ],
)
def test_a_plateau_that_ends_by_itself_is_no_fault(start):
    states = list(moments(start, 250))
    assert states[20].score < 0.7 < 0.8 < states[-1].score
    assert not any(map(diagnose, states))


@pytest.mark.parametrize("name", GATES)
def test_hand_set_gates_are_never_accused(name):
    assert diagnose(gate_state(name, "step")) is None
    assert not any(map(diagnose, moments(gate_state(name), 250)))


def test_gradient_sizes_are_the_root_mean_square_over_weights_and_examples():
    state = xor((3, 2))
    network, (inputs, targets) = state.network.copy(), state.dataset.batch(state.dataset.train, 1)
    costs = [
        partial(textbook.mean_cost, network, inputs[[row]], targets[[row]], "quadratic")
        for row in range(4)
    ]
    expected = [
        np.sqrt(
            np.mean([textbook.finite_differences(cost, weights.ravel()) ** 2 for cost in costs])
        )
        for weights in network.parameters.weights[1:]
    ]
    assert gradient_sizes(state) == pytest.approx(expected, rel=1e-5)
