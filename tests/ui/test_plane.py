import numpy as np
import pytest
from PyQt6.QtGui import QColor

from nnviz.analysis.selection import Neuron
from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform
from nnviz.files import document
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.ui.drawing.axes import ticks
from nnviz.ui.model import undo
from nnviz.ui.pages.plane.points import MOST_DRAWN, NEWEST, drawn_points
from nnviz.ui.theme import look


@pytest.fixture
def user(launch):
    return launch("plane")


def at(user, x1, x2):
    return user.page.plane.place(x1, x2) * look.scale


def hue_at(user, x1, x2):
    """The class whose colour is on the screen there, or None where it is blank."""
    seen = user.page.plane.grab().toImage().pixelColor(at(user, x1, x2).toPoint())
    if seen.saturation() < 12:
        return None
    return int(np.argmin([abs(QColor(ink).hue() - seen.hue()) for ink in look.tokens.series[:4]]))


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
    user.choose(user.page.preset_choice, "one-vs-all")
    train(user, 20)
    corners = [(-3.7, 3.7), (-3.7, -3.7), (3.7, -3.7), (3.7, 3.7)]
    answers = user.state.network.classify(corners).tolist()
    assert [hue_at(user, *corner) for corner in corners] == answers == [0, 1, 2, 3]
    user.choose(user.page.region_choice, "green")
    user.click("Sharp")
    assert [hue_at(user, *corner) for corner in corners] == [None, None, 2, None]
    user.press("B")
    assert hue_at(user, *corners[2]) is None
    assert user.page.key.accessibleDescription().endswith("?")


def test_a_heat_map_is_its_neurons_function(user):
    view, values = user.page.network_view, user.state.network.parameters
    weights, biases = values.weights[1], values.biases[1]
    maps = view.portraits(user.page.view_model.scene, [slice(None)] * 4)
    assert [len(layer) for layer in maps] == [2, 5, 3, 1]
    steps = (np.arange(maps[1].shape[1]) + 0.5) / maps[1].shape[1] * 8 - 4
    for (w1, w2), bias, pixels in zip(weights, biases, maps[1], strict=True):
        value = np.tanh(w1 * steps + w2 * steps[::-1, None] + bias)
        is_blue, clear = pixels & 255 > pixels >> 16 & 255, np.abs(value) > 0.1
        assert (is_blue == (value > 0))[clear].all()
    user.hover(view, view.place_of(Neuron(0, 1)))
    assert (hue_at(user, 3.8, 3.8), hue_at(user, 3.8, -3.8)) == (1, 0)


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
    user.click("Paint blue")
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
    user.click("Paint green")
    user.click(page.plane, at(user, 3.5, 3.5))
    points = user.state.dataset.train.inputs
    assert (len(points), user.state.network.sizes[-1]) == (251, 3)
    user.press("R", "Shift+R")
    page.session.configure(user.state.experiment.but(hidden=(3,)))
    user.click("Features")
    user.click("sin x₁")
    user.choose(page.preset_choice, "surface")
    user.choose(page.preset_choice, "squares")
    assert user.state.network.sizes == (5, 3)
    document.save(tmp_path / "a.nnviz", user.state, user.view)
    assert np.array_equal(document.load(tmp_path / "a.nnviz").state.dataset.train.inputs, points)


def test_the_last_point_cannot_be_erased(user):
    user.click("Blank")
    user.click("Erase")
    user.drag(user.page.plane, at(user, -2, 0), at(user, 0, 0), at(user, 2, 0))
    assert len(user.state.dataset.train) == 1
    assert "needs a training point" in user.page.session.refusal


def test_the_data_controls_change_the_set_and_follow_undo(user):
    sliders = user.page.data_controls.sliders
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
    user.click("Features")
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
    page.set_order(3)
    assert user.state.network.sizes[0] == 9 and len(user.state.dataset.train) == rows + 1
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
