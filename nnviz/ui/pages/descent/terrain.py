"""The ground itself: a curve for one variable, and a contour map for two."""

from functools import cache

import contourpy
import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter, QPainterPath

from nnviz.descent.landscapes import Landscape
from nnviz.descent.settings import extent
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.drawing import Frame
from nnviz.ui.theme import colour

BANDS = 12
MAP_POINTS = 171
DEEPEST_TINT = 0.42


@cache
def profile(ground: Landscape) -> ndarray:
    """Rows of v, C along a landscape of one variable."""
    points = ground.grid(*extent(ground), 241)
    return np.column_stack([points, ground.cost(points)])


@cache
def contours(ground: Landscape) -> list[tuple[float, QPainterPath]]:
    """Levels from high to low, each with the region below it. They crowd towards the bottom,
    where the ground is flat and the steps end."""
    points = ground.grid(*extent(ground), MAP_POINTS)
    costs = np.array([ground.cost(row) for row in points])
    seen = ((points >= ground.low) & (points <= ground.high)).all(axis=-1)
    lowest, highest = costs.min(), costs[seen].max()
    levels = lowest + (highest - lowest) * (np.arange(BANDS, 0, -1) / (BANDS + 0.3)) ** 2
    tracer = contourpy.contour_generator(points[..., 0], points[..., 1], costs)
    regions = []
    for level in levels.tolist():
        region = QPainterPath()
        for outline, offsets in zip(*tracer.filled(lowest - 1, level), strict=True):
            for ring in np.split(np.asarray(outline), np.asarray(offsets)[1:-1]):
                region.addPolygon(paint.polygon(ring))
        regions.append((level, region))
    return regions


def frame_for(ground: Landscape, rect: QRectF) -> Frame:
    if ground.variables == 1:
        top = float(profile(ground)[:, 1].max())
        return Frame(rect, (ground.low[0], -0.14 * top), (ground.high[0], 1.04 * top))
    frame, (low, high) = Frame.to_scale(rect, ground.low, ground.high), extent(ground)
    low, high = np.maximum(frame.low, low), np.minimum(frame.high, high)
    corners = QRectF(frame.place(low), frame.place(high)).normalized()
    return Frame(corners, tuple(low), tuple(high))


def tint(share: float) -> QColor:
    """From the panel's colour at 0 towards the accent."""
    surface, accent = (np.array(colour(token).getRgb()) for token in ("surface", "accent"))
    return QColor(*(surface + (accent - surface) * share).round().astype(int).tolist())


def band_colour(band: int) -> QColor:
    return tint(DEEPEST_TINT * ((band + 1) / BANDS) ** 1.5)


def draw_terrain(painter: QPainter, ground: Landscape, frame: Frame) -> None:
    with frame.clipping(painter):
        if ground.variables == 1:
            v, cost = profile(ground).T
            below = np.vstack([profile(ground), [(v[-1], frame.low[1]), (v[0], frame.low[1])]])
            painter.setPen(colour("accent_soft"))
            painter.setBrush(colour("accent_soft"))
            painter.drawPolygon(paint.polygon(frame.places(below)))
            frame.draw_curve(painter, v, cost, "accent", 3)
        else:
            for band, (_, region) in enumerate(contours(ground)):
                painter.setPen(paint.pen(tint(0.25 + 0.4 * band / BANDS)))
                painter.setBrush(band_colour(band))
                painter.drawPath(_within(painter, frame.transform.map(region), frame.rect))


def _within(painter: QPainter, region: QPainterPath, rect: QRectF) -> QPainterPath:
    """Qt leaves clipping out of an SVG."""
    frame = QPainterPath()
    frame.addRect(rect)
    return region if paint.is_on_screen(painter) else region.intersected(frame)


def draw_scale(painter: QPainter, ground: Landscape, rect: QRectF) -> None:
    """The colours of the map with their costs, at the right-hand end of the rectangle."""
    levels = contours(ground)
    highest = number(levels[0][0], 2)
    right = rect.right() - paint.text_width(highest, 13) - 5
    paint.text(painter, rect, highest, 13, "muted", "right")
    for band in range(BANDS):
        swatch = QRectF(right - 6 * (band + 1), rect.center().y() - 5, 6.5, 10)
        paint.box(painter, swatch, band_colour(band))
    lowest = f"{notation.cost()}  {number(float(ground.cost(ground.minima[0])), 2)}"
    words = QRectF(rect.left(), rect.top(), right - 6 * BANDS - 5 - rect.left(), rect.height())
    paint.text(painter, words, lowest, 13, "muted", "right")
