"""A slider whose positions stand for other numbers."""

import math
from collections.abc import Callable, Mapping

from PyQt6.QtCore import Qt, pyqtSignal

from nnviz.ui.widgets.controls import Figure, Slider


def whole_numbers(low: int, high: int) -> dict[int, float]:
    return {at: at for at in range(low, high + 1)}


def powers_of_ten(low: float, high: float, per_decade: int) -> dict[int, float]:
    """The values of a logarithmic slider, to two digits."""
    first, last = (round(math.log10(end) * per_decade) for end in (low, high))
    return {at: float(f"{10 ** (at / per_decade):.2g}") for at in range(first, last + 1)}


class ValueSlider(Slider):
    """`values` has the number for each position."""

    chosen = pyqtSignal(object)  # by the user
    _shown = pyqtSignal(object)

    def __init__(self, name: str, tip: str, values: Mapping[int, float]) -> None:
        super().__init__(name, tip, min(values), max(values))
        self._values = values
        self.moved.connect(lambda position: self.chosen.emit(values[position]))
        self.chosen.connect(self._shown)

    def figure(self, name: str, widest: str, write: Callable[[float], str], kind: str) -> Figure:
        """A label that follows the value, to stand at the slider's right."""
        figure = Figure(name, widest, kind)
        figure.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._shown.connect(lambda value: figure.setText(write(value)))
        return figure

    def show_nearest(self, value: float) -> None:
        self._shown.emit(value)
        if value != self._values[self.value()]:  # two neighbours may round to the same number
            self.show_value(min(self._values, key=lambda at: abs(self._values[at] - value)))
