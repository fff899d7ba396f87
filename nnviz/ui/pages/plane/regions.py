"""What lies under the points of two inputs: the network's answer everywhere, and its boundary."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.nn.network import Network
from nnviz.ui.drawing import paint
from nnviz.ui.pages.plane.colours import REGION_DEPTH
from nnviz.ui.pages.plane.heat_maps import HeatMaps, PlaneGrid
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.theme import look
from nnviz.ui.views.regions.grid_pass import GridPasses

NEURON_DEPTH = 0.55
MOST_WIDE_SEGMENTS = 3000  # a boundary that is all over the place is drawn as a hairline


class PlaneRegions:
    def __init__(self, model: PlaneModel, passes: GridPasses) -> None:
        self._model, self._passes = model, passes
        self._key: object = None
        self._image: QImage | None = None
        self.boundary = np.zeros((0, 4))

    def prepare(self, scene: Scene, network: Network, square: QRectF) -> None:
        """Coarse while the weights move, and then as fine as the screen."""
        sharp, neuron = self._model.view.sharp, self._model.shown_neuron(scene)
        is_output = neuron is None or neuron.layer == scene.last
        if scene.running or network is not scene.network:
            cells, budget = (160, 1.6e7) if sharp else (72, 1e7)
        else:
            cells = min(round(square.width() * look.scale * (1 if sharp else 0.45)), 600)
            budget = 1.5e8
        grid = PlaneGrid.of(scene.dataset, self._model.extent)
        is_blank = scene.concealed and is_output
        passed = None if is_blank else self._passes.of(self, network, grid, cells, budget)
        if (key := (passed, neuron, sharp, look.theme)) == self._key:
            return
        self._key, self._image, self.boundary = key, None, np.zeros((0, 4))
        if passed:
            self._picture(HeatMaps(scene.dataset, passed), neuron, is_output, sharp)

    def draw_under(self, painter: QPainter, square: QRectF) -> None:
        if self._image:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # far quicker
            paint.picture(painter, square, self._image, smooth=True)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def draw_boundary(self, painter: QPainter, square: QRectF) -> None:
        is_wide = len(self.boundary) <= MOST_WIDE_SEGMENTS
        painter.setPen(paint.pen("text", 2 * look.line_weight if is_wide else 0))
        corner = np.tile((square.left(), square.top()), 2)
        paint.segments(painter, corner + self.boundary * square.width())

    def _picture(self, maps: HeatMaps, neuron: Neuron | None, is_output: bool, sharp: bool) -> None:
        depth = (REGION_DEPTH[look.theme] if is_output else NEURON_DEPTH) * (0.8 if sharp else 1)
        pixels = maps.neuron(neuron, depth, sharp) if neuron else maps.answer(depth, sharp)
        self._image = paint.image(pixels)
        if is_output and not maps.dataset.is_regression:
            self.boundary = maps.boundary(neuron.unit if neuron else None)
