"""The one quiet line at the foot of a page, with a button when there is something to do."""

from collections.abc import Callable

from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, explain, row, set_kind
from nnviz.ui.widgets.short_label import ShortLabel

Remedy = Callable[[], None] | None


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.label = ShortLabel(kind="muted")
        self.label.setProperty("target", "notice")
        self._remedy: Remedy = None
        self.button = Button("Fix", "Do as suggested. Undo takes it back", self._apply, kind="link")
        self.button.hide()
        self._said = ("", "", "")
        self.setLayout(row(self.label, self.button, STRETCH, margins=(4, 0, 0, 0)))
        look.changed.connect(self._fit)
        self._fit()

    def text(self) -> str:
        return self._said[0]

    def say(self, words: str, kind: str = "muted", offer: str = "", remedy: Remedy = None) -> None:
        """`kind` is muted, title, warning or error."""
        self._remedy = remedy
        if (words, kind, offer) == self._said:
            return
        self._said = (words, kind, offer)
        self.label.setText(words)
        explain(self.label, "Notice", words)
        set_kind(self.label, kind)
        if offer:
            self.button.set_face(offer)
        self.button.setVisible(bool(offer))

    def _apply(self) -> None:
        if self._remedy:
            self._remedy()

    def _fit(self) -> None:
        self.setFixedHeight(look.px(24))
