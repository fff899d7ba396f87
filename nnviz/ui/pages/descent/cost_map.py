"""The cost at every place: a curve for one variable, and a contour map for two."""

from functools import cache

import contourpy
import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter, QPainterPath

from nnviz.descent.landscapes import Landscape
from nnviz.descent.settings import extent
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.theme import colour, look

BANDS = 12
MAP_POINTS = 171
DEEPEST_TINT = 0.42


@cache
def profile(surface: Landscape) -> ndarray:
    """Rows of v, C along a landscape of one variable."""
    points = surface.grid(*extent(surface), 241)
    return np.column_stack([points, surface.cost(points)])


@cache
def contours(surface: Landscape) -> list[tuple[float, list[ndarray]]]:
    """Levels from high to low, each with the rings round what lies below it. They crowd towards
    the bottom, where the ground is flat and the steps end."""
    points = surface.grid(*extent(surface), MAP_POINTS)
    costs = np.array([surface.cost(row) for row in points])
    seen = ((points >= surface.low) & (points <= surface.high)).all(axis=-1)
    lowest, highest = costs.min(), costs[seen].max()
    levels = lowest + (highest - lowest) * (np.arange(BANDS, 0, -1) / (BANDS + 0.3)) ** 2
    tracer = contourpy.contour_generator(points[..., 0], points[..., 1], costs)
    regions = []
    for level in levels.tolist():
        rings: list[ndarray] = []
        for outline, offsets in zip(*tracer.filled(lowest - 1, level), strict=True):
            rings += np.split(np.asarray(outline), np.asarray(offsets)[1:-1])
        regions.append((level, rings))
    return regions


def viewport_for(surface: Landscape, rect: QRectF) -> Viewport:
    """A map has one scale for both axes, so that angles are true."""
    if surface.variables == 1:
        top = float(profile(surface)[:, 1].max())
        return Viewport(rect, Extent(surface.low[0], surface.high[0], -0.14 * top, 1.04 * top))
    whole, (low, high) = (
        Viewport(rect, Extent.between(surface.low, surface.high), 1),
        extent(surface),
    )
    low = np.maximum(whole.point_at(rect.bottomLeft()), low)
    high = np.minimum(whole.point_at(rect.topRight()), high)
    corners = QRectF(whole.place(low), whole.place(high)).normalized()
    return Viewport(corners, Extent.between(low, high))


def tint(share: float) -> QColor:
    """From the panel's colour at 0 towards the accent."""
    surface, accent = (np.array(colour(token).getRgb()) for token in ("surface", "accent"))
    return QColor(*(surface + (accent - surface) * share).round().astype(int).tolist())


def band_colour(band: int) -> QColor:
    return tint(DEEPEST_TINT * ((band + 1) / BANDS) ** 1.5)


def draw_costs(painter: QPainter, surface: Landscape, viewport: Viewport) -> None:
    if surface.variables == 1:
        line = viewport.places(profile(surface))
        below = [(x, viewport.rect.bottom()) for x in line[[-1, 0], 0]]
        painter.setPen(colour("accent_soft"))
        painter.setBrush(colour("accent_soft"))
        painter.drawPolygon(paint.polygon(np.vstack([line, below])))
        paint.curve(painter, line, "accent", 3 * look.line_weight)
        return
    edge = QPainterPath()
    edge.addRect(viewport.rect)
    for band, (_, rings) in enumerate(contours(surface)):
        region = QPainterPath()
        for ring in rings:
            region.addPolygon(paint.polygon(viewport.places(ring)))
        painter.setPen(paint.pen(tint(0.25 + 0.4 * band / BANDS)))
        painter.setBrush(band_colour(band))
        # Qt leaves clipping out of an SVG.
        painter.drawPath(region if paint.is_on_screen(painter) else region.intersected(edge))


def draw_scale(painter: QPainter, surface: Landscape, rect: QRectF) -> None:
    """The colours of the map with their costs, at the right-hand end of the rectangle."""
    levels = contours(surface)
    highest = number(levels[0][0], 2)
    right = rect.right() - paint.text_width(highest, 13) - 5
    paint.text(painter, rect, highest, 13, "muted", "right")
    for band in range(BANDS):
        swatch = QRectF(right - 6 * (band + 1), rect.center().y() - 5, 6.5, 10)
        paint.box(painter, swatch, band_colour(band))
    lowest = f"{notation.cost()}  {number(float(surface.cost(surface.minima[0])), 2)}"
    words = QRectF(rect.left(), rect.top(), right - 6 * BANDS - 5 - rect.left(), rect.height())
    paint.text(painter, words, lowest, 13, "muted", "right")
