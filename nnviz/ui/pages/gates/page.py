"""The Gates page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QMenu

from nnviz.analysis.scene import Example, Scene
from nnviz.analysis.selection import Neuron
from nnviz.data.builtin.truth_table import MOST_INPUTS, MOST_OUTPUTS
from nnviz.nn.activations import ActivationName
from nnviz.pages.gates import GatesView
from nnviz.training import edits, table_edits
from nnviz.training.gates import GATES, gate_for
from nnviz.training.presets import gate_state, truth_table_experiment
from nnviz.training.state import State
from nnviz.ui.model.view_model import KEY_FRAMES
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.rail import GROUPS
from nnviz.ui.page_frame.stage import Arrangement
from nnviz.ui.pages.gates.circuit import Circuit
from nnviz.ui.pages.gates.circuit_layout import CircuitLayout
from nnviz.ui.pages.gates.controls import GateControls
from nnviz.ui.pages.gates.lamp import LampReading
from nnviz.ui.pages.gates.naming import NameEditor
from nnviz.ui.pages.gates.pictures import Pictures
from nnviz.ui.pages.gates.switch import Switch
from nnviz.ui.theme import look
from nnviz.ui.views.network.layout import NetworkLayout
from nnviz.ui.widgets.controls import explain
from nnviz.ui.widgets.popup import add_tick, submenu

TABLE_TAB = ("Truth table", "The network's answer to every input")
ONE_BESIDE = {"network": 69, "output": 31, "details": 31}  # equal, so that the network holds still
BOTH_BESIDE = {"network": 52, "output": 24, "details": 24}


class GatesPage(NetworkPage):
    name = "gates"
    hint = "Flip a switch, or press 1 or 2. Drag a weight. Double-click a weight or a name to type."

    def __init__(self) -> None:
        super().__init__()
        self._pointed_at = ""  # the panel that holds a lesson's target
        self._controls_shown = GatesView().controls
        self._has_switches: bool | None = None
        self.controls = controls = GateControls()
        self.input.add_tab("gate", "Gate", "", controls)
        self.input.keep_to_its_height()
        self.pictures = Pictures(self.view_model)
        self.table, self.regions = self.pictures.table, self.pictures.regions
        self.output.add_tab("table", "Output", "", self.pictures)
        self.output.least_width = 200
        self.switches = [Switch(unit + 1) for unit in range(MOST_INPUTS)]
        self.readings = [LampReading(unit) for unit in range(MOST_OUTPUTS)]
        self._build_circuit()

        self.view_model.choose_example = self._example
        self.table.row_chosen.connect(self.choose_row)
        self.table.target_flipped.connect(self.flip_target)
        controls.gates.chosen.connect(self.choose_gate)
        controls.units.chosen.connect(self.choose_units)
        controls.gain.chosen.connect(self.set_gain)
        controls.hidden.chosen.connect(self.choose_hidden)
        controls.learn.clicked.connect(self.learn)
        self.bind("inputs", lambda: tuple(map(int, self._example().raw)), self._set_inputs)
        self.bind("controls", lambda: self._controls_shown, self._show_controls)
        self.bind("pictures", self.pictures.shown, self.pictures.show_only)
        self.view_model.watch(self, self._show, KEY_FRAMES)
        self.view_model.set()

    def usual_arrangement(self) -> Arrangement:
        """The truth table stands in for curves that would be empty."""
        has_strip = set(self._controls_shown) - {"switches"}
        circuit = ("input", "network") if has_strip else ("network",)
        beside = [name for name in ("output", "details") if name not in self.hidden_panels]
        if len(beside) == 2 and not self._needs_both():
            beside = ["output" if self.details.tab == "curves" else "details"]
        if len(beside) == 2:
            return Arrangement((circuit, ("output",)), ("details",), ("network",), BOTH_BESIDE)
        return Arrangement((circuit,), tuple(beside), ("network",), ONE_BESIDE)

    def fit_to_arrangement(self) -> None:
        curves, button = GROUPS["curves"], self.rail.buttons["curves"]
        has_curves = self._has_training or (self.details.tab, self.details.isHidden()) == (
            "curves",
            False,
        )
        title, tip = (curves.title, curves.tip) if has_curves else TABLE_TAB
        button.set_face(title)
        explain(button, title, tip)
        for before, after in pairwise([self.network_view, *self.switches]):
            self.setTabOrder(before, after)
        self._offer_switches()
        is_on_stage = self.stage.picture.isAncestorOf(self.output)
        self.output.setContentsMargins(look.px(12) * is_on_stage, 0, 0, 0)

    def stress(self, target: str | None) -> None:
        panel = self.panel_holding(target or "")
        self._pointed_at = panel.name if panel else ""
        super().stress(target)

    def flip_input(self, index: int) -> None:
        if index < self._state.network.input_size:
            self.switches[index].toggle()

    def choose_row(self, row: int) -> None:
        self._set_inputs(self._state.dataset.train.inputs[row].tolist())

    def step_example(self, by: int) -> None:
        self.choose_row((self.table.current_row + by) % len(self._state.dataset.train))

    def choose_gate(self, name: str) -> None:
        state = gate_state(name, "step" if self._state.network.uses("step") else "sigmoid")
        state = edits.set_gain(self._named(state), self._state.network.gain)
        self.session.restart("change of gate", state)

    def preset_state(self, name: str) -> State:
        return self._named(super().preset_state(name))

    def choose_units(self, activation: ActivationName) -> None:
        """The weights stay. The way of learning follows the kind of neuron."""
        state, sizes, before = self._state, self._state.network.sizes, self._state.experiment
        experiment = truth_table_experiment(table_edits.table_of(state), sizes[1:-1], activation)
        experiment = experiment.but(layers=sizes, init=before.init, seed=before.seed)
        kept = edits.reconfigure(replace(state, given=True), experiment)
        self.session.edit("change of neuron", lambda _: replace(kept, given=state.given))

    def set_gain(self, gain: float) -> None:
        self.session.edit("change of c", lambda state: edits.set_gain(state, gain), gesture="gain")

    def flip_target(self, row: int, output: int = 0) -> None:
        self._begin("change of target", table_edits.flip_target(self._state, row, output))

    def resize_table(self, inputs: int, outputs: int) -> None:
        if (inputs, outputs) != (self._state.network.input_size, self._state.network.output_size):
            self._begin("change of the table", table_edits.resize(self._state, inputs, outputs))

    def choose_hidden(self, hidden: tuple[int, ...]) -> None:
        experiment = self._state.experiment.but(hidden=hidden)
        self._begin("change of layers", State.begin(experiment, self._state.dataset))

    def learn(self) -> None:
        state = self._state
        if state.experiment.is_trainable and state.updates and not state.given:
            self.session.new_start()
        elif state.experiment.is_trainable:
            self.session.restart("learning", State.begin(state.experiment, state.dataset))
        self.session.play()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """F2 names the switch that has the focus, or else the selected input or output."""
        focused = (Neuron(0, at) for at, switch in enumerate(self.switches) if switch.hasFocus())
        part = next(focused, self.view_model.pinned)
        can_name = isinstance(part, Neuron) and part.layer in (0, self._state.network.last)
        if event.key() == Qt.Key.Key_F2 and can_name and part:
            self.name_editor.open_on(Neuron(part.layer, part.unit))
        else:
            super().keyPressEvent(event)

    @property
    def _state(self) -> State:
        return self.session.state

    @property
    def _has_training(self) -> bool:
        return self.session.running or self.session.tip.updates > 0 or self.curves.shows_log

    def _needs_both(self) -> bool:
        """A lesson gets both if it lists both, or points into the one that would be left out."""
        left_out = "details" if self.details.tab == "curves" else "output"
        is_asked = bool(self.hidden_panels) or self._pointed_at == left_out
        return is_asked or (self._has_training and self.details.tab != "update")

    def _follow_selection(self) -> None:
        """The truth table stays while weights are being tried."""
        if not (self.view_model.pinned and self.details.isHidden()):
            super()._follow_selection()

    def _build_circuit(self) -> None:
        view = self.network_view
        self._offer_switches()
        view.inputs_are_switches = True
        view.input_clicked.connect(self.flip_input)
        for unit, switch in enumerate(self.switches):
            view.attach(switch, partial(self._place_switch, unit))
            switch.toggled.connect(lambda: self.view_model.set())
        for unit, reading in enumerate(self.readings):
            view.attach(reading, partial(_place_reading, unit))
        self.network.resized.connect(lambda: self.legend.show_scene(self.view_model.scene))
        self.name_editor = NameEditor(view)
        view.menu_opening.connect(self._offer_options)
        self.network.menu_opening.connect(self._offer_options)

    def _offer_switches(self) -> None:
        wanted = "switches" in self._controls_shown and "input" not in self.hidden_panels
        if wanted != self._has_switches:
            self._has_switches, covered = wanted, self.switches[0].isVisible
            self.network_view.draw_with(partial(Circuit, has_switches=wanted, covered=covered))

    def _place_switch(self, unit: int, layout: NetworkLayout) -> QRectF | None:
        """One update has an example of its own, which the switches would contradict."""
        assert isinstance(layout, CircuitLayout)
        return None if self.view_model.walk else layout.switch(unit)

    def _offer_options(self, menu: QMenu) -> None:
        inputs, *_, outputs = self._state.network.sizes
        counts = submenu(menu, "Inputs")
        for count in range(1, MOST_INPUTS + 1):
            add_tick(
                counts, str(count), count == inputs, partial(self.resize_table, count, outputs)
            )
        counts = submenu(menu, "Outputs")
        for count in range(1, MOST_OUTPUTS + 1):
            add_tick(
                counts, str(count), count == outputs, partial(self.resize_table, inputs, count)
            )
        self.name_editor.offer(menu)

    def _named(self, state: State) -> State:
        """The inputs keep their names, and the outputs take those of their gate."""
        table = table_edits.table_of(state)
        outputs = GATES[gate].output_names if (gate := gate_for(table)) else ()
        return replace(state, dataset=table.load(self._state.dataset.column_names, outputs))

    def _begin(self, label: str, state: State) -> None:
        self.session.restart(label, state, keep_running=True)

    def _show_controls(self, keys: tuple) -> None:
        self._controls_shown = tuple(keys)
        self.controls.show_only(keys)
        self._offer_switches()
        self.view_model.set()

    def _set_inputs(self, bits: Sequence[float]) -> None:
        """All at once, so that one signal runs through the network."""
        for switch, bit in zip(self.switches, bits, strict=False):
            switch.set_quietly(bool(bit))
        self.view_model.set()

    def _example(self) -> Example:
        switches = self.switches[: self._state.network.input_size]
        bits = [int(switch.isChecked()) for switch in switches]
        row = int(np.ravel_multi_index(bits, (2,) * len(bits)))
        return Example.of(self._state.dataset.train, row)

    def _show(self, scene: Scene) -> None:
        self.controls.show_scene(scene)
        self.network_view.place_attached()
        for reading in self.readings:
            reading.show_scene(scene)


def _place_reading(unit: int, layout: NetworkLayout) -> QRectF | None:
    assert isinstance(layout, CircuitLayout)
    return layout.reading(unit)
