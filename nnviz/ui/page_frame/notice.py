"""The quiet line at the foot of a page, with a button when there is something to do."""

import textwrap
from collections.abc import Callable

from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Label, explain, row, set_kind

MOST_CHARACTERS = 500  # more only if it quotes what a user typed
Remedy = Callable[[], None] | None


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.label = Label(kind="muted", wrap=True)
        self.label.setProperty("target", "notice")
        self._remedy: Remedy = None
        self.button = Button("Fix", "Do as suggested. Undo takes it back", self._apply, kind="link")
        self.button.hide()
        self._said = ("", "", "")
        self.setLayout(row(self.label, self.button, STRETCH, margins=(4, 0, 0, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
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
        self.label.setText(
            textwrap.shorten(words, MOST_CHARACTERS, placeholder=" …")
            if len(words) > MOST_CHARACTERS
            else words
        )
        explain(self.label, "Notice", words)
        set_kind(self.label, kind)
        if offer:
            self.button.set_face(offer)
        self.button.setVisible(bool(offer))
        self._fit()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _apply(self) -> None:
        if self._remedy:
            self._remedy()

    def _fit(self) -> None:
        """It takes more lines rather than cut a sentence short."""
        button = 0 if self.button.isHidden() else self.button.sizeHint().width()
        wanted = self.label.fontMetrics().horizontalAdvance(self.label.text()) + 4
        self.label.setFixedWidth(width := max(min(wanted, self.width() - button - 16), 40))
        needed = max(look.px(24), self.label.heightForWidth(width) + 2)
        self.setFixedHeight(needed if self.label.text() or not look.presenting else look.px(6))
