"""A strip at the foot of the window that says something, and waits for no answer."""

import textwrap
from collections.abc import Callable
from functools import partial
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
    closes_strip: bool = True  # not if it can be cancelled, and leave all as it was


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
        self._buttons = [
            Button(o.title, o.tip, partial(self._take, o), kind="link") for o in offers
        ]
        for at, button in enumerate(self._buttons, start=1):
            self._row.insertWidget(at, button)
        self.show()

    def _take(self, offer: Offer) -> None:
        self.setHidden(offer.closes_strip)
        offer.take()

    def _leave_the_stage(self) -> None:
        if look.presenting:
            self.hide()
