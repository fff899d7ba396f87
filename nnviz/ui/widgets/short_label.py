"""A label for names that may be longer than the room there is."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QPainter, QPaintEvent

from nnviz.ui.widgets.controls import Label, explain


class ShortLabel(Label):
    """Ends in "…" where it does not fit, and gives the whole text as its tooltip."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__(kind=kind)
        self.setText(text)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            explain(self, text, text[:500])

    def minimumSizeHint(self) -> QSize:
        return QSize(1, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)
