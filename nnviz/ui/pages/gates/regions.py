"""The network's output all over the unit square, with the truth table's rows at its corners."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.ui.model.bench import Bench
from nnviz.ui.model.scene import Scene
from nnviz.ui.theme.scales import pixels
from nnviz.ui.views import paint
from nnviz.ui.views.controls import explain
from nnviz.ui.views.extent import Extent
from nnviz.ui.views.regions import BOUNDARY_HELP, RegionView

MARGIN = 0.2  # shown around the unit square, so that its corners stand clear


class Regions(RegionView):
    extent = Extent(-MARGIN, 1 + MARGIN, -MARGIN, 1 + MARGIN)

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, every_ms=40)

    @property
    def square(self) -> QRectF:
        area = self.area.adjusted(22, 2, -2, -20)
        return paint.square(area.center(), min(area.width(), area.height()))

    def show_scene(self, scene: Scene) -> None:
        """A third input stays as its switch has it."""
        super().show_scene(scene)
        explain(self, self.accessibleName(), BOUNDARY_HELP if self.boundary else "")
        cells = 64 if self.bench.session.running else 200
        points = np.tile(scene.example.raw, (cells * cells, 1))
        points[:, :2] = self.extent.grid(cells)[:, : scene.sizes[0]]
        outputs = scene.network.outputs(points)[:, -1].reshape(cells, cells)
        # Only the lower part of the scale, so that the corners stand out against it.
        self._image = paint.image(pixels("activation", np.clip(outputs, 0, 1), 0, 1.5))

    def draw(self, painter: QPainter) -> None:
        scene, square = self.scene, self.square
        if not scene.concealed:
            paint.picture(painter, square, self._image, smooth=True)
        paint.box(painter, square, outline="border")
        paint.text(
            painter, QRectF(square.left(), square.bottom(), square.width(), 20), "x₁", 15, "muted"
        )
        if scene.sizes[0] > 1:
            paint.text(
                painter,
                QRectF(square.left() - 22, square.top(), 20, square.height()),
                "x₂",
                15,
                "muted",
            )
        side = min(max(square.width() * 0.17, 17), 44)
        for row, label in zip(scene.dataset.train.inputs, scene.dataset.train.labels, strict=True):
            if (row[2:] == scene.example.raw[2:]).all():
                corner = paint.square(self.place(row[0], row[1] if len(row) > 1 else 0.5), side)
                if (row == scene.example.raw).all():
                    paint.disc(painter, paint.grown(corner, 3), "surface", "accent", 2.5)
                on = label and not scene.concealed
                paint.disc(painter, corner, "text" if on else "surface", "text", 1.2)
                written = "?" if scene.concealed else str(label)
                paint.text(
                    painter, corner, written, side * 0.66, "surface" if on else "text", bold=True
                )
        self.draw_boundary(painter)
