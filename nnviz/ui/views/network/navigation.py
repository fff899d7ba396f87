"""Moving the selection with the arrow keys."""

from nnviz.analysis.selection import Edge, Neuron, Selection


def moved(
    selection: Selection, sizes: tuple[int, ...], across: int, down: int, first_layer: int
) -> Selection:
    """Up and down go through a layer. Left and right go to the next layer."""
    if selection is None:
        return Neuron(1, 0)
    if isinstance(selection, Edge):
        return selection.target
    layer = min(max(selection.layer + across, first_layer), len(sizes) - 1)
    return Neuron(layer, (min(selection.unit, sizes[layer] - 1) + down) % sizes[layer])


def next_edge(selection: Selection, sizes: tuple[int, ...], step: int) -> Selection:
    """Through the edges into the selected neuron, starting with its bias."""
    if selection is None or selection.layer == 0:
        return selection
    column = (selection.column + step) if isinstance(selection, Edge) else 0
    column %= sizes[selection.layer - 1] + 1
    return Edge(selection.layer, selection.unit, column - 1 if column else None)
