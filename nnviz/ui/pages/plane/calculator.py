"""How many polynomial features a picture would need."""

from PyQt6.QtWidgets import QGridLayout, QWidget

from nnviz.data.features import MAX_ORDER, count_of_order, count_up_to
from nnviz.errors import UserError
from nnviz.pages.plane import PICTURE_SIDE
from nnviz.parse_input import parse_integer
from nnviz.ui.widgets.controls import Field, Label, column, set_kind
from nnviz.ui.widgets.popup import Popup

# Name → its tooltip, first value and largest value.
FIELDS = {
    "Width": ("Pixels across", PICTURE_SIDE, 100_000),
    "Height": ("Pixels down", PICTURE_SIDE, 100_000),
    "Channels": ("Numbers for each pixel: 1 for grey, 3 for colour", 1, 100),
    "Order": ("How many pixels are multiplied together in one feature", 2, MAX_ORDER),
}
HIDDEN = 30  # the layer to compare with
LINE_GROUPS = 9  # groups of three digits that fit on a line


def _written(count: int) -> str:
    groups = f"{count:,}".split(",")
    lines = (groups[at : at + LINE_GROUPS] for at in range(0, len(groups), LINE_GROUPS))
    return ",\n".join(map(",".join, lines))


class Calculator(Popup):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Features of a picture")
        self.fields: dict[str, Field] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for at, (name, (tip, value, _)) in enumerate(FIELDS.items()):
            field = self.fields[name] = Field(name, tip, 100)
            field.setText(str(value))
            field.textChanged.connect(self._calculate)
            grid.addWidget(Label(name, "muted"), 0, at)
            grid.addWidget(field, 1, at)
        self.count, self.meaning, self.details = Label(kind="figure"), Label(), Label(kind="muted")
        title = Label("Polynomial features of a picture", "title")
        answer = column(self.count, self.meaning, spacing=0)
        parts = (title, grid, answer, self.details)
        self.setLayout(column(*parts, spacing=10, margins=(18, 14, 18, 14)))
        self.layout().setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        self._calculate()

    def drop_from(self, button: QWidget) -> None:
        super().drop_from(button)
        self.fields["Width"].setFocus()

    def _read(self, name: str) -> int:
        value, most = parse_integer(self.fields[name].text(), name), FIELDS[name][2]
        if not 1 <= value <= most:
            raise UserError(f"{name} must be from 1 to {most:,}.")
        return value

    def _calculate(self) -> None:
        try:
            width, height, channels, order = map(self._read, FIELDS)
        except UserError as mistake:
            self.count.setText("?")
            self.meaning.setText(str(mistake)[:70])
            self.details.setText("\n")
            set_kind(self.meaning, "error")
            return
        inputs = width * height * channels
        self.count.setText(_written(count_of_order(inputs, order)))
        self.meaning.setText(f"terms of order {order}, from {inputs:,} inputs")
        self.details.setText(
            f"With the lower orders too: {_written(count_up_to(inputs, order))}\n"
            f"A hidden layer of {HIDDEN} needs {(inputs + 1) * HIDDEN:,} weights and biases."
        )
        set_kind(self.meaning, "")
