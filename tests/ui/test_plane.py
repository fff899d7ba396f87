from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtGui import QColor

from nnviz.analysis.selection import Edge, Neuron
from nnviz.data.builtin.plane_painting import FORMER_CLASS_NAMES
from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform
from nnviz.files import document
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.ui.drawing.axes import ticks
from nnviz.ui.model import undo
from nnviz.ui.pages.plane import gliding_network
from nnviz.ui.pages.plane.points import MOST_DRAWN, NEWEST, drawn_points
from nnviz.ui.theme import look
from tests.ui.room import faults


@pytest.fixture
def user(launch):
    return launch("plane")


def at(user, x1, x2):
    return user.page.plane.place(x1, x2) * look.scale


def colour_at(user, x1, x2):
    return user.page.plane.grab().toImage().pixelColor(at(user, x1, x2).toPoint())


def hue_at(user, x1, x2):
    """The class whose colour is on the screen there, or None where it is blank."""
    seen = colour_at(user, x1, x2)
    away = 255 - np.array(seen.getRgb()[:3])
    if away.max() < 12:
        return None
    inks = 255 - np.array([QColor(ink).getRgb()[:3] for ink in look.tokens.classes[:4]])
    return int(np.argmax(inks @ away / np.linalg.norm(inks, axis=1)))


def train(user, epochs):
    user.page.session.step_epochs(epochs)
    user.settle()


def own_state(rows, classes):
    rng = np.random.default_rng(0)
    inputs = (rng.normal(size=(rows, 2)) * (2e4, 0.002) + (9e4, 0.01)).astype(np.float32)
    labels = np.arange(rows) % classes if classes else inputs[:, 0] * 3.0
    scaling = Transform((9e4, 0.01), (5e-5, 500), label_scale=1 if classes else 6e4)
    names = tuple(f"<b>kind</b> {k}" for k in range(classes))
    data = Dataset("own.csv", Split(inputs, labels), None, None, scaling, names, ("pay", "rate"))
    return State.begin(suggest(data), data)


def test_the_regions_are_the_networks_answers_and_can_be_hidden(user):
    user.choose_preset("one-vs-all")
    train(user, 20)
    corners = [(-3.7, 3.7), (-3.7, -3.7), (3.7, -3.7), (3.7, 3.7)]
    answers = user.state.network.classify(corners).tolist()
    assert [hue_at(user, *corner) for corner in corners] == answers == [0, 1, 2, 3]
    user.option("Region", "pink")
    user.option("Sharp regions")
    assert user.button("Sharp").isChecked() and user.page.options.region.isVisible()
    assert [hue_at(user, *corner) for corner in corners] == [None, None, 2, None]
    user.press("B")
    assert hue_at(user, *corners[2]) is None
    assert user.page.reading.accessibleDescription().endswith("?")


def test_a_heat_map_is_its_neurons_function(user):
    view, values = user.page.network_view, user.state.network.parameters
    weights, biases = values.weights[1], values.biases[1]
    maps = view.portraits(user.page.view_model.scene, [np.arange(n) for n in (2, 5, 3, 1)])
    assert [len(layer) for layer in maps] == [2, 5, 3, 1]
    steps = (np.arange(maps[1].shape[1]) + 0.5) / maps[1].shape[1] * 8 - 4
    for (w1, w2), bias, pixels in zip(weights, biases, maps[1], strict=True):
        value = np.tanh(w1 * steps + w2 * steps[::-1, None] + bias)
        greenness = (pixels >> 8 & 255).astype(int) - (pixels >> 16 & 255)
        assert ((greenness > 6) == (value > 0))[np.abs(value) > 0.1].all()
    user.hover(view, view.place_of(Neuron(0, 1)))
    above, below = colour_at(user, 3.8, 3.8), colour_at(user, 3.8, -3.8)
    assert above.green() - above.red() > 40 and below.saturation() < 15


def test_the_probe_follows_the_mouse_and_the_keys(user):
    page = user.page
    user.hover(page.plane, at(user, -3.7, 3.7))
    assert page.view_model.scene.a(0) == pytest.approx([-3.7, 3.7], abs=0.03)
    assert user.view["probe"] is None
    user.click(page.plane, at(user, 3.7, -3.7))
    user.press("Left", "Up", "Up")
    assert user.view["probe"] == pytest.approx([3.575, -3.45], abs=0.03)
    user.hover(page.plane, at(user, *user.state.dataset.train.inputs[0]))
    assert page.view_model.scene.example.label == 0


def test_a_stroke_during_training_is_one_step_and_keeps_the_weights(user, monkeypatch):
    monkeypatch.setattr(undo, "GESTURE_SECONDS", 0)
    train(user, 1)
    user.press("Space")
    user.click("Paint")
    user.wait_until(user.page.toolbox.swatches[1].isVisible)
    user.click("Paint purple")
    user.drag(user.page.plane, at(user, -3, 3.8), at(user, 0, 3.8), at(user, 3, 3.8))
    painted = user.state.dataset.train[250:]
    assert user.page.session.running and user.state.updates >= 25
    assert len(painted) == 22 and set(painted.labels) == {1}
    assert painted.inputs[:, 1] == pytest.approx(3.8, abs=0.03)
    user.click("Erase")
    user.click(user.page.plane, at(user, 0, 3.8))
    assert 0 < 272 - len(user.state.dataset.train) < 8
    user.press("Ctrl+Z", "Ctrl+Z")
    assert len(user.state.dataset.train) == 250


def test_painted_points_survive(user, tmp_path):
    page = user.page
    user.click("Paint")
    user.click("Paint pink")
    user.click(page.plane, at(user, 3.5, 3.5))
    points = user.state.dataset.train.inputs
    assert (len(points), user.state.network.sizes[-1]) == (251, 3)
    user.press("R", "Shift+R")
    page.session.configure(user.state.experiment.but(hidden=(3,)))
    user.click("Features: x₁ x₂")
    user.click("sin x₁")
    user.choose_preset("surface")
    user.choose_preset("squares")
    assert user.state.network.sizes == (5, 3)
    document.save(tmp_path / "a.nnviz", user.state, user.view)
    assert np.array_equal(document.load(tmp_path / "a.nnviz").state.dataset.train.inputs, points)


def test_the_last_point_cannot_be_erased(user):
    user.click("Data: circle")
    user.click("Blank")
    user.click("Erase")
    user.drag(user.page.plane, at(user, -2, 0), at(user, 0, 0), at(user, 2, 0))
    assert len(user.state.dataset.train) == 1
    assert "needs a training point" in user.page.session.refusal


def test_the_data_controls_change_the_set_and_follow_undo(user):
    sliders = user.page.data_controls.sliders
    user.click("Data: circle")
    user.click("Bumps")
    assert user.state.network.output_activation == "linear" and not sliders["classes"].isVisible()
    user.click("Spiral")
    assert user.state.experiment.cost == "cross-entropy"
    for name, key in [("points", "Home"), ("classes", "End"), ("train_share", "End")]:
        sliders[name].setFocus()
        user.press(key)
    data = user.state.dataset
    assert (data.name, len(data.train), data.test, data.output_sizes) == ("Spiral", 10, None, (6,))
    user.click("Regenerate")
    assert not np.array_equal(user.state.dataset.train.inputs, data.train.inputs)
    user.press(*["Ctrl+Z"] * 6)
    assert user.button("Circle").isChecked() and sliders["classes"].value() == 0


def test_features_their_count_and_the_calculator(user):
    controls = user.page.feature_controls
    user.click("Features: x₁ x₂")
    user.click("x₁")
    user.click("x₂")
    assert user.state.dataset.transform.terms == ("x2",) and user.button("x₂").isChecked()
    assert "at least one" in user.page.session.refusal
    controls.order.setFocus()
    user.press(*["Right"] * 5)
    assert (controls.count.text(), user.state.network.sizes[0]) == ("27 features", 27)
    user.click("And for a picture?")
    calculator = controls.calculator
    assert calculator.count.text() == "3,126,250"
    user.type(calculator.fields["Channels"], "3")
    assert calculator.count.text() == "28,128,750"
    user.type(calculator.fields["Order"], "1e9")
    assert calculator.meaning.text() == "Order must be from 1 to 10."
    calculator.close()


@pytest.mark.parametrize(("rows", "classes"), [(60_000, 12), (40, 0), (1, 2)])
def test_own_data_is_shown_probed_and_painted_in_its_own_units(user, rows, classes):
    page = user.page
    page.session.restart("opening", own_state(rows, classes))
    extent, before = page.plane.extent, drawn_points(user.state.dataset)["train"]
    assert np.abs(extent.share(user.state.dataset.train.inputs)).max() < 0.5
    assert len(before) <= MOST_DRAWN + NEWEST
    user.click("Paint")
    corner = extent.point(np.array([0.49, 0.49]))
    user.drag(page.plane, at(user, *corner), at(user, *corner))
    after = drawn_points(user.state.dataset)["train"]
    assert len(user.state.dataset.train) == rows + 1 and page.plane.extent == extent
    assert extent.share(after.inputs[-1]) == pytest.approx(0.49, abs=0.01)
    assert np.isin(before.inputs[:, 0], after.inputs[:, 0]).sum() >= len(before) - 2
    page.changes.set_order(3)
    assert user.state.network.sizes[0] == 9 and len(user.state.dataset.train) == rows + 1
    user.click("Data: own.csv")
    user.click("Moons")
    assert page.plane.extent == (-4, 4, -4, 4) and user.state.experiment.epochs is None


def test_a_sample_of_many_repeated_rows_shows_every_place():
    inputs = np.random.default_rng(0).integers(0, 20, (50_000, 2))
    data = Dataset("grid", Split(inputs, inputs[:, 0] % 2), class_names=("a", "b"))
    assert len(np.unique(drawn_points(data)["train"].inputs, axis=0)) == 400


def test_the_view_is_json_and_ignores_bad_values(user):
    page = user.page
    wanted = {"tool": "erase", "sharp": True, "held_out": False, "probe": [1.0, -2.0], "brush": 1}
    page.change_view(wanted)
    bad = {"tool": "axe", "sharp": "yes", "probe": [1], "brush": None, "region": "x"}
    page.change_view(page.spec.usable(bad))
    assert user.view.items() >= wanted.items()
    page.change_view(page.spec.usable({"probe": [float("nan"), 1e99], "brush": -7, "region": 99}))
    assert np.isfinite(page.view_model.scene.a(-1)).all() and not page.grab().isNull()


@pytest.mark.parametrize(("low", "high"), [(-4, 4), (1e9, 1e9 + 1), (1e-9, 3e-9), (0, 7e12)])
def test_ticks_are_told_apart(qapp, low, high):
    found = ticks("left", low, high, 200)
    assert 2 <= len(set(found.values())) == len(found) <= 7


def test_the_plane_is_the_output_neuron_and_has_the_room(user):
    page, view = user.page, user.page.network_view
    square, outlet = page.plane.square, view.place_of(Neuron(3, 0)).toPoint()
    assert square.width() == square.height() > 470 and not page.input.isVisible()
    beside = page.plane.mapFromGlobal(view.mapToGlobal(outlet))
    assert -8 < beside.x() < 0 and square.top() < beside.y() < square.bottom()
    assert not faults(user.window)
    page.hide_panels(["input", "output"])
    user.settle()
    assert view.drawing.layout.columns[-1].rects[0].width() > 40


def test_the_input_panel_opens_beside_the_plane_and_for_a_lesson(user):
    page = user.page
    user.click("Features: x₁ x₂")
    user.click("x₁²")
    assert page.plane.isVisible() and not faults(user.window)
    user.click("Fold away")
    assert user.button("Features: x₁ x₂ x₁²") and not page.input.isVisible()
    user.window.lessons.panel.start("features", 0)
    for _ in range(5):
        if not page.input.isVisible():
            user.press("PgDown")
            user.settle()
    assert user.button("x₁²")


def test_the_drawn_boundary_is_where_the_output_is_one_half(user):
    train(user, 10)
    user.page.plane.grab()
    shares = user.page.plane.regions.boundary.reshape(-1, 2)
    outputs = user.state.network.run((shares - 0.5) * (8, -8)).a[-1]
    assert len(shares) > 500 and np.abs(outputs - 0.5).max() < 0.01


@pytest.mark.parametrize("change", ["edit", "step"])
def test_the_regions_glide_and_end_on_the_network(user, monkeypatch, change):
    monkeypatch.setattr(gliding_network, "GESTURE_SECONDS", 0)
    monkeypatch.setattr(look, "motion", True)
    monkeypatch.setattr("nnviz.ui.model.motion.GLIDE_SECONDS", 1e6)
    page, before = user.page, user.state.network
    if change == "edit":
        page.view_model.set_weight(Edge(3, 0, 1), 4.0)
    else:
        user.click("Step")
    user.wait_until(lambda: user.state.network is not before and not page.session.running)
    scene = page.view_model.scene
    assert page.gliding.of(scene).parameters.flat == pytest.approx(before.parameters.flat)
    page.gliding.finish()
    assert page.gliding.of(scene) is user.state.network


def test_classes_saved_under_their_former_colours_get_the_present_ones(user, tmp_path):
    for name, wanted in [("Circle", ("yellow", "purple")), ("fruit.csv", ("orange", "blue"))]:
        data = replace(user.state.dataset, name=name, class_names=FORMER_CLASS_NAMES[:2])
        document.save(tmp_path / "a.nnviz", replace(user.state, dataset=data))
        assert document.load(tmp_path / "a.nnviz").state.dataset.class_names == wanted
