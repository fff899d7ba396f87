"""The picture on show, large, with its label."""

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.views.examples.example import example_image
from nnviz.ui.widgets.controls import explain

CAPTION = 30
PREVIEW = 58


class InputPicture(SceneView):
    _drawn: object = None

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        wanted = (scene.example.raw.tobytes(), scene.example.label, scene.concealed)
        if wanted != self._drawn:
            self._drawn = wanted
            self.update()

    def draw(self, painter: QPainter) -> None:
        scene, area = self.scene, self.area
        side = min(area.width() - 2, area.height() - CAPTION)
        rect = paint.square(area.center() - QPointF(0, CAPTION / 2 - 1), side)
        self._draw_pixels(painter, rect)
        if scene.example.label is not None and not scene.concealed:
            name = scene.dataset.class_names[int(scene.example.label)]
            line = [paint.Span("Labelled ", "muted"), paint.Span(name[:24], bold=True)]
            below = QRectF(0, rect.bottom(), area.width(), CAPTION)
            paint.spans(painter, below, line, 16, "centre")

    def _draw_pixels(self, painter: QPainter, rect: QRectF) -> None:
        paint.picture(painter, rect, example_image(self.scene.dataset, self.scene.example.raw))
        paint.box(painter, rect, outline="border")


class Preview(InputPicture):
    """The same, small and bare, beside the pad."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "What the network receives", PREVIEW, PREVIEW)
        explain(self, self.accessibleName(), "The pixels that the network receives")

    def draw(self, painter: QPainter) -> None:
        self._draw_pixels(painter, paint.grown(self.area, -1))
