"""What an imported network's file may leave open: its activation, its scaling and its data."""

from functools import partial
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QLayout, QPushButton, QWidget

from nnviz.data.reading import counted
from nnviz.data.scalings import usual_scalings
from nnviz.files.importing.assumptions import Assumptions, Trials
from nnviz.files.model import Model
from nnviz.nn.activations import ACTIVATIONS
from nnviz.ui.documents import recent
from nnviz.ui.documents.file_task import Question
from nnviz.ui.model.numbers import score_text
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Choices, Label, column, row
from nnviz.ui.widgets.short_label import ShortLabel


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


class AssumptionsQuestion(OpeningQuestion):
    """Each button has the score that it would give, with what is chosen in the other group."""

    def __init__(self, window: QWidget, trials: Trials, chosen: Assumptions) -> None:
        super().__init__(window)
        self._trials, self._chosen = trials, chosen
        model, data = trials.model, trials.dataset
        scalings = {"raw": "unscaled"} | usual_scalings(model.schema.transform.image_shape)
        self._titles = {name: one.title for name, one in ACTIVATIONS.items()} | {"same": "The same"}
        self._titles |= {key: title.capitalize() for key, title in scalings.items()}
        measure = "error" if data.is_regression else "accuracy"
        words = (
            f"{model.name} does not say. "
            f"This is its {measure} with each, on a sample of {data.name}."
        )
        content = column(Label(words, "muted", wrap=True))
        self.groups: dict[str, Choices] = {}
        inputs = "Pixels" if data.transform.image_shape else "Inputs"
        for field, heading in (
            ("activation", "Activation"),
            ("output", "Output"),
            ("scaling", inputs),
        ):
            names = dict.fromkeys(getattr(key, field) for key in trials.results)
            if None not in names:
                group = self.groups[field] = Choices(dict.fromkeys(names, ("", "")), columns=3)
                group.chosen.connect(partial(self._choose, field))
                content.addWidget(Label(heading, "title"))
                content.addWidget(group)
        self._show_scores()
        self.fill("How was this network trained?", content, "Open")
        self.setMinimumWidth(min(look.px(700), window.width()))

    def answer(self) -> Assumptions:
        return self._chosen

    def _choose(self, field: str, name: str) -> None:
        self._chosen = self._chosen._replace(**{field: name})
        self._show_scores()

    def _show_scores(self) -> None:
        for field, group in self.groups.items():
            group.show_choice(getattr(self._chosen, field))
            for name, button in group.buttons.items():
                score = self._trials.results[self._chosen._replace(**{field: name})].score
                written = score_text(score, self._trials.dataset.is_regression)
                button.set_face(f"{self._titles[name]}: {written}")


class DataQuestion(OpeningQuestion):
    def __init__(self, window: QWidget, model: Model) -> None:
        super().__init__(window)
        self._path: Path | None = None
        words = (
            f"{model.name} takes {counted(model.columns, 'input')} and has "
            f"{counted(model.network.output_size, 'output')}, which fits no data that is open."
        )
        content = column(Label(words, "muted", wrap=True))
        self.fill("Which data was this network made for?", content, "Choose its data…")

    def answer(self) -> Path | None:
        return self._path

    def accept(self) -> None:
        if path := ask_for_data(self):
            self._path = path
            super().accept()
