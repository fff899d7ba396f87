from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.data.dataset import Split
from nnviz.training import edits
from nnviz.training.trainer import Trainer
from tests.training.runs import plane, points, trained

CIRCLE, WAVE = points("circle", 66), points("wave", 66)


def to_the_end(state):
    trainer = Trainer(state)
    list(trainer.epochs())
    return trainer.state()


def test_a_target_stops_the_run_at_the_first_epoch_that_reaches_it_and_only_once():
    state = to_the_end(plane(CIRCLE, learning_rate=0.5, target_accuracy=0.9, epochs=100))
    *earlier, last = [point.held_score for point in state.history]
    assert max(earlier) < 0.9 <= last
    assert "90 % validation accuracy" in state.outcome.reason
    assert to_the_end(state).epoch == 100


@pytest.mark.parametrize(("data", "best"), [(CIRCLE, np.argmax), (WAVE, np.argmin)])
def test_patience_stops_that_many_epochs_after_the_best_and_keeps_its_weights(data, best):
    start = plane(data, learning_rate=0.2, patience=4, epochs=500)
    state = to_the_end(start)
    best_epoch = 1 + best([point.held_score for point in state.history[1:]])
    assert state.epoch == best_epoch + 4
    assert "has not improved for 4 epochs" in state.outcome.reason
    assert f"best weights, from after {best_epoch} epoch" in state.outcome.reason
    then = trained(start, best_epoch)
    np.testing.assert_array_equal(state.network.parameters.flat, then.network.parameters.flat)
    assert state.score == then.score


def test_a_run_that_uses_up_its_epochs_also_keeps_the_best_weights():
    start = plane(WAVE, learning_rate=0.2, patience=4, epochs=500)
    best = to_the_end(start)
    cut_short = start.experiment.but(epochs=best.best.epoch + 1)
    assert to_the_end(edits.reconfigure(start, cut_short)).score == best.score


@given(
    rule=st.sampled_from([{"patience": 2}, {"target_accuracy": 0.6}]),
    seed=st.integers(0, 1000),
    later=st.booleans(),
)
def test_the_test_set_has_no_say_in_when_a_run_stops(rule, seed, later):
    ends = []
    for test in (CIRCLE.test, Split(CIRCLE.test.inputs, 1 - CIRCLE.test.labels)):
        state = plane(replace(CIRCLE, test=test), (3,), learning_rate=0.3, epochs=8, seed=seed)
        state = trained(state, 1) if later else state
        ends.append(to_the_end(edits.reconfigure(state, state.experiment.but(**rule))))
    assert len({end.outcome.reason.partition(" (test: ")[0] for end in ends}) == 1
    np.testing.assert_array_equal(*(end.network.parameters.flat for end in ends))
    assert (ends[0].dataset.validation is None) == later  # nothing learned from is held out


def test_validation_examples_come_out_of_the_training_set():
    data = plane(CIRCLE, patience=3).dataset
    both = np.concatenate([data.train.inputs, data.validation.inputs])
    assert sorted(both.tolist()) == sorted(CIRCLE.train.inputs.tolist())
    assert (len(data.validation), data.test) == (14, CIRCLE.test)
