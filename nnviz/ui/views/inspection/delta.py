"""A neuron's error δ, written out with its numbers."""

import numpy as np

from nnviz.analysis.saturation import has_lost_its_slope
from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.analysis.walk import Walk
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.views.inspection.arithmetic import result_text, signed


def delta_spans(scene: Scene, walk: Walk, neuron: Neuron, most: int) -> list[Span]:
    """δ = (a − y)·σ′(z) = (0.73 − 1)·0.197 = −0.053, or the same from the δs that it feeds."""
    network, layer, unit = scene.network, neuron.layer, neuron.unit
    name, forward = network.layers[layer].activation, scene.forward
    own = forward.unmasked[layer]
    slope = float(network.functions[layer].backward(np.ones_like(own), own)[0, unit])
    factor = f"·{notation.function(name)}′(z)"
    if is_flat(walk, layer)[unit]:
        why = f" ≈ 0, since {factor[1:]} ≈ 0 at z = {number(scene.z(layer)[unit])}"
        general = "(Σ wδ)" if layer < network.last else "(a − y)"
        return [Span(f"{notation.delta(scene.state, layer, unit)} = {general}{factor}{why}")]
    if layer < network.last:
        mask = forward.a[layer][0, unit] / own[0, unit] if own[0, unit] else 1
        masked = (
            f"·{number(mask)}" if not np.isclose(mask, 1) else ""
        )  # by dropout, or switched off
        steps = [
            Span(f"(Σ wδ){factor} = ("),
            *_fed(scene, walk, neuron, most),
            Span(f")·{number(slope)}{masked}"),
        ]
    else:
        a, y = (
            Span(result_text(scene, neuron), "active", True),
            walk.update.targets()[walk.example, unit],
        )
        miss = [a, Span(f" {'+' if y < 0 else '−'} {number(abs(y))}")]
        if name == "step" or scene.state.experiment.cost == "cross-entropy":
            steps = [Span("a − y = "), *miss]
        elif name == "softmax":  # every output has a part in it
            steps = [Span(f"∂{notation.cost()}/∂z")]
        else:
            steps = [Span(f"(a − y){factor} = ("), *miss, Span(f")·{number(slope)}")]
    result = signed(float(walk.update.delta(layer, walk.example)[unit]))
    return [Span(f"{notation.delta(scene.state, layer, unit)} = "), *steps, Span(" = "), result]


def is_flat(walk: Walk, layer: int) -> np.ndarray:
    """The units whose δ has a factor f′(z) too small to be known."""
    state = walk.update.before
    is_cancelled = layer == state.network.last and state.experiment.cost == "cross-entropy"
    lost = has_lost_its_slope(state.network, walk.update.backward.forward, layer, walk.example)
    return lost & (not is_cancelled)


def _fed(scene: Scene, walk: Walk, neuron: Neuron, most: int) -> list[Span]:
    """The largest terms of Σ wδ, and the sum of the others."""
    network, above = scene.network, neuron.layer + 1
    layer, deltas = network.layers[above], walk.update.delta(above, walk.example)
    matrix = network.parameters.weights[above] * network.gain
    if not layer.is_fully_connected:
        back = layer.backward(deltas[None], scene.forward.a[neuron.layer], matrix)
        return [signed(float(back[0, neuron.unit]))]
    weights = matrix.reshape(len(deltas), -1)[:, neuron.unit]
    products = weights * deltas
    order = np.argsort(-np.abs(products))[: most + (len(products) == most + 1)]
    line = []
    for at in order.tolist():
        line += [
            Span(" + "),
            signed(weights[at]),
            Span(f"·({number(deltas[at])})" if deltas[at] < 0 else f"·{number(deltas[at])}"),
        ]
    if others := len(products) - len(order):
        rest = float(products.sum() - products[order].sum())
        line += [
            Span(f" {'−' if rest < 0 else '+'} {number(abs(rest))}"),
            Span(f" (the other {others:,})", "muted"),
        ]
    return line[1:]


def gradient_spans(scene: Scene, walk: Walk, edge: Edge) -> list[Span]:
    """∂C/∂w = a·δ = 0.622·(−0.126) = −0.0787, for the example that is followed."""
    delta = float(walk.update.delta(edge.layer, walk.example)[edge.unit])
    a = 1.0 if edge.source is None else scene.precise_a(edge.layer - 1, edge.source)
    name = notation.weight(scene.state, edge.layer, edge.unit, edge.source)
    if is_flat(walk, edge.layer)[edge.unit]:
        return [Span(f"∂{notation.cost()}/∂{name} = a·δ ≈ 0, since δ ≈ 0 for this example")]
    product = [
        Span(number(a), "active", True),
        Span("·("),
        signed(delta),
        Span(") = "),
        signed(a * delta),
    ]
    among = Span("  for this example" * (walk.update.batch_size > 1), "muted")
    return [Span(f"∂{notation.cost()}/∂{name} = a·δ = "), *product, among]
