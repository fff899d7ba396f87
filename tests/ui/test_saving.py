"""Saving never replaces more with less, and a document holds all that was on show."""

import numpy as np
import pytest

from nnviz.files import document
from tests.ui.desk import choose_file, open_file, step


@pytest.fixture
def save(tmp_path, monkeypatch):
    def saved(user, name=None):
        """Gives the names that were proposed, if it asked."""
        asked = choose_file(monkeypatch, name and tmp_path / name)
        user.press("Ctrl+S")
        user.settle()
        return asked

    return saved


@pytest.fixture
def user(launch, save):
    user = launch("gates")
    user.page.choose_preset("learn XOR")
    user.page.session.step_epochs(400)
    user.settle()
    save(user, "run.nnviz")
    return user


def test_saving_a_rewound_run_keeps_its_end_and_the_moment_on_show(user, save, launch, tmp_path):
    user.page.curves.rewind_to(18)
    user.settle()
    shown, end = user.state, user.page.session.tip
    assert save(user) == []
    assert document.load(tmp_path / "run.nnviz").state.epoch == 400
    user = launch("plane", alone=True)
    open_file(user, tmp_path / "run.nnviz")
    assert user.find("epoch").text() == str(shown.epoch) != "400"
    assert np.array_equal(user.state.network.parameters.flat, shown.network.parameters.flat)
    user.click("Back to the end")
    assert np.array_equal(user.state.network.parameters.flat, end.network.parameters.flat)
    step(user)
    assert save(user) == []


@pytest.mark.parametrize("epochs", [1, 500])
def test_a_branch_from_an_earlier_moment_asks_for_a_name_of_its_own(user, save, tmp_path, epochs):
    user.page.curves.rewind_to(18)
    user.change_setting("learning_rate", "1")
    user.page.session.step_epochs(epochs)
    user.settle()
    assert save(user) == [str(tmp_path / "run 2.nnviz")]
    assert document.load(tmp_path / "run.nnviz").state.epoch == 400


def test_a_document_keeps_the_runs_that_were_compared(user, save, launch, tmp_path):
    experiment = user.state.experiment
    user.page.session.compare([experiment.but(learning_rate=rate, epochs=9) for rate in (1, 2)])
    user.click("Runs")
    user.settle()
    rows = user.page.runs.table.rows
    save(user, "compared.nnviz")
    user = launch("plane", alone=True)
    open_file(user, tmp_path / "compared.nnviz")
    assert user.page.runs.table.rows == rows
    assert [cells[0] for _, cells in rows] == ["η 2", "η 1", "η 5"]


def test_a_document_keeps_the_picture_on_the_pad(launch, save, tmp_path):
    user = launch("digits")
    user.page.show_ink(np.random.default_rng(0).random((33, 50), np.float32))
    received = user.page.view_model.scene.example.raw
    save(user, "picture.nnviz")
    user = launch("gates", alone=True)
    open_file(user, tmp_path / "picture.nnviz")
    assert user.page.pad.isVisible()
    assert np.array_equal(user.page.view_model.scene.example.raw, received)


def test_undoing_an_opening_brings_back_the_picture_with_its_run(launch, save, tmp_path):
    user = launch("digits")
    user.page.change_view({"drawing": [[[0.5, 0.2], [0.5, 0.8]]]})
    save(user, "drawn.nnviz")
    user.press("Shift+R")
    user.page.show_ink(np.random.default_rng(0).random((33, 50), np.float32))
    save(user, "picture.nnviz")
    view = user.view
    open_file(user, tmp_path / "drawn.nnviz")
    opened = user.view
    user.press("Ctrl+Z")
    assert save(user) == []
    assert document.load(tmp_path / "picture.nnviz").view == view != opened
    user.press("Ctrl+Y")
    assert user.view == opened


def test_saving_asks_for_a_name_before_it_drops_earlier_runs(user, save, launch, tmp_path):
    user.page.session.compare([user.state.experiment.but(epochs=9)])
    user.settle()
    save(user, "two.nnviz")
    user = launch("gates", alone=True)
    open_file(user, tmp_path / "two.nnviz")
    user.click("Runs")
    user.click("Clear")
    assert save(user) == [str(tmp_path / "two 2.nnviz")]


def test_a_reopened_run_says_why_it_cannot_be_rewound(user, launch, tmp_path):
    user = launch("gates", alone=True)
    open_file(user, tmp_path / "run.nnviz")
    user.page.curves.rewind_to(200)
    user.settle()
    assert "weights before epoch 400 were not saved" in user.page.notice.text()
