"""The frame of the plane. Its scale stands on the right, since edges arrive on the left."""

from typing import NamedTuple

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.data.builtin.plane import columns_of, has_one_input
from nnviz.data.dataset import Dataset
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import LINE, SIZE, tick_width, ticks
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model import notation

SPARSENESS = 0.55  # of the ticks that there is room for
NAME_ROOM = 30  # at the end of an axis, for x₁ or x₂


class Axes(NamedTuple):
    dataset: Dataset
    extent: Extent

    def margins(self, height: float) -> tuple[float, float]:
        """At the right and at the bottom."""
        widest = max(map(tick_width, self._up_ticks(height).values()), default=0)
        has_title = self._has_names and not has_one_input(self.dataset)
        return max(
            widest, 34 if has_one_input(self.dataset) else 22
        ) + 7 + LINE * has_title, LINE * (1 + self._has_names) + 3

    def draw(self, painter: QPainter, frame: QRectF, plot: QRectF, right: float) -> None:
        """`plot` is the part of the frame that holds the points. `right` is the canvas's edge."""
        viewport, extent, named = Viewport(plot, self.extent), self.extent, self._has_names
        paint.box(painter, frame, outline="outline")
        below = QRectF(0, frame.bottom() + 3, 0, LINE)
        across = ticks("bottom", extent.left, extent.right, frame.width() * SPARSENESS)
        for value, words in across.items():
            x, half = viewport.place((value, 0)).x(), tick_width(words) / 2
            painter.fillRect(QRectF(x - 0.5, frame.bottom(), 1, 4), paint.as_colour("outline"))
            if x + half < (right if named else frame.right() - NAME_ROOM):
                paint.text(painter, below.translated(max(x, half), 0), words, SIZE, "muted")
        is_line = has_one_input(self.dataset)
        for value, words in self._up_ticks(plot.height()).items():
            y = viewport.place((0, value)).y()
            painter.fillRect(QRectF(frame.right(), y - 0.5, 4, 1), paint.as_colour("outline"))
            top = plot.top() + (4 if named or is_line else NAME_ROOM)
            if top < y < plot.bottom() - 6 * is_line + 1:
                paint.text(
                    painter, QRectF(frame.right() + 7, y, 0, 0), words, SIZE, "muted", "left"
                )
        self._draw_names(painter, frame, right)

    @property
    def _has_names(self) -> bool:
        """Plain x₁ and x₂ stand at the ends of their axes. A column's name needs its own line."""
        return self.dataset.column_names not in ((), columns_of(self.dataset))

    def _up_ticks(self, height: float) -> dict[float, str]:
        if has_one_input(self.dataset) and not self.dataset.is_regression:
            return {0.0: "0", 0.5: "0.5", 1.0: "1"}
        return ticks("left", self.extent.bottom, self.extent.top, round(height * SPARSENESS / 2))

    def _draw_names(self, painter: QPainter, frame: QRectF, right: float) -> None:
        terms = columns_of(self.dataset)
        across, *up = (
            notation.feature(term) + f": {name[:200]}" * (name != term)
            for name, term in zip(self.dataset.column_names or terms, terms, strict=True)
        )
        if not self._has_names:
            end = QRectF(frame.right(), frame.bottom() + 2, 0, LINE)
            paint.text(painter, end, across, 17, align="right")
            for name in up:
                end = QRectF(frame.right() + 7, frame.top(), 0, LINE)
                paint.text(painter, end, name, 17, align="left")
            return
        below = QRectF(frame.center().x(), frame.bottom() + LINE + 2, 0, LINE)
        paint.text(painter, below, paint.elided(across, frame.width()))
        for name in up:
            with paint.saved(painter):
                painter.translate(right - LINE, frame.center().y())
                painter.rotate(-90)
                paint.text(painter, QRectF(0, 0, 0, LINE), paint.elided(name, frame.height()))
