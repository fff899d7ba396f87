"""A neuron's output all over the unit square, with the truth table's rows at its corners."""

from dataclasses import replace

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.gates.functions import EXTENT, SquareGrid, function_names, square_pixels
from nnviz.ui.views.regions.boundary import Boundary
from nnviz.ui.views.regions.grid_pass import GridPasses
from nnviz.ui.views.regions.network_glide import NetworkGlide
from nnviz.ui.views.regions.view import BOUNDARY_HELP, RegionView
from nnviz.ui.widgets.controls import explain

LINE = 22  # of the title, and of each axis's name


class Regions(RegionView):
    """It shows the selected neuron, or else the first output."""

    extent = EXTENT

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, every_ms=40)
        self._passes = GridPasses(view_model)
        self.glide = NetworkGlide(self, self._picture)
        self.glide.follow(self.scene.network)
        self._image: QImage | None = None

    @property
    def square(self) -> QRectF:
        area = self.area.adjusted(LINE, LINE + 2, -4, -LINE)
        return paint.square(area.center(), max(min(area.width(), area.height()), 1))

    @property
    def neuron(self) -> Neuron:
        subject = self.scene.subject
        return subject if subject.layer else Neuron(self.scene.last, 0)

    @property
    def drawn_boundary(self) -> Boundary | None:
        if self.scene.concealed or not self.glide.is_moving:
            return self.boundary
        state = replace(self.scene.state, network=self.glide.network)
        return Boundary.of(state, self.extent, self.scene.example.raw)

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        explain(self, self.accessibleName(), BOUNDARY_HELP if self.boundary else "")
        self.glide.follow(scene.network, jump=self._grip is not None)
        self._picture()

    def draw(self, painter: QPainter) -> None:
        scene, square = self.scene, self.square
        if self._image and not scene.concealed:
            paint.picture(painter, square, self._image, smooth=True)
        paint.box(painter, square, outline="outline")
        self._draw_names(painter)
        self._draw_corners(painter)
        self.draw_boundary(painter)

    def _picture(self) -> None:
        is_changing = self.view_model.session.running or self.glide.is_moving
        cells, budget = (64, 1e7) if is_changing else (200, 1e8)
        neuron, grid = self.neuron, SquareGrid.of(self.scene)
        self._image = None
        if passed := self._passes.of(self, self.glide.network, grid, cells, budget):
            levels = passed.forward.a[neuron.layer][:, neuron.unit].reshape(passed.cells, -1)
            self._image = paint.image(square_pixels(levels))
        self.update()

    def _draw_names(self, painter: QPainter) -> None:
        scene, square, neuron = self.scene, self.square, self.neuron
        title = notation.activation(scene.state, neuron.layer, neuron.unit)
        if neuron.layer < scene.last and not scene.concealed:
            title = function_names(scene, neuron.layer)[neuron.unit]
        elif scene.sizes[0] > 2:
            title += f" at {notation.activation(scene.state, 0, 2)} = {scene.example.raw[2]:.0f}"
        title = paint.elided(title, self.area.width(), 15)
        half = paint.text_width(title, 15) / 2
        x = max(min(square.center().x(), self.area.right() - half), half)
        paint.text(painter, QRectF(x, square.top() - LINE, 0, LINE - 2), title, 15, "muted")
        across, *up = (
            paint.elided(notation.activation(scene.state, 0, unit), square.width(), 15)
            for unit in range(min(scene.sizes[0], 2))
        )
        below = QRectF(square.left(), square.bottom(), square.width(), LINE)
        paint.text(painter, below, across, 15, "muted")
        for name in up:
            with paint.saved(painter):
                painter.translate(square.left() - LINE / 2, square.center().y())
                painter.rotate(-90 * (paint.text_width(name, 15) > LINE))
                paint.text(painter, QRectF(), name, 15, "muted")

    def _draw_corners(self, painter: QPainter) -> None:
        """An output's have its targets in them. A hidden neuron has none."""
        scene, neuron, train = self.scene, self.neuron, self.scene.dataset.train
        has_targets = neuron.layer == scene.last
        targets = scene.dataset.targets(train.labels, scene.sizes[-1])[:, neuron.unit * has_targets]
        side = min(max(self.square.width() * 0.17, 20), 44) if has_targets else 10
        for row, target in zip(train.inputs, targets, strict=True):
            if (row[2:] == scene.example.raw[2:]).all():
                corner = paint.square(self.place(row[0], row[1] if len(row) > 1 else 0.5), side)
                if (row == scene.example.raw).all():
                    paint.disc(painter, paint.grown(corner, 3), "surface", "accent", 2.5)
                is_on = target and has_targets and not scene.concealed
                fill, ink = ("text", "surface") if is_on else ("surface", "text")
                paint.disc(painter, corner, fill, "text", 1.2)
                if has_targets:
                    written = "?" if scene.concealed else f"{target:.0f}"
                    paint.text(painter, corner, written, max(side * 0.62, 14), ink, bold=True)
