"""Weights that are allowed can still give activations that are infinite, or no number at all."""

from dataclasses import replace

import numpy as np

from nnviz.analysis.selection import Edge, Neuron
from nnviz.training import edits
from nnviz.training.presets import BOOK
from nnviz.training.state import State
from nnviz.ui.page_frame.network_page import COLOURINGS
from tests.ui.digits import open_with


def overflowing():
    full = BOOK.data.load()
    data = replace(full, train=full.train[:50], validation=None, test=full.test[:50])
    experiment = BOOK.but(hidden=(3,) * 5, activation="linear", output="linear")
    network = State.begin(experiment, data).network
    weights = np.sign(network.parameters.flat) * edits.MAX_WEIGHT
    network = replace(network, parameters=network.parameters.holding(weights), gain=100)
    return State.begin(experiment, data, network)


def test_every_view_survives_overflow(launch):
    user = open_with(launch, overflowing())
    page = user.page
    assert np.isinf(page.view_model.scene.a(5)).any()
    assert np.isnan(page.view_model.scene.a(6)).any()
    for panel in page.panels.values():
        for tab in reversed(panel.tabs.buttons):
            panel.show_tab(tab)
            user.settle()
    for selection in (Neuron(5, 0), Edge(6, 0, 1)):
        page.view_model.set(pinned=selection)
        user.settle()
    for colouring in COLOURINGS:
        page.view_model.set(colouring=colouring)
        user.settle()
    page.details.show_tab("update")
    for stage in (6, 7, 8, 14, 15):
        page.walkthrough.show_stage(stage)
        user.settle()
    user.press("Space")
    user.settle()
    assert "diverged" in page.notice.text()
