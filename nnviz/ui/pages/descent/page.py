"""Gradient descent that can be touched: one ball, the ε-circle, and two races."""

from collections.abc import Collection

from msgspec.structs import asdict, replace

from nnviz.descent.settings import Settings
from nnviz.errors import UserError
from nnviz.pages.descent import DescentView
from nnviz.pages.spec import Fact
from nnviz.ui.model.numbers import number
from nnviz.ui.page_frame.page import Page
from nnviz.ui.page_frame.stage import CORNER, Arrangement
from nnviz.ui.pages.descent import explanations
from nnviz.ui.pages.descent.controls import DescentControls
from nnviz.ui.pages.descent.costs import CostCurves, step_name
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.pages.descent.landscape import LandscapeView
from nnviz.ui.pages.descent.side_plots import CirclePlot, Cloud, Fit
from nnviz.ui.pages.descent.side_views import Standings, StepArithmetic, StepTable
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Button, Figure, Label, explain, stand_in_for

LEAST_SIDE_WIDTH = 224
ROOM_FOR_STEPS, ROOM_FOR_COST = 640, 900


def linked_tabs(settings: Settings) -> list[str]:
    """The pictures that have something to show beside the landscape, the best first."""
    fit = ["fit"] * (settings.landscape == "neuron")
    return {
        "ball": [*fit, "steps"],
        "circle": ["circle", *fit],
        "batches": ["cloud", "fit"],
        "optimisers": ["race", *fit],
    }[settings.mode]


class DescentPage(Page):
    name = "descent"

    def __init__(self) -> None:
        session = self.session = DescentSession()
        super().__init__(session)
        self.controls = DescentControls(session)
        self.landscape_view = LandscapeView(session)
        self.curves = CostCurves(session)
        self.arithmetic = StepArithmetic(session, "Arithmetic of the next step", height=30)
        strip = self.add_panel("input", 74)
        strip.add_tab("try", "Try", "What to try", self.controls)
        strip.keep_to_its_height()
        strip.resized.connect(lambda: self.controls.fit_to(strip.width()))
        self.add_panel("landscape", 74).add_tab(
            "landscape", "Landscape", "The cost at every place", self.landscape_view
        )
        self.output = self.add_panel("output", 26, LEAST_SIDE_WIDTH)
        self._output_title = Label(kind="title")  # where there are no tabs to choose from
        self.output.heading.insertWidget(0, self._output_title)
        add_tab = self.output.add_tab
        add_tab("cloud", "Gradients", "What mini-batches take for the gradient", Cloud(session))
        add_tab("circle", "Angles", "The change in cost round the circle", CirclePlot(session))
        add_tab("fit", "Fit", "The neuron's answers beside its examples", Fit(session))
        add_tab("race", "Race", "How far each has still to go", Standings(session, "Standings"))
        add_tab("steps", "Steps", "The latest steps in numbers", StepTable(session, "Steps"))
        self.details = self.add_panel("details", 26, LEAST_SIDE_WIDTH)
        self.details.add_tab("curves", "Cost", "The cost after each step", self.curves)
        self.details.menu_opening.connect(self.curves.offer_options)
        self._bind_view()
        self.footer.insertWidget(0, self.arithmetic)
        self._fill_transport()
        self._tabs: list[str] = []
        session.changed.connect(self._show)
        look.changed.connect(self._show)
        self._show()

    def arrangement(self) -> Arrangement:
        return Arrangement((("input", "landscape"),), ("output", "details"), ("landscape",), {})

    def fit_to_arrangement(self) -> None:
        """The page's menu keeps its corner."""
        self._fit_figures()
        corner = 0 if look.presenting else look.px(CORNER)
        self.details.setContentsMargins(0, corner * self.output.isHidden(), 0, 0)
        self._output_title.setText(self.output.title)
        self._output_title.setFixedHeight(corner)
        self._output_title.setVisible(len(self._tabs) == 1 and not look.presenting)

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        self._fit_figures()

    def facts(self) -> dict[str, Fact]:
        return self.spec.facts_of(self.session.descent)

    def view(self) -> DescentView:
        run = self.session.descent
        return replace(super().view(), **asdict(run.settings), steps=run.steps)

    def show_view(self, view: DescentView, names: Collection[str] | None = None) -> None:
        """Other settings, or `steps`, begin the run again and take that many steps at once."""
        session, names = self.session, view.__struct_fields__ if names is None else names
        try:
            settings = view.applied_to(session.settings, names)
        except UserError as mistake:  # the user has since moved to where they do not fit
            session.refuse(str(mistake))
            return
        steps_so_far = session.descent.steps if settings == session.settings else 0
        steps = view.steps if "steps" in names else steps_so_far
        if (settings, steps) != (session.settings, session.descent.steps):
            session.pause()
            session.restart("change of settings", settings, steps)
        super().show_view(view, names)
        if self.output.tab not in self._tabs:
            self.output.show_tab(self._tabs[0])

    def conceal(self, concealed: bool) -> None:
        self.session.concealed = concealed
        self.session.changed.emit()

    def step_example(self, by: int) -> None:
        """Turn the step on the ε-circle. Elsewhere, pose another start."""
        if self.session.settings.mode == "circle":
            self.session.turn((self.session.settings.angle + 15 * by) % 360)
        else:
            self.session.new_start()

    def _bind_view(self) -> None:
        seen, curves = self.landscape_view.viewpoint, self.curves
        self.bind("picture", lambda: seen.picture, seen.show_picture)
        self.bind("turn", lambda: seen.camera.turn, lambda to: seen.look_from(to, seen.camera.tilt))
        self.bind("tilt", lambda: seen.camera.tilt, lambda to: seen.look_from(seen.camera.turn, to))
        self.bind("log_cost", lambda: curves.chart.is_log, curves.set_log)

    def _fill_transport(self) -> None:
        tip = "Go on until each racer has seen every example (E)"
        self.epoch = Button("Epoch", tip, self.session.step_epoch, kind="bar")
        stand_in_for(self.arithmetic, "steps cost")
        self.transport.tools.addWidget(self.epoch)
        self.epoch.hide()
        self._steps_title, self._cost_title = Label(kind="muted"), Label(kind="muted")
        self.steps_figure = Figure("Steps", "0000")
        self.cost_figure = Figure("Cost", "0.00×10⁻⁰⁰")
        for widget in (self._steps_title, self.steps_figure, self._cost_title, self.cost_figure):
            self.figures.addWidget(widget)
        explain(self.transport.step, "Step", "Take one step (.)")

    def _fit_figures(self) -> None:
        """The cost is written once, and the arithmetic has first call on the room."""
        width = self.width() / look.scale
        for widget in (self._cost_title, self.cost_figure):
            widget.setVisible(self.details.isHidden() and width > ROOM_FOR_COST)
        for widget in (self._steps_title, self.steps_figure):
            widget.setVisible(width > ROOM_FOR_STEPS)

    def _show(self) -> None:
        session, shown = self.session, self.session.shown
        self._steps_title.setText(step_name(shown))
        self.steps_figure.setText(str(shown.steps))
        self._cost_title.setText("Cost" if len(shown.racers) == 1 else "Best cost")
        self.cost_figure.setText(number(shown.leader.cost))
        if self.epoch.isHidden() == (is_wanted := shown.settings.mode == "batches"):
            self.epoch.setVisible(is_wanted)
            self.transport.fit()
        if (tabs := linked_tabs(shown.settings)) != self._tabs:
            self._offer(tabs)
        if session.refusal:
            self.notice.say(session.refusal, "error")
        elif session.concealed:
            self.notice.say("The answer is hidden. What will happen? B shows it.")
        else:
            self.notice.say(*explanations.outcome(shown))

    def _offer(self, tabs: list[str]) -> None:
        self._tabs = tabs
        self.output.list_tabs(tabs)
        self.output.show_tab(tabs[0])
        self.fit_to_arrangement()
