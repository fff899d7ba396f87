"""The network's output all over the unit square, with the truth table's rows at its corners."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Extent
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme.scales import pixels
from nnviz.ui.views.regions.grid_pass import GridPasses
from nnviz.ui.views.regions.view import BOUNDARY_HELP, RegionView
from nnviz.ui.widgets.controls import explain

MARGIN = 0.2  # shown around the unit square, so that its corners stand clear


class _Grid(NamedTuple):
    extent: Extent
    shown: int  # inputs: one or two
    others: tuple[float, ...]

    def inputs(self, cells: int) -> ndarray:
        points = self.extent.grid(cells)[:, : self.shown]
        return np.hstack([points, np.tile(self.others, (len(points), 1))])


class Regions(RegionView):
    extent = Extent(-MARGIN, 1 + MARGIN, -MARGIN, 1 + MARGIN)

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, every_ms=40)
        self._passes = GridPasses(view_model)
        self._image: QImage | None = None

    @property
    def square(self) -> QRectF:
        area = self.area.adjusted(22, 2, -2, -20)
        return paint.square(area.center(), min(area.width(), area.height()))

    def show_scene(self, scene: Scene) -> None:
        """A third input stays as its switch has it."""
        super().show_scene(scene)
        explain(self, self.accessibleName(), BOUNDARY_HELP if self.boundary else "")
        cells, budget = (64, 1e7) if self.view_model.session.running else (200, 1e8)
        inputs = scene.example.raw.tolist()
        grid = _Grid(self.extent, min(len(inputs), 2), tuple(inputs[2:]))
        self._image = None
        if passed := self._passes.of(self, scene.network, grid, cells, budget):
            outputs = passed.forward.a[-1][:, -1].reshape(passed.cells, -1).clip(0, 1)
            # Only the lower part of the scale, so that the corners stand out against it.
            self._image = paint.image(pixels("activation", outputs, 0, 1.5))

    def draw(self, painter: QPainter) -> None:
        scene, square = self.scene, self.square
        if self._image and not scene.concealed:
            paint.picture(painter, square, self._image, smooth=True)
        paint.box(painter, square, outline="border")
        below = QRectF(square.left(), square.bottom(), square.width(), 20)
        paint.text(painter, below, "x₁", 15, "muted")
        if scene.network.input_size > 1:
            beside = QRectF(square.left() - 22, square.top(), 20, square.height())
            paint.text(painter, beside, "x₂", 15, "muted")
        side = min(max(square.width() * 0.17, 17), 44)
        for row, label in zip(scene.dataset.train.inputs, scene.dataset.train.labels, strict=True):
            if (row[2:] == scene.example.raw[2:]).all():
                corner = paint.square(self.place(row[0], row[1] if len(row) > 1 else 0.5), side)
                if (row == scene.example.raw).all():
                    paint.disc(painter, paint.grown(corner, 3), "surface", "accent", 2.5)
                is_on = label and not scene.concealed
                fill, ink = ("text", "surface") if is_on else ("surface", "text")
                paint.disc(painter, corner, fill, "text", 1.2)
                written = "?" if scene.concealed else str(label)
                paint.text(painter, corner, written, side * 0.66, ink, bold=True)
        self.draw_boundary(painter)
