"""What the picture of the network says: why this answer, and how a change gets there."""

import re

import numpy as np
import pytest
from PyQt6.QtCore import QRectF

from nnviz.analysis.selection import Edge, Neuron
from nnviz.nn.layers import Dense
from nnviz.training.presets import PRESETS
from nnviz.training.state import State
from nnviz.ui.preferences import Preferences
from nnviz.ui.theme import look
from tests.ui.digits import open_with
from tests.ui.room import faults


def colours_in(widget):
    image = widget.grab().toImage().scaled(56, 56)
    return [image.pixelColor(x, y) for x in range(56) for y in range(56)]


def lit(view):
    bundle = view.drawing.painters[Dense].bundles[-1]
    indices, strengths = bundle.lit(view.scene)
    return {
        bundle.edge(index): strength for index, strength in zip(indices, strengths, strict=True)
    }


def test_the_opening_screen_says_that_it_guesses_until_it_has_learned(launch):
    user = launch("digits")
    invitation = user.page.column.invitation
    assert invitation.isVisible()
    user.click(invitation)
    user.wait_until(lambda: user.state.updates > 0)
    user.press("Space")
    assert not invitation.isVisible()


def test_the_lit_edges_are_the_largest_terms_of_the_output_pointed_at(launch):
    user = open_with(launch)
    view, network = user.find("network-view"), user.state.network
    hidden = network.run(user.state.dataset.test.inputs[0] / 256).a[1][0]
    for output in (7, 2):
        if output != 7:
            user.hover(view, view.place_of(Neuron(2, output)))
        terms = network.theta(2)[output] * np.append(1, hidden)
        edges = lit(view)
        assert set(edges) == {
            Edge.in_column(2, output, at) for at in np.argsort(-abs(terms))[: len(edges)]
        }
        assert list(edges.values()) == pytest.approx(
            [terms[e.column] / abs(terms).max() for e in edges], 1e-4
        )


def test_pointing_at_an_output_colours_the_pixels_for_and_against(launch):
    user = open_with(launch)
    view, pad = user.find("network-view"), user.page.pad
    assert (
        max(colour.hslSaturation() * (40 < colour.lightness() < 200) for colour in colours_in(pad))
        < 90
    )
    bar = view.drawing.layout.columns[-1].rect(2).translated(80, 0)
    user.hover(view, QRectF(bar))
    assert view.scene.selection == Neuron(2, 2)
    hues = {colour.hue() // 60 for colour in colours_in(pad) if colour.hsvSaturation() > 120}
    assert hues == {0, 3}  # orange and blue


def test_a_new_input_travels_and_ends_on_the_computed_picture(launch):
    user = open_with(launch)
    view = user.find("network-view")
    view.transitions.begin = lambda _: setattr(view.transitions, "progress", 0.5)
    view.transitions.stop = lambda: setattr(view.transitions, "progress", 1.0)
    user.press("]")
    halfway = view.transitions.now
    assert (halfway.scene_at(1).example.label, halfway.scene_at(2).example.label) == (2, 7)
    assert 0 < halfway.along(2) < halfway.along(1) == 1
    moving = view.grab().toImage()
    user.settle()
    still = view.grab().toImage()
    assert still != moving

    user = open_with(launch)
    user.window.commands.by_id["motion"].trigger()
    user.press("]")
    assert not (look.motion or Preferences.load().motion)
    assert user.find("network-view").grab().toImage() == still


def test_an_animation_ends_by_itself(launch):
    user = open_with(launch)
    view = user.find("network-view")
    user.page.step_example(1)
    assert view.transitions.is_moving
    user.wait_until(lambda: not view.transitions.is_moving)
    assert view.drawing.transition.scene_at(2).answer == 2


def test_the_scale_holds_still_while_one_weight_is_edited(launch):
    user = launch("gates")
    view = user.find("network-view")
    before = view.drawing.painters[Dense].bundles[0].shares.copy()
    user.page.view_model.set_weight(Edge(2, 0, 0), 500)
    user.settle()
    assert np.array_equal(view.drawing.painters[Dense].bundles[0].shares, before)


def test_a_wide_layer_shows_the_neurons_that_matter_most(launch):
    user = open_with(launch, State.begin(PRESETS["modern"]))
    view, network = user.find("network-view"), user.state.network
    for example in (0, 1):
        forward = network.run(user.state.dataset.test.inputs[example] / 256)
        terms = network.parameters.weights[2][forward.z[2].argmax()] * forward.a[1][0]
        shown = view.drawing.layout.columns[1].units
        assert set(shown) == set(np.argsort(-abs(terms))[: len(shown)])
        user.press("]")


@pytest.mark.parametrize("hidden", [(), (256,), (30,) * 5, (3,), (512, 256)])
def test_it_stays_clear_whatever_the_layers(launch, hidden):
    user = open_with(launch, State.begin(PRESETS["modern"].but(hidden=hidden)))
    assert faults(user.window) == []


@pytest.mark.parametrize("z", [-12, -16.8, -19.4, -21.4, -90])
def test_a_tiny_sigmoid_is_written_with_its_true_digits(launch, z):
    user = open_with(launch)
    model, bias = user.page.view_model, Edge(1, 3, None)
    model.set_weight(bias, model.scene.value(bias) + z - float(model.scene.z(1)[3]))
    model.set(pinned=Neuron(1, 3))
    written = user.find("arithmetic").text().rpartition(" = ")[2]
    assert evaluated(written) == pytest.approx(1 / (1 + np.exp(-z)), rel=0.01, abs=0)


def test_outputs_go_by_their_digits_and_a_sigmoid_never_reaches_one(launch):
    user = open_with(launch)
    bias = Edge(2, 7, None)
    scene = user.page.view_model.scene
    user.page.view_model.set_weight(bias, scene.value(bias) + 19.2 - float(scene.z(2)[7]))
    assert user.find("arithmetic").text().endswith("a₇⁽³⁾ = σ(19.2) = 1 − 4.6×10⁻⁹")


@pytest.mark.parametrize("preset", ["book", "modern"])
def test_on_the_way_back_the_equation_is_that_of_delta(launch, preset):
    user = open_with(launch, State.begin(PRESETS[preset]))
    for stage, symbols in ((4, "a − y"), (5, "(Σ wδ)")):
        user.page.change_view({"tabs": {"details": "update"}, "stage": stage})
        user.settle()
        _, general, numbers, result = user.find("arithmetic").text().split(" = ")
        assert symbols in general
        assert evaluated(numbers) == pytest.approx(evaluated(result), rel=0.02)


def evaluated(written):
    plain = re.sub(r" \(the other \d+\)", "", written).replace("×10", "e")
    return eval(plain.translate(str.maketrans("−·⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-*-0123456789")))


def test_at_the_gradient_a_weights_equation_is_its_slope(launch):
    user = launch("gates")
    user.window.lessons.panel.start("backprop", 0)
    user.page.change_view({"stage": 6, "selection": [2, 0, 0]})
    user.settle()
    *_, numbers, result = user.find("arithmetic").text().split(" = ")
    slope = user.page.facts()["measured_gradient"]
    assert [evaluated(numbers), evaluated(result)] == pytest.approx([slope, slope], rel=0.01)
