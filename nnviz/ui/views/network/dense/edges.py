"""Draws edges: all of them faintly, in the colour of their weight, and a few of them lit."""

import time

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import sign_token
from nnviz.ui.views.network.layout import NetworkLayout
from nnviz.ui.views.network.transition import Transition

MOST_LIT = 9  # edges into one layer
LEAST_LIT = 0.08  # of the strongest
LEVELS = 5  # faint shades on each side of zero; a shade is one call to Qt
LIT_PIECES = 36  # in training, half as many
SECONDS_AN_EDGE = 0.0004  # in training, faint edges are redrawn no more often than this allows
LEAST_SECONDS = 0.12


class Bundle:
    """The edges into one layer, from each source on show to each unit on show, unit by unit."""

    def __init__(self, layout: NetworkLayout, layer: int, straight: bool) -> None:
        self.layer, self.straight = layer, straight
        self._source, self._target = layout.columns[layer - 1 : layer + 1]
        sources = (rect for rect in (self._source.bias, *self._source.rects) if rect)
        starts = [layout.anchor(rect, 1, straight) for rect in sources]
        stops = [layout.anchor(rect, -1, straight) for rect in self._target.rects]
        self.ends = np.array([(*start, *stop) for stop in stops for start in starts])
        self._faint = self._curves(12 if len(self.ends) <= 400 else 7)
        self._smooth = self._curves(LIT_PIECES)
        self._cache, self._levels, self._due = CachedDrawing(0), np.zeros(0), 0.0
        self._numbered: object = None
        self._number_edges()

    @staticmethod
    def count(layout: NetworkLayout, layer: int) -> int:
        source, target = layout.columns[layer - 1 : layer + 1]
        return (len(source.rects) + 1) * len(target.rects)

    def reroute(self, points: ndarray) -> None:
        """Lays the wires of a small network through these, of shape (edges, points, 2)."""
        self._faint = points

    def edge(self, index: int) -> Edge:
        return Edge.in_column(self.layer, int(self._units[index]), int(self._columns[index]))

    def prepare(self, scene: Scene, transition: Transition) -> None:
        """`shares` are the values from −1 to 1 on the colour scale."""
        self._number_edges()
        self.scene, self.transition = scene, transition
        self.values = self._values_in(scene)
        self.shares = self._on_scale(self.values, scene)
        if transition.progress < 1 and not transition.travels:
            before = transition.before
            start = self._on_scale(self._values_in(before), before)
            self.shares += (start - self.shares) * (1 - transition.arrived(self.layer))
        self.selected = np.flatnonzero(self._touching(scene.selection))

    def nearest(self, point: QPointF) -> tuple[float, Edge]:
        """And how far away it is. Among many, a lit edge is easier to point at than a faint one."""
        starts, along = self._faint[:, :-1], np.diff(self._faint, axis=1)
        to_point = np.array([point.x(), point.y()]) - starts
        share = np.clip((along * to_point).sum(2) / ((along * along).sum(2) + 1e-9), 0, 1)
        distances = np.hypot(*(to_point - share[..., None] * along).T).min(axis=0)
        if len(distances) > 60:
            lit = self.lit(self.scene)[0]
            distances, near = distances * 6, distances[lit]
            distances[lit] = near
        return float(distances.min()), self.edge(int(distances.argmin()))

    def draw_faint(self, painter: QPainter, edges_in_all: int) -> None:
        now = time.monotonic()
        if not self.scene.running or now >= self._due or len(self._levels) != len(self.shares):
            wait = max(LEAST_SECONDS, edges_in_all * SECONDS_AN_EDGE)
            self._due = now + wait * (1 + self.layer / 10)  # so that layers take turns
            self._levels = np.round(self.shares * LEVELS).astype(np.int8)
        low, high = self._faint.min(axis=(0, 1)) - 2, self._faint.max(axis=(0, 1)) + 2
        with paint.saved(painter):
            painter.setOpacity(0.35 if self.scene.selection else 1)
            room = QRectF(QPointF(*low), QPointF(*high))
            self._cache.draw_in(painter, room, self._levels.tobytes(), self._draw_hairlines)

    def draw_lit(self, painter: QPainter) -> None:
        """The paths of the earlier input fade as those of the new one grow."""
        along, backward = self._way()
        if along < 1 and self.transition.travels:
            self._draw_paths(painter, self.transition.before, 1, fading=1 - along)
        self._draw_paths(painter, self.scene, along, backward)

    def draw_wires(self, painter: QPainter) -> None:
        """For a small network: each edge as wide as its weight, and lit while it has a signal."""
        along, backward = self._way()
        signal, earlier = (self._signal(one) for one in (self.scene, self.transition.before))
        strengths = 0.3 + 0.7 * np.array(
            [signal, earlier if self.transition.travels else 0 * signal]
        )
        if self.scene.selection:
            strengths *= 0.45
            strengths[:, self.selected] = 1
        draw = paint.curve if self.scene.running else _smooth_curve
        for index in np.argsort(strengths[0], kind="stable").tolist():
            share = self.shares[index]
            ink = sign_token(share) if abs(share) > 0.02 else "outline"
            width = (1.4 + 4.4 * abs(share)) * look.line_weight
            behind, ahead = _cut(self._faint[index, :: -1 if backward else 1], along)
            if along < 1:
                draw(painter, ahead, paint.blend(ink, strengths[1, index]), width)
            draw(painter, behind, paint.blend(ink, strengths[0, index]), width)
            if 0 < along < 1 and signal[index] > 0.1:
                spark = paint.square(QPointF(*ahead[0]), 8 + 7 * signal[index])
                paint.disc(painter, spark, "accent" if backward else "active", "surface", 1.5)

    def _curves(self, pieces: int) -> ndarray:
        ends = self.ends
        return paint.s_curves(ends[:, :2], ends[:, 2:], 1 if self.straight else pieces)

    def _number_edges(self) -> None:
        if (units := (self._source.units, self._target.units)) == self._numbered:
            return
        self._numbered = units
        self._read = np.append(0, self._source.rows + 1)  # columns of Θ
        self._columns = np.tile(self._read, len(self._target.units))
        self._units = self._target.rows.repeat(len(self._read))

    def _values_in(self, scene: Scene) -> ndarray:
        return scene.theta(self.layer, self._target.rows)[:, self._read].ravel()

    def _on_scale(self, values: ndarray, scene: Scene) -> ndarray:
        return np.fmin(np.fmax(values / scene.limit(self.layer), -1), 1)

    def _way(self) -> tuple[float, bool]:
        """How far the signal has come, and whether it is an error on its way back."""
        if not (walk := self.scene.walk):
            return self.transition.along(self.layer), False
        is_back = walk.stage == ("backward", self.layer - 1)
        return walk.progress if is_back or walk.stage == ("forward", self.layer) else 1, is_back

    def _signal(self, scene: Scene) -> ndarray:
        """How much enters each edge, from 0 to 1. No error flows back into a +1."""
        walk, layer = scene.walk, self.layer
        if walk and walk.stage.kind == "backward":
            sizes = np.abs(walk.update.delta(layer, walk.example))
            carries = (self._columns > 0) & (walk.stage.layer < layer)
            return np.nan_to_num(sizes[self._units] / (sizes.max() or 1)) * carries
        if walk and walk.stage.kind in ("input", "forward") and walk.stage.layer < layer:
            return np.zeros(len(self.ends))
        if walk and walk.stage.kind in ("gradient", "update"):
            return np.ones(len(self.ends))
        sizes = np.abs(scene.a(layer - 1)) / scene.activation_range(layer - 1)[1]
        return np.fmin(np.append(1, sizes)[self._columns], 1)

    def lit(self, scene: Scene) -> tuple[ndarray, ndarray]:
        """The edges, weakest first, and their strengths from −1 to 1."""
        flows: ndarray = np.zeros((len(self._target.units), len(self._read)))
        stage = scene.walk.stage if scene.walk else None
        if stage and stage.kind == "update":  # the weights that have moved most
            slopes = scene.theta(self.layer, self._target.rows, "gradient")[:, self._read]
            flows = np.copysign(slopes.ravel(), self.shares)
        elif stage and not (stage.kind in ("forward", "cost") and self.layer <= stage.layer):
            flows = self.shares * self._signal(scene)
        elif scene.colouring != "auto":
            flows = self.shares
        elif self.layer in scene.paths.units:
            places = {unit: at for at, unit in enumerate(self._target.units)}
            for unit, row in zip(
                scene.paths.units[self.layer].tolist(), scene.paths.flows[self.layer], strict=True
            ):
                if unit in places:
                    flows[places[unit]] = row[self._read]
            flows = flows.ravel() if scene.explained else np.copysign(flows.ravel(), self.shares)
        flows, part = flows.ravel(), scene.selection
        is_on_path = (
            isinstance(part, Neuron) and part.layer >= self.layer and scene.colouring == "auto"
        )
        if part and not is_on_path:
            flows = np.zeros(len(flows))
            flows[self.selected] = np.sign(self.shares[self.selected]) * (
                np.abs(self.shares[self.selected]) + 0.1
            )
        order = np.argsort(np.abs(flows))[-MOST_LIT:]
        strengths = flows[order] / (np.abs(flows).max() or 1)
        is_seen = np.abs(strengths) > LEAST_LIT
        return order[is_seen], strengths[is_seen]

    def _draw_paths(
        self,
        painter: QPainter,
        scene: Scene,
        along: float,
        backward: bool = False,
        fading: float = 1,
    ) -> None:
        indices, strengths = self.lit(scene)
        stride = 2 if scene.running else 1
        points = self._smooth[indices][:, :: -stride if backward else stride]
        if along < 1:
            whole, part = divmod(along * (points.shape[1] - 1), 1)
            points = points[:, : int(whole) + 2].copy()
            points[:, -1] = points[:, -2] + (points[:, -1] - points[:, -2]) * part
        pieces = np.concatenate([points[:, :-1], points[:, 1:]], axis=2)
        for line, strength in zip(pieces if along else (), strengths.tolist(), strict=False):
            ink = paint.blend(sign_token(strength), (0.45 + 0.55 * abs(strength)) * fading)
            painter.setPen(paint.pen(ink, (1.2 + 2.8 * abs(strength)) * look.line_weight))
            paint.segments(painter, line)
        if 0 < along < 1:
            paint.dots(painter, points[:, -1], "accent" if backward else "active", 8)

    def _draw_hairlines(self, painter: QPainter) -> None:
        """One pixel wide, which is many times as quick as any other width."""
        width = np.ptp(self.ends[0, ::2])  # a narrow bundle is denser
        depth = min(max(6 * (min(width, 240) / 240 / len(self.ends)) ** 0.5, 0.15), 0.8)
        depth *= min(
            max(painter.deviceTransform().m11(), 1) ** 0.7, 1 / depth
        )  # pixels are thinner
        for level in sorted(set(self._levels.tolist()), key=abs):
            strength = depth * (0.25 + 0.75 * abs(level) / LEVELS)
            painter.setPen(paint.pen(colour(sign_token(level), round(strength, 2)), 0))
            paint.curves(painter, self._faint[self._levels == level])

    def _touching(self, part: Selection) -> ndarray | bool:
        if isinstance(part, Neuron) and part.layer == self.layer - 1:
            return self._columns == part.unit + 1
        if part is None or part.layer != self.layer:
            return False
        into = self._units == part.unit
        return into & (self._columns == part.column) if isinstance(part, Edge) else into


def _smooth_curve(painter: QPainter, points: ndarray, ink: paint.Ink, width: float) -> None:
    """Slower than `paint.curve`, but without the corners that show on a wide, tight bend."""
    painter.setPen(paint.pen(ink, width))
    painter.drawPolyline(paint.polygon(points))


def _cut(points: ndarray, along: float) -> tuple[ndarray, ndarray]:
    """A line in two parts, which meet at this share of its length."""
    if along >= 1:
        return points, points[-1:]
    lengths = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    reached = along * lengths[-1]
    head = [np.interp(reached, lengths, axis) for axis in points.T]
    at = np.searchsorted(lengths, reached)
    return np.vstack([points[:at], head]), np.vstack([head, points[at:]])
