"""The input's square. It shows the picture that the network is given, and can be drawn on."""

import numpy as np
from PyQt6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, pyqtSignal
from PyQt6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.grid import CellGrid
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.digits.drawing import PEN, Drawing, Point
from nnviz.ui.theme.scales import pixels
from nnviz.ui.views.examples.example import draw_input
from nnviz.ui.views.network.view import ARROWS
from nnviz.ui.widgets.controls import explain

KEY_STEP = 0.05
HELP = (
    "Draw with the mouse, or move the pen with the arrow keys and hold Shift to draw. "
    "Backspace takes back a stroke. Delete or a right click clears."
)


class Pad(SceneView):
    wanted = pyqtSignal()  # the user has begun to draw on a test image

    def __init__(self, view_model: ViewModel, drawing: Drawing) -> None:
        super().__init__(view_model, "Drawing pad", every_ms=50)
        self.is_drawn_on = False  # or else it shows an example
        self._seen: object = None
        explain(self, "Drawing pad", HELP)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.drawing = drawing
        self.invitation = "Draw a digit here"
        self._pen: Point = (0.5, 0.2)  # where the keyboard draws
        self._keys_in_use = False
        self._dragging = False
        drawing.changed.connect(self.update)

    @property
    def paper(self) -> QRectF:
        area = self.area
        return paint.square(area.center(), max(min(area.width(), area.height()) - 2, 1))

    def place_of(self, point: Point) -> QRectF:
        """The pen's tip, when it is at this point."""
        paper = self.paper
        return paint.square(paper.topLeft() + QPointF(*point) * paper.width(), PEN * paper.width())

    def show_scene(self, scene: Scene) -> None:
        self.scene, part = scene, scene.selection
        seen = (
            scene.example.raw.tobytes(),
            self.is_drawn_on,
            part,
            scene.explained and scene.network,
        )
        if seen != self._seen:
            self._seen = seen
            self.update()

    def draw(self, painter: QPainter) -> None:
        paper, scene = self.paper, self.scene
        if self.is_drawn_on and not scene.walk and (self._dragging or not scene.explained):
            self._draw_ink(painter, paper)
        elif scene.image_shape:
            rect = _fitted(QSizeF(*scene.image_shape[::-1]), paper)
            draw_input(painter, rect, scene)
            if (
                isinstance(part := scene.selection, Edge)
                and part.layer == 1
                and part.source is not None
            ):
                grid = CellGrid(scene.image_shape, rect=rect)
                pixel = grid.cell(*divmod(part.source, scene.image_shape[1]))
                paint.disc(painter, paint.square(pixel.center(), 12), None, "accent", 2)
        if self.hasFocus() and self._keys_in_use:
            paint.disc(painter, self.place_of(self._pen), outline="accent", width=2)

    def _draw_ink(self, painter: QPainter, paper: QRectF) -> None:
        paint.box(painter, paper, "paper")
        if self.drawing.is_empty:
            paint.text(painter, paint.grown(paper, -8), self.invitation, 16, "muted", wrap=True)
        else:
            ink = self.drawing.image.copy()
            ink.reinterpretAsFormat(QImage.Format.Format_Indexed8)
            ink.setColorTable(pixels("ink", np.arange(256), 0, 255).tolist())
            paint.picture(painter, _fitted(QSizeF(ink.size()), paper), ink, smooth=True)
        paint.box(painter, paper, outline="border")

    def _take_over(self) -> None:
        if not self.is_drawn_on:
            self.drawing.clear()
            self.wanted.emit()

    def event(self, event: QEvent) -> bool:
        """The tooltip would cover a drawing while it is being talked about."""
        if event.type() == QEvent.Type.ToolTip and not self.drawing.is_empty:
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._keys_in_use = False
        if event.button() == Qt.MouseButton.RightButton:
            self._take_over()
            self.drawing.clear()
        elif event.button() == Qt.MouseButton.LeftButton and self.paper.contains(self.at(event)):
            self._take_over()
            self.drawing.begin_stroke(self._point(event))
            self._dragging = True

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging and event.buttons() & Qt.MouseButton.LeftButton:
            self.drawing.extend_stroke(self._point(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False
        self.update()

    def contextMenuEvent(self, event: QEvent) -> None:
        event.accept()  # a right click clears

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS:
            drawing = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._move_pen(*ARROWS[Qt.Key(key)], drawing)
        elif key == Qt.Key.Key_Backspace:
            self.drawing.take_back_stroke()
        elif key == Qt.Key.Key_Delete:
            self.drawing.clear()
        else:
            event.ignore()

    def _move_pen(self, across: int, down: int, drawing: bool) -> None:
        if drawing:
            self._take_over()
        start, strokes = self._pen, self.drawing.strokes
        self._pen = _on_paper(start[0] + across * KEY_STEP, start[1] + down * KEY_STEP)
        self._keys_in_use = True
        if drawing:
            if not strokes or strokes[-1][-1] != start:
                self.drawing.begin_stroke(start)
            self.drawing.extend_stroke(self._pen)
        self.update()

    def _point(self, event: QMouseEvent) -> Point:
        point = (self.at(event) - self.paper.topLeft()) / self.paper.width()
        return _on_paper(point.x(), point.y())


def _fitted(size: QSizeF, paper: QRectF) -> QRectF:
    rect = QRectF(QPointF(), size.scaled(paper.size(), Qt.AspectRatioMode.KeepAspectRatio))
    rect.moveCenter(paper.center())
    return rect


def _on_paper(x: float, y: float) -> Point:
    return round(min(max(x, 0.0), 1.0), 3), round(min(max(y, 0.0), 1.0), 3)
