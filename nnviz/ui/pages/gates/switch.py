"""An input neuron as a big switch."""

from PyQt6.QtCore import QRectF, QSignalBlocker, Qt
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QPushButton

from nnviz.ui.drawing import paint
from nnviz.ui.model.motion import Tween, eased
from nnviz.ui.theme import colour, look
from nnviz.ui.widgets.controls import explain

THROW_SECONDS = 0.12


class Switch(QPushButton):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.setObjectName(f"gate-x{number}")
        explain(self, f"Input x{number}", f"Flip this input between 0 and 1 (key {number})")
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet("min-height: 0")  # the picture decides its size
        self._throw = Tween(self, self.update)
        self.toggled.connect(lambda: self._throw.begin(THROW_SECONDS))

    def set_quietly(self, is_on: bool) -> None:
        if is_on != self.isChecked():
            with QSignalBlocker(self):
                self.setChecked(is_on)
            self._throw.begin(THROW_SECONDS)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(0, 0, self.width() / look.scale, self.height() / look.scale)
        is_on, moved, side = self.isChecked(), eased(self._throw.progress), track.height()
        share = moved if is_on else 1 - moved
        knob = paint.grown(QRectF((track.width() - side) * share, 0, side, side), -side * 0.09)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(look.scale, look.scale)
            paint.box(painter, track, "border", radius=side / 2)
            paint.box(painter, track, colour("active", round(share, 2)), radius=side / 2)
            if self.hasFocus() or self.underMouse():
                paint.box(painter, paint.grown(track, -1.25), None, "accent", side / 2 - 1.25, 2.5)
            paint.disc(painter, knob, "surface", None if is_on else "outline", 1.5)
            ink, size = "active" if is_on else "text", max(int(side * 0.46), 14)
            paint.text(painter, knob, str(int(is_on)), size, ink, bold=True)
