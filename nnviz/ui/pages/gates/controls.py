"""The strip above the network: which gate, its kind of neuron, and learning."""

from collections.abc import Collection
from itertools import product

from PyQt6.QtCore import QEvent
from PyQt6.QtWidgets import QLayout, QSizePolicy, QWidget

from nnviz.analysis.scene import Scene
from nnviz.training.gates import GATES, gate_for
from nnviz.training.table_edits import table_of
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import (
    STRETCH,
    Button,
    Choices,
    Dropdown,
    column,
    holder,
    row,
    stand_in_for,
    tab_in_reading_order,
)
from nnviz.ui.widgets.value_slider import ValueSlider, powers_of_ten

GATE_TIPS = {
    "and": "1 only when both inputs are 1",
    "or": "1 when either input is 1",
    "not": "The opposite of its one input",
    "nor": "1 only when both inputs are 0",
    "nand": "0 only when both inputs are 1",
    "xor": "1 when the inputs differ",
    "xnor": "1 when the inputs are the same",
    "half-adder": "Adds two bits, and gives their sum and the carry",
}
TITLES = {name: name.upper() for name in GATES} | {"half-adder": "Half adder"}
UNITS = {
    "sigmoid": ("Sigmoid", "Rises smoothly from 0 to 1"),
    "step": ("Perceptron", "Jumps from 0 to 1 as soon as z is above 0"),
}
HIDDEN = {(count,) if count else (): f"{count or 'No'} hidden" for count in (0, 1, 2, 3, 4, 6, 8)}
GAP = 16


class GateControls(QWidget):
    """Its groups flow onto as many lines as they need. Where the gates' buttons do not fit on
    one, a list takes their place."""

    def __init__(self) -> None:
        super().__init__()
        self.gates = Choices({name: (TITLES[name], GATE_TIPS[name]) for name in GATES})
        self.gate_list = Dropdown("Gates", "Choose a gate", TITLES)
        self.gate_list.setPlaceholderText("Gate")
        self.gate_list.chosen.connect(self.gates.chosen)
        stand_in_for(self.gate_list, " ".join(GATES))
        self.units = Choices(UNITS)
        tip = "Multiply every weight and bias by c, without changing them"
        self.gain = ValueSlider("Multiplier c", tip, powers_of_ten(0.01, 100, 5))
        gain = self.gain.figure("Multiplier", "c = 0.011", "c = {:g}".format, "title")
        self.hidden = Dropdown("Hidden units", "How many hidden neurons to learn with", HIDDEN)
        self.hidden.setPlaceholderText("Deeper")
        self.learn = Button("Learn", "Forget these weights and learn the targets from random ones")
        self._groups = {
            "gates": self.gates,
            "list": self.gate_list,
            "units": self.units,
            "gain": holder(row(gain, self.gain)),
            "learn": holder(row(self.hidden, self.learn, spacing=4)),
        }
        for group in self._groups.values():
            group.setParent(self)
        self._groups["gain"].setAccessibleName("Scaling")
        self._wanted: Collection[str] = tuple(self._groups)
        self._flowed: object = None
        self._lines = [row(STRETCH, STRETCH, spacing=GAP) for _ in self._groups]
        self.setLayout(column(*self._lines, spacing=6))
        self.layout().setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._flow()

    def show_only(self, keys: Collection[str]) -> None:
        """A lesson leaves out the groups that it has not come to yet."""
        self._wanted = keys
        self._flow()

    def show_scene(self, scene: Scene) -> None:
        kinds = {layer.activation for layer in scene.network.layers[1:]}
        name = None if scene.concealed else gate_for(table_of(scene.state))
        self.gates.show_choice(name)
        self.gate_list.show_choice(name)
        self.units.show_choice(kinds.pop() if len(kinds) == 1 else None)
        self.gain.show_nearest(scene.network.gain)
        self.hidden.show_choice(scene.sizes[1:-1])

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._flow()
        return super().event(event)

    def _flow(self) -> None:
        for button in self.gates.buttons.values():
            own = button.fontMetrics().horizontalAdvance(button.text()) + look.px(14)
            button.setMinimumWidth(max(own, look.px(50)))
        self.gain.setMinimumWidth(look.px(120))
        keys = [key for key in self._groups if key in self._wanted and key != "list"]
        if "gates" in keys and self.gates.sizeHint().width() > self.width():
            keys[0] = "list"
        lines: list[list[str]] = []
        spare = 0
        for key in keys:
            width = self._groups[key].sizeHint().width()
            if not lines or width > spare or lines[-1] == ["gates"]:
                lines.append([])
                spare = self.width()
            lines[-1].append(key)
            spare -= width + GAP
        if lines != self._flowed:
            self._flowed = lines
            self._lay_out(lines)

    def _lay_out(self, lines: list[list[str]]) -> None:
        for layout, group in product(self._lines, self._groups.values()):
            layout.removeWidget(group)
        for layout, keys in zip(self._lines, lines, strict=False):
            for key in keys:
                layout.insertWidget(layout.count() - 1, self._groups[key])
        for key, group in self._groups.items():
            group.setVisible(any(key in keys for keys in lines))
        tab_in_reading_order(self)
