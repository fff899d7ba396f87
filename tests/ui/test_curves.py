"""The curves close in on where the run is, and say so."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import QApplication

from nnviz.ui.drawing.axes import Axis
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.views.curves.ranges import following
from nnviz.ui.widgets.plot import spread
from tests.ui.digits import open_with


@pytest.fixture
def user(launch):
    user = open_with(launch)
    user.page.session.set_pace(FLAT_OUT)
    user.page.session.step_epochs(2)
    user.settle()
    return user


def y_range(chart):
    return chart.plot.viewRange()[1]


def test_the_range_closes_in_the_wheel_zooms_and_a_double_click_shows_all(user):
    chart = user.page.curves.charts["score"]
    low, high = y_range(chart)
    assert 0.8 < low < user.state.score < high < 1
    title, value, note = chart.heading.words
    assert (title, value) == ("Accuracy", f"{user.state.score * 100:.1f} %")
    assert note == f"zoomed in to {low * 100:.0f}–{high * 100:.0f} %"

    middle, paper = QPointF(chart.plot.rect().center()), chart.plot.viewport()
    rest = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
    turn = QWheelEvent(middle, paper.mapToGlobal(middle), QPoint(), QPoint(0, 360), *rest, False)
    QApplication.sendEvent(paper, turn)
    assert np.ptp(zoomed := y_range(chart)) < 0.6 * (high - low)
    user.press(".")
    user.settle()
    assert y_range(chart) == zoomed

    updates = user.state.updates
    for expected in ((0, 1), (low, high)):
        user.double_click(paper)
        user.settle()
        assert y_range(chart) == pytest.approx(expected, abs=0.02)
    assert user.state.updates == updates


def test_another_run_lets_go_of_the_zoom(user):
    chart = user.page.curves.charts["score"]
    chart.plot.item.vb.setYRange(0.93, 0.94)
    chart.plot.item.vb.sigRangeChangedManually.emit([True, True])
    user.press("R", ".")
    user.settle()
    assert y_range(chart)[0] < user.state.score < 0.3


def test_the_cost_can_be_on_a_log_scale(user):
    user.option("Cost on a log scale")
    user.settle()
    chart = user.page.curves.charts["cost"]
    low, high = y_range(chart)
    assert low < np.log10(user.state.latest.held_cost) < high
    assert (chart.heading.words[2], user.view["log_cost"]) == ("log scale", True)


def test_the_log_opens_beside_both_plots_and_follows_a_long_run(launch):
    user = launch("plane")
    user.change_setting("epochs", "150")
    user.page.session.set_pace(FLAT_OUT)
    user.click("Log")
    user.press("Space")
    user.wait_until(lambda: not user.page.session.busy)
    log = user.find("log")
    assert (
        log.cursorForPosition(log.viewport().rect().bottomLeft())
        .block()
        .text()
        .startswith("Epoch 150")
    )
    assert all(user.find(name).isVisible() for name in ("accuracy-plot", "cost-plot"))


def test_a_selection_does_not_hide_the_curves_in_training(user):
    view = user.find("network-view")
    user.press("Space")
    user.click(view, view.drawing.layout.columns[1].tiles[3])
    assert user.page.view_model.pinned and user.find("accuracy-plot").isVisible()


@given(st.lists(st.floats(0, 1), min_size=1, max_size=8))
def test_a_range_holds_its_values_and_then_holds_still(values):
    low, high = chosen = following(np.array(values), None, 0.02, (0, 1))
    assert 0 <= low <= min(values) <= max(values) <= high <= 1
    assert following(np.array(values), chosen, 0.02, (0, 1)) == chosen


@given(st.lists(st.floats(0, 200), max_size=8).map(sorted))
def test_labels_keep_their_order_and_their_distance(places):
    spaced = np.array(spread(places, 18, 0, 200))
    assert (np.diff(spaced) > 17.99).all() and (spaced >= 0).all() and (spaced < 200.01).all()


@pytest.mark.parametrize(("low", "high"), [(0.1, 0.7), (0.02, 0.9), (0.04, 0.07), (3, 250)])
def test_a_short_log_axis_has_round_ticks(qapp, low, high):
    axis = Axis("left")
    axis.setLogMode(True)
    ((step, places),) = axis.tickValues(np.log10(low), np.log10(high), 210)
    words = axis.tickStrings(places, 1, step)
    assert len(words) > 2 and all(len(one.replace(".", "").strip("0")) <= 2 for one in words)
    assert [float(one) for one in words] == pytest.approx(10 ** np.array(places))
