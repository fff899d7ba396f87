"""How large the gradient is in each layer, on a scale of powers of ten."""

import math

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.diagnosis.findings import gradient_sizes
from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model import notation
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.numbers import number, superscript
from nnviz.ui.model.view_model import ViewModel

TEXT_WIDTH = 250
ABOUT = (
    "The size of the gradient in each layer. A layer with a far shorter bar learns far more slowly."
)


class GradientSizes(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Gradient size in each layer", every_ms=200)
        self.sizes: list[float] = []
        self._measured: object = None
        self._work = LatestTask(self, self._take)

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        if scene.network is not self._measured:
            self._measured, trainable = scene.network, scene.state.experiment.is_trainable
            self._work.request(lambda _: gradient_sizes(scene.state) if trainable else [])

    def draw(self, painter: QPainter) -> None:
        area = self.area
        if not self.scene.state.experiment.is_trainable:
            paint.text(painter, area, "Step units have no gradient.", 16, "muted")
        if not self.sizes:
            return
        paint.text(
            painter,
            QRectF(8, 0, TEXT_WIDTH - 40, area.height()),
            ABOUT,
            14,
            "muted",
            "left",
            wrap=True,
        )
        powers = [math.log10(size) for size in self.sizes if 0 < size < math.inf] or [0]
        low = min(-4, 2 * math.floor(min(powers) / 2 - 0.2))
        high = max(0, math.ceil(max(powers)))
        plot = area.adjusted(TEXT_WIDTH + 30, 18, -10, -22)

        def height_of(power: float) -> float:
            return plot.bottom() - (power - low) / (high - low) * plot.height()

        for power in (low, (low + high) // 2, high):
            y = height_of(power)
            paint.line(painter, QPointF(plot.left(), y), QPointF(plot.right(), y), "border")
            tick = QRectF(0, y - 8, plot.left() - 6, 16)
            paint.text(painter, tick, f"10{superscript(power)}", 13, "muted", "right")
        pitch = min(plot.width() / len(self.sizes), 150)
        for at, size in enumerate(self.sizes):
            slot = QRectF(plot.left() + at * pitch, plot.bottom() + 2, pitch, 20)
            top = height_of(math.log10(size)) if 0 < size < math.inf else plot.bottom()
            bar = QRectF(slot.left() + pitch * 0.2, top, pitch * 0.6, plot.bottom() - top)
            paint.box(painter, bar, "accent", radius=3)
            figure = [paint.Span(number(size, 2), bold=True)]
            paint.spans(painter, QRectF(slot.left(), top - 19, pitch, 18), figure, 14, "centre")
            paint.text(painter, slot, notation.matrix(at + 1), 15)

    def _take(self, sizes: list[float]) -> None:
        self.sizes = sizes
        self.setAccessibleDescription(", ".join(number(size, 2) for size in sizes))
        self.update()
