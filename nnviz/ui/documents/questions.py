"""What an imported network's file may leave open: its activation, and its data."""

from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QLayout, QPushButton, QWidget

from nnviz.data.dataset import Dataset
from nnviz.data.reading import counted
from nnviz.files.model import Model
from nnviz.files.pairing import best_activation
from nnviz.nn.activations import ActivationName
from nnviz.ui.documents import recent
from nnviz.ui.documents.errand import Question
from nnviz.ui.model.numbers import score_text
from nnviz.ui.theme import look
from nnviz.ui.views.controls import STRETCH, Button, Choices, Label, column, row
from nnviz.ui.views.short_label import ShortLabel

TITLES = {"sigmoid": "Sigmoid", "relu": "ReLU", "tanh": "Tanh"}


def ask_for_data(window: QWidget) -> Path | None:
    return recent.ask_what_to_open(window, "Open the network's data")


class OpeningQuestion(Question):
    """A heading, some content, and two buttons. Enter presses the second, wherever the focus is."""

    def fill(
        self, heading: str, content: QLayout, yes: str, status: QWidget | None = STRETCH
    ) -> None:
        self.setWindowTitle("Open")
        self.yes = Button(yes, "Go ahead (Enter)", self.accept, kind="primary")
        self._no = Button("Cancel", "Open nothing (Escape)", self.reject)
        buttons = row(status, self._no, self.yes)
        buttons.setStretch(0, 1)
        self.setLayout(
            column(
                ShortLabel(heading, "heading"),
                content,
                buttons,
                spacing=12,
                margins=(24, 18, 24, 18),
            )
        )
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)
        self.setMinimumWidth(look.px(520))
        self.setMaximumWidth(max(self.parentWidget().width(), self.minimumWidth()))
        self.yes.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self._no if self._no.hasFocus() else self.yes).click()
        else:
            super().keyPressEvent(event)


class ActivationQuestion(OpeningQuestion):
    def __init__(
        self, window: QWidget, name: str, data: Dataset, scores: dict[ActivationName, float]
    ) -> None:
        super().__init__(window)
        measure = "error" if data.is_regression else "accuracy"
        self.choices = Choices(
            {
                key: (
                    f"{TITLES[key]}: {score_text(score, data.is_regression)}",
                    f"Use {TITLES[key]} in every layer",
                )
                for key, score in scores.items()
            }
        )
        self.choices.show_choice(best_activation(scores, data))
        words = Label(
            f"{name} does not say. This is its {measure} with each, on a sample of {data.name}.",
            "muted",
            wrap=True,
        )
        self.fill("Which activation does this network use?", column(words, self.choices), "Open")


class DataQuestion(OpeningQuestion):
    path: Path  # once it is accepted

    def __init__(self, window: QWidget, model: Model) -> None:
        super().__init__(window)
        self.obstacle = (
            f"{model.name} takes {counted(model.columns, 'input')} and has "
            f"{counted(model.network.sizes[-1], 'output')}, which fits no data that is open."
        )
        words = Label(self.obstacle, "muted", wrap=True)
        self.fill("Which data was this network made for?", column(words), "Choose its data…")

    def accept(self) -> None:
        if path := ask_for_data(self):
            self.path = path
            super().accept()
