"""The cost of two variables as a shaded surface, above a floor that carries the axes."""

from functools import lru_cache

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QImage, QPainter

from nnviz.descent.contours import contour_pieces, height_share
from nnviz.descent.relief import CUTS, LIGHT, Camera, Relief
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import ticks
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.pages.descent.flat_ground import MapGround
from nnviz.ui.pages.descent.ground import Ground, draw_lines, ground_colours
from nnviz.ui.pages.descent.labels import Labels, unit
from nnviz.ui.theme import colour, look

SHADES = 128  # of height, and of light
UNDERSIDE = 0.55  # how much of the light it loses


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

    def curved(self, is_bent: ndarray) -> ndarray:
        """They all follow the ground."""
        return np.ones_like(is_bent)

    def draw(self, painter: QPainter, titles: tuple[str, str]) -> None:
        self._draw_floor(painter, titles)
        self._draw_sheet(painter)
        relief, (pieces, owners) = self.relief, contour_pieces(self.surface)
        inside = relief.holds(pieces).any(axis=1)
        pieces, owners = pieces[inside].clip(relief.low, relief.high), owners[inside]
        places, seen = self.places(pieces), relief.sees(pieces)
        painter.setPen(paint.pen(colour("contour", 0.45), 0))
        draw_lines(painter, places, relief.sees(pieces, from_below=True))
        for is_labelled, strength, width in ((0, 0.7, 1.1), (1, 0.95, 1.7)):
            own = owners % 2 == is_labelled
            self._draw_lines(painter, places[own], seen[own], strength, width)
        rim = np.linspace(relief.corners, np.roll(relief.corners, -1, axis=0), 50, axis=1)
        seen = relief.sees(rim) | relief.sees(rim, from_below=True)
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

    def _draw_floor(self, painter: QPainter, titles: tuple[str, str]) -> None:
        relief = self.relief
        floor = self._on_floor(relief.corners)
        painter.setPen(paint.pen("border"))
        painter.setBrush(colour("sunken"))
        painter.drawPolygon(paint.polygon(floor))
        for foot, corner in zip(floor, self.places(relief.corners), strict=True):
            paint.line(painter, QPointF(*foot), QPointF(*corner), "outline", 1, dashed=True)
        if self._rise == 1:
            self._write_axes(painter, titles)

    def _write_axes(self, painter: QPainter, titles: tuple[str, str]) -> None:
        """Along the two nearest edges of the floor."""
        relief, labels = self.relief, Labels(painter, self.rect)
        middle = (relief.low + relief.high) / 2
        for axis, title in enumerate(titles):
            own = np.arange(2) == axis
            edges = np.where(own, middle, [relief.low, relief.high])
            edge = edges[self._on_floor(edges)[:, 1].argmax()]
            ends = self._on_floor(np.where(own, [relief.low, relief.high], edge))
            paint.line(painter, QPointF(*ends[0]), QPointF(*ends[1]), "outline", 1.5)
            out = unit(self._on_floor(edge) - self._on_floor(middle))
            for value, words in ticks("bottom", relief.low[axis], relief.high[axis], 200).items():
                place = self._on_floor(np.where(own, value, edge))
                labels.write([place + 16 * out], words, "muted", plate=False)
            reach = 32 + abs(out[0]) * paint.text_width(title, 16) / 2
            places = np.linspace(ends[0], ends[1], 9)[[4, 3, 5, 2, 6]] + reach * out
            labels.write(places, title, "text", 16, plate=False)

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
