"""The ticks and names round the plane."""

import math

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.data.dataset import Dataset
from nnviz.data.features import PLAIN
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Extent, on_screen
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number

SIZE, NAME_SIZE, LINE = 13, 15, 18


def ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Round values, each with as many digits as tell it from its neighbours."""
    decade = 10 ** math.floor(math.log10((high - low) / most))
    step = next(decade * k for k in (1, 2, 5, 10, 20) if (high - low) / (decade * k) <= most)
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return {value: coordinate(value, step) for value in values}


def coordinate(value: float, step: float) -> str:
    """Written finely enough to show a change of `step`."""
    places = max(0, -math.floor(math.log10(step) + 1e-9))
    if abs(value) < 1000 * step and (places > 4 or step >= 1e5):
        return number(value)
    return f"{value:z.{places}f}".replace("-", "−")


class Axes:
    """Plain x₁ and x₂ stand at the ends of their axes; a column's name gets a line of its own."""

    def __init__(self, extent: Extent, dataset: Dataset, area: QRectF) -> None:
        self._extent = extent
        given = dataset.column_names or PLAIN
        self._names = [
            symbol if name == term else f"{symbol}: {name}"
            for name, term, symbol in zip(given, PLAIN, map(notation.feature, PLAIN), strict=True)
        ]
        self._named = given != PLAIN
        most = 6 if area.height() < 450 else 8
        self._up = ticks(extent.bottom, extent.top, most)
        self._left = max(map(_width, self._up.values()), default=0) + 7 + LINE * self._named
        room = area.adjusted(self._left, 7, -7, -LINE * (1 + self._named) - 1)
        self.square = paint.square(room.center(), max(min(room.width(), room.height()), 20))
        widest = max(map(_width, ticks(extent.left, extent.right, 8).values()))
        most = min(max(int(self.square.width() / (widest + 12)), 2), most)
        self._across = ticks(extent.left, extent.right, most)

    def draw(self, painter: QPainter) -> None:
        square = self.square
        paint.box(painter, square, outline="outline")
        for value, words in self._across.items():
            x = self._place(value)[0]
            paint.line(
                painter, QPointF(x, square.bottom()), QPointF(x, square.bottom() + 3), "outline"
            )
            if self._named or x < square.right() - 26:
                x = min(x, square.right() + 7 - _width(words) / 2)
                paint.text(
                    painter, QRectF(x, square.bottom() + 3, 0, LINE - 2), words, SIZE, "muted"
                )
        for value, words in self._up.items():
            y = self._place(value)[1]
            paint.line(painter, QPointF(square.left() - 3, y), QPointF(square.left(), y), "outline")
            if self._named or y > square.top() + 22:
                paint.text(
                    painter, QRectF(square.left() - 6, y, 0, 0), words, SIZE, "muted", "right"
                )
        self._draw_names(painter)

    def _draw_names(self, painter: QPainter) -> None:
        square = self.square
        across, up = (paint.elided(name, square.width(), NAME_SIZE - 1) for name in self._names)
        if not self._named:
            below = QRectF(square.right() + 4, square.bottom() + 2, 0, LINE - 2)
            paint.text(painter, below, across, NAME_SIZE, align="right")
            beside = QRectF(square.left() - 5, square.top() + 3, 0, 0)
            paint.text(painter, beside, up, NAME_SIZE, align="right")
            return
        below = QRectF(square.center().x(), square.bottom() + LINE, 0, LINE)
        paint.text(painter, below, across, NAME_SIZE - 1)
        painter.save()
        painter.translate(square.left() - self._left, square.center().y())
        painter.rotate(-90)
        paint.text(painter, QRectF(0, 0, 0, LINE), up, NAME_SIZE - 1)
        painter.restore()

    def _place(self, value: float) -> list[float]:
        return on_screen(self.square, self._extent.share(np.array([value, value]))).tolist()


def _width(words: str) -> float:
    return paint.text_width(words, SIZE)
