"""A part of a plane, and its place on a canvas."""

import math
from typing import NamedTuple

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike
from PyQt6.QtCore import QPointF, QRectF

FURTHEST = 20_000  # design units; painting is slow, and then wrong, with far larger coordinates


class Extent(NamedTuple):
    """In the data's own units. A *share* is a place in it: −½ to ½ from the centre, x2 upwards."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def between(cls, low: ArrayLike, high: ArrayLike) -> "Extent":
        return cls(*np.column_stack([low, high]).ravel().tolist())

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


SHARES = Extent(-0.5, 0.5, -0.5, 0.5)


class Viewport:
    """Maps an extent to a rectangle. One axis is magnified at most `stretch` times the other."""

    def __init__(self, rect: QRectF, extent: Extent, stretch: float = math.inf) -> None:
        self.rect, self.extent = rect, extent
        scale = np.array([rect.width(), rect.height()]).clip(1) / extent.span.clip(1e-30)
        self.scale = scale.clip(max=stretch * scale.min()) * (1, -1)
        self._middle = np.array([rect.center().x(), rect.center().y()])

    def places(self, points: ArrayLike) -> ndarray:
        places = self._middle + (points - self.extent.centre) * self.scale
        return places.clip(-FURTHEST, FURTHEST)

    def place(self, point: ArrayLike) -> QPointF:
        return QPointF(*self.places(point))

    def point_at(self, place: QPointF) -> ndarray:
        return self.extent.centre + ((place.x(), place.y()) - self._middle) / self.scale
