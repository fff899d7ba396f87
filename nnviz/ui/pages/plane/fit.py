"""With one input: the network's curve, and under it each neuron's part in that curve."""

import math

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.parts import NeuronParts, parts_of
from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.nn.network import Network
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.class_marks import class_ink
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.plane.colours import REGION_DEPTH
from nnviz.ui.pages.plane.heat_maps import SAMPLES, HeatMaps, PlaneGrid
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.theme import look
from nnviz.ui.theme.scales import sign_token
from nnviz.ui.views.regions.grid_pass import GridPass, GridPasses

TITLE = 26
MOST_PARTS = 40  # the largest are drawn
MOST_WIDE_PARTS = 12
REACH = 7  # of the pointer
ROUND_LIMITS = (1, 1.5, 2, 3, 4, 6, 8, 10)


def has_parts(network: Network) -> bool:
    """One neuron on one input has nothing to add up."""
    return network.last > 1 or network.input_size > 1


class FittedCurve:
    def __init__(self, model: PlaneModel, passes: GridPasses) -> None:
        self._model, self._passes = model, passes
        self.passed: GridPass | None = None
        self.parts: NeuronParts | None = None
        self._units = np.zeros(0, np.intp)  # whose parts are drawn
        self._drawn = np.zeros((0, SAMPLES, 2))

    def prepare(self, scene: Scene, network: Network) -> None:
        grid, shown = (
            PlaneGrid.of(scene.dataset, self._model.extent),
            self._model.shown_neuron(scene),
        )
        self._scene, self._shown = scene, shown
        self._is_one_output = shown is not None and shown.layer == scene.last
        self._output = shown.unit if shown and self._is_one_output else scene.answer
        if isinstance(scene.selection, Edge) and scene.selection.layer == scene.last:
            self._output = scene.selection.unit
        self._output %= network.output_size
        self.passed = None if scene.concealed else self._passes.of(self, network, grid, 16, 1e9)
        self.parts, self._drawn = None, self._drawn[:0]
        if passed := self.passed:
            self.parts = parts_of(passed.network, passed.forward.a[-2], self._output)

    def draw_under(self, painter: QPainter, plot: QRectF) -> None:
        if self.passed and not self._scene.dataset.is_regression:
            maps = HeatMaps(self._scene.dataset, self.passed)
            answers = maps.answer(REGION_DEPTH[look.theme] * 0.8, self._model.view.sharp)
            paint.picture(painter, plot, paint.image(answers))

    def draw_curves(self, painter: QPainter, plot: QRectF) -> None:
        """Each output's, in the data's own units."""
        data, viewport = self._scene.dataset, Viewport(plot, self._model.extent)
        if self.passed:
            outputs = data.transform.to_label(self.passed.forward.a[-1].T[:MOST_PARTS])
            with paint.saved(painter, plot):
                for unit, heights in enumerate(outputs):
                    ink = paint.as_colour("text" if len(outputs) == 1 else class_ink(unit))
                    is_dim = self._is_one_output and unit != self._output
                    points = _along(viewport, heights)
                    paint.curve(painter, points, ink, (1 if is_dim else 3) * look.line_weight)
        title = data.label_name[:200] if data.is_regression else "output"
        title = paint.elided(title, plot.width() / 2, 15)
        if data.is_regression:  # the curve may pass behind it
            back = QRectF(plot.left() + 6, plot.top() + 3, paint.text_width(title, 15) + 8, 22)
            paint.box(painter, back, "surface", radius=4)
        _draw_title(painter, plot, [Span(title)])

    def draw_parts(self, painter: QPainter, strip: QRectF) -> None:
        """A neuron further back has no part of its own, so its activation is shown instead."""
        paint.line(painter, strip.topLeft(), strip.topRight(), "outline")
        scene, shown, parts = self._scene, self._shown, self.parts
        if not (self.passed and parts):
            return
        if shown and shown.layer < scene.last - 1:
            heights = self.passed.forward.a[shown.layer][:, shown.unit]
            viewport = self._draw_scale(painter, strip, float(np.abs(heights).max()))
            paint.curve(painter, _along(viewport, heights), "active", 3 * look.line_weight)
            _draw_title(painter, strip, [Span("This neuron’s activation")])
            return
        sizes = np.abs(parts.curves).max(axis=1)
        self._units = np.argsort(-sizes, kind="stable")[:MOST_PARTS]
        lit = self._lit_unit()
        if lit is not None:
            self._units = np.append(self._units[self._units != lit], lit)
        viewport = self._draw_scale(painter, strip, max(float(sizes.max()), abs(parts.bias)))
        self._drawn = np.array([_along(viewport, parts.curves[unit]) for unit in self._units])
        self._draw_bias(painter, viewport, parts.bias)
        usual = 1.8 * look.line_weight if len(sizes) <= MOST_WIDE_PARTS else 1
        for unit, points in zip(self._units.tolist(), self._drawn, strict=True):
            ink = paint.blend(sign_token(parts.weights[unit]), 1 if lit in (None, unit) else 0.25)
            paint.curve(painter, points[::3], ink, 3.5 * look.line_weight if unit == lit else usual)
        _draw_title(painter, strip, self._parts_title(lit, len(sizes)))

    def neuron_at(self, place: QPointF) -> Neuron | None:
        """The one whose part passes through here."""
        if not len(self._drawn):
            return None
        distances = np.linalg.norm(self._drawn - (place.x(), place.y()), axis=2).min(axis=1)
        unit = int(self._units[distances.argmin()])
        return Neuron(self._scene.last - 1, unit) if distances.min() < REACH else None

    def place_of_part(self, unit: int, share: float) -> QPointF:
        """At this share, from 0 to 1, of the way along."""
        return QPointF(*self._drawn[self._units == unit][0, round(share * (SAMPLES - 1))])

    def _lit_unit(self) -> int | None:
        part, last = self._scene.selection, self._scene.last
        if isinstance(part, Edge):
            return part.source if part.layer == last else None
        return part.unit if part and part.layer == last - 1 else None

    def _parts_title(self, lit: int | None, count: int) -> list[Span]:
        scene = self._scene
        whose = "z"
        if scene.network.output_size > 1:
            whose += f" for {paint.elided(scene.dataset.class_names[self._output][:99], 70, 15)}"
        if lit is None or not self.parts:
            some = f"The {MOST_PARTS} largest parts" if count > MOST_PARTS else "The parts"
            return [Span(f"{some} of {whose}"), Span("  weight × activation", "muted")]
        weight, layer = float(self.parts.weights[lit]), scene.last - 1
        name = notation.activation(scene.state, layer, lit)
        name = name if layer else paint.elided(notation.input_name(scene.dataset, lit), 70, 15)
        times = [Span(number(weight), sign_token(weight), True), Span(f" × {name}")]
        return [Span(f"Its part of {whose}:  "), *times]

    def _draw_scale(self, painter: QPainter, strip: QRectF, largest: float) -> Viewport:
        """Its ends are round numbers, so that it seldom moves in training."""
        largest = min(max(largest, 0.1), 1e30) if math.isfinite(largest) else 1.0
        power = 10.0 ** math.floor(math.log10(largest))
        limit = power * next((step for step in ROUND_LIMITS if step * power >= largest), 10)
        room = strip.adjusted(0, TITLE + 2, 0, -10)
        viewport = Viewport(room, Extent(0, 1, -limit, limit))
        for value in (-limit, 0, limit):
            y, words = viewport.place((0, value)).y(), number(value)
            if not value:
                paint.line(painter, QPointF(room.left(), y), QPointF(room.right(), y), "border")
            if paint.text_width(words) < 34:  # the room that the axes leave
                paint.text(painter, QRectF(room.right() + 7, y, 0, 0), words, 14, "muted", "left")
        return viewport

    def _draw_bias(self, painter: QPainter, viewport: Viewport, bias: float) -> None:
        start, end = (viewport.place((x, np.nan_to_num(bias))) for x in (0, 1))
        paint.line(painter, start, end, "muted", dashed=True)
        key = QPointF(end.x() - 42, viewport.rect.top() - TITLE / 2 - 1)
        paint.line(painter, key - QPointF(24, 0), key - QPointF(4, 0), "muted", dashed=True)
        paint.text(painter, QRectF(key, key), "bias", 15, "muted", "left")


def _along(viewport: Viewport, heights: ndarray) -> ndarray:
    across = np.linspace(*viewport.extent[:2], len(heights))
    return viewport.places(np.column_stack([across, np.nan_to_num(heights)]))


def _draw_title(painter: QPainter, rect: QRectF, line: list[Span]) -> None:
    room = QRectF(rect.left() + 10, rect.top() + 2, rect.width() - 82, TITLE - 2)
    paint.spans(
        painter, room, line if paint.spans_width(line, 15) <= room.width() else line[:1], 15
    )
