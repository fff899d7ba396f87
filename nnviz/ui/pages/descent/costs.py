"""The cost against the steps, with a key that reads it out under the mouse."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter, QShowEvent
from PyQt6.QtWidgets import QWidget
from pyqtgraph import PlotCurveItem

from nnviz.descent.run import Descent
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.pages.descent.drawing import RollView, racer_ink
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import row
from nnviz.ui.widgets.plot import Plot, curve_pen, round_up

MOST_RACERS = 3
MOST_DRAWN_POINTS = 300


def step_name(descent: Descent) -> str:
    return "Examples" if descent.settings.mode == "batches" else "Steps"


class Readout(RollView):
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
        return rows + [("outline", "Run before", "")] * bool(self.session.ghost)

    def draw(self, painter: QPainter) -> None:
        rows = self.rows()
        pitch = min(24, self.area.height() / len(rows))
        for index, (ink, name, value) in enumerate(rows):
            line = QRectF(0, index * pitch, self.area.width(), pitch)
            title = [Span("● ", ink), Span(name)] if ink else [Span(name, "muted")]
            paint.spans(painter, line, title, min(14, int(pitch)))
            paint.spans(painter, line, [Span(value, bold=True)], min(14, int(pitch)), "right")


class CostCurves(QWidget):
    def __init__(self, session: DescentSession) -> None:
        super().__init__()
        self._session = session
        self._dressed: tuple[object, ...] = ()
        self.plot = Plot("Cost against steps")
        self.earlier = [self.plot.add_curve() for _ in range(MOST_RACERS)]
        self.curves = [self.plot.add_curve() for _ in range(MOST_RACERS)]
        self._tips = [self.plot.add_curve() for _ in range(MOST_RACERS)]
        self.readout = Readout(session, "Key to the curves", width=196)
        self.plot.pointed.connect(self.readout.point_at)
        layout = row(self.plot, self.readout)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        session.changed.connect(self._show)
        look.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        shown, ghost = self._session.shown, self._session.ghost
        right = round_up(max(shown.steps, 10, min(ghost.steps, 50) if ghost else 0))
        self._fill(self.curves, shown, right)
        self._fill(self._tips, shown, right, slice(-1, None))
        self._fill(self.earlier, ghost, right)
        if (look.theme, look.scale, look.line_weight) != self._dressed:
            self._dressed = (look.theme, look.scale, look.line_weight)
            for index, (curve, faint) in enumerate(zip(self.curves, self.earlier, strict=True)):
                curve.setPen(curve_pen(racer_ink(index), 2.5))
                faint.setPen(curve_pen("outline", 1.2, 0.7))
                self._tips[index].setPen(curve_pen(racer_ink(index), 8))
        self.plot.set_titles(step_name(shown), f"Cost {notation.cost()}")
        self.plot.set_ranges(right, 0, round_up(max(racer.costs.max() for racer in shown.racers)))

    @staticmethod
    def _fill(
        curves: list[PlotCurveItem],
        descent: Descent | None,
        right: float,
        part: slice = slice(None),
    ) -> None:
        racers = descent.racers if descent else ()
        for curve, racer in zip(curves, racers, strict=False):
            last = min(racer.updates, int(right) // (racer.batch or 1))
            stride = last // MOST_DRAWN_POINTS | 1  # odd, so that an oscillation still shows
            drawn = np.append(np.arange(0, last, stride), last)[part]
            x, y = drawn * (racer.batch or 1.0), racer.costs[drawn]
            if len(x) == 1:  # a line this short is a dot
                x, y = x + np.array([0, right * 1e-4]), y.repeat(2)
            curve.setData(x, y)
        for curve in curves[len(racers) :]:
            curve.clear()
