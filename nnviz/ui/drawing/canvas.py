"""The base of everything that is drawn by hand."""

from PyQt6.QtCore import QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QSinglePointEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.analysis.scene import Scene
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import colour, look

Key = Qt.Key
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
ENTER = (Key.Key_Return, Key.Key_Enter)


class Canvas(QWidget):
    """Subclasses `draw` in design units, and so grow with the window and the text size."""

    background = "surface"
    is_figure = False  # while it is being exported, and should draw no controls

    def __init__(self, name: str, width: float = 0, height: float = 0) -> None:
        """`name` is what a screen reader says. A width or height, if given, is fixed."""
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self._size = (width, height)
        fixed, grows = QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding
        self.setSizePolicy(fixed if width else grows, fixed if height else grows)
        look.changed.connect(self._look_changed)

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width() / look.scale, self.height() / look.scale)

    def set_height(self, height: float) -> None:
        """Change a fixed height."""
        if height != self._size[1]:
            self._size = (self._size[0], height)
            self.updateGeometry()

    def at(self, event: QSinglePointEvent) -> QPointF:
        """Where a mouse event happened, in design units."""
        return event.position() / look.scale

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return QSize(*(look.px(length or 40) for length in self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self.background))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(look.scale, look.scale)
            self.draw(painter)
            by_keyboard = self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            if by_keyboard and self.hasFocus() and not self.is_figure:
                painter.resetTransform()
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(colour("accent"))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _look_changed(self) -> None:
        self.updateGeometry()
        self.update()


class SceneView(Canvas):
    """A canvas that is redrawn for each scene of a view model."""

    def __init__(
        self,
        view_model: ViewModel,
        name: str,
        width: float = 0,
        height: float = 0,
        every_ms: int = 0,
    ) -> None:
        super().__init__(name, width, height)
        self.view_model = view_model
        self.scene = view_model.scene
        view_model.watch(self, self.show_scene, every_ms)

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.update()
