"""The cost of two variables as a shaded surface, above a floor that carries the axes."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QImage, QPainter

from nnviz.descent.contours import contour_pieces, height_share
from nnviz.descent.relief import CUTS, LIGHT, Camera, Relief
from nnviz.descent.run import Racer, turned
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import ticks
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model import notation
from nnviz.ui.pages.descent.flat_ground import MapGround
from nnviz.ui.pages.descent.ground import Ground, arcs, draw_lines, ground_colours, shares_along
from nnviz.ui.pages.descent.labels import Labels, unit
from nnviz.ui.theme import colour, look

SHADES = 128  # of height, and of light
UNDERSIDE = 0.55  # how much of the light it loses
BULGE = 0.2  # of a hop, as a share of its length


class FloorAxis(NamedTuple):
    ends: ndarray
    out: ndarray  # the way from the floor to its labels
    marks: dict[str, ndarray]


class SurfaceGround(Ground):
    """As `rise` goes from 0 to 1, the map tilts to become the surface that the camera sees."""

    def __init__(
        self,
        flat: MapGround,
        area: QRectF,
        corners: tuple[ndarray, ndarray],
        camera: Camera,
        rise: float,
        is_moving: bool,
    ) -> None:
        def risen(before: object, after: object) -> ndarray:
            return np.array(before) * (1 - rise) + np.array(after) * rise

        self.surface, self.rect, self._rise, self._is_moving = flat.surface, area, rise, is_moving
        low, high = risen((flat.low, flat.high), corners)
        relief = self.relief = Relief(self.surface, low, high, Camera(*risen((0, 0), camera)))
        sheet = relief.project(self.surface.grid(low, high, 21)).reshape(-1, 2)
        outline = np.vstack([sheet, relief.project(relief.corners, relief.lowest)])
        room = QRectF(*risen(flat.rect.getRect(), area.adjusted(40, 14, -30, -26).getRect()))
        self._view = Viewport(room, Extent.between(outline.min(axis=0), outline.max(axis=0)), 1)
        self.scale = float(self._view.scale[0])

    def places(self, points: ndarray) -> ndarray:
        return self._view.places(self.relief.project(points))

    def point_at(self, place: QPointF) -> ndarray | None:
        return self.relief.point_at(*self._view.point_at(place))

    def holds(self, points: ndarray) -> ndarray:
        return self.relief.holds(points)

    def sees(self, points: ndarray) -> ndarray:
        return self.relief.sees(points)

    def hops(
        self, racer: Racer, first: int, last: int, along: ndarray | None = None
    ) -> tuple[ndarray, ndarray]:
        """They are low arcs through the air, which follow the ground wherever it is higher."""
        relief, path = self.relief, racer.path[first : last + 1]
        lengths = np.linalg.norm(np.diff(path, axis=0), axis=1).clip(max=self.surface.width)
        if along is None:
            along = shares_along(lengths * self.scale / 2)
        bulges = np.outer(lengths, (0, 0, BULGE / relief.stretch))
        flights = arcs(np.column_stack([path, relief.cost(path)]), bulges, along)
        points, below = flights[..., :2], relief.cost(flights[..., :2])
        costs = np.maximum(flights[..., 2], below)
        seen = relief.sees(points, (costs - below) * relief.stretch)
        return self._view.places(relief.project(points, costs)), seen

    def write_labels(self, labels: Labels, titles: tuple[str, str]) -> None:
        for title, (ends, out, marks) in zip(titles, self._axes, strict=False):
            half = np.array([paint.text_width(title, 16) / 2 + 2, 11])
            places = np.linspace(ends[0], ends[1], 9)[[4, 3, 5, 2, 6]] + out * (30 + half)
            inner = np.reshape(self.rect.getCoords(), (2, 2)) + np.array([half, -half])
            labels.write(places.clip(*inner), title, "text", 16, plate=False)
            for words, place in marks.items():
                labels.write([place + 16 * out], words, "muted", plate=False)
        if self._axes:
            self._write_height(labels)
        super().write_labels(labels, titles)

    def way_to_labels(self) -> ndarray:
        """Up the far side, which faces the viewer."""
        return turned(np.array([1, 1]), -self.relief.camera.turn)

    def draw(self, painter: QPainter, titles: tuple[str, str]) -> None:
        self._draw_floor(painter)
        self._draw_sheet(painter)
        relief, (pieces, owners) = self.relief, contour_pieces(self.surface)
        inside = relief.holds(pieces).any(axis=1)
        pieces, owners = pieces[inside].clip(relief.low, relief.high), owners[inside]
        places, seen = self.places(pieces), relief.sees(pieces)
        painter.setPen(paint.pen(colour("contour", 0.45), 0))
        draw_lines(painter, places, relief.sees_underside(pieces))
        for is_labelled, strength, width in ((0, 0.88, 1), (1, 1, 1.8)):
            own = owners % 2 == is_labelled
            self._draw_lines(painter, places[own], seen[own], strength, width)
        rim = np.linspace(relief.corners, np.roll(relief.corners, -1, axis=0), 50, axis=1)
        seen = relief.sees(rim) | relief.sees_underside(rim)
        painter.setPen(paint.pen("contour", 2))
        draw_lines(painter, self.places(rim), seen)
        self.draw_minima(painter)

    def _draw_lines(
        self, painter: QPainter, lines: ndarray, seen: ndarray, strength: float, width: float
    ) -> None:
        """Lines of one pixel are many times quicker, so they stand in while it turns."""
        ink, width = paint.blend("contour", strength), width * look.line_weight
        painter.setPen(paint.pen(ink, 0 if self._is_moving else width))
        draw_lines(painter, lines, seen)
        if self._is_moving and width * look.scale > 1.5:
            draw_lines(painter, lines + 0.6 / look.scale, seen)

    def _draw_sheet(self, painter: QPainter) -> None:
        """In each cut, a sample colours the pixels by which it pushes a horizon outwards."""
        relief, view = self.relief, self._view
        lower, upper = relief.horizons
        bottom, top = float(lower[:, -1].min()), float(upper[:, -1].max())
        rect = QRectF(view.place((relief.left, top)), view.place((relief.right, bottom)))
        rows = max(round(rect.height()), 1)
        edges = np.rint((top - np.hstack([upper[:, ::-1], lower])) * (rows / (top - bottom)))
        counts = np.diff(edges.astype(np.intp), axis=1, prepend=0, append=rows)
        heights = (height_share(self.surface, relief.cuts.costs) * (SHADES - 1)).astype(np.intp)
        light = (relief.light() - float(LIGHT[2])) * self._rise
        table, colours = _shades(look.theme), np.zeros(counts.shape, np.uint32)
        samples, heights = heights.shape[1], heights * SHADES
        colours[:, samples:0:-1] = table[heights + _light_index(light)]
        colours[:, samples + 1 : -1] = table[heights + _light_index(-UNDERSIDE - light / 4)][:, 1:]
        pixels = np.repeat(colours.ravel(), counts.ravel()).reshape(CUTS, rows).T.tobytes()
        image = QImage(pixels, CUTS, rows, QImage.Format.Format_ARGB32_Premultiplied)
        paint.picture(painter, rect, image.copy(), smooth=True)

    def _draw_floor(self, painter: QPainter) -> None:
        relief = self.relief
        floor = self._on_floor(relief.corners)
        painter.setPen(paint.pen("border"))
        painter.setBrush(colour("sunken"))
        painter.drawPolygon(paint.polygon(floor))
        for foot, corner in zip(floor, self.places(relief.corners), strict=True):
            paint.line(painter, QPointF(*foot), QPointF(*corner), "outline", 1, dashed=True)
        for ends, _, _ in self._axes:
            paint.line(painter, QPointF(*ends[0]), QPointF(*ends[1]), "outline", 1.5)

    @cached_property
    def _axes(self) -> list[FloorAxis]:
        """The two nearest edges of the floor, once it has risen."""
        relief, found = self.relief, []
        corners, middle = np.array([relief.low, relief.high]), (relief.low + relief.high) / 2
        for at, own in enumerate(np.eye(2, dtype=bool) if self._rise == 1 else ()):
            edges = np.where(own, middle, corners)
            edge = edges[self._on_floor(edges)[:, 1].argmax()]
            values = ticks("bottom", *corners[:, at], 200).items()
            marks = {words: self._on_floor(np.where(own, value, edge)) for value, words in values}
            out = unit(self._on_floor(edge) - self._on_floor(middle))
            found.append(FloorAxis(self._on_floor(np.where(own, corners, edge)), out, marks))
        return found

    def _write_height(self, labels: Labels) -> None:
        """Beside the post at the leftmost corner."""
        tops, words = self.places(self.relief.corners), f"Cost {notation.cost()}"
        at = tops[:, 0].argmin()
        middle = (tops[at] + self._on_floor(self.relief.corners)[at]) / 2
        if middle[0] - self.rect.left() < paint.text_width(words, 16) + 12:
            words = notation.cost()
        place = middle - (paint.text_width(words, 16) / 2 + 10, 0)
        labels.write([place], words, "text", 16, plate=False)

    def _on_floor(self, points: ndarray) -> ndarray:
        return self._view.places(self.relief.project(points, self.relief.lowest))


def _light_index(light: ndarray) -> ndarray:
    """From how much more light there is than on level ground."""
    return ((light + 1).clip(0, 1.3) * ((SHADES - 1) / 1.3)).astype(np.intp)


@lru_cache(maxsize=2)
def _shades(theme: str) -> ndarray:
    """Pixels for each height and, within it, each strength of light."""
    plain = ground_colours(np.linspace(0, 1, SHADES))[:, None]
    light = np.linspace(-1, 0.3, SHADES)[:, None]
    shadow, shine = (np.array(colour(token).getRgb()[:3]) for token in ("shadow", "shine"))
    lit = plain + (shadow - plain) * 0.7 * (-light).clip(0) + (shine - plain) * 1.5 * light.clip(0)
    red, green, blue = lit.reshape(-1, 3).round().astype(np.uint32).T
    return 0xFF000000 | red << 16 | green << 8 | blue
