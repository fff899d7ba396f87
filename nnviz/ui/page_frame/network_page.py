"""The page that Gates, Plane, Digits and Table all are. Each fills `input` and `output`."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PyQt6.QtWidgets import QBoxLayout

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import as_numbers, from_numbers
from nnviz.errors import UserError
from nnviz.pages import spec_of
from nnviz.pages.network_page import Situation
from nnviz.pages.spec import Fact
from nnviz.training.state import State
from nnviz.ui.model.session import Session
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.page_frame.page import Page
from nnviz.ui.page_frame.settings import SettingsCard
from nnviz.ui.page_frame.status import RunFigures, tell_about_run
from nnviz.ui.theme import look
from nnviz.ui.views.curves.log import Log
from nnviz.ui.views.curves.plots import Curves
from nnviz.ui.views.curves.run_table import Runs
from nnviz.ui.views.inspection.arithmetic import Arithmetic
from nnviz.ui.views.inspection.gradient_sizes import GradientSizes
from nnviz.ui.views.inspection.inspector import Inspector
from nnviz.ui.views.inspection.matrix import Matrix
from nnviz.ui.views.network import editing
from nnviz.ui.views.network.legend import NetworkLegend
from nnviz.ui.views.network.view import NetworkView
from nnviz.ui.views.update.walkthrough import Walkthrough
from nnviz.ui.widgets.controls import Button, Dropdown, column, holder

COLOURINGS = {
    "auto": "Colour: automatic",
    "weight": "Colour: weight",
    "change": "Colour: change",
    "gradient": "Colour: gradient",
    "contribution": "Colour: weight × activation",
}


class NetworkPage(Page):
    hint = "Press Space to train. Point at a neuron to see its arithmetic."

    def __init__(self, shares: tuple[int, int, int] = (17, 65, 18)) -> None:
        """`shares` are the widths of the input, network and output panels, in per cent."""
        first_state = spec_of(self.name).first_state
        assert first_state
        self.first_state = first_state()
        self.session = Session(self.first_state)
        super().__init__(self.session)
        self.view_model = ViewModel(self.session)
        self.input = self.add_panel("input", shares[0])
        self.network = self.add_panel("network", shares[1])
        self.output = self.add_panel("output", shares[2])
        self.details = self.add_panel("details", 32, below=True)
        self._fill_transport()
        self._fill_network_panel()
        self._fill_details()
        self.arithmetic = Arithmetic(self.view_model)
        self.footer.insertWidget(0, self.arithmetic)
        self._bind_view()
        self.session.read_view = self.view
        self.session.view_restored.connect(self.show_view)
        self._opened_inspector = False
        self.view_model.pinned_changed.connect(self._follow_selection)
        self.view_model.watch(self, self._show_status, every_ms=50)
        look.changed.connect(self._fit_network_tools)
        self._fit_network_tools()

    def choose_preset(self, name: str) -> None:
        self.session.restart("change of preset", self.preset_state(name))

    def preset_state(self, name: str) -> State:
        """A preset always starts afresh, from the seed on show."""
        return State.begin(self.spec.presets[name].but(seed=self.session.state.experiment.seed))

    def situation(self) -> Situation:
        session = self.session
        return Situation(self.view_model.scene, self.view(), session.runs, session.finding)

    def facts(self) -> dict[str, Fact]:
        return self.spec.facts_of(self.situation())

    def conceal(self, concealed: bool) -> None:
        self.view_model.set(concealed=concealed)

    def attempt(self, action: Callable[..., None], *arguments: object) -> None:
        """Do something that may be refused, and show the reason if it is."""
        try:
            action(*arguments)
        except UserError as mistake:
            self.session.refuse(str(mistake))

    def _bind_view(self) -> None:
        model, walkthrough = self.view_model, self.walkthrough
        self.bind("colouring", lambda: model.colouring, lambda key: model.set(colouring=key))
        self.bind("axis", lambda: self.curves.axis, self.curves.set_axis)
        self.bind("selection", lambda: as_numbers(model.pinned), self._select)
        self.bind("stage", lambda: model.walk.index if model.walk else -1, walkthrough.show_stage)

    def _select(self, numbers: tuple[int, ...]) -> None:
        self.view_model.set(pinned=from_numbers(numbers))

    def _fill_transport(self) -> None:
        self.figures = RunFigures(self.transport)
        presets = {name: name for name in self.spec.presets}
        self.preset_choice = Dropdown("Preset", "Ready-made settings", presets)
        self.preset_choice.setPlaceholderText("Presets")
        self.preset_choice.chosen.connect(partial(self.attempt, self.choose_preset))
        self.settings_button = Button(
            "Settings", "Layers, learning rate and the rest", self.open_settings, "settings"
        )
        self.settings: SettingsCard | None = None
        self.transport.tools.layout().addWidget(self.preset_choice)
        self.transport.tools.layout().addWidget(self.settings_button)
        if not self.spec.presets:
            self.preset_choice.hide()

    def open_settings(self) -> None:
        self.settings = self.settings or SettingsCard(self.session, self)
        self.settings.drop_from(self.settings_button)

    def _fill_network_panel(self) -> None:
        self.network_view = NetworkView(self.view_model)
        self.legend = NetworkLegend(self.view_model)
        picture = holder(column(self.network_view, self.legend, spacing=0))
        self.network.add_tab("network", "Network", "The network, coloured by its numbers", picture)
        self.colouring_choice = Dropdown(
            "Colouring", "What the colours of edges and tiles show", COLOURINGS, "quiet"
        )
        self.colouring_choice.chosen.connect(lambda key: self.view_model.set(colouring=key))
        add_layer = partial(editing.add_layer, self.view_model)
        self.add_layer_button = Button("Layer", "Add a hidden layer", add_layer, "plus", "quiet")
        self.network.tools.addWidget(self.add_layer_button)
        self.network.tools.addWidget(self.colouring_choice)
        self.network.tab_changed.connect(self._fit_network_tools)
        self.network.resized.connect(self._fit_network_tools)

    def _fill_details(self) -> None:
        view_model = self.view_model
        self.curves, self.log, self.runs = Curves(view_model), Log(view_model), Runs(view_model)
        self.inspector, self.matrix = Inspector(view_model), Matrix(view_model)
        self.walkthrough, self.gradients = Walkthrough(view_model), GradientSizes(view_model)
        add_tab = self.details.add_tab
        add_tab("curves", "Curves", "Accuracy and cost as it learns", self.curves, self.log)
        add_tab("runs", "Runs", "This run beside earlier ones", self.curves, self.runs)
        add_tab("inspect", "Inspect", "The selected neuron or weight in full", self.inspector)
        add_tab("matrix", "Matrix", "A whole layer as one equation", self.matrix)
        add_tab("update", "One update", "Step through backpropagation", self.walkthrough)
        add_tab("gradients", "Gradients", "How fast each layer can learn", self.gradients)
        self.details.contents.setStretchFactor(self.runs, 2)
        self.details.resized.connect(self._stack_runs)
        self.details.tab_changed.connect(self._stack_runs)

    def _stack_runs(self) -> None:
        """In a tall panel the table of runs goes under the curves, which keep the width."""
        stacked = self.details.tab == "runs" and self.details.height() > look.px(360)
        ways = QBoxLayout.Direction
        self.details.contents.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)
        self.details.contents.setStretchFactor(self.curves, 5 if stacked else 3)

    def _fit_network_tools(self) -> None:
        wanted = self.network.tab == "network" and not look.presenting
        room = self.network.width() - self.network.tabs.sizeHint().width() - look.px(50)
        for tool in (self.colouring_choice, self.add_layer_button):
            room -= tool.sizeHint().width()
            tool.setVisible(wanted and room > 0)

    def _follow_selection(self) -> None:
        """Selecting something opens the inspector over the curves; letting go brings them back."""
        if self.view_model.pinned and self.details.tab == "curves":
            self._opened_inspector = True
            self.details.show_tab("inspect")
        elif not self.view_model.pinned:
            if self._opened_inspector and self.details.tab == "inspect":
                self.details.show_tab("curves")
            self._opened_inspector = False

    def _show_status(self, scene: Scene) -> None:
        experiment, presets = scene.state.experiment, self.spec.presets
        self.figures.show_scene(scene)
        self.colouring_choice.show_choice(scene.colouring)
        matching = (n for n in presets if replace(presets[n], seed=experiment.seed) == experiment)
        self.preset_choice.show_choice(next(matching, None))
        tell_about_run(self.notice, self.session, self.hint)
