"""The weights from an image into each neuron, as a picture of the same shape."""

import math

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.grid import CellGrid
from nnviz.ui.theme.scales import shade, signed_pixels
from nnviz.ui.views.network.layout import LayerColumn, NetworkLayout

GAP = 3


class TileColumn(LayerColumn):
    """The first layer's tiles in rows, each row beside its own neurons."""

    notes = ("a tile of weights each, bias in the corner", "a tile of weights each")

    def __init__(self, layout: NetworkLayout, left: float) -> None:
        plan, height = layout.plan, layout.height
        assert layout.image and plan.image_shape
        self._image, self._shape = layout.image, plan.image_shape
        units, later = layout.shown(1, int(height / 5)), len(plan.layers) - 2
        room = (plan.width - left) * (0.78 if later == 0 else 0.52 if later == 1 else 0.42)
        across, pitch = _grid(len(units), room, height)
        top = 4 + (height - math.ceil(len(units) / across) * pitch) / 2
        step = (pitch - GAP) / across
        side = min(step * 0.94, 26)
        x = left + across * pitch + 6 + side / 2
        super().__init__(1, units, [], left + across * pitch / 2, x)
        self.caption_room = x + side / 2 - left + 80
        self.tiles: list[QRectF] = []
        self._groups: list[QRectF] = []  # the neurons of each row
        for index in range(len(units)):
            row, at = divmod(index, across)
            y = top + row * pitch
            self.tiles.append(QRectF(left + at * pitch, y, pitch - GAP, pitch - GAP))
            self.rects.append(paint.square(QPointF(x, y + (at + 0.5) * step), side))
            if at == 0:
                self._groups.append(QRectF(x - side / 2 - 2, y, side + 4, step * across))
        if plan.has_bias_unit(1):
            self.bias = paint.square(QPointF(x + side / 2 + 22, 12), 21)

    def neuron_at(self, point: QPointF) -> Neuron | None:
        tiles = zip(self.units, self.tiles, strict=True)
        return next((Neuron(1, unit) for unit, tile in tiles if tile.contains(point)), None)

    def prepare(self, scene: Scene) -> None:
        shades = signed_pixels(scene.theta(1, self.rows), scene.limit(1))
        self._biases = shades[:, 0].tolist()
        self._weights = paint.Strip(shades[:, 1:].reshape(-1, *self._shape))

    def draw(self, painter: QPainter, scene: Scene) -> None:
        between = QRectF(self._image.topRight(), QPointF(self.tiles[0].x(), self._image.bottom()))
        paint.text(painter, between, "×", 22, "muted")
        for group in self._groups:
            paint.box(painter, group, "border", radius=group.width() / 2)
        smooth = painter.worldTransform().m11() < 2.5  # close up, each weight should be seen
        self._weights.draw(painter, dict(enumerate(self.tiles)), smooth)
        corner = min(self.tiles[0].width() / 6, 12)
        for unit, tile, bias in zip(self.units, self.tiles, self._biases, strict=True):
            if scene.last == 1 and scene.sizes[1] > 1:  # each tile is a class's own
                name = paint.elided(scene.dataset.class_names[unit], tile.width() * 0.75, 15, True)
                top = QRectF(tile.left(), tile.top(), tile.width() - 4, 20)
                paint.text(painter, top, name, 15, align="right", bold=True)
            painter.fillRect(QRectF(tile.left(), tile.top(), corner, corner), shade(bias))

    def draw_selection(self, painter: QPainter, scene: Scene) -> None:
        part = scene.selection
        if part and part.layer == 1 and part.unit in self.units:
            tile = self.tiles[part.unit - self.units.start]
            paint.box(painter, paint.grown(tile, 1), None, "accent", 2, 3)
            if isinstance(part, Edge) and part.source is not None:
                for rect in (self._image, tile):
                    pixel = CellGrid(self._shape, rect=rect).cell(
                        *divmod(part.source, self._shape[1])
                    )
                    paint.disc(painter, paint.square(pixel.center(), 9), None, "accent", 2)


def _grid(count: int, width: float, height: float) -> tuple[int, float]:
    """Tiles to a row, and their pitch: as large as fits, with full rows preferred."""

    def pitch(across: int) -> float:
        return min(width / across, height / math.ceil(count / across))

    across = max(range(1, 7), key=lambda n: pitch(n) * (1 if count % n == 0 else 0.8))
    return across, max(pitch(across), GAP + 1)
