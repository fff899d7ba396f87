"""The painter of dense layers."""

from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Selection
from nnviz.ui.views.network.dense.edges import Bundle
from nnviz.ui.views.network.dense.labels import draw_labels, may_be_labelled, place_labels
from nnviz.ui.views.network.dense.tiles import TileColumn
from nnviz.ui.views.network.layer_painter import LayerPainter
from nnviz.ui.views.network.layout import NetworkLayout
from nnviz.ui.views.network.transition import Transition


class DensePainter(LayerPainter):
    def __init__(self, layout: NetworkLayout, layers: list[int]) -> None:
        first = layout.columns[1]
        self.tiles = first if isinstance(first, TileColumn) else None
        wired = [at for at in layers if layout.columns[at - 1].bias]
        self._edges = sum(Bundle.count(layout, at) for at in wired)
        self._is_small = may_be_labelled(layout, self._edges)
        self.bundles = [Bundle(layout, at, straight=self._is_small) for at in wired]
        self.labels, self._label_size = place_labels(layout, self.bundles * self._is_small)

    @staticmethod
    def place(layout: NetworkLayout, layer: int, left: float) -> TileColumn | None:
        return TileColumn(layout, left) if layer == 1 and layout.image is not None else None

    def prepare(self, scene: Scene, transition: Transition) -> None:
        self._scene, self._transition = scene, transition
        for bundle in self.bundles:
            bundle.prepare(scene, transition)

    def paint_under(self, painter: QPainter) -> None:
        if self.tiles:
            self.tiles.draw(painter, self._scene, self._transition)
        for bundle in self.bundles:
            if self._is_small:
                bundle.draw_wires(painter)
            else:
                bundle.draw_faint(painter, self._edges)
                bundle.draw_lit(painter)
        if self.labels:
            draw_labels(painter, self.bundles, self.labels, self._label_size, self._scene.selection)

    def paint_over(self, painter: QPainter) -> None:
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
