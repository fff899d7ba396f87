"""Dims the stage, all but the thing that a step is about."""

from itertools import filterfalse

from PyQt6 import sip
from PyQt6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PyQt6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PyQt6.QtWidgets import QWidget

from nnviz.ui.page_frame.page import Page
from nnviz.ui.theme import colour, look

DIMMING = 0.62
_SHIFTS = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class Spotlight(QWidget):
    """It lifts at the first click on the stage."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.target: QWidget | None = None
        self._page: Page | None = None
        self._followed: list[QObject] = []
        self.hide()

    def point_at(self, page: Page | None, target: QWidget | None) -> None:
        for widget in filterfalse(sip.isdeleted, self._followed):
            widget.removeEventFilter(self)
        self._page, self.target, self._followed = page, target, []
        if target and (handle := self.window().windowHandle()):
            self._followed.append(handle)  # which sees every click
        while target and not target.isWindow():  # it also moves when any of its parents does
            self._followed.append(target)
            target = target.parentWidget()
        for widget in self._followed:
            widget.installEventFilter(self)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHIFTS:
            self._follow()
        is_press = event.type() == QEvent.Type.MouseButtonPress
        if (
            isinstance(event, QMouseEvent)
            and is_press
            and self.geometry().contains(event.scenePosition().toPoint())
        ):
            self.point_at(None, None)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        veil, hole, gap = QPainterPath(), QPainterPath(), look.px(4)
        veil.addRect(QRectF(self.rect()))
        lit = self._place_of(self.target).translated(-self.pos()).adjusted(-gap, -gap, gap, gap)
        hole.addRoundedRect(QRectF(lit), look.px(10), look.px(10))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(veil.subtracted(hole), colour("veil", DIMMING))

    def _place_of(self, widget: QWidget | None) -> QRect:
        return QRect(widget.mapTo(self.window(), QPoint()), widget.size()) if widget else QRect()

    def _follow(self) -> None:
        is_there = (
            self.target is not None
            and self.target.isVisible()
            and self.target.window() is self.window()
        )
        self.setVisible(is_there)
        if is_there:
            self.setGeometry(self._place_of(self._page))
            self.raise_()
            self.update()
