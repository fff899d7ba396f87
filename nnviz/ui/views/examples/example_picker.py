"""Steps through the examples that are held out."""

import secrets
from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Example, Scene
from nnviz.errors import UserError
from nnviz.parse_input import parse_integer
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.widgets.controls import Field, icon_button, row


class ExamplePicker(QWidget):
    """Examples are counted from 1 on screen."""

    picked = pyqtSignal()

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self._view_model = view_model
        self._index = 0
        back, on = partial(self.step, -1), partial(self.step, 1)
        self.previous = icon_button("Previous example", "The example before ([)", back, "previous")
        self.next = icon_button("Next example", "The next example (])", on, "next")
        self.random = icon_button("Random example", "Any example", self._pick_any, "dice")
        self.number = Field("Example number", "Type the number of an example", 58)
        self.number.entered.connect(self._type)
        self.setLayout(row(self.previous, self.number, self.next, self.random, spacing=4))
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
        self.pick(self.index + by)

    def _pick_any(self) -> None:
        self.step(1 + secrets.randbelow(max(self.count - 1, 1)))

    def _type(self, text: str) -> None:
        try:
            wanted = parse_integer(text, "The example number")
            if not 1 <= wanted <= self.count:
                raise UserError(f"The examples are numbered from 1 to {self.count:,}.")
            self.pick(wanted - 1)
        except UserError as mistake:
            self._view_model.session.refuse(str(mistake))

    def _show(self, scene: Scene) -> None:
        self.number.show_value(str(self.index + 1))
