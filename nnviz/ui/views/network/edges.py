"""Draws edges: hue for the sign, depth of colour and width for the size."""

from dataclasses import dataclass

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QColor, QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge
from nnviz.ui.drawing import paint
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import scale_colour
from nnviz.ui.views.network.layout import Bundle

STRONGEST = 80  # edges drawn into one layer
HAIRLINE = 1.45  # pixels; anything thinner is drawn one pixel wide, which is four times as quick
FEW = 40  # up to this many edges are drawn wide, each in its exact shade
LEVELS = 6  # shades on each side of zero; a shade is one call to Qt


@dataclass
class Strokes:
    """The edges of a bundle that this frame draws."""

    bundle: Bundle
    values: ndarray  # of all its edges
    shares: ndarray  # the same, from −1 to 1 on the colour scale
    shown: ndarray  # indices
    selected: ndarray

    @classmethod
    def of(cls, bundle: Bundle, scene: Scene) -> "Strokes":
        rows = slice(bundle.units.start, bundle.units.stop)
        values = scene.theta(bundle.layer, rows)[:, bundle.columns].ravel()
        shares = np.fmin(np.fmax(values / scene.limit(bundle.layer), -1), 1)
        shown = np.arange(len(values))
        if len(values) > STRONGEST:
            shown = np.argpartition(np.abs(values), -STRONGEST)[-STRONGEST:]
        selected = (
            np.flatnonzero(bundle.touching(scene.selection)) if scene.selection else shown[:0]
        )
        return cls(bundle, values, shares, shown, selected)

    def nearest(self, point: QPointF, within: float) -> tuple[float, Edge] | None:
        indices = np.union1d(self.shown, self.selected)
        ends = self.bundle.ends[indices]
        along, to_point = ends[:, 2:] - ends[:, :2], np.array([point.x(), point.y()]) - ends[:, :2]
        share = np.clip((along * to_point).sum(1) / ((along * along).sum(1) + 1e-9), 0, 1)
        distances = np.hypot(*(to_point - share[:, None] * along).T)
        best = int(distances.argmin())
        if distances[best] > within:
            return None
        return float(distances[best]), self.bundle.edge(int(indices[best]))


def draw_edges(painter: QPainter, all_strokes: list[Strokes], fade_others: bool) -> None:
    count = sum(len(strokes.shown) for strokes in all_strokes)
    if not count:
        return
    few = count <= FEW
    widest = (5.5 if few else 2.2) * look.line_weight
    painter.setOpacity((0.3 if few else 0.16) if fade_others else 1)
    _draw(painter, [(s, s.shown) for s in all_strokes], widest, few)
    painter.setOpacity(1)
    if fade_others:
        chosen = sum(len(strokes.selected) for strokes in all_strokes)
        _draw(painter, [(s, s.selected) for s in all_strokes], max(widest, 3.4), chosen <= 12)


def _draw(
    painter: QPainter, parts: list[tuple[Strokes, ndarray]], widest: float, exact: bool
) -> None:
    ends = np.concatenate([strokes.bundle.ends[which] for strokes, which in parts])
    shares = np.concatenate([strokes.shares[which] for strokes, which in parts])
    levels = shares if exact else np.round(shares * LEVELS) / LEVELS
    for level in sorted(set(levels.tolist()), key=abs):  # the strongest end up on top
        width = widest * (0.25 + 0.75 * abs(level))
        thin = width * painter.deviceTransform().m11() < HAIRLINE
        painter.setPen(paint.pen(_shade(level), 0 if thin else width))
        paint.segments(painter, ends[levels == level])


def _shade(share: float) -> QColor:
    """An edge of weight 0 must still be seen, so the weakest get the colour of a border."""
    return colour("border") if abs(share) < 0.09 else scale_colour("signed", 0.5 + share / 2)


def draw_pulses(painter: QPainter, strokes: Strokes, progress: float, backward: bool) -> None:
    """A bead on its way along each edge."""
    along = 1 - progress if backward else progress
    ends = strokes.bundle.ends[strokes.shown]
    if backward:  # no error flows back into a +1
        ends = ends[strokes.shown % len(strokes.bundle.columns) > 0]
    side = 12 if len(ends) <= FEW else 6
    for x, y in (ends[:, :2] + (ends[:, 2:] - ends[:, :2]) * along).tolist():
        paint.disc(painter, paint.square(QPointF(x, y), side), "accent" if backward else "active")
