"""A strip at the foot of the window that says something, and waits for no answer."""

from collections.abc import Callable
from typing import NamedTuple

from PyQt6.QtWidgets import QFrame

from nnviz.ui.shell import Shell
from nnviz.ui.theme import look
from nnviz.ui.views.controls import STRETCH, Button, row
from nnviz.ui.views.short_label import ShortLabel


class Offer(NamedTuple):
    title: str
    tip: str
    take: Callable[[], object]


class Remark(QFrame):
    def __init__(self, window: Shell, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("kind", "strip")
        self.label = ShortLabel()
        self._button: Button | None = None
        dismiss = Button("Dismiss", "Close this line", self.hide, kind="quiet")
        self._row = row(self.label, STRETCH, dismiss, margins=(14, 3, 10, 3))
        self.setLayout(self._row)
        self.hide()
        window.foot.addWidget(self)
        look.changed.connect(self._leave_the_stage)

    def say(self, words: str, offer: Offer | None = None) -> None:
        self.label.setText(words)
        if self._button:
            self._button.hide()
            self._button.deleteLater()
            self._button = None
        if offer:
            self._button = Button(offer.title, offer.tip, self.hide, kind="link")
            self._button.clicked.connect(lambda: offer.take())
            self._row.insertWidget(1, self._button)
        self.show()

    def _leave_the_stage(self) -> None:
        if look.presenting:
            self.hide()
