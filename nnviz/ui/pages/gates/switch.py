"""A big switch for one input."""

from PyQt6.QtCore import QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QPushButton, QSizePolicy

from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import subscript
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import explain


class Switch(QPushButton):
    def __init__(self, number: int) -> None:
        super().__init__(f"x{subscript(number)}")
        self.setObjectName(f"gate-x{number}")
        explain(self, f"Input x{number}", f"Flip this input between 0 and 1 (key {number})")
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(look.px(96), look.px(100))

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, on = self.width() / look.scale, self.height() / look.scale, self.isChecked()
        tall = min(height - 28, width * 0.56)
        track = QRectF(0, 0, tall / 0.58, tall)
        track.moveCenter(QPointF(width / 2, height / 2 + 12))
        knob = paint.square(track.center(), tall - 8)
        knob.translate((track.width() - tall) / 2 * (1 if on else -1), 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(look.scale, look.scale)
            paint.text(painter, QRectF(0, track.top() - 28, width, 26), self.text(), 20, bold=True)
            ring = "accent" if self.hasFocus() else None
            paint.box(painter, track, "active" if on else "border", ring, tall / 2, 2)
            paint.disc(painter, knob, "surface")
            ink = "active" if on else "muted"
            paint.text(painter, knob, str(int(on)), tall * 0.55, ink, bold=True)
