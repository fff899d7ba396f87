"""A row's values by name, each of which can be changed."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PyQt6.QtCore import QSize
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.analysis.scene import Example
from nnviz.data.encoding import Feature
from nnviz.ui.pages.table.row import Row
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Dropdown, Field, Label, column, row, scrolling, set_kind
from nnviz.ui.widgets.short_label import ShortLabel

MOST_LINES = 40  # the other columns of a wide table are reached by searching
SEARCH_FROM = 16
EDITOR_WIDTH = 104
EDITOR_CHARACTERS = 9  # that fit in it


def short_text(value: float, most: int = EDITOR_CHARACTERS) -> str:
    """With as many digits as fit. The row keeps its exact value until the user types another."""
    roundings = (f"{value:z.{digits}g}" for digits in range(most, 0, -1))
    return next((text for text in roundings if len(text) <= most), f"{value:.0g}")


class Levels(Dropdown):
    def sizeHint(self) -> QSize:
        return QSize(look.px(EDITOR_WIDTH), super().sizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling down the row must not change it


class FormLine(QWidget):
    def __init__(self, feature: Feature, enter: Callable[[int | str], None]) -> None:
        """`enter` takes a level's index, or a number as it was typed."""
        super().__init__()
        self.name = ShortLabel(feature.name, "muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.editor: Levels | Field
        if feature.levels:
            options = {at: level[:60] for at, level in enumerate(feature.levels)}
            self.editor = Levels(feature.name, "What if it were another? Choose one", options)
            self.editor.chosen.connect(enter)
        else:
            tip = "What if it were different? Type a number"
            self.editor = Field(feature.name, tip, EDITOR_WIDTH)
            self.editor.entered.connect(enter)
        layout = row(self.name, self.editor, spacing=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_value(self, value: float, is_changed: bool) -> None:
        set_kind(self.name, "changed" if is_changed else "muted")
        if isinstance(self.editor, Levels):
            self.editor.show_choice(int(value))
        else:
            self.editor.show_value(short_text(value))


class Form(QWidget):
    def __init__(self, shown: Row, enter: Callable[[int, int | str], None]) -> None:
        """`enter` takes the feature's place, and what a `FormLine` gives."""
        super().__init__()
        self._enter = enter
        self.lines: dict[int, FormLine] = {}
        self._example: Example | None = None
        self.search = Field("Find a column", "Type part of a column's name")
        self.search.setPlaceholderText("Find a column")
        self.search.textChanged.connect(self._fill)
        self._lines = column(spacing=4)
        self._rest = Label(kind="caption", wrap=True)
        lines = scrolling(self._lines, self._rest, right_margin=3)
        self.setLayout(column(self.search, lines, spacing=6))
        self.set_row(shown)

    def set_row(self, shown: Row) -> None:
        self._row, self._example = shown, None
        self.search.setVisible(len(shown.features) >= SEARCH_FROM)
        self.search.clear()
        self._fill()

    def show_example(self, example: Example) -> None:
        self._example = example
        for at, line in self.lines.items():
            line.show_value(self._row.value(example.raw, at), at in self._row.changes)

    def _fill(self) -> None:
        features, wanted = self._row.features, self.search.text().strip().casefold()
        found = [at for at, feature in enumerate(features) if wanted in feature.name.casefold()]
        for line in self.lines.values():
            line.editor.blockSignals(True)  # half-typed text was meant for the old row
            line.hide()
            line.deleteLater()
        self.lines = {i: FormLine(features[i], partial(self._enter, i)) for i in found[:MOST_LINES]}
        for line in self.lines.values():
            self._lines.addWidget(line)
        for pair in pairwise([self.search, *(line.editor for line in self.lines.values())]):
            self.setTabOrder(*pair)
        rest = len(found) - len(self.lines)
        self._rest.setText(f"{rest:,} more. Find one by its name." if rest else "No such column.")
        self._rest.setVisible(bool(rest) or not found)
        if self._example:
            self.show_example(self._example)
