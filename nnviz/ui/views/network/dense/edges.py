"""Draws edges: hue for the sign, depth of colour and width for the size."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QColor, QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.ui.drawing import paint
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import scale_colour
from nnviz.ui.views.network.layout import NetworkLayout

STRONGEST = 80  # edges drawn into one layer
HAIRLINE = 1.45  # pixels; anything thinner is drawn one pixel wide, which is four times as quick
FEW = 40  # up to this many edges are drawn wide, each in its exact shade
LEVELS = 6  # shades on each side of zero; a shade is one call to Qt


class Bundle:
    """The edges into one layer, from each source on show to each unit on show, unit by unit."""

    def __init__(self, layout: NetworkLayout, layer: int) -> None:
        source, target = layout.columns[layer - 1 : layer + 1]
        starts = [layout.anchor(rect, 1) for rect in (source.bias, *source.rects) if rect]
        stops = [layout.anchor(rect, -1) for rect in target.rects]
        self.ends = np.array([(*start, *stop) for stop in stops for start in starts])
        self.layer, self._rows = layer, target.rows
        self._read = np.array([0, *(unit + 1 for unit in source.units)])  # columns of Θ
        self._columns, self._units = (a.ravel() for a in np.meshgrid(self._read, target.units))

    def edge(self, index: int) -> Edge:
        return Edge.in_column(self.layer, int(self._units[index]), int(self._columns[index]))

    def prepare(self, scene: Scene) -> None:
        """`shares` are the values from −1 to 1 on the colour scale. The other two hold indices."""
        self.values = scene.theta(self.layer, self._rows)[:, self._read].ravel()
        self.shares = np.fmin(np.fmax(self.values / scene.limit(self.layer), -1), 1)
        self.selected = np.flatnonzero(self._touching(scene.selection))
        self.shown = np.arange(len(self.values))
        if len(self.values) > STRONGEST:
            self.shown = np.argpartition(np.abs(self.values), -STRONGEST)[-STRONGEST:]

    def nearest(self, point: QPointF) -> tuple[float, Edge]:
        """Among those that are drawn, and how far away it is."""
        indices = np.union1d(self.shown, self.selected)
        ends = self.ends[indices]
        along, to_point = ends[:, 2:] - ends[:, :2], np.array([point.x(), point.y()]) - ends[:, :2]
        share = np.clip((along * to_point).sum(1) / ((along * along).sum(1) + 1e-9), 0, 1)
        distances = np.hypot(*(to_point - share[:, None] * along).T)
        return float(distances.min()), self.edge(indices[distances.argmin()])

    def draw_pulses(self, painter: QPainter, progress: float, backward: bool) -> None:
        """A dot on its way along each edge. No error flows back into a +1."""
        ends = self.ends[self.shown[self._columns[self.shown] > 0] if backward else self.shown]
        places = ends[:, :2] + (ends[:, 2:] - ends[:, :2]) * (
            1 - progress if backward else progress
        )
        paint.dots(
            painter, places, "accent" if backward else "active", 12 if len(ends) <= FEW else 6
        )

    def _touching(self, part: Selection) -> ndarray | bool:
        if isinstance(part, Neuron) and part.layer == self.layer - 1:
            return self._columns == part.unit + 1
        if part is None or part.layer != self.layer:
            return False
        into = self._units == part.unit
        return into & (self._columns == part.column) if isinstance(part, Edge) else into


def draw_edges(painter: QPainter, bundles: list[Bundle]) -> None:
    """While any are selected, the others fade."""
    if not bundles:
        return
    few = sum(len(bundle.shown) for bundle in bundles) <= FEW
    chosen = sum(len(bundle.selected) for bundle in bundles)
    widest = (5.5 if few else 2.2) * look.line_weight
    painter.setOpacity((0.3 if few else 0.16) if chosen else 1)
    _draw(painter, {b: b.shown for b in bundles}, widest, few)
    painter.setOpacity(1)
    _draw(painter, {b: b.selected for b in bundles}, max(widest, 3.4), chosen <= 12)


def _draw(painter: QPainter, indices: dict[Bundle, ndarray], widest: float, exact: bool) -> None:
    ends = np.concatenate([bundle.ends[which] for bundle, which in indices.items()])
    shares = np.concatenate([bundle.shares[which] for bundle, which in indices.items()])
    levels = shares if exact else np.round(shares * LEVELS) / LEVELS
    for level in sorted(set(levels.tolist()), key=abs):  # the strongest end up on top
        width = widest * (0.25 + 0.75 * abs(level))
        thin = width * painter.deviceTransform().m11() < HAIRLINE
        painter.setPen(paint.pen(_shade(level), 0 if thin else width))
        paint.segments(painter, ends[levels == level])


def _shade(share: float) -> QColor:
    """An edge of weight 0 must still be seen, so the weakest get the colour of a border."""
    return colour("border") if abs(share) < 0.09 else scale_colour("signed", 0.5 + share / 2)
