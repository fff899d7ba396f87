"""The cost at every place: a curve for one variable, and a contour map for two."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath

from nnviz.descent.contours import contour_pieces, contours, height_share
from nnviz.descent.landscapes import Landscape
from nnviz.descent.run import Racer
from nnviz.descent.settings import extent
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import draw_axes
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.pages.descent import explanations
from nnviz.ui.pages.descent.ground import Ground, arcs, ground_colours, moves_between, shares_along
from nnviz.ui.pages.descent.labels import Labels
from nnviz.ui.theme import colour, look

FULL_WEIGHT_WIDTH = 700  # a narrower map has thinner contours
MARGIN = 44  # for the upright axis
BULGE, MOST_BULGE = 0.24, 80  # of an arc: as a share of its length, and in design units
RETRACES = 0.06  # a hop that lands this near to where the one before began, for its length


class FlatGround(Ground):
    def __init__(self, surface: Landscape, view: Viewport) -> None:
        self.surface, self.view = surface, view
        self.rect, self.scale = view.rect, float(view.scale[0])

    def point_at(self, place: QPointF) -> ndarray:
        """The nearest, for a place beyond the edge."""
        point = self.view.point_at(place).clip(*np.reshape(self.view.extent, (2, 2)).T)
        return point[: self.surface.variables]


class CurveGround(FlatGround):
    def __init__(self, surface: Landscape, area: QRectF) -> None:
        self._points = surface.grid(*extent(surface), 241)
        top = float(surface.cost(self._points).max())
        whole = Extent(surface.low[0], surface.high[0], -0.14 * top, 1.04 * top)
        super().__init__(surface, Viewport(_within_axes(area), whole))

    def places(self, points: ndarray) -> ndarray:
        return self.view.places(np.stack([points[..., 0], self.surface.cost(points)], axis=-1))

    def hops(
        self, racer: Racer, first: int, last: int, along: ndarray | None = None
    ) -> tuple[ndarray, ndarray]:
        """They are arcs through the air."""
        ends = self.places(racer.path[first : last + 1])
        moves = np.diff(ends, axis=0)
        lengths = np.linalg.norm(moves, axis=1)
        if along is None:
            along = shares_along(lengths)
        bulges = np.sign(moves[:, 0]) * np.minimum(BULGE, MOST_BULGE / lengths.clip(1))
        before, after = (way[:, 0] for way in moves_between(racer, first, last))
        bulges[(after < 0) & (np.abs(before + after) < -RETRACES * after)] /= 2
        places = arcs(ends, bulges[:, None] * moves[:, ::-1] * (1, -1), along)
        return places, np.ones(places.shape[:-1], bool)

    def draw(self, painter: QPainter, titles: tuple[str, str]) -> None:
        line, shade = self.places(self._points), QLinearGradient(0, 0, 0, self.rect.bottom())
        shade.setStops([(0, colour("contour", 0.04)), (1, colour("contour", 0.2))])
        below = [(x, self.rect.bottom()) for x in line[[-1, 0], 0]]
        region = QPainterPath()
        region.addPolygon(paint.polygon(np.vstack([line, below])))
        painter.fillPath(region, shade)
        paint.curve(painter, line, "contour", 3.5 * look.line_weight)
        draw_axes(painter, self.view, *titles, MARGIN)

    def write_labels(self, labels: Labels, titles: tuple[str, str]) -> None:
        for rank, place in enumerate(self.places(self.surface.minima), start=1):
            below = place + np.array([[0, 26], [0, 44], [0, 62]])
            labels.write(below, explanations.minimum_name(self.surface, rank), "contour", 15, False)


class MapGround(FlatGround):
    """It has one scale for both axes, so that angles are true."""

    def __init__(self, surface: Landscape, area: QRectF) -> None:
        room, (low, high) = _within_axes(area), extent(surface)
        whole = Viewport(room, Extent.between(surface.low, surface.high), 1)
        self.low = np.maximum(whole.point_at(room.bottomLeft()), low)
        self.high = np.minimum(whole.point_at(room.topRight()), high)
        corners = QRectF(whole.place(self.low), whole.place(self.high)).normalized()
        super().__init__(surface, Viewport(corners, Extent.between(self.low, self.high)))

    def places(self, points: ndarray) -> ndarray:
        return self.view.places(points)

    def draw(self, painter: QPainter, titles: tuple[str, str]) -> None:
        with paint.saved(painter, clip=self.rect):
            self._draw_bands(painter)
            weight = look.line_weight * min(self.rect.width() / FULL_WEIGHT_WIDTH, 1) ** 0.6
            pieces, owners = contour_pieces(self.surface)
            # Qt leaves clipping out of an SVG.
            inside = self.holds(pieces).any(axis=1)
            for is_labelled, strength, width in ((0, 0.62, 1.2), (1, 0.9, 2)):
                painter.setPen(paint.pen(paint.blend("contour", strength), width * weight))
                ends = self.places(pieces[inside & (owners % 2 == is_labelled)])
                ends = ends.clip(*np.reshape(self.rect.getCoords(), (2, 2)))
                paint.segments(painter, ends.reshape(-1, 4))
        self.draw_minima(painter)
        draw_axes(painter, self.view, *titles, MARGIN)

    def _draw_bands(self, painter: QPainter) -> None:
        edge = QPainterPath()
        edge.addRect(self.rect)
        painter.fillPath(edge, colour("ground_high"))
        for contour in reversed(contours(self.surface)):
            if (share := height_share(self.surface, contour.cost)) < 1:
                region = QPainterPath()
                for ring in contour.rings:
                    region.addPolygon(paint.polygon(self.places(ring)))
                if not paint.is_on_screen(painter):
                    region = region.intersected(edge)
                painter.fillPath(region, QColor(*ground_colours(share).astype(int).tolist()))


def _within_axes(area: QRectF) -> QRectF:
    return area.adjusted(MARGIN, 4, -7, -38)
