"""The changes that can be made to a network on its picture, each as one undoable step."""

import math
from collections.abc import Callable

from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.errors import UserError
from nnviz.parse_input import parse_number
from nnviz.training import edits
from nnviz.ui.model.view_model import ViewModel

DRAG_SPAN = 100  # design units of dragging that change a weight by the whole colour scale
TITLES = {
    "switch": "Switch this neuron {}",
    "remove": "Remove this neuron",
    "add": "Add a neuron to this layer",
    "remove layer": "Remove this layer",
}


def add_neuron(view_model: ViewModel, layer: int) -> None:
    view_model.session.edit("new neuron", lambda state: edits.add_neuron(state, layer))


def remove_neuron(view_model: ViewModel, layer: int, unit: int) -> None:
    view_model.set(pinned=None, hovered=None)
    view_model.session.edit("removal of a neuron", lambda s: edits.remove_neuron(s, layer, unit))


def add_layer(view_model: ViewModel) -> None:
    view_model.session.edit("new layer", edits.add_layer)


def remove_layer(view_model: ViewModel, layer: int) -> None:
    view_model.set(pinned=None, hovered=None)
    view_model.session.edit("removal of a layer", lambda state: edits.remove_layer(state, layer))


def type_weight(view_model: ViewModel, edge: Edge | None, text: str) -> None:
    """Does nothing if the edge has gone while the user typed."""
    if edge and edge.exists_in(view_model.session.state.network):
        try:
            name = "A bias" if edge.source is None else "A weight"
            view_model.set_weight(edge, parse_number(text, name))
        except UserError as mistake:
            view_model.session.refuse(str(mistake))


def dragged_weight(start: float, distance: float, limit: float) -> float:
    """Moves in round steps, so that a drag can land on a whole number."""
    step = 10 ** math.floor(math.log10(limit / 10))
    return round(round((start + distance / DRAG_SPAN * limit) / step) * step, 12)


def neuron_commands(view_model: ViewModel, part: Selection) -> dict[str, Callable[[], None]]:
    """By their keys in `TITLES`. Only a hidden neuron with weights of its own has any."""
    session, network = view_model.session, view_model.session.state.network
    is_hidden = isinstance(part, Neuron) and 0 < part.layer < network.last
    if not (part and is_hidden and network.layers[part.layer].is_fully_connected):
        return {}
    layer, unit = part.layer, part.unit
    return {
        "switch": lambda: session.edit(
            "switching of a neuron", lambda state: edits.toggle_neuron(state, layer, unit)
        ),
        "remove": lambda: remove_neuron(view_model, layer, unit),
        "add": lambda: add_neuron(view_model, layer),
        "remove layer": lambda: remove_layer(view_model, layer),
    }
