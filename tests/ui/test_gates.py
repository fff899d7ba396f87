from itertools import product

import numpy as np
import pytest
from PyQt6.QtCore import QPointF

from nnviz.analysis.selection import Edge, Neuron
from nnviz.nn.layers import Dense
from nnviz.training.gates import GATES
from nnviz.training.presets import gate_state
from nnviz.training.state import State
from nnviz.ui.theme import look
from tests.ui import room

LOGIC = {
    "AND": lambda a, b: a and b,
    "OR": lambda a, b: a or b,
    "NOT": lambda a, b: not a,
    "NOR": lambda a, b: not (a or b),
    "NAND": lambda a, b: not (a and b),
    "XOR": lambda a, b: a != b,
    "XNOR": lambda a, b: a == b,
}


@pytest.fixture
def user(launch):
    return launch("gates")


def output(user):
    return float(user.find("gate-output").text())


def set_inputs(user, *bits):
    for number, bit in enumerate(bits, start=1):
        switch = user.find(f"gate-x{number}")
        if switch.isVisible() and switch.isChecked() != bool(bit):
            user.click(switch)


def type_weight(user, edge, text):
    view = user.find("network-view")
    user.double_click(view, view.place_of(edge))
    user.type(view.editor, text)


def set_targets(user, targets):
    table = user.find("truth-table")
    for row, wanted in enumerate(targets):
        if table.columns[-1][2][row] != wanted:
            user.click(table, table.cell(row, len(table.columns) - 1))


@pytest.mark.parametrize("units", ["Sigmoid", "Perceptron"])
def test_every_gate_through_every_input(user, units):
    user.click(units)
    for name, logic in LOGIC.items():
        user.click(name)
        assert user.find("gate-x2").isVisible() == (name != "NOT")
        for a, b in product((0, 1), repeat=2):
            set_inputs(user, a, b)
            tolerance = 1e-4 if units == "Sigmoid" else 0
            assert abs(output(user) - bool(logic(a, b))) <= tolerance, (name, a, b)


def test_keys_neurons_and_rows_all_flip_the_inputs(user):
    view, table = user.find("network-view"), user.find("truth-table")
    assert output(user) == 0.99995
    user.press("1")
    assert (table.current_row, output(user)) == (2, 0.00005)
    user.click(view, view.place_of(Neuron(0, 1)))
    assert (table.current_row, output(user)) == (3, 0.99995)
    user.click(table, table.cell(1, 0))
    assert [user.find(name).isChecked() for name in ("gate-x1", "gate-x2")] == [False, True]


def test_the_table_and_the_sum_show_the_courses_numbers(user):
    hidden = [values for kind, _, values in user.find("truth-table").columns if kind == "hidden"]
    assert [[round(value) for value in values] for values in hidden] == [[0, 0, 0, 1], [1, 0, 0, 0]]
    user.click("AND")
    user.press("1", "2")
    words = " ".join(user.find("arithmetic").text().split())
    assert words == "Output z = −30 + 20·1 + 20·1 = 10 a = σ(10) = 0.99995"
    user.press("Ctrl+T")
    assert "h(x) = g(10) = 0.99995" in user.find("arithmetic").text()


def test_weights_are_typed_dragged_undone_and_reset(user):
    view, bias = user.find("network-view"), Edge(1, 0, None)
    user.click("AND")
    type_weight(user, bias, "-0,5")
    assert output(user) == 0.37754
    start = view.place_of(bias)
    user.drag(view, start, start - QPointF(0, 20), start - QPointF(0, 50))
    assert view.scene.value(bias) == 10
    user.press("Ctrl+Z")
    assert view.scene.value(bias) == -0.5
    type_weight(user, bias, "lots")
    assert "must be a number" in user.find("notice").text()
    user.click("Reset")
    assert view.scene.value(bias) == -30


def test_perceptrons_ignore_c_even_on_a_tie_and_sigmoids_do_not(user):
    user.click("AND")
    type_weight(user, Edge(1, 0, 0), "10")
    set_inputs(user, 1, 1)
    slider = user.page.controls.gain
    user.click("Perceptron")
    for position in range(slider.minimum(), slider.maximum() + 1):
        slider.setValue(position)
        assert output(user) == 0
    user.click("Sigmoid")
    assert (user.state.network.gain, output(user)) == (100, 0.5)
    set_inputs(user, 0, 0)
    slider.setFocus()
    user.press("Home")
    assert output(user) == 0.42556  # σ(−0.3)
    assert user.state.network.theta(1).tolist() == [[-30, 10, 20]]


def test_a_perceptron_learns_fourteen_functions_and_explains_the_other_two(user):
    user.click("Perceptron")
    user.choose(user.page.controls.hidden, "No hidden")
    user.page.transport.speed.setValue(user.page.transport.speed.maximum())
    for targets in product((0, 1), repeat=4):
        set_targets(user, targets)
        user.click("Learn")
        user.settle()
        if targets in [(0, 1, 1, 0), (1, 0, 0, 1)]:
            assert "No line separates" in user.find("notice").text()
        else:
            assert "Every row is right" in user.find("notice").text()
            assert user.find("truth-table").columns[-2][2] == list(targets)


def test_hidden_sigmoids_learn_xor_and_hidden_steps_say_why_they_cannot(user):
    user.click("XOR")
    user.choose(user.page.controls.hidden, "4 hidden")
    user.page.transport.speed.setValue(user.page.transport.speed.maximum())
    user.click("Learn")
    user.settle()
    assert user.find("epoch").text() == "2000"
    assert user.find("truth-table").columns[-2][2] == pytest.approx([0, 1, 1, 0], abs=0.06)
    user.click("Perceptron")
    user.press("Space")
    assert "no gradient" in user.find("notice").text()
    assert not user.page.session.running


def test_hidden_neurons_are_named_by_what_they_compute_now(user):
    def headings():
        return [c.heading for c in user.find("truth-table").columns if c.kind == "hidden"]

    assert headings() == ["AND", "NOR"]
    type_weight(user, Edge(1, 0, None), "-10")
    assert headings() == ["OR", "NOR"]
    assert {"OR", "NOR"} <= words_in(user, "network-view")
    user.page.conceal(True)
    assert not {"OR", "NOR"} & (words_in(user, "network-view") | set(headings()))


def test_a_sigmoid_is_never_shown_as_exactly_one(user):
    user.click("AND")
    user.press("1", "2")
    reading = user.page.readings[0]
    assert not reading.about.isVisible()
    type_weight(user, Edge(1, 0, None), "-20.8")
    assert (reading.about.isVisible(), output(user)) == (True, 1)
    assert "≈1" in words_in(user, "truth-table")
    user.page.view_model.set(pinned=None, hovered=None)
    assert "σ(19.2) = 1 − 4.6×10⁻⁹" in user.find("arithmetic").text()


def test_c_steepens_the_curve_on_an_axis_that_holds_still(user):
    curve = user.page.pictures.curve
    user.click("AND")
    reach = curve.reach
    for gain in (0.01, 100):
        user.page.set_gain(gain)
        assert curve.reach == reach
        assert curve.glide.target == pytest.approx([np.log(gain), -30])


def test_the_table_stands_in_for_empty_curves(user):
    page, table = user.page, user.find("truth-table")
    assert page.stage.side.isAncestorOf(table)
    assert not page.curves.isVisible()
    user.click(page.network_view, page.network_view.place_of(Neuron(1, 0)))
    assert table.isVisible()
    user.click("Inside")
    user.click("Truth table")
    user.click("Step")
    user.settle()
    assert (page.curves.isVisible(), table.isVisible()) == (True, True)
    assert not page.stage.side.isAncestorOf(table)
    user.click("Reset")
    page.hide_panels(["input", "output"])
    assert (page.curves.isVisible(), user.find("gate-x1").isVisible()) == (True, False)
    user.click(page.network_view, page.network_view.place_of(Neuron(0, 0)))
    assert user.find("gate-x1").isChecked()


def test_a_class_builds_the_half_adder(user):
    user.click("XOR")
    user.option("Outputs", "2")
    set_targets(user, (0, 0, 0, 1))
    type_weight(user, Edge(2, 1, None), "10")
    type_weight(user, Edge(2, 1, 1), "-20")
    for a, b in product((0, 1), repeat=2):
        set_inputs(user, a, b)
        assert round(output(user)) + 2 * round(float(user.find("gate-output-2").text())) == a + b
    user.settle()
    facts = user.page.facts()
    assert (facts["truth"], facts["accuracy"]) == ("0110 0001", 1)
    assert user.button("Half adder").isChecked()
    for tab in ("Inspect", "Matrix", "Gradients", "One update"):
        user.open_tab(tab)
    for stage in range(8):
        user.page.change_view({"stage": stage})
        user.window.grab()


def test_names_show_everywhere_and_leave_the_run_alone(user):
    view, editor = user.find("network-view"), user.page.name_editor
    user.click("AND")
    user.click("Step")
    user.settle()
    before = user.state
    place = view.from_drawing(view.drawing.name_place(Neuron(0, 0)).center())
    user.double_click(view, place * look.scale)
    user.type(editor, "<b>rain")
    user.page.view_model.set(pinned=Neuron(1, 0))
    view.setFocus()
    user.press("F2")
    user.type(editor, "wet")
    user.settle()
    for name in ("network-view", "truth-table", "regions"):
        assert {"<b>rain", "wet"} <= words_in(user, name)
    assert "(<b>rain)" in user.find("arithmetic").text()
    for field in ("experiment", "network", "history", "periods", "edited"):
        assert getattr(user.state, field) == getattr(before, field)
    user.press("Ctrl+Z")
    assert "wet" not in words_in(user, "truth-table")
    user.click("Learn")
    assert user.state.dataset.column_names == ("<b>rain", "x2")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 600)])
def test_small_networks_print_every_weight_clear_of_everything_else(user, size):
    page, view = user.page, user.find("network-view")
    user.window.resize(*size)
    user.window.fit_scale()
    wide = State.begin(page.spec.presets["3 inputs"].but(hidden=(4,)))
    for state in (*map(gate_state, GATES), *map(page.preset_state, page.spec.presets), wide):
        page.session.restart("", state)
        user.settle()
        frame, layout = view.drawing, view.drawing.layout
        assert len(frame.labels) == len(state.network.parameters.flat), state.experiment.shape
        wires = {
            bundle.edge(index): polyline(points)
            for bundle in frame.painters[Dense].bundles
            for index, points in enumerate(bundle._faint)
        }
        headings = [layout.heading(c.layer, unit) for c in layout.columns for unit in c.units]
        neurons = [rect for c in layout.columns for rect in (c.bias, *c.rects)]
        for edge, label in frame.labels.items():
            others = [rect for own, rect in frame.labels.items() if own != edge]
            assert not any(map(label.intersects, filter(None, others + headings + neurons)))
            assert [own for own, wire in wires.items() if touches(wire, label)] == [edge]
        for heading in filter(None, headings):
            inner = heading.adjusted(2, 2, -2, -2)
            assert not any(touches(wire, inner) for wire in wires.values()), state.experiment.shape
        assert np.ptp([c.rects[0].top() + c.rects[-1].bottom() for c in layout.columns]) < 1e-6


def polyline(points):
    """Densely sampled."""
    across = np.arange(points[0, 0], points[-1, 0], 0.25)
    return across, np.interp(across, *points.T)


def touches(wire, rect):
    x, y = wire
    return ((x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())).any()


def words_in(user, name):
    return {text.words for text in room._painted(user.window) if text.widget is user.find(name)}
