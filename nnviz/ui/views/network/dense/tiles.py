"""The weights from an image into each neuron, as a picture of the same shape."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.drawing.grid import CellGrid
from nnviz.ui.theme import look
from nnviz.ui.theme.scales import signed_pixels
from nnviz.ui.views.network.layout import (
    INLET,
    LARGEST_AMONG_MANY,
    LEAST_SHOWN,
    LayerColumn,
    NetworkLayout,
)
from nnviz.ui.views.network.transition import Transition

GAP, SIDE_GAP = 7, 12
SMALLEST_TILE, LARGEST_TILE = 28, 132  # rather than go below the first, it shows fewer
MOST_TILES = 30
SILENT = 0.45  # the depth of colour of a tile whose neuron does not fire


class TileColumn(LayerColumn):
    """Each tile stands level with its neuron, on the wire that leads there from the image."""

    notes = (", each beside what it looks for",)

    def __init__(self, layout: NetworkLayout, left: float) -> None:
        plan, later = layout.plan, len(layout.plan.layers) - 2
        assert layout.image is not None and plan.image_shape
        self._image, self._shape = layout.image, plan.image_shape
        units = layout.shown(1, MOST_TILES if later else int(layout.height / 26))
        room = (plan.width - plan.margins[1] - left - 40) * (1, 0.48, 0.42, 0.3)[min(later, 3)]
        across, pitch = _staggered(len(units), room, layout.height)
        while later and len(units) > LEAST_SHOWN and across * pitch - GAP < SMALLEST_TILE:
            units = units[: max(len(units) - 4, LEAST_SHOWN)]
            across, pitch = _staggered(len(units), room, layout.height)
        side = across * pitch - GAP
        disc = min(pitch - 2, (LARGEST_AMONG_MANY, 30, 20)[min(later, 2)])
        x = left + across * (side + SIDE_GAP) + 6 + disc / 2
        x = x if later else max(x, plan.width - plan.margins[1] - disc / 2)
        left = x - disc / 2 - 6 - across * (side + SIDE_GAP)
        super().__init__(1, units, [], (left + x) / 2, x)
        self.tiles: list[QRectF] = []
        for index in range(len(units)):
            y = layout.middle + (index - (len(units) - 1) / 2) * pitch
            centre = QPointF(left + index % across * (side + SIDE_GAP) + side / 2, y)
            self.tiles.append(paint.square(centre, side))
            self.rects.append(paint.square(QPointF(x, y), disc))
        if plan.has_bias_unit(1):
            y = max(self.rects[0].top() - 16, layout.top + 13)
            is_clear = y + 14 < self.rects[0].top()
            self.bias = paint.square(QPointF(x + (0 if is_clear else 26), y), 26)
        self._ys = np.array([tile.center().y() for tile in self.tiles])
        inlet = self._image.center().y() + (self._ys - layout.middle) * 0.1
        self._fan = paint.s_curves(
            np.column_stack([np.full(len(units), self._image.right()), inlet]),
            np.column_stack([np.full(len(units), max(left, INLET)), self._ys]),
            12,
        )
        self._wires = CachedDrawing()

    def neuron_at(self, point: QPointF) -> Neuron | None:
        tiles = zip(self.units, self.tiles, strict=True)
        return next((Neuron(1, unit) for unit, tile in tiles if tile.contains(point)), None)

    def _prepare(self, scene: Scene, transition: Transition) -> None:
        self._along = transition.along(1)
        if scene.walk and scene.walk.stage == ("forward", 1):
            self._along = scene.walk.progress
        self._firing = transition.mix(1, self._firing_in)
        depths = SILENT + (1 - SILENT) * self._firing
        if scene.is_hidden(1) or scene.example_is_blank or scene.colouring_of(1) == "gradient":
            depths[:] = 1
        if part := scene.selection:
            self._firing = self._firing * self._concerns(scene)
            depths = np.where(
                self._concerns(scene), np.maximum(depths, part.layer == 1), SILENT / 1.8
            )
        weights = (
            transition.mix(1, self._weights_in)
            if not transition.travels
            else self._weights_in(scene)
        )
        shades = signed_pixels(weights.clip(-1, 1) * depths[:, None].astype(weights.dtype), 1)
        self._weights = paint.Strip(shades.reshape(-1, *self._shape))

    def draw(self, painter: QPainter, scene: Scene, transition: Transition) -> None:
        self._prepare(scene, transition)
        room = QRectF(QPointF(self._image.right(), self._ys[0] - 2), self.rects[-1].bottomRight())
        self._wires.draw_in(painter, room.united(self._image), None, self._draw_wires)
        if 0 < self._along < 1:
            paint.dots(painter, self._fan[:, round(self._along * 12)], "active", 6)
        firing = [(at, level) for at, level in enumerate(self._firing.tolist()) if level > 0.1]
        # Upright edges are crisper without antialiasing, and much quicker.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        rim = 2 * look.line_weight
        for at, level in firing:
            tile, y = self.tiles[at], self._ys[at]
            wire = QRectF(tile.right(), y - rim / 2, self.rects[at].x() - tile.right() + 1, rim)
            painter.fillRect(wire, paint.blend("active", level))
        for tile in self.tiles:
            painter.fillRect(paint.grown(tile, 1), paint.as_colour("border"))
        for at, level in firing:
            painter.fillRect(paint.grown(self.tiles[at], rim), paint.blend("active", level))
        smooth = painter.worldTransform().m11() < 2.5  # close up, each weight should be seen
        self._weights.draw(painter, dict(enumerate(self.tiles)), smooth)

    def draw_selection(self, painter: QPainter, scene: Scene) -> None:
        part = scene.selection
        if part and part.layer == 1 and part.unit in self.units:
            at = self.units.index(part.unit)
            tile = self.tiles[at]
            paint.curve(painter, self._fan[at], "accent", 2)
            paint.line(
                painter,
                QPointF(*self._fan[at, -1]),
                QPointF(tile.left(), self._ys[at]),
                "accent",
                2,
            )
            start, end = (QPointF(x, self._ys[at]) for x in (tile.right(), self.rects[at].left()))
            paint.line(painter, start, end, "accent", 2.5)
            paint.box(painter, paint.grown(tile, 1), None, "accent", 2, 3)
            if isinstance(part, Edge) and part.source is not None:
                for rect in filter(QRectF.isValid, (self._image, tile)):
                    grid = CellGrid(self._shape, rect=rect)
                    pixel = grid.cell(*divmod(part.source, self._shape[1]))
                    paint.disc(painter, paint.square(pixel.center(), 9), None, "accent", 2)

    def _weights_in(self, scene: Scene) -> np.ndarray:
        return scene.theta(1, self.rows)[:, 1:] / scene.limit(1)

    def _firing_in(self, scene: Scene) -> np.ndarray:
        if scene.is_hidden(1) or (scene.walk and scene.walk.shows_delta(1)):
            return np.zeros(len(self.units))
        return np.fmin(np.fmax(scene.a(1)[self.rows] / scene.activation_range(1)[1], 0), 1)

    def _concerns(self, scene: Scene) -> np.ndarray:
        """Which tiles have a part in the selection."""
        part = scene.selection
        if part and part.layer == 1:
            return self.rows == part.unit
        if isinstance(part, Edge) and part.layer == 2:
            return self.rows == part.source
        shares = np.abs(scene.paths.shares.get(1, np.zeros(scene.sizes[1])))
        return shares[self.rows] > max(
            np.sort(shares)[-10:][0] * (len(shares) > 9), 0.08 * shares.max()
        )

    def _draw_wires(self, painter: QPainter) -> None:
        painter.setPen(
            paint.pen(paint.blend("outline", min(0.45 * painter.deviceTransform().m11(), 1)), 0)
        )
        paint.curves(painter, self._fan)
        ends = [(rect.left(), rect.center().y()) for rect in self.rects]
        paint.segments(painter, np.hstack([self._fan[:, -1], ends]))


def _staggered(count: int, width: float, height: float) -> tuple[int, float]:
    """Columns of tiles, and the pitch of their neurons, for the largest tiles that fit."""

    def pitch(across: int) -> float:
        widest = min(width / across - SIDE_GAP, LARGEST_TILE)
        return min((height + GAP) / (count - 1 + across), (widest + GAP) / across)

    fills = [
        n for n in range(1, 5 if count > 12 else 4) if pitch(n) * (count - 1 + n) > 0.88 * height
    ] or [1]
    across = max(fills, key=lambda n: n * pitch(n) - n)
    return across, max(pitch(across), 8)
