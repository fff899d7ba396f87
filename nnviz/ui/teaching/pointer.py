"""A ring round the thing that a step is about."""

from PyQt6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QRegion
from PyQt6.QtWidgets import QWidget

from nnviz.ui.drawing import paint
from nnviz.ui.theme import look

_SHIFTS = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class Pointer(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.target: QWidget | None = None
        self._followed: list[QWidget] = []
        self.hide()

    def point_at(self, target: QWidget | None) -> None:
        for widget in self._followed:
            widget.removeEventFilter(self)
        self.target, self._followed = target, []
        while target and not target.isWindow():  # it also moves when any of its parents does
            target.installEventFilter(self)
            self._followed.append(target)
            target = target.parentWidget()
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHIFTS:
            self._follow()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        width = look.px(3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ring = paint.grown(QRectF(self.rect()), -width / 2)
            paint.box(painter, ring, None, "pointer", look.px(9), width)

    def _follow(self) -> None:
        self.setVisible(self.target is not None and self.target.isVisible())
        if self.target:
            gap, band = look.px(5), look.px(6)
            place = QRect(self.target.mapTo(self.window(), QPoint()), self.target.size())
            self.setGeometry(place.adjusted(-gap, -gap, gap, gap))
            inside = self.rect().adjusted(band, band, -band, -band)
            self.setMask(QRegion(self.rect()) - QRegion(inside))
            self.raise_()
