"""A strip at the foot of the window that says something, and waits for no answer."""

import textwrap
from collections.abc import Callable
from typing import NamedTuple

from PyQt6.QtWidgets import QFrame

from nnviz.ui.shell import Shell
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Button, Label, explain, row, set_kind

MOST_CHARACTERS = 340


class Offer(NamedTuple):
    title: str
    tip: str
    take: Callable[[], object]


class MessageStrip(QFrame):
    def __init__(self, window: Shell, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("kind", "strip")
        self.label = Label(wrap=True)
        self._buttons: list[Button] = []
        dismiss = Button("Dismiss", "Close this line", self.hide, kind="quiet")
        self._row = row(self.label, dismiss, margins=(14, 3, 10, 3))
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self.hide()
        window.foot.addWidget(self)
        look.changed.connect(self._leave_the_stage)

    def say(self, words: str, *offers: Offer, kind: str = "") -> None:
        """What is too long for a line or two is in the tooltip."""
        self.label.setText(textwrap.shorten(words, MOST_CHARACTERS, placeholder=" …"))
        explain(self.label, self.label.text(), words[:2000])
        set_kind(self.label, kind)
        for button in self._buttons:
            button.hide()
            button.deleteLater()
        self._buttons = [Button(one.title, one.tip, self.hide, kind="link") for one in offers]
        for at, (button, offer) in enumerate(zip(self._buttons, offers, strict=True), start=1):
            button.clicked.connect(lambda _, take=offer.take: take())
            self._row.insertWidget(at, button)
        self.show()

    def _leave_the_stage(self) -> None:
        if look.presenting:
            self.hide()
