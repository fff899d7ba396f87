import numpy as np
import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import QApplication

from nnviz.analysis.selection import Edge, Neuron
from nnviz.nn.layers import Dense
from nnviz.training.trainer import Trainer
from nnviz.ui.views.inspection.arithmetic import weighted_sum


def test_hovering_and_pinning_a_tile_writes_its_sum(launch):
    user = launch("digits")
    view, inspector = user.find("network-view"), user.find("inspector")
    tile = view.drawing.layout.columns[1].tiles[4]
    user.hover(view, tile)
    assert user.find("arithmetic").text().startswith("Neuron 5")
    assert "(the other 78" in user.find("arithmetic").text()
    assert len(view.drawing.painters[Dense].bundles[0].selected) == 10
    assert not inspector.isVisible()
    user.click(view, tile)
    assert inspector.isVisible()

    parameters, pixels = user.state.network.parameters, user.state.dataset.test.inputs[0] / 256
    total = weighted_sum(view.scene, Neuron(1, 4), 4)
    written = total.bias + sum(weight * value for _, weight, value in total.terms) + total.rest
    assert written == pytest.approx(
        parameters.weights[1][4] @ pixels + parameters.biases[1][4], 1e-4
    )
    user.press("Esc")
    assert user.find("curves").isVisible()


def test_the_keyboard_reaches_every_weight(launch):
    user = launch("gates")
    view = user.find("network-view")
    view.setFocus()
    user.press("Right", "Down", "Shift+Down", "Shift+Down")
    assert view.scene.selection == Edge(1, 1, 0)
    assert "w₂₁⁽²⁾ = −20" in user.find("arithmetic").text()
    user.press("Return")
    user.type(view.editor, "7")
    assert user.state.network.parameters.weights[1][1, 0] == 7


def test_each_colouring_shows_its_own_numbers(launch):
    user = launch("gates")
    user.choose_preset("learn XOR")
    user.press("2", ".", ".")
    user.settle()
    view, state = user.find("network-view"), user.state
    now = state.network.theta(2)[0]
    hidden, output = state.network.run([0, 1]).a[1][0], state.network.outputs([0, 1])[0, 0]
    for title, expected in {
        "Weight": now,
        "Change since the start": now - state.network.theta(2, of=state.start)[0],
        "Weight × activation": now * [1, *hidden],
        "Gradient": (output - 1) * output * (1 - output) * np.array([1, *hidden]),
    }.items():
        user.option("Colour the network by", title)
        assert view.drawing.painters[Dense].bundles[1].values == pytest.approx(expected)
        assert title.split()[0].lower() in user.page.legend.accessibleDescription()


def test_zoom_pan_and_paging_reach_a_large_network(launch):
    user = launch("digits")
    user.choose_preset("modern")
    view = user.find("network-view")
    for page in (0, 30):
        onward = next(spot for spot in view.captions.hotspots if spot.command == "›")
        user.click(view, onward.rect)
        assert view.drawing.layout.columns[1].units[0] == page

    place = view.place_of(Neuron(1, 44))
    buttons, keys, phase = (
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
    )
    QApplication.sendEvent(
        view, QWheelEvent(place, place, QPoint(), QPoint(0, 720), buttons, keys, phase, False)
    )
    assert view.zoom > 2
    assert view.part_at(place) == Neuron(1, 44)
    user.drag(view, place, place + QPointF(20, 0), place + QPointF(60, 0))
    assert view.part_at(place + QPointF(60, 0)) == Neuron(1, 44)


def test_the_matrix_and_the_graph_highlight_each_other_in_both_notations(launch):
    user = launch("gates")
    user.choose_preset("3 inputs")
    user.open_tab("Matrix")
    view, equation = user.find("network-view"), user.page.matrix.equation
    assert [(block.name, block.shape) for block in equation.blocks[:3]] == [
        ("w⁽²⁾", (3, 3)),
        ("x", (3, 1)),
        ("b⁽²⁾", (3, 1)),
    ]
    user.press("Ctrl+T")
    assert (equation.blocks[0].name, equation.blocks[0].shape) == ("Θ⁽¹⁾", (3, 4))
    user.hover(equation, equation.blocks[0].cell(2, 1))
    assert view.scene.selection == Edge(1, 2, 0)
    user.hover(view, view.place_of(Edge(2, 0, 1)))
    assert (equation.blocks[0].name, equation.blocks[0].shape) == ("Θ⁽²⁾", (1, 4))
    assert equation.mark_in(equation.blocks[0]) == equation.blocks[0].cell(0, 2)


def test_edits_show_in_the_accuracy_and_are_undone_in_turn(launch):
    user = launch("gates")
    view, accuracy = user.find("network-view"), user.page.run_figures.score
    user.click(view, view.place_of(Neuron(1, 1)))
    user.click("Inside")
    user.click("Switch off")
    user.settle()
    assert accuracy.text() == "75.0 %"
    user.click("Switch on")
    plus = next(spot.rect for spot in view.captions.hotspots if spot.command == "+")
    user.click(view, view.from_drawing(plus.center()))
    user.settle()
    assert (view.scene.sizes, accuracy.text()) == ((2, 3, 1), "100 %")
    user.click(view, view.place_of(Neuron(1, 0)))
    user.press("Del")
    user.settle()
    assert (view.scene.sizes, accuracy.text()) == ((2, 2, 1), "75.0 %")
    user.option("Add a hidden layer")
    assert view.scene.sizes == (2, 2, 2, 1)
    user.press(*["Ctrl+Z"] * 4)
    assert (view.scene.sizes, user.state.network.off) == ((2, 2, 1), {(1, 1)})
    user.press(*["Ctrl+Shift+Z"] * 4)
    assert view.scene.sizes == (2, 2, 2, 1)


@pytest.mark.parametrize("preset", ["book", "modern"])
def test_the_update_that_is_shown_is_the_one_applied(launch, preset):
    user = launch("digits")
    user.choose_preset(preset)
    before, stages = user.state.network.parameters, user.page.walkthrough.stages
    trainer = Trainer(user.state)
    trainer.advance(1)

    user.open_tab("One update")
    user.click("Start")
    seen = [stages.scene.walk.stage.kind]
    assert user.page.network_view.scene.is_hidden(1)
    user.page.walkthrough.setFocus()
    for _ in range(7):
        assert user.state.updates == 0
        user.press("Right")
        seen.append(stages.scene.walk.stage.kind)
    assert seen == [
        "input",
        "forward",
        "forward",
        "cost",
        "backward",
        "backward",
        "gradient",
        "update",
    ]
    user.settle()
    assert np.array_equal(user.state.network.parameters.flat, trainer.network.parameters.flat)
    rows, rate = stages.explanation.rows, user.state.experiment.learning_rate
    assert rows["after"] == pytest.approx(
        np.array(rows["before"]) - rate * np.array(rows["gradient"]), abs=1e-5
    )
    user.click("Back")
    user.settle()
    assert user.state.network.parameters is before
    assert stages.scene.walk.stage.kind == "gradient"


def test_a_stuck_xor_is_named_and_its_fix_works(launch):
    user = launch("gates")
    user.click("XOR")
    user.choose(user.page.controls.hidden, "No hidden")
    user.page.transport.speed.setValue(user.page.transport.speed.maximum())
    user.click("Learn")
    user.settle()
    assert user.page.session.finding.kind == "xor"
    assert user.find("notice").text() == user.page.session.finding.text
    user.click(user.page.notice.button)
    user.press("Space")
    user.settle()
    assert user.page.run_figures.score.text() == "100 %"
    user.open_tab("Gradients")
    user.settle()
    assert len(user.page.gradients.sizes) == 2
