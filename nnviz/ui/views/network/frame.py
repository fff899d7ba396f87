"""What all kinds of layer share: neurons, names and the selection. Painters draw the rest."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QColor, QPainter

from nnviz.analysis.scene import Scene, robust_limit
from nnviz.analysis.selection import Neuron, Selection
from nnviz.nn.layers import Dense, Layer
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import stamp
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import level, short
from nnviz.ui.theme import colour
from nnviz.ui.theme.scales import pixels, shade, signed_pixels
from nnviz.ui.views.examples.example import draw_input
from nnviz.ui.views.network import ends
from nnviz.ui.views.network.dense.painter import DensePainter
from nnviz.ui.views.network.layer_painter import LayerPainter
from nnviz.ui.views.network.layout import LayerColumn, LayoutPlan, NetworkLayout
from nnviz.ui.views.network.portraits import WIDEST_GAUGE, Portraits, draw_gauge, gauge_beside
from nnviz.ui.views.network.transition import Transition

PAINTERS: dict[type[Layer], type[LayerPainter]] = {Dense: DensePainter}
PRINTED_SIDE = 46  # a neuron this large has its activation printed in it
SHADES = 32  # of a neuron. Each is kept as a small picture
ENLARGED_PORTRAIT = 132


class NetworkFrame:
    """One is made for each layout. It is prepared from each scene, and then painted."""

    printed_side = PRINTED_SIDE

    def __init__(self, plan: LayoutPlan, layout: NetworkLayout | None = None) -> None:
        kinds = [type(layer) for layer in plan.layers]
        self.layout = layout or NetworkLayout(
            plan, lambda layout, layer, left: PAINTERS[kinds[layer]].place(layout, layer, left)
        )
        self._key_frame: Transition  # whose numbers are written
        self.painters = {
            kind: PAINTERS[kind](self.layout, [at for at, own in enumerate(kinds) if own is kind])
            for kind in dict.fromkeys(kinds[1:])
        }
        self.labels = {e: rect for one in self.painters.values() for e, rect in one.labels.items()}

    def prepare(self, transition: Transition, portraits: Sequence[ndarray] | None) -> None:
        """`portraits[layer]`, if any, pictures each unit on show, as `Portraits` takes them.
        Between key frames it is None, and only the neurons move on."""
        self.transition, self.scene = transition, transition.scene
        self._levels = [
            self._levels_of(column) if column.rects else [] for column in self.layout.columns
        ]
        self._fills = [self._fills_of(column) for column in self.layout.columns]
        if portraits is not None:
            self._key_frame = transition
            self._portraits = [Portraits(pictures) for pictures in portraits]
            for one in self.painters.values():
                one.prepare(self.scene, transition)

    def part_at(self, point: QPointF, within: float) -> Selection:
        parts = (one.part_at(point, within) for one in self.painters.values())
        return self.layout.neuron_at(point) or next(filter(None, parts), None)

    def paint_backdrop(self, painter: QPainter, input_values: ends.InputValues | None) -> None:
        """All that changes slowly in training, or not at all."""
        for one in self.painters.values():
            one.paint_under(painter)
        if (image := self.layout.image) and image.isValid():
            draw_input(painter, image, self.scene)
            words = f"{self.scene.sizes[0]:,} pixels"
            if paint.text_width(words) < image.width() + 24:
                above = QRectF(
                    image.left(), image.top() - 22, max(image.width(), paint.text_width(words)), 20
                )
                paint.text(painter, above, words, ink="muted")
        shown = self.layout.columns[: -1 if self.layout.plan.has_outlet else None]
        for column, portraits in zip(shown, self._portraits, strict=False):
            portraits.draw(painter, dict(enumerate(column.rects)))
        self._paint_names(painter, input_values)

    def paint(self, painter: QPainter) -> None:
        for column in self.layout.columns:
            self._paint_column(painter, column)
        ends.draw_bars(painter, self.layout, self.transition)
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
        return self._key_frame.scene_at(layer).a(layer)

    def _fills_of(self, column: LayerColumn) -> list[QColor]:
        layer = column.layer
        if self.scene.is_hidden(layer) or not column.rects:
            return [colour("sunken")] * len(column.rects)
        if self.layout.plan.has_portraits and not self._shows_delta(layer):
            return []  # their gauges are plain
        if self._shows_delta(layer):
            values = self._values(layer)
            shades = signed_pixels(values[column.rows], robust_limit(values))
        else:
            shades = pixels(
                "activation", np.round(np.multiply(self._levels[layer], SHADES)), 0, SHADES
            )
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
            centre, ink = np.array([(bias.center().x(), bias.center().y())]), colour("sunken").rgb()
            stamp(painter, centre, [ink], bias.width(), _neuron, "+1", "muted")
        if not column.rects:
            return
        side = column.rects[0].width()
        if self.layout.plan.has_portraits:
            self._paint_gauges(painter, layer, dict(enumerate(column.rects)))
        else:
            self._paint_discs(painter, column)
        for at, unit in scene.network.off | scene.flagged:
            if at == layer and (marked := column.rect(unit)):
                if (at, unit) in scene.network.off:
                    cross = paint.grown(marked, -side * 0.1)
                    paint.line(painter, cross.topLeft(), cross.bottomRight(), "bad", 2)
                    paint.line(painter, cross.topRight(), cross.bottomLeft(), "bad", 2)
                else:
                    self._ring(painter, marked, "bad")

    def _paint_gauges(self, painter: QPainter, layer: int, rects: dict[int, QRectF]) -> None:
        """The bar at the side of a portrait rises with its activation for the example on show."""
        is_outlet = self.layout.plan.has_outlet and layer == self.scene.last
        zero = 0.5 if self.scene.activation_range(layer)[0] < 0 else 0.0
        is_plain = not (self.scene.is_hidden(layer) or self._shows_delta(layer))
        for index, rect in rects.items():
            level, gauge = self._levels[layer][index], rect if is_outlet else gauge_beside(rect)
            if is_plain:
                draw_gauge(painter, gauge, zero, level, "active" if level > zero else "inactive")
            else:
                draw_gauge(painter, gauge, 0, 1, self._fills[layer][index])

    def _paint_discs(self, painter: QPainter, column: LayerColumn) -> None:
        side, inks = column.rects[0].width(), [fill.rgb() for fill in self._fills[column.layer]]
        if column.layer == self.scene.last and ends.name_inside(self.scene, 0):
            names = [ends.name_inside(self.scene, unit) for unit in column.units]
            stamp(painter, column.centres, inks, side, _neuron, each=names)
        elif side >= self.printed_side:
            paint.discs(painter, column.rects, self._fills[column.layer], 1.5)
            self._paint_values(painter, column)
        else:
            stamp(painter, column.centres, inks, side, _neuron, "")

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
            if self.layout.plan.beside_plot:  # which shows it large
                rect = rect.united(gauge_beside(rect))
            elif self.layout.plan.has_portraits:
                rect, index = self._enlarged(rect), columns[part.layer].units.index(part.unit)
                self._portraits[part.layer].draw(painter, {index: rect})
                self._paint_gauges(painter, part.layer, {index: rect})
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


def _neuron(
    painter: QPainter, centre: QPointF, side: float, fill: QColor, name: str, ink: str = ""
) -> None:
    rect = paint.square(centre, side)
    paint.disc(painter, rect, fill, "outline", 1 if side < 20 else 1.4)
    if name:
        size = max(int(side * (0.4 if ink else 0.55)), 14)
        paint.text(painter, rect, name, size, ink or paint.readable_on(fill), bold=True)
