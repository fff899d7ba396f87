"""The Gates page."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Example, Scene
from nnviz.data.builtin.truth_table import TruthTable
from nnviz.nn.activations import ActivationName
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.presets import gate_state, truth_table_experiment
from nnviz.training.state import State
from nnviz.ui.model import notation
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.pages.gates.controls import GateControls
from nnviz.ui.pages.gates.regions import Regions
from nnviz.ui.pages.gates.truth_table import TruthTableView
from nnviz.ui.views.inspection.activation_curve import ActivationCurve
from nnviz.ui.widgets.controls import Figure, Label, column, holder, row


class GatesPage(NetworkPage):
    name = "gates"
    hint = "Flip the inputs with the keys 1 and 2. Drag a weight, or double-click it to type."

    def __init__(self) -> None:
        super().__init__()
        self.controls = controls = GateControls()
        self.input.add_tab("gate", "Gate", "", controls)
        self.table, self.regions = TruthTableView(self.view_model), Regions(self.view_model)
        curve = self._curve = ActivationCurve(self.view_model)
        outputs = self._outputs = column(self.table, row(self.regions, curve, spacing=4))
        self.output.add_tab("table", "Output", "", holder(outputs))
        self._output_name = Label(kind="muted")
        self.output_figure = Figure("Output", "0.00000", "heading")
        self.output_figure.setObjectName("gate-output")
        self.output.heading.addLayout(row(self._output_name, self.output_figure, spacing=6))

        self.input.least_width = self.output.least_width = 240
        self.view_model.choose_example = self._example
        self.network_view.inputs_are_switches = True
        self.network_view.input_clicked.connect(self.flip_input)
        self.table.row_chosen.connect(self.choose_row)
        self.table.target_flipped.connect(self.flip_target)
        controls.gates.chosen.connect(self.choose_gate)
        controls.units.chosen.connect(self.choose_units)
        controls.gain.chosen.connect(self.set_gain)
        controls.hidden.chosen.connect(self.choose_hidden)
        controls.learn.clicked.connect(self.learn)
        for switch in controls.switches:
            switch.toggled.connect(lambda: self.view_model.set())
        self.bind("inputs", lambda: tuple(map(int, self._example().raw)), self._set_inputs)
        self._bind_shown("controls", controls.groups)
        self._bind_shown("pictures", {"table": self.table, "regions": self.regions, "curve": curve})
        self.view_model.watch(self, self._show, every_ms=60)
        self.view_model.set()

    def flip_input(self, index: int) -> None:
        if index < self._state.network.input_size:
            self.controls.switches[index].toggle()

    def choose_row(self, row: int) -> None:
        self._set_inputs(self._state.dataset.train.inputs[row].tolist())

    def step_example(self, by: int) -> None:
        self.choose_row((self.table.current_row + by) % len(self._state.dataset.train))

    def choose_gate(self, name: str) -> None:
        state = gate_state(name, "step" if self._state.network.uses("step") else "sigmoid")
        self.session.restart("change of gate", edits.set_gain(state, self._state.network.gain))

    def choose_units(self, activation: ActivationName) -> None:
        """The weights stay. The way of learning follows the kind of neuron."""
        state, sizes, before = self._state, self._state.network.sizes, self._state.experiment
        experiment = truth_table_experiment(self._targets, sizes[1:-1], activation)
        experiment = experiment.but(layers=sizes, init=before.init, seed=before.seed)
        kept = edits.reconfigure(replace(state, given=True), experiment)
        self.session.edit("change of neuron", lambda _: replace(kept, given=state.given))

    def set_gain(self, gain: float) -> None:
        self.session.edit("change of c", lambda state: edits.set_gain(state, gain), gesture="gain")

    def flip_target(self, row: int) -> None:
        targets: Any = tuple(target ^ (at == row) for at, target in enumerate(self._targets))
        self._begin("change of target", self._state.experiment.but(data=TruthTable(targets)))

    def choose_hidden(self, hidden: tuple[int, ...]) -> None:
        self._begin("change of layers", self._state.experiment.but(hidden=hidden))

    def learn(self) -> None:
        state = self._state
        if state.experiment.is_trainable and state.updates and not state.given:
            self.session.new_start()
        elif state.experiment.is_trainable:
            self.session.restart("learning", State.begin(state.experiment))
        self.session.play()

    @property
    def _state(self) -> State:
        return self.session.state

    @property
    def _targets(self) -> tuple[int, ...]:
        return tuple(self._state.dataset.train.labels.tolist())

    def _begin(self, label: str, experiment: Experiment) -> None:
        self.session.restart(label, State.begin(experiment), keep_running=True)

    def _bind_shown(self, name: str, widgets: Mapping[str, QWidget]) -> None:
        """The setting lists the keys of the widgets that are shown."""

        def show_only(keys: Collection[str]) -> None:
            for key, widget in widgets.items():
                widget.setVisible(key in keys)
            self.view_model.set()

        self.bind(name, lambda: tuple(k for k in widgets if not widgets[k].isHidden()), show_only)

    def _set_inputs(self, bits: Sequence[float]) -> None:
        for switch, bit in zip(self.controls.switches, bits, strict=False):
            switch.setChecked(bool(bit))

    def _example(self) -> Example:
        switches = self.controls.switches[: self._state.network.input_size]
        bits = [int(switch.isChecked()) for switch in switches]
        row = int(np.ravel_multi_index(bits, (2,) * len(bits)))
        return Example.of(self._state.dataset.train, row)

    def _show(self, scene: Scene) -> None:
        self.controls.show_scene(scene)
        below = not (self.regions.isHidden() and self._curve.isHidden())
        for at, share in enumerate((7 if scene.network.input_size > 2 else 4, 4 * below)):
            self._outputs.setStretch(at, share)
        last, output = scene.last, float(scene.a(-1)[-1])
        name = notation.activation(scene.state, last, scene.sizes[last] - 1)
        self._output_name.setText(f"{name} =")
        written = f"{output:.0f}" if self._state.network.uses("step") else f"{output:.5f}"
        self.output_figure.setText("?" if scene.answer_is_hidden else written)
