"""The painter of dense layers."""

from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Selection
from nnviz.ui.views.network.dense.edges import Bundle, draw_edges
from nnviz.ui.views.network.dense.labels import draw_labels, place_labels
from nnviz.ui.views.network.dense.tiles import TileColumn
from nnviz.ui.views.network.layer_painter import LayerPainter
from nnviz.ui.views.network.layout import NetworkLayout


class DensePainter(LayerPainter):
    def __init__(self, layout: NetworkLayout, layers: list[int]) -> None:
        first = layout.columns[1]
        self.tiles = first if isinstance(first, TileColumn) else None
        self.bundles = [Bundle(layout, at) for at in layers if layout.columns[at - 1].bias]
        self.labels, self._label_size = place_labels(layout, self.bundles)

    @staticmethod
    def place(layout: NetworkLayout, layer: int, left: float) -> TileColumn | None:
        return TileColumn(layout, left) if layer == 1 and layout.image else None

    def prepare(self, scene: Scene) -> None:
        self._scene = scene
        for bundle in self.bundles:
            bundle.prepare(scene)
        if self.tiles:
            self.tiles.prepare(scene)

    def paint_under(self, painter: QPainter) -> None:
        draw_edges(painter, self.bundles)
        if (walk := self._scene.walk) and walk.progress < 1:
            for bundle in self.bundles:
                if walk.stage in [("forward", bundle.layer), ("backward", bundle.layer - 1)]:
                    bundle.draw_pulses(painter, walk.progress, walk.stage.kind == "backward")
        if self.tiles:
            self.tiles.draw(painter, self._scene)

    def paint_over(self, painter: QPainter) -> None:
        if self.labels:
            draw_labels(painter, self.bundles, self.labels, self._label_size, self._scene.selection)
        if self.tiles:
            self.tiles.draw_selection(painter, self._scene)

    def part_at(self, point: QPointF, within: float) -> Selection:
        if self.tiles and (neuron := self.tiles.neuron_at(point)):
            return neuron
        for edge, rect in self.labels.items():
            if rect.contains(point):
                return edge
        near = (bundle.nearest(point) for bundle in self.bundles)
        distance, nearest = min(near, key=lambda found: found[0], default=(0, None))
        return nearest if distance <= within else None
