"""The numbers beside and below the landscape."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter, QResizeEvent

from nnviz.descent import measurements as measured
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent import explanations
from nnviz.ui.pages.descent.base_views import DescentCanvas, racer_ink

ROOM_FOR_ONE_LINE = 760


def in_column(value: float) -> str:
    """With trailing zeros, so that the decimal points of a column stand in line."""
    if abs(value) >= 99.5:
        return number(value, 3 if abs(value) < 1e4 else 1)
    return f"{value:z.{3 if abs(value) < 9.995 else 1}f}".replace("-", "−")


class StepTable(DescentCanvas):
    """The latest steps of the one ball, a row each."""

    def draw(self, painter: QPainter) -> None:
        shown, area = self.session.shown, self.area
        ball, names = shown.ball, explanations.variable_names(shown.settings)
        slope = [explanations.slope_name(shown.surface)] if len(names) == 1 else []
        edges = area.width() * np.array([0, 0.16, 0.44, 0.72, 0.98])
        size = max(14, min(17, int(area.width() / 17)))
        count = max(1, int(area.height() / 29) - 1)

        def write(row: int, cells: list[str], inks: list[str], bold: bool = False) -> None:
            for left, right, cell, ink in zip(edges[:-1], edges[1:], cells, inks, strict=True):
                place = QRectF(left, row * 29, right - left, 28)
                paint.spans(painter, place, [Span(cell, ink, bold)], size, "right")

        inks = ["muted", "ball", "gradient" if slope else "ball", "muted"]
        write(0, ["Step", *names, *slope, notation.cost()], inks)
        paint.line(painter, QPointF(0, 28), QPointF(area.width(), 28), "border")
        for row, step in enumerate(range(len(ball.path))[-count:], start=1):
            v, is_last = ball.path[step], step == ball.updates
            values = [*v, *(shown.surface.gradient(v) if slope else ()), ball.costs[step]]
            if is_last:
                band = QRectF(0, row * 29 + 1, area.width(), 27)
                paint.box(painter, band, "accent_soft", radius=6)
            write(row, [str(step), *(in_column(value) for value in values)], ["text"] * 4, is_last)


class Standings(DescentCanvas):
    """Each racer's cost, and how much of the way to the nearest minimum it has come."""

    def draw(self, painter: QPainter) -> None:
        shown, area = self.session.shown, self.area
        pitch = min(area.height() / len(shown.racers), 104)
        is_wide = area.width() > 270
        size = 18 if is_wide else 14
        for index, racer in enumerate(shown.racers):
            ink, line = racer_ink(index), QRectF(2, index * pitch, area.width() - 4, pitch * 0.38)
            paint.spans(painter, line, [Span(racer.title, ink, True)], size)
            symbol = Span(f"{notation.cost()} = " * is_wide, "muted")
            paint.spans(painter, line, [symbol, Span(number(racer.cost), bold=True)], size, "right")
            bar = QRectF(line.left(), line.bottom(), line.width(), pitch * 0.12)
            paint.box(painter, bar, "sunken", None, 5)
            whole, left = (measured.distances(shown, v).min() for v in racer.path[[0, -1]])
            come = 1 - min(left / whole, 1) if whole else 1
            paint.box(painter, bar.adjusted(0, 0, (come - 1) * bar.width(), 0), ink, None, 5)
            below = QRectF(line.left(), bar.bottom(), line.width(), pitch * 0.3)
            paint.spans(painter, below, [Span(explanations.standing(racer, left), "muted")], 14)


class StepArithmetic(DescentCanvas):
    """It takes two lines where one would be too small."""

    def line(self) -> list[Span]:
        return explanations.arithmetic(self.session.shown, self.session.concealed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_height(30 if self.area.width() > ROOM_FOR_ONE_LINE else 42)

    def draw(self, painter: QPainter) -> None:
        draw = paint.spans_on_two_lines if self.area.height() > 40 else paint.spans
        draw(painter, self.area.adjusted(4, 0, 0, 0), self.line(), 21)
