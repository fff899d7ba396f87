"""The changes that can be made to a network on its picture, each as one undoable step."""

import math
from collections.abc import Callable

from nnviz.errors import UserError
from nnviz.training import edits
from nnviz.typed import parse_number
from nnviz.ui.model.bench import Bench
from nnviz.ui.model.selection import Edge, Neuron, Selection

DRAG_SPAN = 100  # design units of dragging that change a weight by the whole colour scale


def is_hidden_neuron(bench: Bench, selection: Selection) -> bool:
    last = len(bench.session.state.network.sizes) - 1
    return isinstance(selection, Neuron) and 0 < selection.layer < last


def toggle_neuron(bench: Bench, neuron: Neuron) -> None:
    bench.session.edit(
        "switching of a neuron", lambda state: edits.toggle_neuron(state, neuron.layer, neuron.unit)
    )


def add_neuron(bench: Bench, layer: int) -> None:
    bench.session.edit("new neuron", lambda state: edits.add_neuron(state, layer))


def remove_neuron(bench: Bench, neuron: Neuron) -> None:
    bench.set(pinned=None, hovered=None)
    bench.session.edit(
        "removal of a neuron", lambda state: edits.remove_neuron(state, neuron.layer, neuron.unit)
    )


def add_layer(bench: Bench) -> None:
    bench.session.edit("new layer", edits.add_layer)


def remove_layer(bench: Bench, layer: int) -> None:
    bench.set(pinned=None, hovered=None)
    bench.session.edit("removal of a layer", lambda state: edits.remove_layer(state, layer))


def type_weight(bench: Bench, edge: Edge, text: str) -> None:
    try:
        bench.set_weight(edge, parse_number(text, "A bias" if edge.source is None else "A weight"))
    except UserError as mistake:
        bench.session.refuse(str(mistake))


def dragged_weight(start: float, distance: float, limit: float) -> float:
    """Moves in round steps, so that a drag can land on a whole number."""
    step = 10 ** math.floor(math.log10(limit / 10))
    return round(round((start + distance / DRAG_SPAN * limit) / step) * step, 12)


def commands(bench: Bench, selection: Selection) -> dict[str, Callable[[], None]]:
    """What a menu can offer for this selection, by title."""
    found: dict[str, Callable[[], None]] = {}
    if isinstance(selection, Neuron) and is_hidden_neuron(bench, selection):
        is_off = (selection.layer, selection.unit) in bench.session.state.network.off
        found = {
            f"Switch this neuron {'on' if is_off else 'off'}": lambda: toggle_neuron(
                bench, selection
            ),
            "Remove this neuron": lambda: remove_neuron(bench, selection),
            "Add a neuron to this layer": lambda: add_neuron(bench, selection.layer),
            "Remove this layer": lambda: remove_layer(bench, selection.layer),
        }
    return found | {"Add a hidden layer": lambda: add_layer(bench)}
