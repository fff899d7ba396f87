"""What all kinds of layer share: neurons, names and the selection. Painters draw the rest."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter

from nnviz.analysis.scene import Scene, robust_limit
from nnviz.analysis.selection import Neuron, Selection
from nnviz.nn.layers import Dense, Layer
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import level, short
from nnviz.ui.theme import colour
from nnviz.ui.theme.scales import pixels, shade, signed_pixels
from nnviz.ui.views.examples.example import draw_input
from nnviz.ui.views.network import ends
from nnviz.ui.views.network.dense.painter import DensePainter
from nnviz.ui.views.network.layer_painter import LayerPainter
from nnviz.ui.views.network.layout import LayerColumn, LayoutPlan, NetworkLayout
from nnviz.ui.views.network.transition import Transition

PAINTERS: dict[type[Layer], type[LayerPainter]] = {Dense: DensePainter}
PRINTED_SIDE = 46  # a neuron this large has its activation printed in it
ENLARGED_PORTRAIT = 132
WIDEST_GAUGE = 7


class NetworkFrame:
    """One is made for each layout. It is prepared from each scene, and then painted."""

    printed_side = PRINTED_SIDE

    def __init__(self, plan: LayoutPlan, layout: NetworkLayout | None = None) -> None:
        kinds = [type(layer) for layer in plan.layers]
        self.layout = layout or NetworkLayout(
            plan, lambda layout, layer, left: PAINTERS[kinds[layer]].place(layout, layer, left)
        )
        self.painters = {
            kind: PAINTERS[kind](self.layout, [at for at, own in enumerate(kinds) if own is kind])
            for kind in dict.fromkeys(kinds[1:])
        }
        self.labels = {e: rect for one in self.painters.values() for e, rect in one.labels.items()}

    def prepare(self, transition: Transition, portraits: Sequence[ndarray]) -> None:
        """`portraits[layer]`, if any, pictures each unit on show: shape (units, height, width)."""
        self.transition, self.scene = transition, transition.scene
        self._fills = [self._fills_of(column) for column in self.layout.columns]
        self._levels = [self._levels_of(column) for column in self.layout.columns if portraits]
        self._portraits = [paint.Strip(pictures) for pictures in portraits]
        for one in self.painters.values():
            one.prepare(self.scene, transition)

    def part_at(self, point: QPointF, within: float) -> Selection:
        parts = (one.part_at(point, within) for one in self.painters.values())
        return self.layout.neuron_at(point) or next(filter(None, parts), None)

    def paint(self, painter: QPainter, input_values: ends.InputValues | None) -> None:
        for one in self.painters.values():
            one.paint_under(painter)
        if (image := self.layout.image) and image.isValid():
            draw_input(painter, image, self.scene)
        for column in self.layout.columns:
            self._paint_column(painter, column)
        self._paint_names(painter, input_values)
        for one in self.painters.values():
            one.paint_over(painter)
        self._paint_selection(painter)

    def _paint_names(self, painter: QPainter, input_values: ends.InputValues | None) -> None:
        ends.draw_inputs(painter, self.layout, self.scene, input_values)
        ends.draw_outputs(painter, self.layout, self.transition)

    def _shows_delta(self, layer: int) -> bool:
        return self.scene.walk is not None and self.scene.walk.shows_delta(layer)

    def _values(self, layer: int) -> ndarray:
        walk = self.scene.walk
        if walk and self._shows_delta(layer):
            return walk.update.delta(layer, walk.example)
        return self.transition.scene_at(layer).a(layer)

    def _fills_of(self, column: LayerColumn) -> list[QColor]:
        layer = column.layer
        if self.scene.is_hidden(layer) or not column.rects:
            return [colour("sunken")] * len(column.rects)
        if self._shows_delta(layer):
            values = self._values(layer)
            shades = signed_pixels(values[column.rows], robust_limit(values))
        else:
            shades = pixels("activation", np.array(self._levels_of(column)), 0, 1)
        return [shade(pixel) for pixel in shades.tolist()]

    def _levels_of(self, column: LayerColumn) -> list[float]:
        """How full each neuron is, from 0 to 1. An error δ is told by colour alone."""
        if self.scene.is_hidden(column.layer) or self._shows_delta(column.layer):
            return [1.0] * len(column.rects)
        layer, rows = column.layer, column.rows

        def levels(scene: Scene) -> ndarray:
            shown = scene.a(layer)[rows] * (not scene.is_hidden(layer))
            return np.interp(shown, scene.activation_range(layer), (0, 1))

        return self.transition.mix(layer, levels).tolist()

    def _paint_column(self, painter: QPainter, column: LayerColumn) -> None:
        scene, layer = self.scene, column.layer
        if bias := column.bias:
            paint.disc(painter, bias, "sunken", "outline", 1.2)
            paint.text(painter, bias, "+1", max(bias.width() * 0.4, 14), "muted", bold=True)
        if not column.rects:
            return
        side = column.rects[0].width()
        if self.layout.plan.has_portraits:
            self._paint_portraits(painter, layer, dict(enumerate(column.rects)))
        else:
            paint.discs(painter, column.rects, self._fills[layer], 1 if side < 20 else 1.5)
            if layer == scene.last and ends.name_inside(scene, 0):
                self._paint_class_names(painter, column)
            elif side >= self.printed_side:
                self._paint_values(painter, column)
        for at, unit in scene.network.off | scene.flagged:
            if at == layer and (marked := column.rect(unit)):
                if (at, unit) in scene.network.off:
                    cross = paint.grown(marked, -side * 0.1)
                    paint.line(painter, cross.topLeft(), cross.bottomRight(), "bad", 2)
                    paint.line(painter, cross.topRight(), cross.bottomLeft(), "bad", 2)
                else:
                    self._ring(painter, marked, "bad")

    def _paint_portraits(self, painter: QPainter, layer: int, rects: dict[int, QRectF]) -> None:
        """The bar at the side of each rises with its activation for the example on show."""
        frames, empty = [], colour("surface")
        self._portraits[layer].draw(painter, rects, smooth=True)
        zero = 0.5 if self.scene.activation_range(layer)[0] < 0 else 0.0
        # Upright edges are crisper without antialiasing, and much quicker.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for index, rect in rects.items():
            width = min(max(rect.width() / 6, 4), WIDEST_GAUGE)
            gauge = QRectF(rect.right(), rect.top(), width, rect.height())
            painter.fillRect(gauge, empty)
            low, high = sorted((zero, self._levels[layer][index]))
            bar = gauge.adjusted(0, gauge.height() * (1 - high), 0, -gauge.height() * low)
            painter.fillRect(bar, self._fills[layer][index])
            frames += [rect, gauge]
        painter.setPen(paint.pen("outline", 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRects(*frames)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _paint_class_names(self, painter: QPainter, column: LayerColumn) -> None:
        for unit, rect, fill in zip(column.units, column.rects, self._fills[-1], strict=True):
            name, size = ends.name_inside(self.scene, unit), max(int(rect.width() * 0.55), 14)
            paint.text(painter, rect, name, size, paint.readable_on(fill), bold=True)

    def _paint_values(self, painter: QPainter, column: LayerColumn) -> None:
        scene, layer = self.scene, column.layer
        for unit, rect, fill in zip(column.units, column.rects, self._fills[layer], strict=True):
            value = float(self._values(layer)[unit])
            activation = scene.network.layers[layer].activation
            written = short(value) if self._shows_delta(layer) else level(value, activation)
            span = paint.text_width(written, 100, True) / 100
            size = min(rect.width() * 0.4, rect.width() * 0.86 / span)
            written = "?" if scene.is_hidden(layer) else written
            paint.text(painter, rect, written, int(size), paint.readable_on(fill), bold=True)
            if layer and column.is_roomy and self.labels:
                name = notation.activation(scene.state, layer, unit)
                name = (
                    notation.delta(scene.state, layer, unit) if self._shows_delta(layer) else name
                )
                above = QRectF(rect.left(), rect.top() - 25, rect.width(), 20)
                paint.text(painter, above, name, 16, "muted")

    def _paint_selection(self, painter: QPainter) -> None:
        part, columns = self.scene.selection, self.layout.columns
        if isinstance(part, Neuron) and (rect := columns[part.layer].rect(part.unit)):
            if self.layout.plan.has_portraits:
                rect, index = self._enlarged(rect), columns[part.layer].units.index(part.unit)
                self._paint_portraits(painter, part.layer, {index: rect})
                rect = rect.adjusted(0, 0, WIDEST_GAUGE, 0)
            self._ring(painter, rect, "accent")

    def _enlarged(self, rect: QRectF) -> QRectF:
        side = min(ENLARGED_PORTRAIT, self.layout.height - 12)
        margin, room = (
            side / 2 + 6,
            (self.layout.plan.width - WIDEST_GAUGE, self.layout.plan.height),
        )
        centre = np.clip((rect.center().x(), rect.center().y()), margin, np.subtract(room, margin))
        return paint.square(QPointF(*centre), side)

    def _ring(self, painter: QPainter, rect: QRectF, ink: str) -> None:
        ring = paint.grown(rect, 3 if rect.width() > 20 else 1.5)
        radius = 4 if self.layout.plan.has_portraits else ring.width() / 2
        paint.box(painter, ring, None, ink, radius, 2.5)
