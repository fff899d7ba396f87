import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import QApplication, QWidget

from nnviz.ui.drawing.axes import SIZE, tick_width, ticks
from nnviz.ui.export.pictures import MARGIN, as_svg
from nnviz.ui.theme import colour
from nnviz.ui.widgets.controls import row
from nnviz.ui.widgets.plot import Plot, Series
from tests.ui.user import PLAIN

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def plot(qtbot):
    plot, panel = Plot("Test"), QWidget()
    panel.setLayout(row(plot))
    qtbot.addWidget(panel)
    panel.resize(400, 300)
    panel.show()
    plot.show_series({"curve": Series([0, 1, 2, 3], [100, 1, 0.01, 0], "accent", 4)})
    plot.grab()
    yield plot


def is_inked(plot, x, y):
    picture = plot.grab().toImage()
    place = plot.item.vb.mapViewToScene(QPointF(x, y)).toPoint()
    return picture.pixelColor(place) == colour("accent")


def turn_wheel(plot, x, y, notches):
    at, turn = plot.item.vb.mapViewToScene(QPointF(x, y)), QPoint(0, 120 * notches)
    buttons, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, plot.mapToGlobal(at), QPoint(), turn, buttons, PLAIN, phase, False)
    QApplication.sendEvent(plot.viewport(), event)


def test_the_ranges_follow_the_series_that_count(plot):
    turn_wheel(plot, 1, 1, 3)  # does nothing until the mouse is enabled
    far = Series([0, 1], [0, 1e9], in_range=False)
    plot.show_series({"far": far, "curve": Series([0, 500], [0, 2], "accent", 4)})
    assert is_inked(plot, 450, 1.8) and plot.viewRange()[1][1] < 2.5


def test_log_mode_moves_the_curve_and_the_ticks_and_leaves_out_zero(plot):
    assert is_inked(plot, 0.5, 50.5)
    plot.item.setLogMode(y=True)
    assert is_inked(plot, 0.5, 1) and is_inked(plot, 1.5, -1) and not is_inked(plot, 2.5, -2)
    assert plot.viewRange()[1] == pytest.approx([-2, 2], abs=0.4)
    labels = {
        text.text for text in ElementTree.fromstring(as_svg(plot.parent())).iter(f"{SVG}text")
    }
    assert {"10⁻²", "10⁰", "10²"} <= labels
    plot.item.setLogMode(y=False)
    assert is_inked(plot, 0.5, 50.5)


@pytest.mark.parametrize(("log", "y"), [(False, 50.5), (True, 1)])
def test_a_zoom_outlasts_new_data_and_the_curve_stays_true_and_inside(plot, log, y):
    plot.item.setLogMode(y=log)
    plot.item.setMouseEnabled(True, True)
    plot.grab()
    turn_wheel(plot, 0.5, y, 10)
    plot.show_series({"curve": plot.traces["curve"].series})
    assert is_inked(plot, 0.5, y) and np.ptp(plot.viewRange()[0]) < 0.5
    plot.setRange(xRange=(0.5 - 1e-7, 0.5 + 1e-7), yRange=(y - 1e-5, y + 1e-5))
    assert is_inked(plot, 0.5 + 5e-8, y - 5e-8 * (2 if log else 99))
    groups = ElementTree.fromstring(as_svg(plot.parent())).iter(f"{SVG}g")
    (line,) = (it for group in groups if group.get("stroke-width") == "4" for it in group)
    ends = np.array(re.split("[ ,]", line.get("points").strip()), float)
    assert 0 <= ends.min() <= ends.max() <= 400 + MARGIN


@pytest.mark.parametrize("side", ["left", "bottom"])
def test_tick_labels_are_true_and_never_touch(qapp, side):
    random = np.random.default_rng(0)
    for _ in range(100):
        span, length = 10 ** random.uniform(-3, 4), random.uniform(30, 900)
        low = span * random.uniform(-3, 3)
        found = ticks(side, low, low + span, length)
        read = [float(words.replace("−", "-")) for words in found.values() if "×" not in words]
        assert read == pytest.approx([at for at in found if "×" not in found[at]], abs=span / 1e6)
        room = SIZE if side == "left" else max(map(tick_width, found.values()), default=0)
        assert (np.diff(list(found)) / span * length > room).all()
