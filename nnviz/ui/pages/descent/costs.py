"""The cost against the steps, with a key that reads it out under the mouse."""

import time

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter, QShowEvent
from PyQt6.QtWidgets import QWidget

from nnviz.training.descent import Descent
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.drawing import RollView, racer_ink
from nnviz.ui.pages.descent.roll import Roll
from nnviz.ui.theme import colour, look
from nnviz.ui.views import paint
from nnviz.ui.views.controls import row
from nnviz.ui.views.paint import Span
from nnviz.ui.views.plot import Plot, curve_pen, round_up

REDRAW_SECONDS = 0.08
MOST_RACERS = 3
MOST_BOLD_POINTS = 300


def step_name(descent: Descent) -> str:
    return "Examples" if descent.settings.mode == "batches" else "Steps"


class Readout(RollView):
    pointed: float | None = None

    def point_at(self, step: float | None) -> None:
        self.pointed = step
        self.update()

    def rows(self) -> list[tuple[str, str, str]]:
        """Ink, name and value."""
        shown = self.roll.shown
        step = shown.steps if self.pointed is None else round(self.pointed)
        step = min(max(step, 0), shown.steps)
        rows = [("", step_name(shown), f"{step:,}")]
        for index, racer in enumerate(shown.racers):
            cost = racer.costs[min(step // (racer.batch or 1), racer.updates)]
            rows.append((racer_ink(index), racer.title, number(cost)))
        return rows + [("outline", "Run before", "")] * (self.roll.ghost is not None)

    def draw(self, painter: QPainter) -> None:
        rows = self.rows()
        pitch = min(24, self.area.height() / len(rows))
        for index, (ink, name, value) in enumerate(rows):
            line = QRectF(0, index * pitch, self.area.width(), pitch)
            title = [Span("● ", ink), Span(name)] if ink else [Span(name, "muted")]
            paint.spans(painter, line, title, min(14, int(pitch)))
            paint.spans(painter, line, [Span(value, bold=True)], min(14, int(pitch)), "right")


class CostCurves(QWidget):
    def __init__(self, roll: Roll) -> None:
        super().__init__()
        self._roll = roll
        self._drawn_at = 0.0
        self._dressed: tuple[object, ...] = ()
        self.plot = Plot("Cost against steps")
        self.earlier = [self.plot.add_curve() for _ in range(MOST_RACERS)]
        self.curves = [self.plot.add_curve() for _ in range(MOST_RACERS)]
        self.readout = Readout(roll, "Key to the curves", width=196)
        self.plot.pointed.connect(self.readout.point_at)
        layout = row(self.plot, self.readout)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        roll.changed.connect(self._show)
        look.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        roll, now = self._roll, time.monotonic()
        if not self.isVisible() or (roll.running and now - self._drawn_at < REDRAW_SECONDS):
            return
        self._drawn_at = now
        shown, ghost = roll.shown, roll.ghost
        if ghost and step_name(ghost) != step_name(shown):
            ghost = None
        right = round_up(max(shown.steps, 10))
        right = 20 if right == 15 else right
        self._fill(self.curves, shown, right)
        self._fill(self.earlier, ghost, right)
        width = 2.5 if shown.steps <= MOST_BOLD_POINTS else 1.5
        if (width, look.theme, look.scale) != self._dressed:
            self._dressed = (width, look.theme, look.scale)
            for index, (curve, faint) in enumerate(zip(self.curves, self.earlier, strict=True)):
                curve.setPen(curve_pen(racer_ink(index), width))
                faint.setPen(colour("outline", 0.7))
        self.plot.set_titles(step_name(shown), f"Cost {notation.cost()}")
        self.plot.set_ranges(right, 0, round_up(max(racer.costs.max() for racer in shown.racers)))

    @staticmethod
    def _fill(curves: list, descent: Descent | None, right: float) -> None:
        racers = descent.racers if descent else ()
        for curve, racer in zip(curves, racers, strict=False):
            steps = np.arange(len(racer.costs)) * (racer.batch or 1)
            curve.setData(steps[steps <= right], racer.costs[steps <= right])
        for curve in curves[len(racers) :]:
            curve.clear()
