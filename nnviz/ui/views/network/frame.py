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
from nnviz.ui.model.numbers import fixed, short
from nnviz.ui.theme import colour
from nnviz.ui.theme.scales import pixels, shade, signed_pixels
from nnviz.ui.views.examples.example import example_image
from nnviz.ui.views.network.dense.painter import DensePainter
from nnviz.ui.views.network.layer_painter import LayerPainter
from nnviz.ui.views.network.layout import LayerColumn, LayoutPlan, NetworkLayout

PAINTERS: dict[type[Layer], type[LayerPainter]] = {Dense: DensePainter}
PRINTED_SIDE = 34  # a neuron this large has its activation printed in it
NAMED_SIDE = 55  # and one this large has its symbol above it
ENLARGED_PORTRAIT = 132
WIDEST_GAUGE = 7
NAME_SIZE = 15


class NetworkFrame:
    """One is made for each layout. It is prepared from each scene, and then painted."""

    def __init__(self, plan: LayoutPlan) -> None:
        kinds = [type(layer) for layer in plan.layers]
        self.layout = NetworkLayout(
            plan, lambda layout, layer, left: PAINTERS[kinds[layer]].place(layout, layer, left)
        )
        self.painters = {
            kind: PAINTERS[kind](self.layout, [at for at, own in enumerate(kinds) if own is kind])
            for kind in dict.fromkeys(kinds[1:])
        }
        self.labels = {e: rect for one in self.painters.values() for e, rect in one.labels.items()}

    def prepare(self, scene: Scene, portraits: Sequence[ndarray]) -> None:
        """`portraits[layer]`, if any, pictures each unit on show: shape (units, height, width)."""
        self.scene = scene
        self._fills = [self._fills_of(column) for column in self.layout.columns]
        self._levels = [self._levels_of(column) for column in self.layout.columns if portraits]
        self._portraits = [paint.Strip(pictures) for pictures in portraits]
        for one in self.painters.values():
            one.prepare(scene)

    def part_at(self, point: QPointF, within: float) -> Selection:
        parts = (one.part_at(point, within) for one in self.painters.values())
        return self.layout.neuron_at(point) or next(filter(None, parts), None)

    def paint(self, painter: QPainter) -> None:
        if image := self.layout.image:
            paint.picture(painter, image, example_image(self.scene.dataset, self.scene.example.raw))
            paint.box(painter, image, outline="outline")
        for one in self.painters.values():
            one.paint_under(painter)
        for column in self.layout.columns:
            self._paint_column(painter, column)
        self._paint_names(painter)
        for one in self.painters.values():
            one.paint_over(painter)
        self._paint_selection(painter)

    def _shows_delta(self, layer: int) -> bool:
        return self.scene.walk is not None and self.scene.walk.shows_delta(layer)

    def _values(self, layer: int) -> ndarray:
        walk = self.scene.walk
        if walk and self._shows_delta(layer):
            return walk.update.delta(layer, walk.example)
        return self.scene.a(layer)

    def _fills_of(self, column: LayerColumn) -> list[QColor]:
        layer = column.layer
        if self.scene.is_hidden(layer) or not column.rects:
            return [colour("sunken")] * len(column.rects)
        values = self._values(layer)
        if self._shows_delta(layer):
            shades = signed_pixels(values[column.rows], robust_limit(values))
        else:
            shades = pixels("activation", values[column.rows], *self.scene.activation_range(layer))
        return [shade(pixel) for pixel in shades.tolist()]

    def _levels_of(self, column: LayerColumn) -> list[float]:
        """How full each portrait's bar is. An error δ is told by colour alone."""
        if self.scene.is_hidden(column.layer) or self._shows_delta(column.layer):
            return [1.0] * len(column.rects)
        values = self.scene.a(column.layer)[column.rows]
        return np.interp(values, self.scene.activation_range(column.layer), (0, 1)).tolist()

    def _paint_column(self, painter: QPainter, column: LayerColumn) -> None:
        scene, layer = self.scene, column.layer
        if bias := column.bias:
            paint.disc(painter, bias, "sunken", "outline", 1.2)
            paint.text(painter, bias, "+1", max(bias.width() * 0.4, 11), "muted", bold=True)
        if not column.rects:
            return
        side = column.rects[0].width()
        if self.layout.plan.has_portraits:
            self._paint_portraits(painter, layer, dict(enumerate(column.rects)))
        else:
            paint.discs(painter, column.rects, self._fills[layer], 1 if side < 20 else 1.5)
            if side >= PRINTED_SIDE:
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

    def _paint_values(self, painter: QPainter, column: LayerColumn) -> None:
        scene, layer = self.scene, column.layer
        for unit, rect, fill in zip(column.units, column.rects, self._fills[layer], strict=True):
            value = float(self._values(layer)[unit])
            written = short(value) if self._shows_delta(layer) else fixed(value)
            span = paint.text_width(written, 100, True) / 100
            size = min(rect.width() * 0.4, rect.width() * 0.78 / span)
            written = "?" if scene.is_hidden(layer) else written
            paint.text(painter, rect, written, int(size), paint.readable_on(fill), bold=True)
            if layer and column.is_roomy and self.labels:
                name = notation.activation(layer, unit, scene.sizes)
                name = notation.symbol("δ", layer, unit) if self._shows_delta(layer) else name
                above = QRectF(rect.left(), rect.top() - 25, rect.width(), 20)
                paint.text(painter, above, name, 16, "muted")

    def _paint_names(self, painter: QPainter) -> None:
        scene, plan = self.scene, self.layout.plan
        first, last, (left, right) = self.layout.columns[0], self.layout.columns[-1], plan.margins
        for unit, rect in zip(first.units, first.rects, strict=True):
            size = 20 if rect.width() > NAMED_SIDE and left < 60 else NAME_SIZE
            name = notation.input_name(scene.dataset, unit)
            if paint.text_width(name, size) > left - 8:  # "island = Dream" keeps its value
                name = paint.elided(name.rpartition(" = ")[2], left - 8, size)
            beside = QRectF(0, rect.top(), rect.left() - 7, rect.height())
            paint.text(painter, beside, name, size, align="right")
        if scene.network.output_size == 1:
            return
        for unit, rect in zip(last.units, last.rects, strict=True):
            wins = unit == scene.answer and not scene.answer_is_hidden
            size = min(NAME_SIZE + 2 * bool(plan.image_shape), int(rect.height()) + 4)
            name = paint.elided(scene.dataset.class_names[unit], right - 6, size, wins)
            beside = rect.translated(rect.width() + 8 + 3 * plan.has_portraits, 0)
            paint.text(painter, beside, name, size, "text" if wins else "muted", "left", wins)

    def _paint_selection(self, painter: QPainter) -> None:
        part, columns = self.scene.selection, self.layout.columns
        if isinstance(part, Neuron) and (rect := columns[part.layer].rect(part.unit)):
            if self.layout.plan.has_portraits:
                rect, index = self._enlarged(rect), part.unit - columns[part.layer].units.start
                self._paint_portraits(painter, part.layer, {index: rect})
                rect = rect.adjusted(0, 0, WIDEST_GAUGE, 0)
            self._ring(painter, rect, "accent")

    def _enlarged(self, rect: QRectF) -> QRectF:
        side = min(ENLARGED_PORTRAIT, self.layout.bottom - 12)
        margin, room = side / 2 + 6, (self.layout.plan.width - WIDEST_GAUGE, self.layout.bottom)
        centre = np.clip((rect.center().x(), rect.center().y()), margin, np.subtract(room, margin))
        return paint.square(QPointF(*centre), side)

    def _ring(self, painter: QPainter, rect: QRectF, ink: str) -> None:
        ring = paint.grown(rect, 3 if rect.width() > 20 else 1.5)
        radius = 4 if self.layout.plan.has_portraits else ring.width() / 2
        paint.box(painter, ring, None, ink, radius, 2.5)
