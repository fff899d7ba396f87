"""Shows how a table was read, and lets the user say what to learn from it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from PyQt6.QtCore import QModelIndex, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QLayout, QPlainTextEdit, QTableView, QWidget

from nnviz.data.reading import counted
from nnviz.data.tables.columns import Column
from nnviz.data.tables.plan import (
    Plan,
    guess_label,
    likeliest_label,
    plan_table,
    usual_features,
)
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.ui.documents.preview_model import PreviewModel
from nnviz.ui.documents.questions import OpeningQuestion
from nnviz.ui.model.background import Background
from nnviz.ui.theme import look
from nnviz.ui.views.controls import (
    STRETCH,
    Button,
    Choices,
    Dropdown,
    Label,
    column,
    explain,
    row,
    set_kind,
)
from nnviz.ui.views.short_label import ShortLabel

HELD_OUT = {None: "automatic", 0.0: "none", 0.1: "10 %", 0.2: "20 %", 0.3: "30 %", 0.5: "50 %"}
MEASURED_COLUMNS = 100  # the others of a wide table get a standard width
MOST_NOTES = 200


@dataclass(frozen=True)
class Choice:
    """None leaves a question to the usual rules."""

    table: Table
    label: Column
    features: frozenset[Column] | None = None
    regression: bool | None = None
    held_out: float | None = None

    def plan(self) -> Plan:
        features = None if self.features is None else list(self.features)
        return plan_table(self.table, self.label, features, self.regression)


class Trial(NamedTuple):
    choice: Choice
    usual: frozenset[Column]
    plan: Plan | None
    problem: str = ""


def first_choice(table: Table) -> Trial:
    return _tried(Choice(table, likeliest_label(table)))


def _tried(choice: Choice) -> Trial:
    usual = frozenset(usual_features(choice.table, choice.label))
    try:
        return Trial(choice, usual, choice.plan())
    except UserError as mistake:
        return Trial(choice, usual, None, str(mistake))


class Grid(QTableView):
    """A click on a column, or Space, takes it in or leaves it out."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.clicked.emit(self.model().index(0, max(self.currentIndex().column(), 0)))
        else:
            super().keyPressEvent(event)


class TablePreview(OpeningQuestion):
    def __init__(self, window: QWidget, trial: Trial) -> None:
        super().__init__(window)
        self.setObjectName("table-preview")
        self.choice, self._usual = trial.choice, trial.usual
        table = self._table = trial.choice.table
        self._guess = None if guess_label(table) else trial.choice.label
        self._trials = Background(self, self._show)
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setFixedHeight(look.px(84))
        explain(self.notes, "Notes", "What is skipped, left out or filled in")
        self.status = ShortLabel()
        size = f"{counted(table.rows, 'row')}, {counted(len(table.columns), 'column')}"
        content = column(
            ShortLabel(f"{size}  ·  {table.description}", "muted"),
            self._make_controls(),
            self._make_grid(),
            self.notes,
            spacing=10,
        )
        self.fill(table.name, content, "Open", self.status)
        self.resize(min(look.px(980), window.width() - 40), min(look.px(580), window.height() - 40))
        self._show(trial)

    def _make_controls(self) -> QLayout:
        names = {c: c.name if len(c.name) < 26 else f"{c.name[:24]}…" for c in self._table.columns}
        self.label = Dropdown("Label", "The column that the network learns to predict", names)
        self.label.show_choice(self.choice.label)
        self.label.chosen.connect(self._choose_label)
        self.task = Choices(
            {
                False: ("Classes", "Each different value is a class of its own"),
                True: ("Numbers", "Predict a quantity (regression)"),
            }
        )
        self.task.setMinimumWidth(look.px(170))
        self.task.chosen.connect(lambda regression: self._change(regression=regression))
        self.held_out = Dropdown("Hold out", "The share of rows kept back for testing", HELD_OUT)
        self.held_out.chosen.connect(lambda share: self._change(held_out=share))
        return row(
            Label("Predict"),
            self.label,
            Label("as"),
            self.task,
            Label("  Hold out"),
            self.held_out,
            STRETCH,
            Label("Features"),
            Button("Suggested", "All that suit", lambda: self._change(features=None), kind="link"),
            Button("None", "Untick every column", lambda: self._choose_features(()), kind="link"),
        )

    def _make_grid(self) -> Grid:
        self.model, self.grid = PreviewModel(self, self._table), Grid()
        grid, header = self.grid, self.grid.horizontalHeader()
        grid.setModel(self.model)
        grid.setAccessibleName("The first rows. Space ticks or unticks a column")
        grid.setSelectionMode(Grid.SelectionMode.NoSelection)
        grid.setHorizontalScrollMode(Grid.ScrollMode.ScrollPerPixel)
        grid.setTabKeyNavigation(False)
        grid.setWordWrap(False)
        grid.verticalHeader().hide()
        grid.verticalHeader().setDefaultSectionSize(look.px(26))
        grid.setRowHeight(0, look.px(32))
        grid.clicked.connect(self._clicked)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setDefaultSectionSize(look.px(112))
        header.sectionClicked.connect(self._toggle)
        for at, one in enumerate(self._table.columns[:MEASURED_COLUMNS]):
            wanted = grid.fontMetrics().horizontalAdvance(one.name) + look.px(18)
            grid.setColumnWidth(at, min(max(wanted, look.px(112)), look.px(200)))
        return grid

    @property
    def _features(self) -> frozenset[Column]:
        return self._usual if self.choice.features is None else self.choice.features

    def _clicked(self, index: QModelIndex) -> None:
        if index.row() == 0:
            self._toggle(index.column())

    def _toggle(self, at: int) -> None:
        if (one := self._table.columns[at]) is not self.choice.label:
            self._choose_features(self._features ^ {one})

    def _choose_features(self, features: Iterable[Column]) -> None:
        self._change(features=frozenset(features))

    def _choose_label(self, label: Column) -> None:
        self._guess = None
        self._change(label=label, regression=None)
        self.grid.scrollTo(self.model.index(0, self._table.columns.index(label)))

    def _change(self, **changes: Any) -> None:
        choice = self.choice = replace(self.choice, **changes)
        self.model.show_choice(choice.label, self._features)
        self.yes.setEnabled(True)  # Enter need not wait: the choice is tried again on opening
        self._trials.request(lambda: _tried(choice))

    def _show(self, trial: Trial) -> None:
        if trial.choice is not self.choice:
            return
        plan, self._usual, self.obstacle = trial.plan, trial.usual, trial.problem
        self.model.show_choice(self.choice.label, self._features)
        self.yes.setEnabled(plan is not None)
        set_kind(self.status, "title" if plan else "error")
        if plan is None:
            self.status.setText(trial.problem.removeprefix(f"{self._table.name}: "))
            self.notes.clear()
            return
        self.task.show_choice(plan.is_regression)
        classes = len(plan.label.distinct)
        self.status.setText(
            f"{counted(len(plan.rows), 'row')}  ·  {counted(len(plan.features), 'feature')}  →  "
            + ("a number" if plan.is_regression else f"{classes:,} classes")
        )
        doubt = ["The label is a guess. Check it under Predict."] if self._guess else []
        notes = [*doubt, *plan.notes[:MOST_NOTES]]
        if len(plan.notes) > MOST_NOTES:
            notes.append(f"And {len(plan.notes) - MOST_NOTES:,} more like these.")
        self.notes.setPlainText("\n".join(notes) or "Nothing is left out or filled in.")
