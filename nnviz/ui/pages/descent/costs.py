"""The cost against the steps, with a key that reads it out under the mouse."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.descent.run import Descent, Racer
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.base_views import DescentCanvas, DescentPlot, legend_entry, racer_ink
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import colour
from nnviz.ui.widgets.controls import row
from nnviz.ui.widgets.plot import Series

MOST_DRAWN_POINTS = 300


def step_name(descent: Descent) -> str:
    return "Examples" if descent.settings.mode == "batches" else "Steps"


class Readout(DescentCanvas):
    pointed: float | None = None

    def point_at(self, step: float | None) -> None:
        self.pointed = step
        self.update()

    def rows(self) -> list[tuple[str, str, str]]:
        """Ink, name and value."""
        shown = self.session.shown
        step = shown.steps if self.pointed is None else round(self.pointed)
        step = min(max(step, 0), shown.steps)
        rows = [("", step_name(shown), f"{step:,}")]
        for index, racer in enumerate(shown.racers):
            cost = racer.costs[min(step // (racer.batch or 1), racer.updates)]
            rows.append((racer_ink(index), racer.title, number(cost)))
        return rows + [("outline", "Run before", "")] * bool(self.session.previous_run)

    def draw(self, painter: QPainter) -> None:
        rows = self.rows()
        pitch = min(24, self.area.height() / len(rows))
        for index, (ink, name, value) in enumerate(rows):
            line = QRectF(0, index * pitch, self.area.width(), pitch)
            title = legend_entry(name, ink) if ink else [Span(name, "muted")]
            paint.spans(painter, line, title, min(14, int(pitch)))
            paint.spans(painter, line, [Span(value, bold=True)], min(14, int(pitch)), "right")


class CostCurves(DescentPlot):
    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "Cost against steps")
        self.readout = Readout(session, "Key to the curves", width=196)
        self.plot.pointed.connect(self.readout.point_at)
        self.setLayout(row(self.plot, self.readout))
        self.layout().setStretch(0, 1)

    def fill(self, shown: Descent) -> None:
        previous = self.session.previous_run
        right = max(shown.steps, 10, min(previous.steps, 50) if previous else 0)
        series = {"corners": Series([0, right], [0, 0], style="unseen")}
        for index, racer in enumerate(previous.racers if previous else ()):
            x, y = _thinned(racer, right)
            series[f"previous {index}"] = Series(x, y, colour("outline", 0.7), 1.2, in_range=False)
        for index, racer in enumerate(shown.racers):
            x, y = _thinned(racer, right)
            series[f"curve {index}"] = Series(x, y, racer_ink(index), 2.5)
            series[f"end {index}"] = Series(x[-1:], y[-1:], racer_ink(index), 8, "dots")
        self.plot.set_titles(step_name(shown), f"Cost {notation.cost()}")
        self.plot.show_series(series)


def _thinned(racer: Racer, right: int) -> tuple[ndarray, ndarray]:
    last = min(racer.updates, right // (racer.batch or 1))
    stride = last // MOST_DRAWN_POINTS | 1  # odd, so that an oscillation still shows
    drawn = np.append(np.arange(0, last, stride), last)
    return drawn * (racer.batch or 1), racer.costs[drawn]
