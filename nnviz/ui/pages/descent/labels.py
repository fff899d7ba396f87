"""Words on the landscape. Each takes the first of its places that is still free."""

from collections.abc import Iterable

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.descent.run import turned
from nnviz.ui.drawing import paint
from nnviz.ui.theme import colour

TURNS = np.array([0, 45, -45, 90, -90, 135, -135, 180])
GAPS = np.array([14, 44, 80])[:, None, None]


def unit(ways: ndarray) -> ndarray:
    """Rows of length 1, or of 0 where there is no way."""
    return ways / np.maximum(np.linalg.norm(ways, axis=-1, keepdims=True), 1e-12)


class Labels:
    """Ask for the most important first."""

    def __init__(self, painter: QPainter, room: QRectF) -> None:
        self._painter, self._room = painter, room
        self._taken: list[QRectF] = []

    def keep_clear(self, rect: QRectF) -> None:
        self._taken.append(rect)

    def keep_clear_round(self, places: ndarray, side: float) -> None:
        self._taken += [paint.square(QPointF(x, y), side) for x, y in places.tolist()]

    def write(
        self, places: Iterable[ndarray], words: str, ink: str, size: int = 14, plate: bool = True
    ) -> None:
        """Centred on one of the places. It is left out if none is free."""
        box = QRectF(0, 0, paint.text_width(words, size, plate) + 2 + 8 * plate, size + 4)
        if self._settle(box, places):
            if plate:
                paint.box(self._painter, box, colour("surface", 0.85), radius=box.height() / 2)
            paint.text(self._painter, box, words, size, ink, bold=plate)

    def write_beside(self, place: ndarray, way: ndarray, ink: str, *lines: str) -> None:
        """That way from the place if there is room, and otherwise as nearly so as there is."""
        size = np.array([max(paint.text_width(line, 16, True) for line in lines) + 14, 4.0])
        size[1] += 20 * len(lines)
        ways = turned(unit(way) if way.any() else np.array([0, -1]), TURNS)
        edges = ways / np.abs(ways).max(axis=1, keepdims=True) * size / 2
        box = QRectF(0, 0, *size)
        if self._settle(box, (place + edges + GAPS * ways).reshape(-1, 2).tolist()):
            paint.box(self._painter, box, colour("surface", 0.9), radius=9)
            for index, line in enumerate(lines):
                row = QRectF(box.left(), box.top() + 2 + 20 * index, box.width(), 20)
                paint.text(self._painter, row, line, 16, ink, bold=not index)

    def _settle(self, box: QRectF, places: Iterable[ndarray]) -> bool:
        for place in places:
            box.moveCenter(QPointF(*place))
            if self._room.contains(box) and not any(map(box.intersects, self._taken)):
                self._taken.append(box)
                return True
        return False
