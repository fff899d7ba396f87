"""Neurons that are small pictures of their functions, each with a gauge of its activation."""

from collections.abc import Mapping

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter

from nnviz.ui.drawing import paint
from nnviz.ui.theme import colour

WIDEST_GAUGE = 6


class Portraits:
    def __init__(self, pictures: ndarray) -> None:
        """From pixels, shape (units, height, width), or curves from −1 to 1, (units, samples)."""
        self._curves = pictures
        self._maps = paint.Strip(pictures) if pictures.ndim == 3 else None

    def draw(self, painter: QPainter, rects: Mapping[int, QRectF]) -> None:
        if self._maps:
            self._maps.draw(painter, rects, smooth=True)
        else:
            for index, rect in rects.items():
                _draw_curve(painter, rect, self._curves[index])
        # Upright edges are crisper without antialiasing, and much quicker.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(paint.pen("outline", 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRects(*rects.values())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def gauge_beside(portrait: QRectF) -> QRectF:
    width = min(max(portrait.width() / 9, 3), WIDEST_GAUGE)
    return QRectF(portrait.right() + 1, portrait.top(), width, portrait.height() + 1)


def draw_gauge(painter: QPainter, gauge: QRectF, zero: float, level: float, ink: paint.Ink) -> None:
    """A bar from `zero` to `level`, which are shares of its height."""
    low, high = sorted((zero, level))
    painter.fillRect(gauge, colour("border"))
    bar = gauge.adjusted(0, gauge.height() * (1 - high), 0, -gauge.height() * low)
    painter.fillRect(bar, paint.as_colour(ink))


def _draw_curve(painter: QPainter, rect: QRectF, heights: ndarray) -> None:
    painter.fillRect(rect, colour("sunken"))
    painter.fillRect(QRectF(rect.left(), rect.center().y(), rect.width(), 1), colour("border"))
    if np.isfinite(heights).all():
        across = np.linspace(rect.left() + 1.5, rect.right() - 1.5, len(heights))
        points = np.column_stack([across, rect.center().y() - heights * rect.height() * 0.4])
        paint.curve(painter, points, "active", 2.2 if rect.width() > 36 else 1.5)
