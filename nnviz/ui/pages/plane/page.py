"""The Plane page."""

from nnviz.training.plane_presets import DEFAULT, PLANE_PRESETS
from nnviz.training.state import State
from nnviz.ui.views.answer import Answer
from nnviz.ui.workbench.workbench import Workbench


class PlanePage(Workbench):
    name = "plane"
    presets = PLANE_PRESETS

    def __init__(self) -> None:
        super().__init__(State.begin(DEFAULT), shares=(20, 50, 30))
        self.output.add_tab("output", "Output", "", Answer(self.bench))
