"""The left-hand side of Gates: which gate, its inputs, its kind of neuron, and learning."""

from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.training.gates import GATES
from nnviz.ui.pages.gates.switch import Switch
from nnviz.ui.widgets.controls import STRETCH, Button, Choices, Dropdown, Label, column, holder, row
from nnviz.ui.widgets.value_slider import ValueSlider, powers_of_ten

GATE_TIPS = {
    "and": "1 only when both inputs are 1",
    "or": "1 when either input is 1",
    "not": "The opposite of its one input",
    "nor": "1 only when both inputs are 0",
    "nand": "0 only when both inputs are 1",
    "xor": "1 when the inputs differ",
    "xnor": "1 when the inputs are the same",
}
UNITS = {
    "sigmoid": ("Sigmoid", "Rises smoothly from 0 to 1"),
    "step": ("Perceptron", "Jumps from 0 to 1 as soon as z is above 0"),
}
HIDDEN = {(count,) if count else (): f"{count or 'No'} hidden" for count in (0, 1, 2, 3, 4, 6, 8)}


class GateControls(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.gates = Choices({name: (name.upper(), GATE_TIPS[name]) for name in GATES}, columns=4)
        self.switches = [Switch(number) for number in (1, 2, 3)]
        self.units = Choices(UNITS)
        tip = "Multiply every weight and bias by c, without changing them"
        self.gain = ValueSlider("Multiplier c", tip, powers_of_ten(0.01, 100, 20))
        gain = self.gain.figure("Multiplier", "c = 0.011", "c = {:g}".format, "title")
        self.hidden = Dropdown("Hidden units", "How many hidden neurons to learn with", HIDDEN)
        self.hidden.setPlaceholderText("Deeper")
        self.learn = Button("Learn", "Forget these weights and learn the targets from random ones")
        heading = row(Label("Multiply all by", "muted"), STRETCH, gain)
        self.groups = {  # a lesson leaves out those that it has not come to yet
            "gates": self.gates,
            "switches": holder(row(*self.switches, spacing=10)),
            "units": self.units,
            "gain": holder(column(heading, self.gain, spacing=0)),
            "learn": holder(row(self.hidden, self.learn, spacing=4)),
        }
        self.groups["gain"].setAccessibleName("Scaling")
        self.setLayout(column(STRETCH, *self.groups.values(), STRETCH))

    def show_scene(self, scene: Scene) -> None:
        targets = tuple(scene.dataset.train.labels.tolist())
        kinds = {layer.activation for layer in scene.network.layers[1:]}
        named = (name for name in GATES if GATES[name].truth == targets and not scene.concealed)
        self.gates.show_choice(next(named, None))
        for index, switch in enumerate(self.switches):
            switch.setVisible(index < scene.network.input_size)
        self.units.show_choice(kinds.pop() if len(kinds) == 1 else None)
        self.gain.show_nearest(scene.network.gain)
        self.hidden.show_choice(scene.sizes[1:-1])
