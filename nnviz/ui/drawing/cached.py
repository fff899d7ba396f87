"""Drawing that is kept as pixels, which is far quicker. An SVG gets the vectors instead."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, QSizeF, Qt
from PyQt6.QtGui import QColor, QPainter, QPixmap

from nnviz.ui.drawing import paint
from nnviz.ui.theme import colour, look

Draw = Callable[[QPainter], None]
MOST_PIXELS = 6_000_000


class CachedDrawing:
    def __init__(self, opacity: float = 1) -> None:
        self._opacity, self._pixmap = opacity, QPixmap()  # of the background
        self._key: object = None

    def draw(
        self, painter: QPainter, size: QSizeF, key: object, whole: Draw, more: Draw | None = None
    ) -> None:
        """Draws the `whole` when the key or the look has changed, and otherwise adds `more`."""
        if not paint.is_on_screen(painter):
            whole(painter)
            return
        scale = painter.deviceTransform().m11()
        key = (key, size, scale, look.theme, look.notation, look.line_weight)
        if key != self._key:
            self._key, more = key, whole
            if self._pixmap.size() != (size * scale).toSize():
                self._pixmap = QPixmap((size * scale).toSize())
            self._pixmap.fill(colour("surface", self._opacity))
        if more:
            with _painter(self._pixmap, scale) as on_pixmap:
                more(on_pixmap)
        with paint.saved(painter):
            painter.scale(1 / scale, 1 / scale)
            painter.drawPixmap(0, 0, self._pixmap)

    def draw_in(self, painter: QPainter, room: QRectF, key: object, whole: Draw) -> None:
        """For a part of a canvas. Magnified many times, it is not worth keeping."""
        scale, device = painter.deviceTransform().m11(), painter.deviceTransform()
        if not paint.is_on_screen(painter) or room.width() * room.height() * scale**2 > MOST_PIXELS:
            whole(painter)
            return
        corner = device.inverted()[0].map(QPointF(device.map(room.topLeft()).toPoint()))

        def shifted(brush: QPainter) -> None:
            brush.translate(-corner)
            whole(brush)

        with paint.saved(painter):
            painter.translate(corner)
            self.draw(painter, room.size(), (key, room), shifted)


def stamp(
    painter: QPainter,
    places: ndarray,
    inks: list[int],
    side: float,
    mark: Callable,
    *style: object,
    each: Sequence[object] = (),
) -> None:
    """As `mark(painter, place, side, ink, *style)` at each place, from a picture for each ink.
    `each` has one more argument for every place."""
    styles = [(*style, own) for own in each] or [style] * len(inks)
    if not paint.is_on_screen(painter):
        for place, ink, own in zip(places.tolist(), inks, styles, strict=True):
            mark(painter, QPointF(*place), side, QColor(ink), *own)
        return
    scale, kinds = painter.deviceTransform().m11(), list(zip(inks, styles, strict=True))
    side = round(side * scale * 2) / 2 / scale
    size = math.ceil(side * scale) + 4
    stamps = {kind: _stamp(size, scale, look.theme, mark, side, *kind) for kind in set(kinds)}
    corners = np.round(places * scale - size / 2).astype(int).tolist()
    with paint.saved(painter):
        painter.scale(1 / scale, 1 / scale)
        for (x, y), kind in zip(corners, kinds, strict=True):
            painter.drawPixmap(x, y, stamps[kind])


@lru_cache(maxsize=1024)
def _stamp(
    size: int, scale: float, theme: str, mark: Callable, side: float, ink: int, style: tuple
) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with _painter(pixmap, scale) as painter:
        mark(painter, QPointF(size, size) / (2 * scale), side, QColor(ink), *style)
    return pixmap


def _painter(pixmap: QPixmap, scale: float) -> QPainter:
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(scale, scale)
    return painter
