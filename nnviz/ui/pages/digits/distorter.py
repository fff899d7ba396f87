"""Sliders that shift, turn and speckle the picture on show."""

from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QGridLayout, QWidget

from nnviz.data.images.distortion import Distortion
from nnviz.pages.digits import Amounts
from nnviz.ui.model.numbers import number
from nnviz.ui.widgets.controls import Button, Label
from nnviz.ui.widgets.value_slider import ValueSlider, whole_numbers

# Title, tooltip, lowest, highest and unit, in the order of Distortion's fields.
SLIDERS = (
    ("Across", "Shift the picture left or right", -10, 10, " px"),
    ("Down", "Shift the picture up or down", -10, 10, " px"),
    ("Rotate", "Turn the picture about its middle", -180, 180, "°"),
    ("Noise", "Add random speckles", 0, 100, " %"),
)


class Distorter(QWidget):
    """`button` opens it. Closed, it leaves the picture alone, so nothing acts unseen."""

    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.button = Button(
            "Distort", "Shift, rotate or add noise, and watch the answer", None, "distort"
        )
        self.button.setCheckable(True)
        self.button.toggled.connect(self._open)
        self.sliders: dict[str, ValueSlider] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for line, (title, tip, lowest, highest, unit) in enumerate(SLIDERS):
            slider = ValueSlider(title, tip, whole_numbers(lowest, highest))
            slider.setSingleStep(5 if highest > 10 else 1)
            slider.chosen.connect(self.changed)
            self.sliders[Distortion._fields[line]] = slider
            figure = slider.figure(f"{title} by", "−10 px", partial(_written, unit), "caption")
            for place, widget in enumerate((Label(title, "caption"), slider, figure)):
                grid.addWidget(widget, line, place)
        close = Button("Put it back", "Close these sliders", self.button.toggle, kind="link")
        grid.addWidget(close, len(SLIDERS), 0, 1, 3)
        self.hide()

    @property
    def distortion(self) -> Distortion:
        return Distortion(*(slider.value() for slider in self.sliders.values()))

    def amounts(self) -> Amounts | None:
        return Amounts(*self.distortion) if self.button.isChecked() else None

    def set_amounts(self, amounts: Amounts | bool | None) -> None:
        self.button.setChecked(isinstance(amounts, Amounts))
        if isinstance(amounts, Amounts):
            for name, slider in self.sliders.items():
                slider.setValue(round(getattr(amounts, name)))

    def _open(self, opened: bool) -> None:
        self.setVisible(opened)
        for slider in self.sliders.values():
            slider.show_nearest(0)
        self.changed.emit()


def _written(unit: str, amount: float) -> str:
    return number(amount) + unit
