"""However large the network, the window's thread does little work, and pictures stay true."""

import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.analysis import scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.nn.layers import connect
from nnviz.nn.network import Network
from nnviz.training.state import State
from nnviz.ui.views.regions import grid_pass
from nnviz.ui.views.update.explanations import _steepest


def widen(user, hidden):
    state = State.begin(user.state.experiment.but(hidden=hidden), user.state.dataset)
    user.page.session.restart("change of layers", state)
    user.settle()


@pytest.fixture
def batches(monkeypatch):
    """The number of examples in each pass through a wide network on the window's thread."""
    sizes, forward = [], Network.forward

    def counted(network, inputs, masks=None):
        if max(network.sizes) > 100 and threading.current_thread() is threading.main_thread():
            sizes.append(len(inputs))
        return forward(network, inputs, masks)

    monkeypatch.setattr(Network, "forward", counted)
    return sizes


@pytest.mark.parametrize("page", ["gates", "plane", "table"])
def test_no_tab_sends_many_examples_through_a_large_network_on_the_windows_thread(
    launch, batches, page
):
    user = launch(page)
    batches.clear()
    widen(user, (750, 750))
    for panel in user.page.panels.values():
        for tab in panel.tabs.buttons:
            panel.show_tab(tab)
            user.page.view_model.hover(Neuron(1, len(batches) % 700))
            user.settle()
    user.page.walkthrough.begin()
    user.settle()
    assert user.page.view_model.walk
    assert max(batches) <= 4  # the rows of the truth table


def test_a_lessons_facts_do_not_wait_for_a_large_network_to_read_every_digit(launch, batches):
    user = launch("digits")
    widen(user, (400,))
    assert np.isnan(user.page.facts()["undecoded_accuracy"])
    user.settle()
    assert user.page.facts()["undecoded_accuracy"] == pytest.approx(0.1, abs=0.06)
    assert max(batches) == 1


@pytest.mark.parametrize("page", ["gates", "plane"])
def test_the_widest_layer_is_drawn_in_little_memory(launch, page):
    user = launch(page)
    tracemalloc.start()
    try:
        widen(user, (4096,))
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("page", ["gates", "plane"])
def test_pictures_made_on_another_thread_are_those_made_at_once(launch, monkeypatch, page):
    user = launch(page)
    monkeypatch.setattr(grid_pass, "_affordable", lambda *_: 40)
    widen(user, (40, 40))
    views = (user.find("regions"), user.find("network-view"))
    at_once = [view.grab().toImage() for view in views]
    monkeypatch.setattr(grid_pass, "LARGE_NETWORK", 0)
    monkeypatch.setattr(grid_pass, "piece_size", lambda _: 96)
    user.page.view_model.set_weight(Edge(3, 0, None), 9)
    user.settle()
    assert views[0].grab().toImage() != at_once[0]
    user.press("Ctrl+Z")
    user.settle()
    for view, expected in zip(views, at_once, strict=True):
        found, wanted = (
            np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8).astype(int)
            for image in (view.grab().toImage(), expected)
        )
        assert np.abs(found - wanted).max() <= 4  # a shade, where rounding differs


def test_pointing_keeps_the_gradient_and_another_example_renews_it(launch, monkeypatch):
    user, calls, backpropagate = launch("gates"), [], scene.backpropagate
    monkeypatch.setattr(scene, "backpropagate", lambda *a: calls.append(a) or backpropagate(*a))
    user.page.view_model.set(colouring="gradient")
    user.page.view_model.hover(Neuron(1, 0))
    assert len(calls) == 1
    user.press("1")
    assert [inputs.tolist() for _, inputs, *_ in calls] == [[[0, 0]], [[1, 0]]]


@given(st.integers(1, 30), st.integers(1, 30), st.integers(0, 99))
def test_one_update_shows_the_steepest_weights(inputs, units, seed):
    rng = np.random.default_rng(seed)
    gradient = Network.random(connect((inputs, units)), "book", rng, float)
    sizes = np.abs(gradient.theta(1))
    shown = [
        sizes[edge.unit, edge.column] for edge in _steepest(gradient, gradient.parameters, None)
    ]
    assert sorted(shown) == sorted(sizes.ravel())[-5:]
