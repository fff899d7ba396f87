from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PyQt6.QtCore import QPointF

from nnviz.training.history import Period
from nnviz.training.presets import BOOK, gate_state
from nnviz.training.runs import Run, name_runs
from nnviz.training.state import State
from nnviz.training.timeline import BUDGET_BYTES, MOST_CHECKPOINTS, Timeline, state_bytes
from nnviz.ui.model.numbers import number


@pytest.fixture
def user(launch):
    user = launch("gates")
    user.choose_preset("learn XOR")
    user.page.transport.speed.setValue(user.page.transport.speed.maximum())
    user.click("Play")
    user.settle()
    return user


def test_dragging_the_curves_rewinds_the_window_and_training_on_repeats_the_run(user):
    end, plot = user.state.network.parameters.flat, user.page.curves.charts["cost"].plot
    start, stop = (plot.item.vb.mapViewToScene(QPointF(x, 0.05)) for x in (1500, 100))
    user.drag(plot.viewport(), start, stop)
    assert 80 < int(user.find("epoch").text()) < 120
    assert user.page.curves.charts["cost"].plot.traces["held"].getData()[0][-1] == 2000
    assert user.page.curves.charts["cost"].heading.words[1] == number(user.state.latest.train_cost)
    user.click("Play")
    user.settle()
    assert np.array_equal(user.state.network.parameters.flat, end)
    assert len(user.page.session.runs) == 1


def test_the_keyboard_rewinds_and_an_edit_there_can_be_undone(user):
    end = user.state.network
    user.page.curves.setFocus()
    user.press("Home", "Right")
    assert user.state.updates == 1
    user.press("End")
    assert user.state.network is end
    user.press("Left", "Left", ".", "Ctrl+Z")
    assert user.state.network is end


def test_one_click_runs_variants_from_one_seed(user):
    user.click("Runs")
    user.click("Clear")
    user.click("Compare…")
    menu = user.page.runs.menu
    batches = next(action for action in menu.actions() if action.text().startswith("Batch"))
    user.click(menu, menu.actionGeometry(batches).center())
    user.settle()
    rows = [cells for _, cells in user.page.runs.table.rows]
    assert [(row[0].split(" (")[0], row[3]) for row in rows[:3]] == [
        ("batch all", "1000"),
        ("batch 20", "1000"),
        ("batch 1", "4000"),
    ]
    assert len({run.history[0].train_cost for run in user.page.session.runs}) == 1
    user.option("Plot against", "Updates")
    assert user.page.curves.charts["cost"].plot.traces["run 1"].getData()[0][-1] == 4000


def test_a_target_accuracy_stops_the_run(user):
    user.click("Reset")
    user.change_setting("target_accuracy", "100 %")
    user.click("Play")
    user.settle()
    assert user.find("notice").text().startswith("Reached the target of 100 %")
    assert user.state.epoch < 2000


def test_runs_are_named_by_what_differs():
    def names(*experiments):
        return name_runs(
            [Run((Period(0, 0, 0, one),), (), "MNIST", False, 9, "test") for one in experiments]
        )

    assert names(BOOK, BOOK.but(hidden=())) == ["784-30-10", "784-10"]
    assert names(BOOK, BOOK.but(seed=2), BOOK.but(batch_size=1)) == [
        "batch 10, seed 1",
        "batch 10, seed 2",
        "batch 1, seed 1",
    ]
    assert names(BOOK, BOOK) == ["784-30-10 (1)", "784-30-10 (2)"]


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=300), st.booleans())
def test_checkpoints_stay_in_order_and_within_budget(gaps, large):
    state = State.begin(BOOK.but(hidden=(100,))) if large else gate_state("xor")
    moments = np.cumsum([0, *gaps]).tolist()
    timeline = Timeline().add(*(replace(state, updates=updates) for updates in moments))
    kept = [checkpoint.updates for checkpoint in timeline.states]
    assert kept == sorted(set(kept))
    assert (kept[0], kept[-1]) == (0, moments[-1])
    assert sum(map(state_bytes, timeline.states)) <= BUDGET_BYTES


def test_checkpoints_of_a_long_run_are_densest_at_its_start():
    timeline, state = Timeline(), gate_state("xor")
    for updates in range(3000):
        timeline = timeline.add(replace(state, updates=updates))
    assert len(timeline.states) == MOST_CHECKPOINTS
    assert sum(checkpoint.updates < 300 for checkpoint in timeline.states) > MOST_CHECKPOINTS / 3


def test_an_edit_after_one_undo_too_many_does_not_lose_the_trained_network(user):
    trained = user.state.network
    user.press("Ctrl+Z")
    user.click("AND")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.state.network is trained
