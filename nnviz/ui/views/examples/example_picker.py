"""Steps through the examples that are held out."""

import secrets
from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Example, Scene
from nnviz.errors import UserError
from nnviz.parse_input import parse_integer
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.widgets.controls import (
    STRETCH,
    Button,
    Field,
    Label,
    column,
    icon_button,
    row,
    stand_in_for,
)
from nnviz.ui.widgets.popup import Popup


class ExamplePicker(QWidget):
    """Examples are counted from 1 on screen. A page may add other inputs to its `card`."""

    picked = pyqtSignal()

    def __init__(self, view_model: ViewModel, noun: str) -> None:
        super().__init__()
        self._view_model = view_model
        self._index = 0
        back, on = partial(self.step, -1), partial(self.step, 1)
        self.previous = icon_button(
            "Previous example", "The example before ([)", back, "previous", "quiet"
        )
        self.next = icon_button("Next example", "The next example (])", on, "next", "quiet")
        self._noun, self._other = noun, ""
        self.name = Button("Example", "Choose another input", self._open, kind="quiet")
        self.name.setProperty("target", "example")
        stand_in_for(self.name, "example-number random-example")
        self.random = icon_button("Random example", "Any example", self._pick_any, "dice")
        self.number = Field("Example number", "Type the number of an example", 70)
        self.number.entered.connect(self._type)
        self._count = Label(kind="muted")
        self.card = Popup(self)
        top = row(self.number, self._count, STRETCH, self.random)
        self.card.setLayout(column(top, spacing=6, margins=(12, 10, 12, 10)))
        self.setLayout(row(STRETCH, self.previous, self.name, self.next, STRETCH, spacing=0))
        view_model.watch(self, self._show, every_ms=100)

    @property
    def count(self) -> int:
        return len(self._view_model.session.state.dataset.examples)

    @property
    def index(self) -> int:
        return self._index % self.count

    def example(self) -> Example:
        return Example.of(self._view_model.session.state.dataset.examples, self.index)

    def pick(self, index: int) -> None:
        self._index = index % self.count
        self.picked.emit()
        self._view_model.set()
        self._show(self._view_model.scene)

    def step(self, by: int) -> None:
        """From another input, the first step leads back to the example."""
        self.pick(self.index + by * (not self._other))

    def stand_aside(self, other: str) -> None:
        """Names another input that is on show in the example's place, or "" for none."""
        if other != self._other:
            self._other = other
            self._show(self._view_model.scene)

    def _open(self) -> None:
        self.card.drop_from(self.name)

    def _pick_any(self) -> None:
        self.pick(self.index + 1 + secrets.randbelow(max(self.count - 1, 1)))

    def _type(self, text: str) -> None:
        try:
            wanted = parse_integer(text, "The example number")
            if not 1 <= wanted <= self.count:
                raise UserError(f"The examples are numbered from 1 to {self.count:,}.")
            self.pick(wanted - 1)
        except UserError as mistake:
            self._view_model.session.refuse(str(mistake))

    def _show(self, scene: Scene) -> None:
        data = scene.dataset
        self.number.show_value(str(self.index + 1))
        self._count.setText(f"of {self.count:,}")
        words = f"{data.name_of(data.examples)} {self._noun} {self.index + 1}"
        self.name.set_face(f"training {self._noun}" if scene.walk else self._other or words)
        self.name.setAccessibleName("Example")
