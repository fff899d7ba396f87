"""A run's name and curves say what was done to it."""

import csv
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nnviz.data.builtin.plane import PlaneSet
from nnviz.data.builtin.plane_painting import erase, paint
from nnviz.files import document
from nnviz.files.formats.curves_csv import write_curves
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.runs import Run, name_runs
from nnviz.training.scoring import score
from nnviz.training.state import State
from nnviz.training.trainer import Trainer

CIRCLE = Experiment(data=PlaneSet(), layers=(2, 4, 1), learning_rate=1, epochs=5)


def trained(state):
    trainer = Trainer(state)
    list(trainer.epochs())
    return trainer.state()


def run_of(**settings):
    return Run.of(trained(State.begin(CIRCLE.but(**settings))))


def test_an_edit_is_marked_and_its_effect_is_not_put_down_to_training(tmp_path):
    before = trained(State.begin(CIRCLE))
    edited = edits.set_weight(before, 2, 0, None, 30)
    document.save(tmp_path / "a.nnviz", edited)
    run = Run.of(trained(document.load(tmp_path / "a.nnviz").state))
    assert [(period.epochs, words) for period, words in run.changes()] == [(5, "network edited")]
    jump = run.history[len(before.history)]
    assert jump.updates == before.updates
    assert jump.held_cost == score(edited.network, edited.dataset, edited.dataset.test).cost
    assert name_runs([Run.of(before), run]) == ["2-4-1", "network edited"]
    write_curves(tmp_path / "a.csv", [run])
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))[1:]
    assert [at for at, row in enumerate(rows) if row[-1]] == [len(before.history)]


def test_going_back_to_the_best_weights_is_marked_with_their_score():
    state = trained(State.begin(CIRCLE.but(patience=2, epochs=200)))
    assert Run.of(state).changes()[-1][1] == "back to best weights"
    kept = score(state.network, state.dataset, state.dataset.test)
    assert state.outcome.reason.endswith(f"(test: {kept.correct} / {kept.examples}).")


def test_names_hold_every_setting_that_differs():
    runs = [run_of(learning_rate=rate, batch_size=None) for rate in (1, 2)]
    other = replace(run_of(learning_rate=1), data_name="Moons")
    assert name_runs([*runs, other]) == [
        "Circle, batch all, η 1",
        "Circle, batch all, η 2",
        "Moons, batch 10, η 1",
    ]


def test_runs_that_are_scored_on_different_examples_say_so():
    plain, watched = run_of(), run_of(patience=50)
    assert name_runs([plain, watched]) == [
        f"{plain.examples} examples, on test",
        f"{watched.examples} examples, back to best weights, on validation",
    ]


def test_examples_set_aside_for_a_rule_return_when_it_is_off(tmp_path):
    watched = trained(State.begin(CIRCLE.but(target_accuracy=0.99)))
    document.save(tmp_path / "a.nnviz", watched)
    reopened = document.load(tmp_path / "a.nnviz").state
    again = trained(edits.reset(edits.reconfigure(reopened, CIRCLE)))
    fresh = trained(State.begin(CIRCLE))
    assert again.dataset.validation is None
    assert np.array_equal(again.network.parameters.flat, fresh.network.parameters.flat)


@given(st.floats(-5, 5), st.floats(0.1, 2))
def test_they_return_after_painting_and_erasing_too(x, radius):
    data = State.begin(CIRCLE.but(patience=3)).dataset
    data = erase(paint(data, np.array([[x, 1.0]]), 0), np.array([[x, 0]]), np.full(2, radius))
    whole = State.begin(CIRCLE, data).dataset.train
    parts = [data.train, *filter(None, [data.validation])]
    rows = [np.column_stack([part.inputs, part.labels]).tolist() for part in (whole, *parts)]
    assert sorted(rows[0]) == sorted(row for part in rows[1:] for row in part)
