"""The ways into the lessons. The rest of this package loads only when one of them is taken."""

from functools import cached_property
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject

from nnviz.ui.actions import Command
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.preferences import Preferences
from nnviz.ui.presenter import Presenter
from nnviz.ui.shell import Shell
from nnviz.ui.widgets.controls import Button

if TYPE_CHECKING:
    from nnviz.ui.teaching.lesson_panel import LessonPanel

FIRST_LESSON = "neuron"


class Lessons(QObject):
    def __init__(self, window: Shell, presenter: Presenter) -> None:
        super().__init__(window)
        self._window, self._presenter = window, presenter
        tip = "Guided lessons, from one neuron to reading digits (Ctrl+L)"
        self.button = Button("Lessons", tip, self.toggle, kind="bar")
        window.bar_tools.insertWidget(0, self.button)
        self._inviting: NetworkPage | None = None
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
        """Until the user has opened the lessons, or trained."""
        if (
            isinstance(page := self._window.page, NetworkPage)
            and not Preferences.load().lesson_offered
        ):
            self._inviting = page
            page.invitation = (
                "New here? Take the first lesson",
                lambda: self.panel.start(FIRST_LESSON),
            )
            page.session.commanded.connect(self._withdraw_offer)
            page.view_model.set()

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
        if page := self._inviting:
            self._inviting = page.invitation = None
            page.view_model.set()
            Preferences.update(lesson_offered=True)
