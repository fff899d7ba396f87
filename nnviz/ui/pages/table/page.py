"""The Table page."""

from collections.abc import Mapping
from functools import partial

from nnviz.analysis.scene import Example, Scene
from nnviz.errors import UserError
from nnviz.parse_input import parse_number
from nnviz.ui.model.numbers import number
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from nnviz.ui.pages.table.form import Form
from nnviz.ui.pages.table.row import LARGEST, Row
from nnviz.ui.views.examples.answer import Answer, answer_text
from nnviz.ui.views.examples.example_picker import ExamplePicker
from nnviz.ui.widgets.controls import STRETCH, Button, Label, column, holder, row, set_kind
from nnviz.ui.widgets.short_label import ShortLabel


class TablePage(NetworkPage):
    name = "table"
    hint = "Press Space to train. Change a value on the left to ask “what if?”."

    def __init__(self) -> None:
        super().__init__(shares=(23, 57, 20))
        self.row = Row(self.first_state.dataset)
        self.picker, self.form = ExamplePicker(self.view_model), Form(self.row, self._enter)
        self.place, self.question = ShortLabel(kind="muted"), ShortLabel(kind="muted")
        revert = partial(self._set_changes, {})
        self.revert = Button("Put back", "Back to the row's own values", revert, kind="link")
        self.aside = Label(kind="caption", wrap=True)
        self.aside.setMinimumWidth(1)
        self._shown: object = None
        self.input.add_tab("row", "Row", "", holder(column(self.picker, self.form)))
        self.input.tools.addLayout(row(self.place, self.revert, STRETCH, spacing=2))
        answer = holder(column(Answer(self.view_model), self.aside))
        self.output.add_tab("answer", "Answer", "", answer)
        self.output.tools.addWidget(self.question)
        self.prediction_tabs = PredictionTabs(self, self.picker.pick)
        self.bind("example", lambda: self.picker.index, self.picker.pick)
        self.bind("changes", lambda: self.row.named_changes(), self._set_changes)
        self.view_model.choose_example = self._example
        self.picker.picked.connect(lambda: self.row.changes.clear())
        self.view_model.watch(self.form, self._show, every_ms=100)
        self.view_model.watch(self.output, self._show_aside, every_ms=200)
        self.input.keep_width(230)
        self.output.keep_width(180)

    def step_example(self, by: int) -> None:
        self.picker.step(by)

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
        data, changed = scene.dataset, bool(self.row.changes) and not scene.walk
        wanted = (self.row, scene.example.raw.tobytes(), changed, scene.walk is None)
        if wanted == self._shown:
            return
        self._shown = wanted
        self.form.show_example(scene.example)
        count = f"{self.picker.count:,} {'held-out ' if data.held_out else ''}rows"
        self.place.setText("in training" if scene.walk else "What if?" if changed else count)
        set_kind(self.place, "changed" if changed else "muted")
        self.revert.setVisible(changed)

    def _show_aside(self, scene: Scene) -> None:
        data, lines = scene.dataset, []
        if self.row.changes and not (scene.walk or scene.answer_is_hidden):
            before = answer_text(Scene(scene.state, self.picker.example()))
            lines.append(f"Without your changes: {before[:40]}")
        spread, centre = data.transform.label_scale, data.transform.label_offset
        if (spread, centre) != (1, 0):
            offset = f"{'−' if centre < 0 else '+'} {number(abs(centre), 4)}"
            lines.append(f"The answer is\noutput × {number(spread, 4)} {offset}")
        self.question.setText(data.label_name)
        self.aside.setText("\n".join(lines))
        self.aside.setVisible(bool(lines))
