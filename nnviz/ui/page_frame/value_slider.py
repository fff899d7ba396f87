"""A slider whose positions stand for other numbers."""

import math
from collections.abc import Mapping

from PyQt6.QtCore import pyqtSignal

from nnviz.ui.widgets.controls import Slider


def powers_of_ten(low: float, high: float, per_decade: int) -> dict[int, float]:
    """The values of a logarithmic slider, to two digits."""
    first, last = (round(math.log10(end) * per_decade) for end in (low, high))
    return {at: float(f"{10 ** (at / per_decade):.2g}") for at in range(first, last + 1)}


class ValueSlider(Slider):
    """`values` has the number for each position."""

    chosen = pyqtSignal(object)  # by the user

    def __init__(self, name: str, tip: str, values: Mapping[int, float]) -> None:
        super().__init__(name, tip, min(values), max(values))
        self._values = values
        self.moved.connect(lambda position: self.chosen.emit(values[position]))

    def show_nearest(self, value: float) -> None:
        if value != self._values[self.value()]:  # two neighbours may round to the same number
            self.show_value(min(self._values, key=lambda at: abs(self._values[at] - value)))
