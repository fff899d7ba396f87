"""A run's name and curves are those of what was trained."""

import csv

import pytest

from nnviz.training import edits


@pytest.fixture
def user(launch):
    user = launch("plane")
    user.change_setting("epochs", "2")
    user.page.transport.speed.setValue(user.page.transport.speed.maximum())
    user.click("Runs")
    return user


def play(user):
    user.click("Play")
    user.settle()


def rows(user):
    return [cells for _, cells in reversed(user.page.runs.table.rows)]


def test_runs_are_named_by_the_rate_that_trained_them(user):
    for rate in ("0.01", "0.1", "0.001"):
        user.change_setting("learning_rate", rate)
        user.click("Reset")
        play(user)
    user.change_setting("learning_rate", "5")
    user.settle()
    assert [cells[0] for cells in rows(user)] == ["η 0.01", "η 0.1", "η 0.001"]


def test_a_change_on_the_way_is_named_marked_and_exported(user, tmp_path):
    play(user)
    user.change_setting("learning_rate", "0.5")
    play(user)
    assert rows(user)[0][0] == "η 0.02 → 0.5"
    assert (
        "η 0.02 → 0.5 at epoch 2" in user.page.curves.charts["cost"].heading.accessibleDescription()
    )
    marks = user.page.curves.charts["cost"].plot.traces["held changes"]
    assert (marks.isVisible(), marks.getData()[0].tolist()) == (True, [2])
    user.window.exports.save_curves(tmp_path / "curves.csv")
    _, *lines = csv.reader((tmp_path / "curves.csv").read_text("utf-8-sig").splitlines())
    ((epochs, change),) = [(float(line[1]), line[-1]) for line in lines if line[-1]]
    assert (2 < epochs <= 3, change) == (True, "η 0.02 → 0.5")


@pytest.mark.parametrize(
    "change",
    [
        lambda state: edits.reconfigure(state, state.experiment.but(l2=1.0)),
        lambda state: edits.reconfigure(state, state.experiment.but(cost="quadratic")),
        lambda state: edits.set_weight(state, 3, 0, None, 500),
        lambda state: edits.add_layer(state),
    ],
)
def test_nothing_done_after_a_run_rewrites_it(user, change):
    play(user)
    history, listed = user.state.history, rows(user)
    user.page.session.edit("test", change)
    user.settle()
    assert (user.state.history, rows(user)) == (history, listed)
    data = user.state.dataset
    assert (
        user.state.score
        == (user.state.network.classify(data.test.inputs) == data.test.labels).mean()
    )


def test_the_log_and_the_header_count_epochs_alike(user):
    user.click("Curves")
    play(user)
    user.click("Log")
    lines = user.find("log").toPlainText().splitlines()
    assert [line.split(":")[0] for line in lines] == ["Epoch 1", "Epoch 2"]
    assert user.find("epoch").text() == "2"
