"""The page that Gates, Plane, Digits and Table all are. Each fills `input` and `output`."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QBoxLayout, QMenu

from nnviz.analysis.scene import Colouring, Scene
from nnviz.analysis.selection import as_numbers, from_numbers
from nnviz.errors import UserError
from nnviz.pages import spec_of
from nnviz.pages.network_page import Situation
from nnviz.pages.spec import Fact
from nnviz.training.state import State
from nnviz.ui.model.session import Session
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.page_frame.page import Page
from nnviz.ui.page_frame.rail import Rail
from nnviz.ui.page_frame.settings import SettingsCard
from nnviz.ui.page_frame.stage import Arrangement
from nnviz.ui.page_frame.status import RunFigures, tell_about_run
from nnviz.ui.page_frame.summary import RunSummary
from nnviz.ui.theme import look
from nnviz.ui.views.curves.plots import Curves
from nnviz.ui.views.curves.run_table import Runs
from nnviz.ui.views.inspection.equation_line import Arithmetic
from nnviz.ui.views.inspection.gradient_sizes import GradientSizes
from nnviz.ui.views.inspection.inspector import Inspector
from nnviz.ui.views.inspection.matrix import Matrix
from nnviz.ui.views.network import editing
from nnviz.ui.views.network.legend import NetworkLegend
from nnviz.ui.views.network.view import NetworkView
from nnviz.ui.views.update.walkthrough import Walkthrough
from nnviz.ui.widgets.controls import column, holder, stand_in_for
from nnviz.ui.widgets.popup import add_tick, submenu

COLOURINGS: dict[Colouring, str] = {
    "auto": "Whatever shows most",
    "weight": "Weight",
    "change": "Change since the start",
    "gradient": "Gradient",
    "contribution": "Weight × activation",
}
# The side column's share of the width, in per cent, for the tabs that need more than the usual.
WIDE_TABS = {"matrix": 60, "update": 31}
SIDE_SHARE, LOG_SHARE = 26, 14
LEAST_SIDE = 222


class NetworkPage(Page):
    hint = "Point at a neuron to see its arithmetic."

    def __init__(self) -> None:
        first_state = spec_of(self.name).first_state
        assert first_state
        self.first_state = first_state()
        self.session = Session(self.first_state)
        super().__init__(self.session)
        self.view_model = ViewModel(self.session)
        self.input = self.add_panel("input", 17)
        self.network = self.add_panel("network", 56)
        self.output = self.add_panel("output", 22)
        self.details = self.add_panel("details", SIDE_SHARE, LEAST_SIDE)
        self.rail = Rail(self.panels)
        self._railed: object = None
        self.stage.rail.addWidget(self.rail)
        self.run_figures = RunFigures(self.figures)
        self.summary = RunSummary(self.session, self.transport, self.open_settings)
        self.settings: SettingsCard | None = None
        self.invitation: tuple[str, Callable[[], None]] | None = None  # beside the first hint
        self._fill_network_panel()
        self._fill_details()
        self.arithmetic = Arithmetic(self.view_model)
        self.footer.insertWidget(0, self.arithmetic)
        self._bind_view()
        self.session.read_view = self.view
        self.session.view_restored.connect(self.show_view)
        self._opened_inspector = False
        self.view_model.pinned_changed.connect(self._follow_selection)
        self.view_model.watch(self, self._show_status, every_ms=KEY_FRAMES)

    def arrange(self) -> None:
        if self.is_built and (tabs := (self.network.tab, self.details.tab)) != self._railed:
            self._railed = tabs
            self.rail.follow()
        super().arrange()

    def usual_arrangement(self) -> Arrangement:
        """The page's own, which gives way to a tab that needs the room."""
        return Arrangement((("input",), ("network",), ("output",)), ("details",), ("network",), {})

    def arrangement(self) -> Arrangement:
        plan, tab = self.usual_arrangement(), self.details.tab
        if "details" in self.hidden_panels:
            return plan
        if tab == "runs":
            return Arrangement((), ("details",), ("details",), {})
        if tab == "matrix":
            shares = {"network": 100 - WIDE_TABS[tab], "details": WIDE_TABS[tab]}
            return Arrangement((("network",),), ("details",), ("details",), shares)
        has_log = tab == "curves" and self.curves.shows_log
        share = WIDE_TABS.get(tab, SIDE_SHARE) + LOG_SHARE * has_log
        return plan._replace(shares={"details": share, **plan.shares})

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

    def stress(self, target: str | None) -> None:
        """A presented lesson has its own Next and Back."""
        self.walkthrough.buttons.setVisible(target is None or not look.presenting)
        self.view_model.in_lesson = target is not None
        super().stress(target)
        self.view_model.set()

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
        self.bind("log_cost", lambda: self.curves.log_cost, self.curves.set_log_cost)
        self.bind("log", lambda: self.curves.shows_log, self.curves.show_log)
        self.bind("selection", lambda: as_numbers(model.pinned), self._select)
        self.bind("stage", lambda: model.walk.index if model.walk else -1, walkthrough.show_stage)

    def _select(self, numbers: tuple[int, ...]) -> None:
        self.view_model.set(pinned=from_numbers(numbers))

    def open_settings(self) -> None:
        if self.settings is None:
            self.settings = SettingsCard(self.session, self.spec.presets, self)
            self.settings.preset_chosen.connect(partial(self.attempt, self.choose_preset))
        self.settings.drop_from(self.summary.button)

    def _fill_network_panel(self) -> None:
        self.network_view = NetworkView(self.view_model)
        self.legend = NetworkLegend(self.view_model, lambda: bool(self.network_view.drawing.labels))
        picture = holder(column(self.network_view, self.legend, spacing=0))
        self.network.add_tab("network", "Network", "The network, coloured by its numbers", picture)
        self.network.menu_opening.connect(self._offer_network_options)
        self.network_view.menu_opening.connect(self._offer_network_options)
        stand_in_for(self.menu_button, "layer colouring time-axis")

    def _offer_network_options(self, menu: QMenu) -> None:
        if self.network.tab == "network":
            colours = submenu(menu, "Colour the network by")
            for key, title in COLOURINGS.items():
                choose = partial(self.view_model.set, colouring=key)
                add_tick(colours, title, key == self.view_model.colouring, choose)
            menu.addAction("Add a hidden layer", partial(editing.add_layer, self.view_model))

    def _fill_details(self) -> None:
        view_model = self.view_model
        self.curves, self.runs = Curves(view_model), Runs(view_model)
        self.inspector, self.matrix = Inspector(view_model), Matrix(view_model)
        self.walkthrough, self.gradients = Walkthrough(view_model), GradientSizes(view_model)
        add_tab = self.details.add_tab
        add_tab("curves", "Curves", "Accuracy and cost as it learns", self.curves)
        add_tab("runs", "Runs", "This run beside earlier ones", self.curves, self.runs)
        add_tab("inspect", "Inspect", "The selected neuron or weight in full", self.inspector)
        add_tab("matrix", "Matrix", "A whole layer as one equation", self.matrix)
        add_tab("update", "One update", "Step through backpropagation", self.walkthrough)
        add_tab("gradients", "Gradients", "How fast each layer can learn", self.gradients)
        self.details.contents.setDirection(QBoxLayout.Direction.TopToBottom)
        self.details.heading.setDirection(QBoxLayout.Direction.RightToLeft)  # under the rail
        self.details.contents.setStretchFactor(self.curves, 1)
        self.curves.log_toggled.connect(self.arrange)
        self.details.menu_opening.connect(self.curves.offer_options)
        self.reveals["log"] = self.reveals["copy-the-log"] = partial(self.curves.show_log, True)

    def _follow_selection(self) -> None:
        """A selection opens the inspector over the curves, unless they are being drawn. Letting go
        brings them back."""
        if self.view_model.pinned and self.details.tab == "curves" and not self.session.running:
            self._opened_inspector = True
            self.details.show_tab("inspect")
        elif not self.view_model.pinned:
            if self._opened_inspector and self.details.tab == "inspect":
                self.details.show_tab("curves")
            self._opened_inspector = False

    def _show_status(self, scene: Scene) -> None:
        if self.session.running and self._opened_inspector and self.details.tab == "inspect":
            self._opened_inspector = False
            self.details.show_tab("curves")
        self.arrange()
        self.run_figures.show_scene(
            scene, with_score=not (self.curves.isVisible() or self.view_model.in_lesson)
        )
        self.summary.show_state(scene.state)
        tell_about_run(self.notice, self.session, self.hint, self.invitation)
