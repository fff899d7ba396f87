"""The one quiet line at the foot of a page, with a button when there is something to do."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Label, explain, row, set_kind


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.label = Label(kind="muted")
        self.label.setMinimumWidth(1)
        self.label.setProperty("target", "notice")
        self._remedy: Callable[[], None] | None = None
        self.button = Button("Fix", "Do as suggested. Undo takes it back", self._apply, kind="link")
        self.button.hide()
        self._said = ("", "", "")
        self.setLayout(row(self.label, self.button, STRETCH, margins=(4, 0, 0, 0)))
        look.changed.connect(self._fit)
        self._fit()

    def text(self) -> str:
        return self._said[0]

    def say(
        self,
        words: str,
        kind: str = "muted",
        offer: str = "",
        remedy: Callable[[], None] | None = None,
    ) -> None:
        """`kind` is muted, title, warning or error."""
        self._remedy = remedy
        if (words, kind, offer) == self._said:
            return
        self._said = (words, kind, offer)
        explain(self.label, "Notice", words)
        set_kind(self.label, kind)
        if offer:
            self.button.set_face(offer)
        self.button.setVisible(bool(offer))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _apply(self) -> None:
        if self._remedy:
            self._remedy()

    def _fit(self) -> None:
        """What does not fit is in the tooltip."""
        self.setFixedHeight(look.px(24))
        room = self.width() - 16 - (0 if self.button.isHidden() else self.button.sizeHint().width())
        self.label.setText(
            self.label.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        )
