"""One frame of the network: prepared from a scene, then painted."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter

from nnviz.analysis.scene import Scene, robust_limit
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import fixed, number
from nnviz.ui.theme import colour
from nnviz.ui.theme.scales import pixels, shade, sign_token, signed_pixels
from nnviz.ui.views.examples.example import example_image
from nnviz.ui.views.network.edges import Strokes, draw_edges, draw_pulses
from nnviz.ui.views.network.layout import LayerColumn, NetworkLayout

PRINTED_SIDE = 34  # a neuron this large has its activation printed in it
NAMED_SIDE = 55  # and one this large has its symbol above it
ENLARGED_PORTRAIT = 132
WIDEST_GAUGE = 7
NAME_SIZE = 15


class NetworkFrame:
    """`portraits[layer]`, if given, pictures each unit on show: shape (units, height, width)."""

    def __init__(
        self,
        scene: Scene,
        layout: NetworkLayout,
        labels: tuple[dict[Edge, QRectF], int],
        portraits: Sequence[ndarray] | None,
    ) -> None:
        self.scene, self.layout = scene, layout
        self.labels, self._label_size = labels
        self.strokes = [Strokes.of(bundle, scene) for bundle in layout.bundles]
        self._fills = [self._fills_of(column) for column in layout.columns]
        self._pictures: dict[int, paint.Strip] = {}
        if scene.image_shape:
            self._input = example_image(scene.dataset, scene.example.raw)
            tiles = signed_pixels(scene.theta(1, layout.columns[1].rows), scene.limit(1))
            self._tile_biases = tiles[:, 0].tolist()
            self._pictures[1] = paint.Strip(tiles[:, 1:].reshape(-1, *scene.image_shape))
        self._levels: dict[int, list[float]] = {}
        for column, pictures in zip(layout.columns, portraits or (), strict=False):
            self._levels[column.layer] = self._levels_of(column)
            self._pictures[column.layer] = paint.Strip(pictures)

    def edge_at(self, point: QPointF, within: float) -> Edge | None:
        for edge, rect in self.labels.items():
            if rect.contains(point):
                return edge
        near = [found for s in self.strokes if (found := s.nearest(point, within))]
        return min(near, key=lambda found: found[0])[1] if near else None

    def paint(self, painter: QPainter) -> None:
        scene, layout = self.scene, self.layout
        draw_edges(painter, self.strokes, any(len(strokes.selected) for strokes in self.strokes))
        if scene.walk and scene.walk.progress < 1:
            kind, layer = scene.walk.stage
            for strokes in self.strokes:
                if (kind, strokes.bundle.layer) in [("forward", layer), ("backward", layer + 1)]:
                    draw_pulses(painter, strokes, scene.walk.progress, kind == "backward")
        if layout.image:
            self._paint_image_and_tiles(painter, layout.image, layout.columns[1])
        for column in layout.columns:
            self._paint_column(painter, column)
        self._paint_names(painter)
        if self.labels:
            self._paint_labels(painter)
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

    def _paint_image_and_tiles(self, painter: QPainter, image: QRectF, column: LayerColumn) -> None:
        paint.picture(painter, image, self._input)
        paint.box(painter, image, outline="outline")
        times = QRectF(
            image.right(), image.top(), column.tiles[0].left() - image.right(), image.height()
        )
        paint.text(painter, times, "×", 22, "muted")
        for group in column.groups:
            paint.box(painter, group, "border", radius=group.width() / 2)
        smooth = painter.worldTransform().m11() < 2.5  # close up, each weight should be seen
        self._pictures[1].draw(painter, dict(enumerate(column.tiles)), smooth)
        if len(self.scene.sizes) == 2 and self.scene.sizes[1] > 1:  # each tile is a class's own
            for unit, rect in zip(column.units, column.tiles, strict=True):
                name = paint.elided(
                    self.scene.dataset.class_names[unit], rect.width() * 0.75, 15, True
                )
                paint.text(
                    painter,
                    QRectF(rect.left(), rect.top(), rect.width() - 4, 20),
                    name,
                    15,
                    align="right",
                    bold=True,
                )
        corner = min(column.tiles[0].width() / 6, 12)
        for rect, bias in zip(column.tiles, self._tile_biases, strict=True):
            painter.fillRect(QRectF(rect.left(), rect.top(), corner, corner), shade(bias))

    def _paint_column(self, painter: QPainter, column: LayerColumn) -> None:
        scene, layer = self.scene, column.layer
        if column.bias:
            paint.disc(painter, column.bias, "sunken", "outline", 1.2)
            paint.text(
                painter, column.bias, "+1", max(column.bias.width() * 0.4, 11), "muted", bold=True
            )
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
        self._pictures[layer].draw(painter, rects, smooth=True)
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
            written = _short(value) if self._shows_delta(layer) else fixed(value)
            span = paint.text_width(written, 100, True) / 100
            size = min(rect.width() * 0.4, rect.width() * 0.78 / span)
            hidden = scene.is_hidden(layer)
            paint.text(
                painter,
                rect,
                "?" if hidden else written,
                int(size),
                paint.readable_on(fill),
                bold=True,
            )
            if layer and column.is_roomy and self.labels:
                name = notation.activation(layer, unit, scene.sizes)
                name = notation.symbol("δ", layer, unit) if self._shows_delta(layer) else name
                above = QRectF(rect.left(), rect.top() - 25, rect.width(), 20)
                paint.text(painter, above, name, 16, "muted")

    def _paint_names(self, painter: QPainter) -> None:
        scene, plan = self.scene, self.layout.plan
        first, last = self.layout.columns[0], self.layout.columns[-1]
        for unit, rect in zip(first.units, first.rects, strict=True):
            size = 20 if rect.width() > NAMED_SIDE and plan.margins[0] < 60 else NAME_SIZE
            name = notation.input_name(scene.dataset, unit)
            if (
                paint.text_width(name, size) > plan.margins[0] - 8
            ):  # "island = Dream" keeps its value
                name = paint.elided(name.rpartition(" = ")[2], plan.margins[0] - 8, size)
            paint.text(
                painter,
                QRectF(0, rect.top(), rect.left() - 7, rect.height()),
                name,
                size,
                align="right",
            )
        if scene.network.output_size == 1:
            return
        for unit, rect in zip(last.units, last.rects, strict=True):
            wins = unit == scene.answer and not scene.answer_is_hidden
            size = min(NAME_SIZE + 2 * bool(plan.image_shape), int(rect.height()) + 4)
            name = paint.elided(scene.dataset.class_names[unit], plan.margins[1] - 6, size, wins)
            beside = QRectF(
                rect.right() + 8 + 3 * plan.has_portraits,
                rect.top(),
                plan.margins[1],
                rect.height(),
            )
            paint.text(painter, beside, name, size, "text" if wins else "muted", "left", wins)

    def _paint_labels(self, painter: QPainter) -> None:
        for strokes in self.strokes:
            for index, value in enumerate(strokes.values.tolist()):
                edge = strokes.bundle.edge(index)
                rect, written, chosen = (
                    self.labels[edge],
                    _short(value),
                    edge == self.scene.selection,
                )
                outline = "accent" if chosen else "border"
                spare = max(
                    rect.width() - paint.text_width(written, self._label_size, True) - 14, 0
                )
                pill = rect.adjusted(spare / 2, 0, -spare / 2, 0)
                paint.box(painter, pill, "surface", outline, rect.height() / 2, 1 + chosen)
                span = paint.Span(written, sign_token(value), True)
                paint.spans(painter, paint.grown(rect, -2), [span], self._label_size, "centre")

    def _paint_selection(self, painter: QPainter) -> None:
        selection = self.scene.selection
        if selection is None:
            return
        column = self.layout.columns[selection.layer]
        if selection.unit not in column.units:
            return
        index = selection.unit - column.units.start
        if column.tiles:
            paint.box(painter, paint.grown(column.tiles[index], 1), None, "accent", 2, 3)
            if isinstance(selection, Edge) and selection.source is not None:
                for rect in (self.layout.image, column.tiles[index]):
                    self._mark_pixel(painter, rect, selection.source)
        if isinstance(selection, Neuron):
            rect = column.rects[index]
            if self.layout.plan.has_portraits:
                rect = self._enlarged(rect)
                self._paint_portraits(painter, selection.layer, {index: rect})
                rect = rect.adjusted(0, 0, WIDEST_GAUGE, 0)
            self._ring(painter, rect, "accent")

    def _enlarged(self, rect: QRectF) -> QRectF:
        side = min(ENLARGED_PORTRAIT, self.layout.bottom - 12)
        x = np.clip(
            rect.center().x(), side / 2 + 6, self.layout.plan.width - side / 2 - 6 - WIDEST_GAUGE
        )
        y = np.clip(rect.center().y(), side / 2 + 6, self.layout.bottom - side / 2 - 6)
        return paint.square(QPointF(x, y), side)

    def _mark_pixel(self, painter: QPainter, rect: QRectF | None, pixel: int) -> None:
        if rect and self.scene.image_shape:
            rows, columns = self.scene.image_shape
            y, x = divmod(pixel, columns)
            offset = QPointF((x + 0.5) / columns * rect.width(), (y + 0.5) / rows * rect.height())
            paint.disc(painter, paint.square(rect.topLeft() + offset, 9), None, "accent", 2)

    def _ring(self, painter: QPainter, rect: QRectF, ink: str) -> None:
        ring = paint.grown(rect, 3 if rect.width() > 20 else 1.5)
        radius = 4 if self.layout.plan.has_portraits else ring.width() / 2
        paint.box(painter, ring, None, ink, radius, 2.5)


def _short(value: float) -> str:
    """At most about five characters."""
    if 0 < abs(value) < 0.0005:
        return "≈0"
    return number(round(value, 2 if abs(value) >= 0.01 else 3))
