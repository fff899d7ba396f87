"""The one question that closing ever asks."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QWidget

from nnviz.data.reading import counted
from nnviz.ui.preferences import home
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Label, column, row


class UnkeptWorkQuestion(QDialog):
    def __init__(
        self, window: QWidget, runs: int, save: Callable[[], object], give_up: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self.setObjectName("unkept-work")
        self.setWindowTitle("nnviz")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        words = Label(
            f"Closing now would lose {counted(runs, 'unsaved run')}. nnviz keeps such work in "
            f"{home()}, but that is full or cannot be written to.",
            "muted",
            wrap=True,
        )
        words.setMinimumWidth(look.px(480))
        lose = Button("Close and lose it", "Close without keeping it", self.accept, kind="quiet")
        stay = Button("Cancel", "Keep the window open (Escape)", self.reject)
        keep = Button("Save elsewhere…", "Save it, and then close", self.accept, kind="primary")
        lose.clicked.connect(lambda: give_up())
        keep.clicked.connect(lambda: save())
        heading = Label("Your unsaved work cannot be kept", "heading")
        buttons = row(lose, STRETCH, stay, keep)
        self.setLayout(column(heading, words, buttons, spacing=14, margins=(24, 18, 24, 18)))
        keep.setDefault(True)
        keep.setFocus()
