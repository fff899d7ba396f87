"""The Digits page."""

from collections.abc import Mapping
from typing import Any

from nnviz.training.presets import BOOK, PRESETS
from nnviz.training.state import State
from nnviz.ui.pages.digits.picture import Picture
from nnviz.ui.views.answer import Answer
from nnviz.ui.views.controls import column, holder
from nnviz.ui.views.example_picker import ExamplePicker
from nnviz.ui.workbench.workbench import Workbench


class DigitsPage(Workbench):
    name = "digits"
    presets = PRESETS

    def __init__(self) -> None:
        super().__init__(State.begin(BOOK))
        self.picker = ExamplePicker(self.bench)
        self.bench.choose_example = self.picker.example
        browser = holder(column(Picture(self.bench), self.picker))
        self.input.add_tab(
            "test", "Test image", "Pictures that the network never trains on", browser
        )
        self.output.add_tab("answer", "Answer", "What the network says", Answer(self.bench))

    def preset_state(self, name: str) -> State:
        """Presets apply to whatever pictures are open."""
        state = self.session.state
        preset = self.presets[name].but(seed=state.experiment.seed, data=state.experiment.data)
        return State.begin(preset.fitted_to(state.dataset), state.dataset)

    def step_example(self, by: int) -> None:
        self.picker.step(by)

    def view(self) -> dict[str, Any]:
        return super().view() | {"example": self.picker.index}

    def set_view(self, view: Mapping[str, Any]) -> None:
        if "example" in view:
            self.picker.pick(view["example"])
        super().set_view(view)
