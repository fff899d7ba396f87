"""The changes that can be made to a network on its picture, each as one undoable step."""

import math
from collections.abc import Callable

from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.errors import UserError
from nnviz.parse_input import parse_number
from nnviz.training import edits
from nnviz.ui.model.view_model import ViewModel

DRAG_SPAN = 100  # design units of dragging that change a weight by the whole colour scale


def is_hidden_neuron(view_model: ViewModel, selection: Selection) -> bool:
    last = view_model.session.state.network.last
    return isinstance(selection, Neuron) and 0 < selection.layer < last


def toggle_neuron(view_model: ViewModel, neuron: Neuron) -> None:
    view_model.session.edit(
        "switching of a neuron", lambda state: edits.toggle_neuron(state, neuron.layer, neuron.unit)
    )


def add_neuron(view_model: ViewModel, layer: int) -> None:
    view_model.session.edit("new neuron", lambda state: edits.add_neuron(state, layer))


def remove_neuron(view_model: ViewModel, neuron: Neuron) -> None:
    view_model.set(pinned=None, hovered=None)
    view_model.session.edit(
        "removal of a neuron", lambda state: edits.remove_neuron(state, neuron.layer, neuron.unit)
    )


def add_layer(view_model: ViewModel) -> None:
    view_model.session.edit("new layer", edits.add_layer)


def remove_layer(view_model: ViewModel, layer: int) -> None:
    view_model.set(pinned=None, hovered=None)
    view_model.session.edit("removal of a layer", lambda state: edits.remove_layer(state, layer))


def type_weight(view_model: ViewModel, edge: Edge, text: str) -> None:
    try:
        view_model.set_weight(
            edge, parse_number(text, "A bias" if edge.source is None else "A weight")
        )
    except UserError as mistake:
        view_model.session.refuse(str(mistake))


def dragged_weight(start: float, distance: float, limit: float) -> float:
    """Moves in round steps, so that a drag can land on a whole number."""
    step = 10 ** math.floor(math.log10(limit / 10))
    return round(round((start + distance / DRAG_SPAN * limit) / step) * step, 12)


def commands(view_model: ViewModel, selection: Selection) -> dict[str, Callable[[], None]]:
    """What a menu can offer for this selection, by title."""
    found: dict[str, Callable[[], None]] = {}
    if isinstance(selection, Neuron) and is_hidden_neuron(view_model, selection):
        is_off = (selection.layer, selection.unit) in view_model.session.state.network.off
        found = {
            f"Switch this neuron {'on' if is_off else 'off'}": lambda: toggle_neuron(
                view_model, selection
            ),
            "Remove this neuron": lambda: remove_neuron(view_model, selection),
            "Add a neuron to this layer": lambda: add_neuron(view_model, selection.layer),
            "Remove this layer": lambda: remove_layer(view_model, selection.layer),
        }
    return found | {"Add a hidden layer": lambda: add_layer(view_model)}
