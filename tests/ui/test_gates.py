from itertools import product

import pytest
from PyQt6.QtCore import QPointF

from nnviz.analysis.selection import Edge, Neuron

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


def test_small_networks_print_every_weight_with_no_label_on_another(user):
    view = user.find("network-view")
    for choose in (
        lambda: user.click("XNOR"),
        lambda: user.choose(user.page.preset_choice, "3 inputs"),
    ):
        choose()
        labels = list(view.drawing.labels.values())
        assert len(labels) == len(user.state.network.parameters.flat)
        assert not any(a.intersects(b) for at, a in enumerate(labels) for b in labels[:at])
