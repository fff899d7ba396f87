"""The strip above the landscape: what to try, where, and with what size of step."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.descent.landscapes import LANDSCAPES
from nnviz.descent.settings import NAMES, RANGES, RULES, Settings, suits
from nnviz.errors import UserError
from nnviz.pages.spec import as_id
from nnviz.parse_input import parse_number
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import (
    STRETCH,
    Button,
    Choices,
    Dropdown,
    Field,
    Label,
    column,
    row,
    stand_in_for,
)
from nnviz.ui.widgets.popup import Popup
from nnviz.ui.widgets.value_slider import ValueSlider, powers_of_ten, whole_numbers

ROOM_FOR_BUTTONS = 800
ROOM_FOR_NAMES = 700
WIDEST_SLIDER = 480
MODES = {
    "ball": ("Roll a ball", "Follow one descent, step by step"),
    "circle": ("Try directions", "Try a step of length ε in every direction"),
    "batches": ("Race batch sizes", "Race mini-batches of 1, of 20 and of everything"),
    "optimisers": ("Race rules", "Race the optimisers: plain descent, momentum and Adam"),
}
MODE_IDS = {
    "ball": "one-ball",
    "circle": "ε-circle",
    "batches": "batch-race",
    "optimisers": "rule-race",
}
SLIDERS = {
    "rate": ("Learning rate", "Each step is this many times the gradient"),
    "length": ("Step length", "How long every step is, however steep the ground"),
    "angle": ("Angle", "Degrees from the gradient to the step, anticlockwise"),
}


class RangeSlider(QWidget):
    """One number, with a slider to feel it and a field to type it."""

    def __init__(self, session: DescentSession, key: str) -> None:
        super().__init__()
        self._session, self._key = session, key
        self._name, tip = SLIDERS[key]
        self.title = Label(kind="muted")
        self.field = Field(self._name, tip, 62)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        values = whole_numbers(0, 360) if key == "angle" else powers_of_ten(*RANGES[key], 40)
        self.slider = ValueSlider(self._name, tip, values)
        self.setProperty("target", as_id(self._name))  # a lesson lights the whole of it
        self.field.setProperty("target", f"{key}-field")
        self.slider.setProperty("target", f"{key}-slider")
        self.slider.chosen.connect(lambda value: self._set(value, gesture=key))
        self.field.entered.connect(self._enter)
        self.setLayout(row(self.title, self.slider, self.field, stretch=(0, 1)))
        self.field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_value(self, value: float, is_narrow: bool) -> None:
        symbol = {"rate": notation.rate(), "length": "ε", "angle": "θ"}[self._key]
        self.title.setText(symbol if is_narrow else f"{self._name} {symbol}")
        self.field.show_value(f"{value:g}")
        self.slider.show_nearest(value)
        self.setMaximumWidth(look.px(WIDEST_SLIDER))

    def _enter(self, text: str) -> None:
        try:
            self._set(parse_number(text.removesuffix("°"), NAMES[self._key]))
        except UserError as mistake:
            self._session.refuse(str(mistake))

    def _set(self, value: float, gesture: object = None) -> None:
        self._session.change(f"change of {self._name.lower()}", gesture, **{self._key: value})


class StartCard(Popup):
    """For a start that is typed, and not clicked."""

    def __init__(self, session: DescentSession, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.fields = [Field(f"Start {n}", "Where the ball starts", 84) for n in (1, 2)]
        for index, field in enumerate(self.fields):
            field.setAlignment(Qt.AlignmentFlag.AlignRight)
            field.entered.connect(partial(self._enter, index))
        anywhere = Button("Anywhere", "Take a random start (Shift+R)", session.new_start)
        parts = (Label("Start at", "muted"), *self.fields, anywhere)
        self.setLayout(row(*parts, margins=(14, 12, 14, 12)))

    def show_start(self, start: tuple[float, ...]) -> None:
        self.fields[1].setVisible(len(start) == 2)
        for field, value in zip(self.fields, start, strict=False):
            field.show_value(number(value, 6) if abs(value) >= 0.001 else f"{value:g}")

    def _enter(self, index: int, text: str) -> None:
        start = list(self._session.settings.start)
        try:
            start[index] = parse_number(text, "The start")
            self._session.change("new start", start=start)
        except UserError as mistake:
            self._session.refuse(str(mistake))


class DescentControls(QWidget):
    def __init__(self, session: DescentSession) -> None:
        super().__init__()
        self._session, self._width = session, 0
        self.modes = Choices(MODES, "tab")
        for key, button in self.modes.buttons.items():
            button.setProperty("target", MODE_IDS[key])
        titles = {key: title for key, (title, _) in MODES.items()}
        self.mode_list = Dropdown("Mode", "What to try", titles, "quiet")  # when buttons do not fit
        stand_in_for(self.mode_list, " ".join(MODE_IDS.values()))
        stand_in_for(self.modes, "mode")
        self.landscapes = Dropdown("Landscape", "The cost to go down", {}, "quiet")
        rules = {key: rule.title for key, rule in RULES.items()}
        self.rules = Dropdown("Rule", "How a gradient becomes a step", rules, "quiet")
        self.modes.chosen.connect(partial(self._choose, "mode"))
        lists = {"mode": self.mode_list, "landscape": self.landscapes, "rule": self.rules}
        for key, dropdown in lists.items():
            dropdown.chosen.connect(partial(self._choose, key))
        self.sliders = {key: RangeSlider(session, key) for key in SLIDERS}
        self.start_card = StartCard(session, self)
        self.start = Button("Start at…", "Type where the ball starts", self._ask_start, kind="link")
        stand_in_for(self.start, "start-1 start-2")
        choices = row(self.modes, self.mode_list, STRETCH, self.landscapes, self.rules, spacing=2)
        amounts = row(
            *self.sliders.values(),
            STRETCH,
            self.start,
            spacing=16,
            margins=(8, 0, 0, 0),
            stretch=(1, 1, 1),
        )
        self.setLayout(column(choices, amounts, spacing=2))
        session.changed.connect(self._show)
        look.changed.connect(self._show)
        self._show()

    def fit_to(self, width: int) -> None:
        """Its own width will not do, since a layout never makes it narrower than its contents."""
        self._width = width
        self._show()

    def _choose(self, key: str, value: str) -> None:
        self._session.change(f"change of {key}", **{key: value})

    def _ask_start(self) -> None:
        self.start_card.drop_from(self.start)
        self.start_card.fields[0].setFocus()
        self.start_card.fields[0].selectAll()

    def _show(self) -> None:
        settings, width = self._session.settings, self._width / look.scale
        self.modes.setVisible(width >= ROOM_FOR_BUTTONS)
        self.mode_list.setVisible(width < ROOM_FOR_BUTTONS)
        self._show_choices(settings)
        wanted = {
            "rate": not settings.has_fixed_length,
            "length": settings.has_fixed_length,
            "angle": settings.mode == "circle",
        }
        for key, slider in self.sliders.items():
            slider.setVisible(wanted[key])
            slider.show_value(getattr(settings, key), wanted["angle"] and width < ROOM_FOR_NAMES)
        self.start_card.show_start(settings.start)

    def _show_choices(self, settings: Settings) -> None:
        self.modes.show_choice(settings.mode)
        self.mode_list.show_choice(settings.mode)
        options = {key: it.title for key, it in LANDSCAPES.items() if suits(settings.mode, key)}
        if list(options) != self.landscapes.keys:
            self.landscapes.set_options(options)
        self.landscapes.show_choice(settings.landscape)
        self.rules.setVisible(settings.mode == "ball")
        self.rules.show_choice(settings.rule)
