"""Presenter mode: full screen, large type, and everything within reach of a clicker."""

from itertools import pairwise

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtGui import QShortcut

from nnviz.ui.actions import Command
from nnviz.ui.shell import Shell
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Button


class Presenter(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self._geometry = b""
        self.concealed = False
        self.button = Button(
            "Present", "Full screen, with large type (F5)", self.toggle, kind="bar"
        )
        window.bar_tools.addWidget(self.button)
        commands = {
            # Clickers send either key, and often both in turn.
            "present": Command("Present", self.toggle, ("F5", "Shift+F5"), lambda: look.presenting),
            "enlarge": Command("Enlarge the next panel", self.enlarge_next, ("F",)),
            "conceal": Command(
                "Hide the answer",
                lambda: self.conceal(not self.concealed),
                ("B",),
                lambda: self.concealed,
            ),
        }
        window.commands.add("View", commands)
        self._escape = QShortcut(Qt.Key.Key_Escape, window, self._back_out)
        self._escape.setEnabled(False)
        window.page_shown.connect(lambda page: page.conceal(self.concealed))

    def toggle(self) -> None:
        window = self._window
        if not look.presenting:
            self._geometry = window.saveGeometry().data()
            window.showFullScreen()
        else:
            window.showNormal()
            window.restoreGeometry(self._geometry)
        look.set(presenting=not look.presenting)
        self._escape.setEnabled(look.presenting)

    def usual_geometry(self) -> bytes:
        """The window's size and place when it is not presenting."""
        return self._geometry if look.presenting else self._window.saveGeometry().data()

    def conceal(self, concealed: bool) -> None:
        self.concealed = concealed
        self._window.page.conceal(concealed)

    def enlarge_next(self) -> None:
        """Each panel in turn, and then all of them again."""
        page = self._window.page
        order = [None, *page.usual_panels()]
        page.enlarge(dict(pairwise(order)).get(page.enlarged))

    def click_forward(self) -> None:
        """What Page Down does outside a lesson: reveal a hidden answer, or else play or pause."""
        if self.concealed:
            self.conceal(False)
        else:
            self._window.page.playback.toggle()

    def click_back(self) -> None:
        """What Page Up does outside a lesson: pose another example, with its answer hidden."""
        self.conceal(True)
        self._window.page.step_example(1)

    def _back_out(self) -> None:
        if self._window.page.enlarged:
            self._window.page.enlarge(None)
        else:
            self.toggle()
