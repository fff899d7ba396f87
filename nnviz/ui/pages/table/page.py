"""The Table page."""

from collections.abc import Mapping, Sequence
from functools import partial

from PyQt6.QtCore import Qt

from nnviz.analysis.scene import Example, Scene
from nnviz.errors import UserError
from nnviz.parse_input import parse_number
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.numbers import cut, number
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from nnviz.ui.page_frame.stage import Arrangement
from nnviz.ui.pages.table.form import Form, short_text
from nnviz.ui.pages.table.row import LARGEST, Row
from nnviz.ui.theme import look
from nnviz.ui.views.examples.answer import Answer, answer_text
from nnviz.ui.views.examples.example_picker import ExamplePicker
from nnviz.ui.views.network.answer_area import AnswerArea
from nnviz.ui.widgets.controls import Button, column, holder, row
from nnviz.ui.widgets.popup import Popup
from nnviz.ui.widgets.short_label import ShortLabel


class TablePage(NetworkPage):
    name = "table"
    hint = "Click a value on the left, and change it to ask “what if?”."

    def __init__(self) -> None:
        super().__init__()
        self.row = Row(self.first_state.dataset)
        self.picker, self.form = ExamplePicker(self.view_model, "row"), Form(self.row, self._enter)
        revert = partial(self._set_changes, {})
        self.revert = Button("Put back", "Back to the row's own values", revert, kind="link")
        self.aside = ShortLabel(kind="muted")
        self.aside.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._shown: object = None
        self._fill_input()
        self.output.add_tab("answer", "Answer", "", Answer(self.view_model))
        self.prediction_tabs = PredictionTabs(self, self.picker.pick)
        self.bind("example", lambda: self.picker.index, self.picker.pick)
        self.bind("changes", lambda: self.row.named_changes(), self._set_changes)
        self.view_model.choose_example = self._example
        self.picker.picked.connect(lambda: self.row.changes.clear())
        self.view_model.watch(self, self._show, every_ms=100)

    def usual_arrangement(self) -> Arrangement:
        """The inputs carry the row, and the outputs the answer."""
        if self.network.tab == "network":
            return Arrangement(
                (("input", "network"),), ("details",), ("input", "network"), {"network": 73}
            )
        return Arrangement(
            (("input", "network"), ("output",)), ("details",), ("network",), {"output": 17}
        )

    def fit_to_arrangement(self) -> None:
        view, is_whole = self.network_view, self.details.tab != "matrix"
        view.has_bars, view.input_values = is_whole, self._values if is_whole else None
        self.view_model.set()

    def step_example(self, by: int) -> None:
        self.picker.step(by)

    def _fill_input(self) -> None:
        self.card = Popup(self)
        self.card.setLayout(column(self.form, margins=(12, 10, 12, 10)))
        tip = "All the values of this row, by name"
        self._columns = Button("Columns", tip, self._open_form, kind="quiet")
        strip = row(self.picker, self._columns, self.revert, self.aside, stretch=(0, 0, 0, 1))
        self.input.add_tab("row", "Row", "", holder(strip))
        self.input.keep_to_its_height()
        view = self.network_view
        AnswerArea(view)
        view.value_clicked.connect(self._ask_for_value)

    def _open_form(self) -> None:
        lines = min(len(self.row.features), 11) + 1
        self.form.setFixedSize(look.px(330), look.px(34 * lines))
        self.card.drop_from(self._columns)

    def _values(self, scene: Scene, units: Sequence[int]) -> list[Span]:
        written = []
        for unit in units:
            at, level = self.row.feature_of(unit)
            value = scene.example.raw[unit]
            words = (
                short_text(value, 7).replace("-", "−")
                if level is None
                else "yes"
                if value
                else "no"
            )
            is_changed = at in self.row.changes and not scene.walk
            written.append(Span(words, "accent" if is_changed else "text", is_changed))
        return written

    def _ask_for_value(self, unit: int) -> None:
        """A category is chosen at once, and a number is typed in its place."""
        at, level = self.row.feature_of(unit)
        raw = self.view_model.example.raw
        if level is None:
            self.network_view.type_at_input(unit, short_text(raw[unit]), partial(self._enter, at))
        elif not raw[unit]:
            self._enter(at, level)
        elif len(self.row.features[at].levels) == 2:
            self._enter(at, 1 - level)

    def _set_changes(self, changes: Mapping[str, float | str]) -> None:
        self.row.set_named_changes(changes)
        self.view_model.set()

    def _example(self) -> Example:
        if (dataset := self.session.state.dataset) is not self.row.dataset:
            self.row = Row(dataset)
            self.form.set_row(self.row)
        return self.row.applied_to(self.picker.example())

    def _enter(self, at: int, entry: int | str) -> None:
        self._shown = None  # so that refused text gives way to the value
        self.attempt(self._change, at, entry)

    def _change(self, at: int, entry: int | str) -> None:
        name = self.row.features[at].name
        value = parse_number(entry, name) if isinstance(entry, str) else entry
        if abs(value) > LARGEST:
            raise UserError(f"{name} must be smaller than {LARGEST:g}.")
        self.row.change(at, value, self.picker.example())
        self.session.refuse("")
        self.view_model.set(walk=None)

    def _show(self, scene: Scene) -> None:
        changed = bool(self.row.changes) and not scene.walk
        self._show_aside(scene)
        wanted = (self.row, scene.example.raw.tobytes(), changed, scene.walk is None)
        if wanted == self._shown:
            return
        self._shown = wanted
        self.form.show_example(scene.example)
        self.revert.setVisible(changed)

    def _show_aside(self, scene: Scene) -> None:
        data, lines = scene.dataset, []
        if self.row.changes and not (scene.walk or scene.answer_is_hidden):
            before = answer_text(Scene(scene.state, self.picker.example()))
            lines.append(f"Without your changes: {cut(before)}")
        spread, centre = data.transform.label_scale, data.transform.label_offset
        if (spread, centre) != (1, 0):
            offset = f"{'−' if centre < 0 else '+'} {number(abs(centre), 4)}"
            lines.append(f"The answer is output × {number(spread, 4)} {offset}")
        self.aside.setText(".  ".join([f"Predicting {cut(data.label_name)}", *lines]))
