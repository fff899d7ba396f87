"""The balls and their latest hops. Each hop is an arrow of its own, and fades as it ages."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter

from nnviz.descent.run import Racer
from nnviz.ui.drawing import paint
from nnviz.ui.pages.descent.ground import Ground, draw_lines
from nnviz.ui.pages.descent.labels import Labels, unit
from nnviz.ui.theme import colour, look

# For hops up to each age: the strength of their ink, and their width.
AGES = {1: (1.0, 3.4), 4: (0.92, 2.5), 10: (0.84, 2.0), 24: (0.76, 1.7)}
RECENT_HOPS = max(AGES)  # older ones join the background
MOST_NUMBERED = 16
SHORTEST_WITH_HEAD = 26
SHORTEST_NUMBERED = 12
SHORTEST_WITH_DOT = 6


def draw_head(painter: QPainter, tip: ndarray, way: ndarray, ink: paint.Ink, length: float) -> None:
    back = tip - way * length
    side = way[::-1] * (-0.42, 0.42) * length
    painter.setPen(paint.pen(colour("surface", 0), 0))
    painter.setBrush(paint.as_colour(ink))
    painter.drawPolygon(paint.polygon(np.array([tip, back + side, back - side])))


class Hops:
    """Of one racer, which is on its way to being `later` if it is in the middle of a glide."""

    def __init__(self, ground: Ground, racer: Racer, later: Racer, glided: float, ink: str) -> None:
        self._ground, self._racer, self.ink = ground, racer, ink
        self._first = max(racer.updates - RECENT_HOPS, 0)
        self._lines, self._seen = ground.hops(racer, self._first, racer.updates)
        self._lengths = np.linalg.norm(self._lines[:, -1] - self._lines[:, 0], axis=1)
        self._under_way: tuple[ndarray, ndarray] | None = None
        self.point = racer.position + (later.position - racer.position) * glided
        self.place = ground.places(self.point[None])[0]
        self._is_seen = bool(ground.sees(self.point[None])[0])
        if later.updates == racer.updates + 1:
            along = np.linspace(0, glided, 20)
            self._under_way = ground.hops(later, racer.updates, later.updates, along)
            self.place, self._is_seen = (part[0, -1] for part in self._under_way)
        self.is_on_map = bool(ground.holds(self.point[None])[0])

    def draw(self, painter: QPainter) -> None:
        ages = np.arange(len(self._lines), 0, -1)
        for (age, (strength, width)), younger in zip(
            reversed(AGES.items()), [*reversed(AGES), 0][1:], strict=True
        ):
            if (own := (younger < ages) & (ages <= age)).any():
                self._draw_some(painter, own, paint.blend(self.ink, strength), width)
        if self._under_way:
            painter.setPen(paint.pen(self.ink, AGES[1][1] * look.line_weight))
            draw_lines(painter, *self._under_way)
        start = self._racer.path[:1]
        for place in self._ground.places(start[self._ground.sees(start)]):
            paint.disc(painter, paint.square(QPointF(*place), 11), "surface", self.ink, 2.5)

    def draw_ball(self, painter: QPainter, side: float) -> None:
        """Behind a hill it is a dashed ring, and off the map an arrow at the edge."""
        rect = paint.square(QPointF(*self.place), side)
        if not self.is_on_map:
            edge, way = self._way_out()
            paint.arrow(painter, QPointF(*edge - 14 * way), QPointF(*edge + 14 * way), self.ink, 4)
        elif self._is_seen:
            paint.disc(painter, rect, self.ink, "surface", 2.5)
        else:
            painter.setPen(paint.pen(self.ink, 2, dashed=True))
            painter.setBrush(colour("surface", 0.4))
            painter.drawEllipse(rect)

    def write_name(self, labels: Labels, name: str, way: ndarray) -> None:
        if not self.is_on_map:
            edge, out = self._way_out()
            labels.write_beside(edge, -out, self.ink, *filter(None, (name, "off the map")))
        elif name:
            labels.write_beside(self.place, way, self.ink, name)

    def write_numbers(self, labels: Labels) -> None:
        """Where each hop landed, on the outside of the turn that follows."""
        if not 0 < self._racer.updates <= MOST_NUMBERED:
            return
        arriving = unit(self._lines[:, -1] - self._lines[:, -2])
        leaving = np.vstack([unit(self._lines[1:, 1] - self._lines[1:, 0]), (0, 0)])
        outside = unit(arriving - leaving + 0.01 * arriving[:, ::-1] * (1, -1))
        for at in np.flatnonzero(self._seen[:, -1] & (self._lengths > SHORTEST_NUMBERED)):
            is_last = at == len(arriving) - 1
            ways = np.array([outside[at], outside[at, ::-1] * (1, -1), outside[at, ::-1] * (-1, 1)])
            places = self._lines[at, -1] + ways[: 1 + 2 * is_last] * (27 if is_last else 16)
            labels.write(places, str(at + 1), self.ink, 15)

    def keep_clear(self, labels: Labels) -> None:
        """Of the few that are long enough for a label to hide them."""
        lines = self._lines[self._lengths > SHORTEST_WITH_HEAD][-MOST_NUMBERED:]
        along = np.linspace(0, lines.shape[1] - 1, 5)[:-1, None]
        before, after = (lines[:, along[:, 0].astype(int) + by] for by in (0, 1))
        labels.keep_clear_round((before + (after - before) * (along % 1)).reshape(-1, 2), 10)

    def _draw_some(self, painter: QPainter, own: ndarray, ink: paint.Ink, width: float) -> None:
        painter.setPen(paint.pen(ink, width * look.line_weight))
        draw_lines(painter, self._lines[own], self._seen[own])
        landed = own & self._seen[:, -1]
        if self._racer.batch != 1:
            paint.dots(
                painter,
                self._lines[landed & (self._lengths > SHORTEST_WITH_DOT), -1],
                ink,
                2 * width + 2,
            )
        for line in self._lines[landed & (self._lengths > SHORTEST_WITH_HEAD)]:
            along = (len(line) - 1) * 0.6  # short of the end, where the ball would cover it
            before, after = line[int(along) : int(along) + 2]
            length, way = 5 + 3 * width, unit(after - before)
            middle = before + (after - before) * (along % 1)
            draw_head(painter, middle + way * length / 2, way, ink, length)

    def _way_out(self) -> tuple[ndarray, ndarray]:
        """Where the line from the middle of the ground to the ball leaves it, and which way."""
        ground = self._ground
        reach = np.linalg.norm(self.point - ground.surface.centre)
        shares = np.linspace(0, min(1, 1.1 * ground.surface.width / reach), 200)[:, None]
        line = ground.surface.centre + shares * (self.point - ground.surface.centre)
        last = max(int(np.flatnonzero(ground.holds(line)).max(initial=1)), 1)
        before, edge = ground.places(line[last - 1 : last + 1])
        inner = np.reshape(paint.grown(ground.rect, -18).getCoords(), (2, 2))
        return edge.clip(*inner), unit(edge - before)
