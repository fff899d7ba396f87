"""Moving the selection with the arrow keys."""

from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.nn.network import Network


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


def next_edge(selection: Selection, network: Network, step: int) -> Selection:
    """Through the edges into the selected neuron, starting with its bias."""
    if selection is None or not network.layers[selection.layer].has_weights:
        return selection
    sources = [None, *network.sources(selection.layer, selection.unit).tolist()]
    at = sources.index(selection.source) + step if isinstance(selection, Edge) else 0
    return Edge(selection.layer, selection.unit, sources[at % len(sources)])
