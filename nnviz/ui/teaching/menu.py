"""The ways into the lessons. The rest of this package loads only when one of them is taken."""

from functools import cached_property
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject

from nnviz.ui.actions import Command
from nnviz.ui.preferences import Preferences
from nnviz.ui.presenter import Presenter
from nnviz.ui.shell import Shell
from nnviz.ui.widgets.controls import Button, holder, row

if TYPE_CHECKING:
    from nnviz.ui.teaching.lesson_panel import LessonPanel

FIRST_LESSON = "neuron"


class Lessons(QObject):
    def __init__(self, window: Shell, presenter: Presenter) -> None:
        super().__init__(window)
        self._window, self._presenter = window, presenter
        tip = "Guided lessons, from one neuron to reading digits (Ctrl+L)"
        self.button = Button("Lessons", tip, self.toggle, "lessons")
        invitation, tip = "New here? Take the first lesson", "A few minutes on what a neuron does"
        start = Button(invitation, tip, lambda: self.panel.start(FIRST_LESSON), kind="link")
        decline = Button(
            "No, thanks", "Do not offer this again", self._withdraw_offer, "close", "quiet", False
        )
        self.offer = holder(row(start, decline, spacing=0))
        window.header_tools.insertWidget(0, self.button)
        window.header.layout().insertWidget(3, self.offer)
        window.header.layout().insertStretch(4)
        self.offer.hide()
        commands = {
            "lessons": Command("Lessons", self.toggle, ("Ctrl+L",)),
            "forward": Command("Next in the lesson, or reveal", self._forward, ("PgDown",)),
            "back": Command("Back in the lesson, or pose an example", self._back, ("PgUp",)),
        }
        window.commands.add("Run", commands)

    @cached_property
    def panel(self) -> "LessonPanel":
        from nnviz.ui.teaching.lesson_panel import LessonPanel

        self._withdraw_offer()
        return LessonPanel(self._window, self._presenter)

    def offer_if_new(self) -> None:
        self.offer.setVisible(not Preferences.load().lesson_offered)

    def toggle(self) -> None:
        if self.panel.contents.isVisible():
            self.panel.hide()
        else:
            self.panel.show_contents()

    def _forward(self) -> None:
        if self._window.in_lesson:
            self.panel.player.forward()
        else:
            self._presenter.click_forward()

    def _back(self) -> None:
        if self._window.in_lesson:
            self.panel.player.back()
        else:
            self._presenter.click_back()

    def _withdraw_offer(self) -> None:
        if not self.offer.isHidden():
            self.offer.hide()
            Preferences.update(lesson_offered=True)
