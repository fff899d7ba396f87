"""A strip that shows how far some long work has got, and lets the user call it off."""

from collections.abc import Callable

from PyQt6.QtWidgets import QFrame, QProgressBar

from nnviz.ui.widgets.controls import Button, Label, row

STEPS = 1000


class ProgressStrip(QFrame):
    def __init__(
        self, cancel: Callable[[], None], offer: tuple[str, Callable[[], None]] | None = None
    ) -> None:
        """`offer` is the title and the command of one more button."""
        super().__init__()
        self.setObjectName("progress")
        self.setProperty("kind", "strip")
        self.title = Label(kind="title")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.bar.setRange(0, STEPS)
        layout = row(self.title, self.bar, spacing=12, margins=(14, 5, 10, 5))
        if offer:
            self.offer = Button(offer[0], "", offer[1], kind="primary")
            layout.addWidget(self.offer)
        layout.addWidget(Button("Cancel", "Stop, and change nothing", cancel))
        self.setLayout(layout)

    def show_progress(self, title: str, share: float) -> None:
        self.title.setText(title)
        self.bar.setValue(round(min(share, 1) * STEPS))
