"""What the pictures of this page share: axes, arrows, balls, keys and the racers' colours."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QPainter, QTransform

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import look

FURTHEST = 20_000  # design units; painting is slow, and then wrong, with far larger coordinates
KEY_HEIGHT = 22


class RollView(Canvas):
    """A canvas that is redrawn whenever the descent changes."""

    def __init__(
        self, session: DescentSession, name: str, width: float = 0, height: float = 0
    ) -> None:
        super().__init__(name, width, height)
        self.session = session
        session.changed.connect(self.update)


def racer_ink(index: int) -> str:
    return (look.tokens.series[0], look.tokens.series[2], "text")[index]


def ticks(low: float, high: float, room: float) -> list[float]:
    """Round numbers between the two, for an axis with room for about so many."""
    least = (high - low) / max(room, 2)
    unit = 10.0 ** math.floor(math.log10(least))
    step = unit * next(factor for factor in (1, 2, 5, 10) if unit * factor >= least)
    return [at * step for at in range(math.ceil(low / step), math.floor(high / step) + 1)]


@dataclass(frozen=True)
class Frame:
    """A rectangle of a canvas, and the values at its lower left and upper right corners."""

    rect: QRectF
    low: tuple[float, float]
    high: tuple[float, float]

    @classmethod
    def to_scale(cls, rect: QRectF, low: ArrayLike, high: ArrayLike) -> "Frame":
        """Shows at least these corners, with one scale for both axes, so that angles are true."""
        size = np.array([rect.width(), rect.height()]).clip(1)
        half = size * (np.subtract(high, low) / size).max() / 2
        centre = np.add(low, high) / 2
        return cls(rect, tuple(centre - half), tuple(centre + half))

    @property
    def scale(self) -> ndarray:
        size = np.array([max(self.rect.width(), 1), -max(self.rect.height(), 1)])
        return size / np.subtract(self.high, self.low)

    @property
    def origin(self) -> ndarray:
        return np.array([self.rect.left(), self.rect.bottom()]) - self.scale * self.low

    @property
    def transform(self) -> QTransform:
        return QTransform(self.scale[0], 0, 0, self.scale[1], *self.origin)

    def places(self, values: ArrayLike) -> ndarray:
        return (self.origin + self.scale * np.asarray(values)).clip(-FURTHEST, FURTHEST)

    def place(self, value: ArrayLike) -> QPointF:
        return QPointF(*self.places(value))

    def value(self, point: QPointF) -> ndarray:
        return (np.array([point.x(), point.y()]) - self.origin) / self.scale

    @contextmanager
    def clipping(self, painter: QPainter) -> Iterator[None]:
        painter.save()
        painter.setClipRect(self.rect, Qt.ClipOperation.IntersectClip)
        yield
        painter.restore()

    def draw_axes(
        self, painter: QPainter, x_title: str, y_title: str, xs: Sequence[float] = ()
    ) -> None:
        """Needs 54 units to the left of the rectangle, and 38 below it."""
        rect = self.rect
        paint.box(painter, rect, outline="border")
        for x in xs or ticks(self.low[0], self.high[0], rect.width() / 60):
            label = QRectF(self.place((x, 0)).x() - 30, rect.bottom() + 2, 60, 18)
            paint.text(painter, label, number(x), 13, "muted")
        for y in ticks(self.low[1], self.high[1], rect.height() / 40):
            label = QRectF(rect.left() - 45, self.place((0, y)).y() - 9, 40, 18)
            paint.text(painter, label, number(y), 13, "muted", "right")
        paint.text(painter, QRectF(rect.left(), rect.bottom() + 19, rect.width(), 18), x_title, 14)
        painter.save()
        painter.translate(8, rect.center().y())
        painter.rotate(-90)
        paint.text(painter, QRectF(-50, -9, 100, 18), y_title, 14)
        painter.restore()

    def draw_curve(
        self, painter: QPainter, x: ndarray, y: ndarray, ink: paint.Ink, width: float
    ) -> None:
        trace(painter, self.places(np.column_stack([x, y])), ink, width * look.line_weight)


def trace(painter: QPainter, points: ndarray, ink: paint.Ink, width: float) -> None:
    """Joins rows of x, y. Separate segments are many times quicker than one wide polyline."""
    painter.setPen(paint.pen(ink, width))
    paint.segments(painter, np.hstack([points[:-1], points[1:]]))


def dots(painter: QPainter, points: ndarray, ink: paint.Ink, size: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(paint.as_colour(ink))
    for x, y in (points - size / 2).tolist():
        painter.drawEllipse(QRectF(x, y, size, size))


def ball(painter: QPainter, centre: QPointF, ink: str, size: float = 20) -> None:
    paint.disc(painter, paint.square(centre, size), ink, "surface", 2.5)


def arrow(painter: QPainter, start: QPointF, end: QPointF, ink: str, width: float = 3) -> None:
    tail, tip = np.array([start.x(), start.y()]), np.array([end.x(), end.y()])
    if (length := float(np.linalg.norm(tip - tail))) < 3:
        return
    back = (tail - tip) / length * min(4.2 * width, length)
    side = np.array([-back[1], back[0]]) * 0.48
    paint.line(painter, start, QPointF(*(tip + back)), ink, width * look.line_weight)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(paint.as_colour(ink))
    painter.drawPolygon(paint.polygon(np.array([tip, tip + back + side, tip + back - side])))


def tag(painter: QPainter, centre: QPointF, words: str, ink: str, within: QRectF) -> None:
    """A label that can be read over anything, moved if need be to stay within a rectangle."""
    width = paint.text_width(words, 15, True) + 12
    left = min(max(centre.x() - width / 2, within.left() + 2), within.right() - width - 2)
    top = min(max(centre.y() - 11, within.top() + 2), within.bottom() - 24)
    paint.box(painter, QRectF(left, top, width, 22), "surface", "border", 11)
    paint.text(painter, QRectF(left, top, width, 22), words, 15, ink, bold=True)


def key(painter: QPainter, rect: QRectF, entries: Sequence[tuple[str, str]]) -> None:
    """One line that names colours. Each entry is words and their ink."""
    line = []
    for words, ink in entries:
        line += [paint.Span("● ", ink), paint.Span(f"{words}    ")]
    paint.spans(painter, rect, line, 14)
