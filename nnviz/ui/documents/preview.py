"""Shows how a table was read, and lets the user say what to learn from it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import QModelIndex, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QLayout, QPlainTextEdit, QTableView, QWidget

from nnviz.data.reading import counted
from nnviz.data.tables.columns import Column
from nnviz.files.importing.table_choice import Choice, TableTrial, tried
from nnviz.ui.documents.preview_model import PreviewModel
from nnviz.ui.documents.preview_reading import ReadingControls, shortened
from nnviz.ui.documents.questions import OpeningQuestion
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import (
    STRETCH,
    Button,
    Choices,
    Dropdown,
    Label,
    column,
    explain,
    holder,
    row,
    set_kind,
)
from nnviz.ui.widgets.short_label import ShortLabel

HELD_OUT = {None: "automatic", 0.0: "none", 0.1: "10 %", 0.2: "20 %", 0.3: "30 %", 0.5: "50 %"}
MEASURED_COLUMNS = 100  # the others of a wide table get a standard width
MOST_NOTES = 200


class PreviewGrid(QTableView):
    """A click on a column, or Space, takes it in or leaves it out."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.clicked.emit(self.model().index(0, max(self.currentIndex().column(), 0)))
        else:
            super().keyPressEvent(event)


class TablePreview(OpeningQuestion):
    """It is also accepted when `choice` asks for another reading of the file."""

    def __init__(self, window: QWidget, trial: TableTrial, refusal: str, is_again: bool) -> None:
        super().__init__(window)
        self.setObjectName("table-preview")
        self.choice, self._usual, self._refusal = trial.choice, trial.usual, refusal
        table = self._table = trial.choice.table
        self._label = trial.label
        self._trials = LatestTask(self, self._show)
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setFixedHeight(look.px(84))
        explain(self.notes, "Notes", "What is skipped, left out or filled in")
        self.status = ShortLabel()
        self.reading = ReadingControls(table, trial.choice.options, trial.could_be_images, is_again)
        self.reading.changed.connect(self._read_again)
        content = column(
            self.reading,
            self._make_question(trial.candidates),
            self._make_controls(),
            self._make_grid(),
            self.notes,
            spacing=10,
        )
        self.fill(table.name, content, "Open", self.status)
        self.resize(min(look.px(980), window.width() - 40), min(look.px(580), window.height() - 40))
        self._show(trial)

    def answer(self) -> Choice:
        return self.choice

    def _make_question(self, candidates: tuple[Column, ...]) -> QWidget:
        tip = "Make this the column that the network learns to predict"
        self.candidates = Choices(
            {
                one: (shortened(one.name, max(90 // len(candidates) - 4, 12)), tip)
                for one in candidates
            }
        )
        for button in self.candidates.buttons.values():
            button.setMinimumWidth(button.sizeHint().width() + look.px(16))
        self.candidates.chosen.connect(self._choose_label)
        self.question = Label("Which column is the label?", "title")
        line = holder(row(self.question, self.candidates, STRETCH, spacing=12))
        if not candidates:
            line.hide()
        return line

    def _make_controls(self) -> QLayout:
        joined = self._table.one_hot[:1] if self._table.one_hot else ()
        names = {one: shortened(one.name, 25) for one in (*self._table.columns, *joined)}
        self.label = Dropdown("Label", "The column that the network learns to predict", names)
        self.label.chosen.connect(self._choose_label)
        self.task = Choices(
            {
                "classes": ("Classes", "Each different value is a class of its own"),
                "regression": ("Numbers", "Predict a quantity (regression)"),
            }
        )
        self.task.setMinimumWidth(look.px(170))
        self.task.chosen.connect(lambda task: self._change(task=task))
        self.held_out = Dropdown("Hold out", "The share of rows kept back for testing", HELD_OUT)
        self.held_out.show_choice(self.choice.options.held_out)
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
            Button("Suggested", "All that suit", lambda: self._tick({}), kind="link"),
            Button("None", "Untick every column", self._untick_all, kind="link"),
        )

    def _make_grid(self) -> PreviewGrid:
        self.model, self.grid = PreviewModel(self, self._table), PreviewGrid()
        grid, header = self.grid, self.grid.horizontalHeader()
        grid.setModel(self.model)
        grid.setAccessibleName("The first rows. Space ticks or unticks a column")
        grid.setSelectionMode(PreviewGrid.SelectionMode.NoSelection)
        grid.setHorizontalScrollMode(PreviewGrid.ScrollMode.ScrollPerPixel)
        grid.setTabKeyNavigation(False)
        grid.setWordWrap(False)
        grid.verticalHeader().hide()
        grid.verticalHeader().setDefaultSectionSize(look.px(26))
        grid.setRowHeight(0, look.px(32))
        grid.clicked.connect(self._clicked)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.setDefaultSectionSize(look.px(112))
        header.sectionClicked.connect(self._toggle)
        for at, one in enumerate(self._table.columns[:MEASURED_COLUMNS]):
            wanted = grid.fontMetrics().horizontalAdvance(one.name) + look.px(18)
            grid.setColumnWidth(at, min(max(wanted, look.px(112)), look.px(200)))
        return grid

    def _clicked(self, index: QModelIndex) -> None:
        if index.row() == 0:
            self._toggle(index.column())

    def _toggle(self, at: int) -> None:
        if (one := self._table.columns[at]) in self._table.besides(self._label):
            self._tick({**self.choice.ticks, one: one not in self.choice.features(self._usual)})

    def _untick_all(self) -> None:
        self._tick(dict.fromkeys(self._table.columns, False))

    def _tick(self, ticks: Mapping[Column, bool]) -> None:
        self.choice = replace(self.choice, ticks=ticks)
        self._change()

    def _choose_label(self, label: Column) -> None:
        self._label = label
        # Until the trial has looked for leaks, every usable column is shown as a feature.
        self._usual = frozenset(one for one in self._table.columns if one.is_usable)
        self._change(label=label.name, task=None)
        at = self._table.columns.index(label) if label in self._table.columns else -1
        self.grid.scrollTo(self.model.index(0, at % len(self._table.columns)))

    def _read_again(self, changes: dict[str, Any]) -> None:
        """Another reading has other columns, so what was chosen among these is forgotten."""
        old = self.choice.options
        options = replace(old.reading, held_out=old.held_out, **changes)
        if options.reading != old.reading:
            self.choice = replace(self.choice, options=options)
            self.accept()

    def _change(self, **changes: Any) -> None:
        choice = self.choice = replace(self.choice, options=replace(self.choice.options, **changes))
        self._refusal = ""
        self._show_columns()
        self.yes.setEnabled(True)  # Enter need not wait: the choice is tried again on opening
        self._trials.request(lambda _: tried(choice))

    def _show_columns(self) -> None:
        self.label.show_choice(self._label)
        self.candidates.show_choice(self._label)
        self.model.show_choice(self._label, self.choice.features(self._usual))

    def _show(self, trial: TableTrial) -> None:
        if trial.choice is not self.choice:
            return
        plan, self._usual = trial.plan, trial.usual
        self._show_columns()
        self.yes.setEnabled(plan is not None)
        problem = (self._refusal or trial.problem).removeprefix(f"{self._table.name}: ")
        set_kind(self.status, "error" if problem else "title")
        if plan is None:
            self.status.setText(problem)
            self.notes.setPlainText(problem)
            return
        self.task.show_choice("regression" if plan.is_regression else "classes")
        classes = len(plan.label.distinct)
        self.status.setText(
            problem
            or f"{counted(len(plan.rows), 'row')}  ·  {counted(len(plan.features), 'feature')}  →  "
            + ("a number" if plan.is_regression else f"{classes:,} classes")
        )
        notes = [*filter(None, [problem]), *plan.notes[:MOST_NOTES]]
        if len(plan.notes) > MOST_NOTES:
            notes.append(f"And {len(plan.notes) - MOST_NOTES:,} more like these.")
        self.notes.setPlainText("\n".join(notes) or "Nothing is left out or filled in.")
