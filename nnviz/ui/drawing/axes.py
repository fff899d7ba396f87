"""Ticks, from pyqtgraph's axis, for plots and for canvases alike."""

import math
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Viewport
from nnviz.ui.model.numbers import coordinate, number, superscript
from nnviz.ui.theme import look

SIZE, LINE = 14, 18
MANTISSAS = ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,))


class Axis(pg.AxisItem):
    """One level of ticks, never so dense that their labels touch, in the app's number format."""

    percent = False

    def boundingRect(self) -> QRectF:
        return paint.grown(super().boundingRect(), look.px(SIZE))  # or the end labels are left out

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        size, span = max(size / look.scale, 1), high - low
        for wider in range(12):  # pyqtgraph's step for a wider range is the next round one
            step = super().tickSpacing(0, span * 2**wider, size)[0][0]
            step = max(step, 1) if self.logMode and span > 2 else step
            widest = max(map(tick_width, self.tickStrings([low, high], 1, step)))
            if size * step / span >= (SIZE + 1 if self.orientation == "left" else widest + 12):
                break
        return [(step, 0)]

    def logTickValues(self, low: float, high: float, size: float, ticks: list) -> list:
        """Whole powers of ten or, within a few of them, the densest round numbers that fit."""
        if not 0 < high - low <= 2:
            return ticks
        powers, least = range(math.floor(low), math.ceil(high) + 1), 1.5 * LINE * look.scale
        step = super().tickSpacing(0, 2 * (10**high - 10**low), size / look.scale)[0][0]
        even = np.arange(math.ceil(10**low / step), 10**high / step) * step
        for values in (even, *(np.outer(np.power(10.0, powers), m).ravel() for m in MANTISSAS)):
            places = np.log10(values[values > 0])
            places = places[(low <= places) & (places <= high)]
            if (
                np.diff(places).min(initial=np.inf) * size / (high - low) >= least
                and len(places) > 2
            ):
                break
        return [(0.5, places.tolist())]

    def tickStrings(self, values: list[float], scale: float, step: float) -> list[str]:
        if self.logMode and step < 1:
            return [number(10**power, 4) for power in values]
        values = [round(value / step) * step for value in values]
        if self.logMode:
            return [f"10{superscript(round(power))}" for power in values]
        if self.percent:
            return [f"{coordinate(100 * value, 100 * step)} %" for value in values]
        return [coordinate(value, step) if value else "0" for value in values]


def tick_width(words: str) -> float:
    return paint.text_width(words, SIZE)


@lru_cache(maxsize=16)
def ticks(side: str, low: float, high: float, length: float) -> dict[float, str]:
    """Values and their labels, for an axis of a canvas that is so many design units long."""
    axis = Axis(side)
    ((step, values),) = axis.tickValues(low, high, length * look.scale)
    return dict(zip(values, axis.tickStrings(values, 1, step), strict=True))


def draw_axes(
    painter: QPainter, viewport: Viewport, across: str, up: str, margin: float | None
) -> None:
    """The upright title stands `margin` to the left. With none, both stand at their axes' ends."""
    rect, extent = viewport.rect, viewport.extent
    paint.box(painter, rect, outline="outline")
    for value, words in ticks("bottom", extent.left, extent.right, rect.width()).items():
        x = viewport.place((value, 0)).x()
        paint.line(painter, QPointF(x, rect.bottom()), QPointF(x, rect.bottom() + 3), "outline")
        if margin or x < rect.right() - 26:
            x = min(x, rect.right() + 7 - tick_width(words) / 2)
            paint.text(painter, QRectF(x, rect.bottom() + 3, 0, LINE - 2), words, SIZE, "muted")
    for value, words in ticks("left", extent.bottom, extent.top, rect.height()).items():
        y = viewport.place((0, value)).y()
        paint.line(painter, QPointF(rect.left() - 3, y), QPointF(rect.left(), y), "outline")
        if margin or y > rect.top() + 22:
            paint.text(painter, QRectF(rect.left() - 6, y, 0, 0), words, SIZE, "muted", "right")
    if not margin:
        below = QRectF(rect.right() + 4, rect.bottom() + 2, 0, LINE - 2)
        paint.text(painter, below, across, 15, align="right")
        paint.text(painter, QRectF(rect.left() - 5, rect.top() + 3, 0, 0), up, 15, align="right")
        return
    below = QRectF(rect.center().x(), rect.bottom() + LINE, 0, LINE)
    paint.text(painter, below, paint.elided(across, rect.width()))
    with paint.saved(painter):
        painter.translate(rect.left() - margin, rect.center().y())
        painter.rotate(-90)
        paint.text(painter, QRectF(0, 0, 0, LINE), paint.elided(up, rect.height()))
