import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.data.builtin.plane import PlaneSet
from nnviz.data.transform import Transform
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.state import State
from nnviz.ui.drawing.extent import Extent
from nnviz.ui.theme import look
from nnviz.ui.views.regions.boundary import Boundary, Line


def theta(user):
    return user.state.network.theta(1)[0].tolist()


def table(user):
    return user.state.network.classify(user.state.dataset.train.inputs).tolist()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.floats(0, 2 * math.pi),
    st.floats(-0.4, 0.4),
    st.sampled_from(["sigmoid", "step", "tanh", "relu", "linear"]),
    st.sampled_from([0.05, 1, 30]),
)
def test_the_answer_changes_where_the_line_was_put(angle, distance, activation, gain):
    extent = Extent(1900, 2030, -0.004, 0.001)
    data = replace(PlaneSet().load(), transform=Transform((1950, 0), (0.03, 2000)))
    state = State.begin(Experiment(data=PlaneSet(), layers=(2, 1)).but(output=activation), data)
    state = edits.set_gain(state, gain)
    line = Line(np.array([math.cos(angle), math.sin(angle)]), distance)
    moved = Boundary.of(state, extent, extent.centre).moved(state, line)
    for side, answer in ((0.015, 1), (-0.015, 0)):
        beside = extent.point(line.ends() + side * line.normal)
        assert moved.network.classify(data.transform.apply(beside)).tolist() == [answer] * 2
    lengths = [np.linalg.norm(s.network.parameters.weights[1]) for s in (state, moved)]
    assert lengths[1] == pytest.approx(lengths[0], rel=0.02)


@pytest.mark.parametrize("units", ["Sigmoid", "Perceptron"])
def test_dragging_turns_and_into_or_and_not_into_always(launch, units):
    user = launch("gates")
    view = user.page.regions

    def at(x1, x2):
        return view.place(x1, x2) * look.scale

    user.click("AND")
    user.click(units)
    user.page.set_gain(0.1)
    user.drag(view, at(0.75, 0.75), at(0.5, 0.5), at(0.25, 0.25))
    assert table(user) == [0, 1, 1, 1]
    assert theta(user) == [pytest.approx(-10, abs=1), 20, 20]
    user.press("Ctrl+Z")
    assert theta(user) == [-30, 20, 20]

    user.press(*["Shift+Left"] * 36)  # half a turn
    assert table(user) == [1, 1, 1, 0]

    user.click("NOT")
    user.drag(view, at(0.5, 0.2), at(1.15, 0.2))
    assert (table(user), theta(user)[1]) == ([1, 1], -20)
    view.setFocus()
    user.press(*["Left"] * 20)
    assert table(user) == [1, 0]


def test_a_knob_turns_the_line_about_the_other_knob(launch):
    user = launch("plane")
    view = user.page.plane
    assert view.knobs() == []
    user.page.choose_preset("one neuron")
    moved, still = view.knobs()
    target = view.place(-1, 3)
    user.drag(view, moved * look.scale, target * look.scale)
    pivot = view.extent.point(
        np.array([still.x() - view.square.center().x(), view.square.center().y() - still.y()])
        / view.square.width()
    )
    assert user.state.network.outputs([[-1, 3], pivot])[:, 0] == pytest.approx(0.5, abs=0.02)


def test_the_line_glides_to_new_weights_and_can_be_fetched_from_outside(launch):
    user = launch("gates")
    view = user.page.regions
    user.click("AND")
    user.wait(400)
    before = view.drawn_boundary.line.distance
    user.page.session.edit("", lambda state: edits.set_weight(state, 1, 0, None, -300))
    assert view.drawn_boundary.line.distance == pytest.approx(before)
    view.glide.finish()
    assert view.drawn_boundary.line.distance == view.boundary.line.distance > 1
    handle = view.shares.place(view.boundary.line.within_reach().ends().mean(axis=0))
    user.drag(view, handle * look.scale, view.place(0.25, 0.25) * look.scale)
    assert table(user) == [0, 1, 1, 1]


def test_a_neuron_with_no_weights_gets_a_line_from_the_keyboard(launch):
    user = launch("gates")
    user.click("AND")
    for source in (0, 1):
        user.page.session.edit("", lambda state, at=source: edits.set_weight(state, 1, 0, at, 0))
    user.page.regions.setFocus()
    user.press(*["Down"] * 20)
    assert table(user) == [0, 0, 1, 1]
