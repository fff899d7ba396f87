"""Kinds of layer that nnviz does not have, in the real window: a painter is all that they need."""

from typing import get_args

import numpy as np
import pytest
from PyQt6.QtCore import QPointF

from nnviz.analysis.selection import Edge, Neuron
from nnviz.data.dataset import Dataset, Split
from nnviz.data.sources import OwnData
from nnviz.data.transform import Transform
from nnviz.nn.backprop import backpropagate
from nnviz.nn.costs import COSTS
from nnviz.nn.layers import AnyLayer, Input
from nnviz.training.state import State
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import number
from nnviz.ui.page_frame.network_page import COLOURINGS
from nnviz.ui.views.network.frame import PAINTERS
from nnviz.ui.views.network.layer_painter import LayerPainter
from nnviz.ui.views.network.layout import LayerColumn
from tests.nn.other_layers import MeanOfPairs, Sliding
from tests.nn.test_layers import MIXED, RISES


class LinesPainter(LayerPainter):
    """A line from each input that the selected unit reads."""

    def __init__(self, layout, layers):
        self.layout, self.layers = layout, layers

    @staticmethod
    def place(layout, layer, left):
        """After an image, in rows of four."""
        units = layout.shown(layer, 16)
        centres = (QPointF(left + 10 + at % 4 * 24, 60 + at // 4 * 24) for at in range(len(units)))
        rects = [paint.square(centre, 12) for centre in centres]
        bias = (
            paint.square(QPointF(left + 82, 30), 20) if layout.plan.has_bias_unit(layer) else None
        )
        return LayerColumn(layer, units, rects, left + 46, left + 130, bias)

    def prepare(self, scene, transition):
        self.lines, part = [], scene.selection
        if part and part.layer in self.layers:
            before, own = self.layout.columns[part.layer - 1 : part.layer + 1]
            pair = (2 * part.unit, 2 * part.unit + 1)
            sources = scene.network.sources(part.layer, part.unit).tolist() or pair
            ends = [(before.rect(source), own.rect(part.unit)) for source in sources]
            self.lines = [(a.center(), b.center()) for a, b in ends if a and b]

    def paint_under(self, painter):
        for start, end in self.lines:
            paint.line(painter, start, end, "accent", 2)


@pytest.fixture
def start(launch, monkeypatch):
    for kind in (Sliding, MeanOfPairs):
        monkeypatch.setitem(PAINTERS, kind, LinesPainter)

    def open_with(page="table", data=RISES, layers=MIXED.layers):
        user = launch(page)
        experiment = MIXED.but(data=OwnData(data.name), layers=layers, batch_size=4)
        user.page.session.restart("test", State.begin(experiment, data))
        user.settle()
        return user

    return open_with


def test_every_kind_that_a_document_can_hold_has_a_painter():
    assert set(PAINTERS) == set(get_args(AnyLayer)) - {Input}


def test_pointing_at_a_unit_gives_its_own_terms(start):
    user = start()
    view, line = user.find("network-view"), user.find("arithmetic")
    x, z = view.scene.a(0), view.scene.z(1)
    w, b = user.state.network.parameters.weights[1][1], user.state.network.parameters.biases[1][1]
    user.hover(view, view.place_of(Neuron(1, 6)))
    assert f"z = {number(b)} " in line.text()
    assert f"= {number(b + w @ x[2:4])}  " in line.text()
    assert line.text().count("·") == len(view.drawing.painters[Sliding].lines) == 2

    user.hover(view, view.place_of(Neuron(2, 3)))
    user.click(view, view.place_of(Neuron(2, 3)))
    assert f"z = pairs(a⁽²⁾)₄ = {number(np.tanh(z[6:8]).mean())}  " in line.text()
    assert len(view.drawing.painters[MeanOfPairs].lines) == 2
    assert [column.bias is not None for column in view.drawing.layout.columns] == [1, 0, 1, 0]
    inspector = user.page.inspector
    assert inspector.isVisible()
    assert not (inspector.value.isVisible() or inspector.remove.isVisible())
    assert not [spot for spot in view.captions.hotspots if spot.command in "+−"]


def test_only_the_weights_that_exist_can_be_selected(start):
    user = start()
    view, model = user.find("network-view"), user.page.view_model
    user.click(view, view.place_of(Neuron(1, 6)))
    visited = []
    for _ in range(4):
        user.press("Shift+Down")
        visited.append(model.pinned.source)
    assert visited == [None, 2, 3, None]
    model.set(pinned=Neuron(2, 0))
    user.press("Shift+Down", "Del", "N")
    assert (model.pinned, user.state.network.sizes) == (Neuron(2, 0), (5, 12, 6, 1))
    for missing in (Edge(1, 6, 0), Edge(2, 0, None), Edge(2, 0, 0)):
        model.set(pinned=missing)
        assert model.pinned is None


def test_the_matrix_is_the_layers_own_equation(start):
    user = start()
    user.open_tab("Matrix")
    matrix, model = user.page.matrix, user.page.view_model
    weights, x, biases, z, _ = matrix.equation.blocks
    assert weights.values @ x.values + biases.values == pytest.approx(z.values)
    for column, part in ((2, Edge(1, 6, 2)), (0, Neuron(1, 6))):
        user.hover(matrix.equation, weights.cell(6, column))
        assert model.hovered == part
    user.choose(matrix.layer_choice, "Layer 2 to layer 3")
    assert [block.name for block in matrix.equation.blocks] == ["a⁽²⁾", "z⁽³⁾", "a⁽³⁾"]
    assert matrix.formula.text() == "a⁽³⁾ = linear(pairs(a⁽²⁾))"


def test_gradients_are_those_of_the_layers_with_weights(start):
    user = start()
    user.open_tab("Gradients")
    user.settle()
    state, bars = user.state, user.page.gradients
    cost = COSTS[state.experiment.cost]
    each = [
        backpropagate(state.network, *RISES.batch(RISES.train[[at]], 1), cost).gradient.weights
        for at in range(len(RISES.train))
    ]
    sizes = [np.sqrt(np.mean(np.square([one[layer] for one in each]))) for layer in (1, 3)]
    assert bars.sizes == pytest.approx(sizes)
    assert bars.names == ["w⁽²⁾", "w⁽⁴⁾"]

    user.open_tab("One update")
    user.page.walkthrough.show_stage(8)
    sentence, headings, rows = user.page.walkthrough.stages.explanation
    assert "share it" in sentence
    assert not any("⁽³⁾" in heading for heading in headings)
    assert set(rows["weight"]) <= set(state.network.parameters.flat)


def pictures():
    rows = np.random.default_rng(0).integers(0, 256, (12, 9), np.uint8)
    split = Split(rows, np.arange(12) % 2)
    return Dataset(
        "Dots", split, class_names=("no", "yes"), transform=Transform(image_shape=(3, 3))
    )


@pytest.mark.parametrize(("page", "data"), [("table", RISES), ("digits", pictures())])
def test_every_tab_shows_every_layer(start, page, data):
    user = start(page, data, (data.train.inputs.shape[1], Sliding(2), MeanOfPairs(), 2))
    page, view = user.page, user.find("network-view")
    assert "tile" not in page.legend.accessibleDescription()
    for part in (Neuron(1, 1), Neuron(2, 1), Neuron(3, 1)):
        assert view.part_at(view.place_of(part) + QPointF(1, 1)) == part
    for part in (Neuron(1, 1), Edge(1, 1, 2), Neuron(2, 1), Edge(3, 1, 0)):
        page.view_model.set(pinned=part)
        for tab in page.details.tabs.buttons:
            page.details.show_tab(tab)
            user.settle()
        assert page.view_model.scene.selection == part
    page.details.show_tab("update")
    for stage, colouring in zip(range(10), [*COLOURINGS] * 2, strict=True):
        page.view_model.set(colouring=colouring)
        page.walkthrough.show_stage(stage)
        user.settle()
    assert user.state.updates == 1
