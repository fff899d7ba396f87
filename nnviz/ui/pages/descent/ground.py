"""What is asked of any picture of a landscape: a curve, a map or a surface."""

from functools import cached_property

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.descent.contours import contour_pieces, contours
from nnviz.descent.landscapes import Landscape
from nnviz.descent.run import Racer
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.labels import Labels, unit
from nnviz.ui.theme import colour

MOST_POINTS_A_HOP, MOST_POINTS = 30, 600
BEND = 0.13  # of a hop that would lie on the one before, as a share of its length
TURNS_BACK = -0.999  # the cosine between two such hops


def ground_colours(shares: ndarray) -> ndarray:
    """Rows of red, green and blue, from the bottom of the landscape at 0 to its top at 1."""
    low, high = (np.array(colour(token).getRgb()[:3]) for token in ("ground_low", "ground_high"))
    return low + (high - low) * shares[..., None]


def draw_lines(painter: QPainter, lines: ndarray, seen: ndarray) -> None:
    """With the present pen, the parts in view of lines of shape (lines, points, 2)."""
    pieces = np.concatenate([lines[:, :-1], lines[:, 1:]], axis=2)
    paint.segments(painter, pieces[seen[:, :-1] & seen[:, 1:]])


class Ground:
    """Points have a landscape's variables along their last axis. Places are on the canvas."""

    surface: Landscape
    rect: QRectF  # what is drawn on the ground keeps within this
    scale: float  # design units to a unit of v

    def places(self, points: ndarray) -> ndarray:
        raise NotImplementedError

    def point_at(self, place: QPointF) -> ndarray | None:
        raise NotImplementedError

    def draw(self, painter: QPainter, titles: tuple[str, str]) -> None:
        raise NotImplementedError

    def holds(self, points: ndarray) -> ndarray:
        """Whether each is on the part of the landscape that is drawn."""
        places, (low, high) = self.places(points), np.reshape(self.rect.getCoords(), (2, 2))
        return ((places >= low - 0.5) & (places <= high + 0.5)).all(axis=-1)

    def sees(self, points: ndarray) -> ndarray:
        """Whether nothing stands in front of each."""
        return np.ones(points.shape[:-1], bool)

    def hops(
        self, racer: Racer, first: int, last: int, along: ndarray | None = None
    ) -> tuple[ndarray, ndarray]:
        """Places at these shares of the way along each hop between two updates, of shape
        (hops, shares, 2), and whether they are seen."""
        before, moves = moves_between(racer, first, last)
        is_bent = (unit(moves) * unit(before)).sum(axis=1) < TURNS_BACK
        if along is None:
            along = shares_along(np.linalg.norm(moves, axis=1) * is_bent * self.scale / 2)
        aside = BEND * is_bent[:, None] * moves[:, ::-1] * (-1, 1)
        points = arcs(racer.path[first : last + 1], aside, along)
        return self.places(points), self.sees(points)

    def way_to_labels(self) -> ndarray:
        """From the deepest minimum, to the side that the usual path leaves free."""
        return self.surface.minima[0] - self.surface.start

    def write_labels(self, labels: Labels, titles: tuple[str, str]) -> None:
        for words, places in self._contour_labels:
            labels.write(places, words, "contour")

    def draw_minima(self, painter: QPainter) -> None:
        for place in self.places(self.surface.minima[self.sees(self.surface.minima)]):
            for reach in (QPointF(5, 5), QPointF(5, -5)):
                paint.line(painter, QPointF(*place) - reach, QPointF(*place) + reach, "text", 2.5)

    @cached_property
    def _contour_labels(self) -> list[tuple[str, ndarray]]:
        """For every other contour, the places where its cost may stand, the best first."""
        surface, (pieces, owners) = self.surface, contour_pieces(self.surface)
        points = pieces[:, 0]
        usable = self.holds(points) & self.sees(points)
        fit, found = unit(points - surface.minima[0]) @ self.way_to_labels(), []
        for index, contour in list(enumerate(contours(surface)))[1::2]:
            own = np.flatnonzero(usable & (owners == index))
            best = own[np.argsort(-fit[own])[:48:4]]
            # With its decimal, so that it is not taken for the number of a hop.
            words = number(contour.cost)
            found.append((words + ".0" * words.isdigit(), self.places(points[best])))
        return found


def shares_along(lengths: ndarray) -> ndarray:
    """Enough for arcs of these lengths on the canvas to look smooth, unless there are many."""
    most = min(MOST_POINTS_A_HOP, MOST_POINTS / max(len(lengths), 1) + 2)
    return np.linspace(0, 1, int(min(lengths.max(initial=0) / 6, most)) + 2)


def moves_between(racer: Racer, first: int, last: int) -> tuple[ndarray, ndarray]:
    """For each hop between two updates: the move before it, if there was one, and its own."""
    moves = np.diff(racer.path[np.arange(first - 1, last + 1).clip(0)], axis=0)
    return moves[:-1], moves[1:]


def arcs(ends: ndarray, bulges: ndarray, along: ndarray) -> ndarray:
    """From each row of `ends` to the next, with its middle moved by its bulge."""
    share = along[:, None]
    straight = ends[:-1, None] + np.diff(ends, axis=0)[:, None] * share
    return straight + bulges[:, None] * 4 * share * (1 - share)
