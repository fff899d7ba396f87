import math
from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform
from nnviz.errors import UserError
from nnviz.training import edits
from nnviz.training.presets import BOOK, PRESETS, truth_table_experiment
from nnviz.training.scoring import sample, score
from nnviz.training.state import State
from nnviz.training.trainer import Trainer, train
from tests.nn import textbook
from tests.training.runs import few_digits, plane, points, trained

CIRCLE, WAVE = points("circle", 53), points("wave", 53)
BUSY = {"dropout": 0.2, "l1": 1e-4, "l2": 1e-3, "decay": 0.1}


def weights(run):
    return run.network.parameters.flat


def to_the_end(state):
    trainer = Trainer(state)
    list(trainer.epochs())
    return trainer.state()


def test_an_update_subtracts_the_decayed_rate_times_the_mean_gradient():
    start = trained(plane(CIRCLE, (3,), learning_rate=0.6, decay=1, l1=0.01, l2=0.1), 2)
    trainer, network = Trainer(start), start.network.copy()
    trainer.advance(5)
    network.parameters.flat[:] = weights(trainer)
    batch = CIRCLE.batch(CIRCLE.train[trainer.next_rows()], 1)
    assert len(batch[0]) == 3  # the short batch that ends the epoch
    slope = textbook.finite_differences(
        lambda: textbook.mean_cost(network, *batch, "cross-entropy", l1=0.01, l2=0.1),
        network.parameters.flat,
    )
    trainer.advance(1)
    np.testing.assert_allclose(weights(trainer), network.parameters.flat - 0.2 * slope, atol=1e-8)


def test_a_batch_summed_in_pieces_has_the_gradient_of_the_whole(monkeypatch):
    monkeypatch.setattr("nnviz.training.trainer.piece_size", lambda _: 1)
    data, breaths = points("circle", 2500), []
    trainer = Trainer(plane(data, (2,), batch_size=None, l2=0.1), lambda: breaths.append(1))
    batch = data.batch(data.train, 1)
    slope = textbook.finite_differences(
        lambda: textbook.mean_cost(trainer.network, *batch, "cross-entropy", l2=0.1),
        weights(trainer),
    )
    np.testing.assert_allclose(trainer.next_gradient().gradient.flat, slope, atol=1e-8)
    assert len(breaths) == 3


def test_each_epoch_sees_every_example_once_in_a_new_order():
    trainer, orders = Trainer(plane(CIRCLE)), [[], []]
    while trainer.epoch < 2:
        rows = trainer.next_rows()
        orders[trainer.epoch] += rows.tolist()
        seen = trainer.next_gradient().forward.a[0]
        np.testing.assert_array_equal(seen, CIRCLE.train.inputs[rows])
        trainer.advance(1)
    assert sorted(orders[0]) == sorted(orders[1]) == list(range(53))
    assert orders[0] != orders[1]


def test_a_batch_of_all_chosen_in_mid_epoch_learns_from_every_example():
    trainer = Trainer(plane(CIRCLE, (3,)))
    trainer.advance(4)
    state = trainer.state()
    trainer = Trainer(edits.reconfigure(state, state.experiment.but(batch_size=None)))
    network, batch = state.network.copy(), CIRCLE.batch(CIRCLE.train, 1)
    slope = textbook.finite_differences(
        lambda: textbook.mean_cost(network, *batch, "cross-entropy"), network.parameters.flat
    )
    trainer.advance(1)
    np.testing.assert_allclose(weights(trainer), weights(state) - 0.03 * slope, atol=1e-8)
    assert (trainer.epoch, trainer.position) == (1, 0)


def test_the_callers_loop_keeps_its_own_threads():
    def threads():
        return {one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        inside = []
        trainer = Trainer(plane(CIRCLE, epochs=2), lambda: inside.append(threads()))
        outside = threads()
        assert [threads() for _ in trainer.epochs()] == [outside] * 2
    assert set().union(*inside) <= {1}


@pytest.mark.parametrize("changes", [{"hidden": (4,)}, {"activation": "relu"}])
def test_a_network_that_contradicts_its_experiment_is_refused(changes):
    start = plane(CIRCLE)
    with pytest.raises(UserError, match="but the experiment says"):
        State.begin(start.experiment.but(**changes), CIRCLE, start.network)


def test_guessing_is_always_giving_the_commonest_label_or_the_mean():
    rows = np.zeros((10, 1))
    known, held = (Split(rows, np.array(list(map(int, y)))) for y in ("2222220011", "2220001111"))
    assert Dataset("", known, test=held, class_names=tuple("abc")).guessing_score() == 0.3
    assert Dataset("", known, class_names=tuple("abc")).guessing_score() == 0.6
    misses = held.labels - 1.4
    assert Dataset("", known, test=held).guessing_score() == pytest.approx(
        np.mean(misses**2) ** 0.5
    )


def test_dropout_silences_other_neurons_in_each_batch():
    trainer, patterns = Trainer(plane(CIRCLE, dropout=0.5)), set()
    for _ in range(12):
        patterns.add((trainer.next_gradient().forward.a[1][:3] == 0).tobytes())
        trainer.advance(1)
    assert len(patterns) == 12


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    slices=st.lists(st.integers(1, 9), min_size=1, max_size=4),
    optimizer=st.sampled_from(["sgd", "momentum", "adam"]),
    batch_size=st.sampled_from([1, 7, None]),
    resume=st.booleans(),
)
def test_pauses_steps_and_resuming_never_change_a_run(slices, optimizer, batch_size, resume):
    start = plane(CIRCLE, (4,), optimizer=optimizer, batch_size=batch_size, epochs=3, **BUSY)
    trainer, sizes = Trainer(start), cycle(slices)
    while not trainer.outcome:
        trainer = Trainer(trainer.state()) if resume else trainer
        trainer.next_gradient()
        trainer.advance(next(sizes))
    straight = to_the_end(start)
    np.testing.assert_array_equal(weights(trainer), weights(straight))
    assert trainer.log == straight.log


@pytest.mark.parametrize("preset", PRESETS)
def test_resuming_digits_mid_epoch_is_exact_and_leaves_the_snapshot_whole(preset):
    trainer = Trainer(State.begin(PRESETS[preset], few_digits(700)))
    trainer.advance(3)
    snapshot = trainer.state()
    before = weights(snapshot).copy()
    trainer.advance(1000)
    np.testing.assert_array_equal(weights(trained(snapshot, 1)), weights(trainer))
    np.testing.assert_array_equal(weights(snapshot), before)


def test_curves_count_the_penalty_once_in_training_and_not_at_all_when_held_out():
    state = to_the_end(plane(CIRCLE, l2=0.1, epochs=2))
    assert [point.epochs for point in state.history] == [0, 1, 2]
    assert [result.epoch for result in state.log] == [0, 1]
    last = state.history[-1]
    for split, cost, l2 in [(CIRCLE.train, last.train_cost, 0.1), (CIRCLE.test, last.held_cost, 0)]:
        batch = CIRCLE.batch(split, 1)
        assert cost == pytest.approx(
            textbook.mean_cost(state.network, *batch, "cross-entropy", l2=l2)
        )
    answers = textbook.outputs(state.network, CIRCLE.test.inputs)[:, 0] > 0.5
    assert state.log[-1].score.correct == np.sum(answers == CIRCLE.test.labels)


def test_a_regression_is_scored_in_the_units_of_its_label():
    data = replace(WAVE, transform=Transform(label_offset=3, label_scale=5))
    network = plane(data).network
    misses = textbook.outputs(network, data.test.inputs)[:, 0] * 5 + 3 - data.test.labels
    assert score(network, data, data.test).value == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_a_sample_of_classes_listed_in_turn_holds_both():
    labels = sample(points("circle", 2000).train, 1000).labels
    assert len(labels) == 1000
    assert labels.mean() == pytest.approx(0.5, abs=0.05)


def test_long_runs_are_recorded_sparsely():
    state = train(truth_table_experiment((0, 0, 0, 1), ()).but(epochs=5000))
    assert len(state.history) < 1200
    assert state.history[-1].epochs == 5000
    assert math.isnan(state.history[-1].held_cost)


def test_l2_takes_unused_weights_to_zero_instead_of_slow_subnormal_numbers():
    state = trained(State.begin(BOOK.but(hidden=(), l2=0.03, batch_size=1), few_digits(1500)), 1)
    assert not state.network.parameters.weights[1][:, 0].any()  # the corner is always blank


@pytest.mark.parametrize(
    "changes",
    [
        {"activation": "linear", "learning_rate": 1, "batch_size": 1},
        {"learning_rate": 0.3, "l2": 10},
        {"activation": "relu", "learning_rate": 1e6, "optimizer": "momentum"},
    ],
)
def test_divergence_stops_says_why_and_keeps_the_last_finite_weights(changes):
    start = plane(WAVE, epochs=50, **changes)
    state, stepper = to_the_end(start), Trainer(start)
    while not stepper.outcome:
        stepper.advance(1)
    assert state.outcome.kind == "diverged"
    assert "learning rate" in state.outcome.reason
    assert ("L2" in state.outcome.reason) == ("l2" in changes)
    assert np.isfinite(weights(state)).all()
    assert state.outcome == stepper.outcome
    np.testing.assert_array_equal(weights(state), weights(stepper))
    assert to_the_end(state).updates == state.updates


def test_divergence_drops_no_point_of_the_curves():
    trainer, measured = Trainer(plane(WAVE, learning_rate=0.3, l2=10)), []
    while not trainer.outcome:
        trainer.measure()
        measured.append(trainer.updates)
        trainer.advance(2)
    assert {point.updates for point in trainer.history} >= set(measured)
    assert [result.epoch for result in trainer.log] == list(range(trainer.epoch))


def test_training_further_runs_as_many_epochs_again():
    first = to_the_end(plane(CIRCLE, epochs=3))
    assert (first.epoch, to_the_end(first).epoch) == (3, 6)


@pytest.mark.parametrize("targets", list(product((0, 1), repeat=4)))
def test_the_perceptron_rule_learns_every_function_but_xor_and_xnor(targets):
    for seed in range(3):
        state = train(truth_table_experiment(targets, (), "step").but(seed=seed))
        learned = tuple(state.network.classify(state.dataset.train.inputs)) == targets
        assert learned == (targets not in [(0, 1, 1, 0), (1, 0, 0, 1)])
        assert state.outcome.reason.startswith("Every row" if learned else "No line")


def test_a_perceptron_moves_by_the_rate_times_the_error_times_the_input():
    trainer = Trainer(State.begin(truth_table_experiment((0, 1, 1, 0), (), "step")))
    for _ in range(30):
        (row,), theta = trainer.next_rows(), trainer.network.theta(1)[0]
        x = np.array([1, row // 2, row % 2])
        expected = theta + 0.2 * ((x[1] != x[2]) - int(theta @ x > 0)) * x
        trainer.advance(1)
        np.testing.assert_allclose(trainer.network.theta(1)[0], expected)


def test_layers_of_step_units_explain_why_they_cannot_learn():
    with pytest.raises(UserError, match="no gradient"):
        train(truth_table_experiment((0, 1, 1, 0), (2,), "step"))


def test_a_switched_off_neuron_learns_nothing():
    start = edits.toggle_neuron(plane(CIRCLE, (3,), dropout=0.1), 1, 2)
    moved = trained(start, 2).network.theta(1) != start.network.theta(1, of=start.start)
    assert moved.any(axis=1).tolist() == [True, True, False]
