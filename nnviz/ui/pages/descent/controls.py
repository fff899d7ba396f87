"""The left-hand side of Descent: what to try, where, and with what size of step."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QWidget

from nnviz.descent.landscapes import LANDSCAPES
from nnviz.descent.settings import NAMES, RANGES, RULES, Settings, suits
from nnviz.errors import UserError
from nnviz.parse_input import parse_number
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Choices, Dropdown, Field, Label, column, row
from nnviz.ui.widgets.value_slider import ValueSlider, powers_of_ten, whole_numbers

ROOM_FOR_BUTTONS = 180
MODES = {
    "ball": ("One ball", "Follow one descent, step by step"),
    "circle": ("ε-circle", "Try a step of length ε in every direction"),
    "batches": ("Batch race", "Race mini-batches of 1, of 20 and of everything"),
    "optimisers": ("Rule race", "Race the optimisers: plain descent, momentum and Adam"),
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
        self.title.setMinimumWidth(1)
        self.field = Field(self._name, tip, 62)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        values = whole_numbers(0, 360) if key == "angle" else powers_of_ten(*RANGES[key], 40)
        self.slider = ValueSlider(self._name, tip, values)
        self.slider.chosen.connect(lambda value: self._set(value, gesture=key))
        self.field.entered.connect(self._enter)
        heading = row(self.title, self.field, spacing=2)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.slider, spacing=2))

    def show_value(self, value: float, is_narrow: bool) -> None:
        symbol = {"rate": notation.rate(), "length": "ε", "angle": "θ"}[self._key]
        name = self._name.split()[-1].capitalize() if is_narrow else self._name
        self.title.setText(f"{name} {symbol}")
        self.field.show_value(f"{value:g}")
        self.slider.show_nearest(value)

    def _enter(self, text: str) -> None:
        try:
            self._set(parse_number(text.removesuffix("°"), NAMES[self._key]))
        except UserError as mistake:
            self._session.refuse(str(mistake))

    def _set(self, value: float, gesture: object = None) -> None:
        self._session.change(f"change of {self._name.lower()}", gesture, **{self._key: value})


class DescentControls(QWidget):
    def __init__(self, session: DescentSession) -> None:
        super().__init__()
        self._session = session
        self.modes = Choices(MODES, columns=2)
        titles = {key: title for key, (title, _) in MODES.items()}
        self.mode_list = Dropdown("Mode", "What to try", titles)  # for when the buttons do not fit
        self.landscapes = Dropdown("Landscape", "The cost to go down", {})
        rules = {key: rule.title for key, rule in RULES.items()}
        self.rules = Dropdown("Rule", "How a gradient becomes a step", rules)
        self.modes.chosen.connect(partial(self._choose, "mode"))
        lists = {"mode": self.mode_list, "landscape": self.landscapes, "rule": self.rules}
        for key, dropdown in lists.items():
            dropdown.chosen.connect(partial(self._choose, key))
        self.sliders = {key: RangeSlider(session, key) for key in SLIDERS}
        self.start = [Field(f"Start {n}", "Where the ball starts", 64) for n in (1, 2)]
        for index, field in enumerate(self.start):
            field.setAlignment(Qt.AlignmentFlag.AlignRight)
            field.entered.connect(partial(self._enter_start, index))
        fields = row(STRETCH, *self.start, spacing=4)
        self._start_row = row(Label("Start", "muted"), fields, spacing=2)
        parts = (self.modes, *lists.values(), *self.sliders.values(), self._start_row, STRETCH)
        self.setLayout(column(*parts, spacing=6))
        session.changed.connect(self._show)
        look.changed.connect(self._show)
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _choose(self, key: str, value: str) -> None:
        self._session.change(f"change of {key}", **{key: value})

    def _enter_start(self, index: int, text: str) -> None:
        start = list(self._session.settings.start)
        try:
            start[index] = parse_number(text, "The start")
            self._session.change("new start", start=start)
        except UserError as mistake:
            self._session.refuse(str(mistake))

    def _show(self) -> None:
        settings = self._session.settings
        is_narrow = self.width() < look.px(ROOM_FOR_BUTTONS)
        self.modes.setVisible(not is_narrow)
        self.mode_list.setVisible(is_narrow)
        stacks, ways = is_narrow and len(settings.start) == 2, QBoxLayout.Direction
        self._start_row.setDirection(ways.TopToBottom if stacks else ways.LeftToRight)
        self._show_choices(settings)
        wanted = {
            "rate": not settings.has_fixed_length,
            "length": settings.has_fixed_length,
            "angle": settings.mode == "circle",
        }
        for key, slider in self.sliders.items():
            slider.setVisible(wanted[key])
            slider.show_value(getattr(settings, key), is_narrow)
        self.start[1].setVisible(len(settings.start) == 2)
        for field, value in zip(self.start, settings.start, strict=False):
            field.show_value(number(value, 6) if abs(value) >= 0.001 else f"{value:g}")

    def _show_choices(self, settings: Settings) -> None:
        self.modes.show_choice(settings.mode)
        self.mode_list.show_choice(settings.mode)
        options = {key: it.title for key, it in LANDSCAPES.items() if suits(settings.mode, key)}
        if list(options) != self.landscapes.keys:
            self.landscapes.set_options(options)
        self.landscapes.show_choice(settings.landscape)
        self.rules.setVisible(settings.mode == "ball")
        self.rules.show_choice(settings.rule)
