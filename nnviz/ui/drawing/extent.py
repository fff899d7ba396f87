"""The part of a plane that a square on the screen shows."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF


class Extent(NamedTuple):
    """In the data's own units. A *share* is a place in it: −½ to ½ from the centre, x2 upwards."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def centre(self) -> ndarray:
        return np.array([self.left + self.right, self.bottom + self.top]) / 2

    @property
    def span(self) -> ndarray:
        return np.array([self.right - self.left, self.top - self.bottom])

    def share(self, points: ndarray) -> ndarray:
        return (points - self.centre) / self.span

    def point(self, shares: ndarray) -> ndarray:
        return self.centre + shares * self.span

    def grid(self, cells: int) -> ndarray:
        """The middle of each cell of a picture, a row of x1, x2 for each, from the top left."""
        x1, x2 = self.point(((np.arange(cells) + 0.5) / cells - 0.5)[:, None]).T
        return np.array([np.tile(x1, cells), np.repeat(x2[::-1], cells)]).T


def on_screen(square: QRectF, shares: ndarray) -> ndarray:
    centre = square.center()
    return (centre.x(), centre.y()) + shares * (square.width(), -square.height())


def share_at(square: QRectF, place: QPointF) -> ndarray:
    offset = place - square.center()
    return np.array([offset.x() / square.width(), -offset.y() / square.height()])
