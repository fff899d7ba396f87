"""What to say at each stage of one update, with its real numbers."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.analysis.saturation import precise_activations
from nnviz.analysis.selection import Edge, Selection
from nnviz.analysis.walk import Stage, Walk
from nnviz.nn.layers import with_weights
from nnviz.nn.network import Network
from nnviz.nn.optimizers import OPTIMIZERS
from nnviz.nn.parameters import Parameters
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.views.inspection.delta import is_flat

MOST_WEIGHTS = 5


class Explanation(NamedTuple):
    sentence: str
    headings: list[str]
    rows: dict[str, list[float]]


def stage_title(stage: Stage) -> str:
    letter = {"forward": "a", "backward": "δ"}.get(stage.kind)
    return notation.symbol(letter, stage.layer) if letter else stage.kind.capitalize()


def explain_stage(walk: Walk, selection: Selection, most: int) -> Explanation:
    """With numbers for at most `most` units or weights."""
    kind, layer = walk.stage
    if kind in ("gradient", "update"):
        return _about_weights(walk, selection, min(most, MOST_WEIGHTS + 1))
    update, state, at = walk.update, walk.update.before, walk.example
    forward, sizes = update.backward.forward, state.network.sizes
    a = forward.a[layer][at]
    a = np.where(
        a == forward.unmasked[layer][at], precise_activations(state.network, forward, layer, at), a
    )
    if kind == "input":
        rows = {"x": a}
        sentence = (
            f"The next mini-batch has {update.batch_size:,} examples. Follow one of them."
            if update.batch_size > 1
            else "The next update learns from this one example."
        )
    elif kind == "forward":
        rows = {"z": forward.z[layer][at], "a": a}
        function = notation.function(state.network.layers[layer].activation)
        verb = "weighs" if state.network.layers[layer].has_weights else "combines"
        sentence = f"Each neuron {verb} its inputs to get z, then gives a = {function}(z)."
    elif kind == "cost":
        rows, costs = {"a": a, "wanted y": update.targets()[at]}, update.costs()
        sentence = f"The cost of missing y by this much is {notation.cost()} = {number(costs[at])}."
        if len(costs) == update.batch_size > 1:
            sentence += f" The mini-batch's mean is {number(costs.mean())}."
    else:
        rows, sentence = (
            {"a": a, "δ": update.delta(layer, at) * ~is_flat(walk, layer)},
            _about_delta(walk, layer),
        )
    leading = list(rows.values())[-1] if kind != "cost" else np.abs(a) + update.targets()[at]
    units = _largest(np.abs(leading), most)
    if len(units) < sizes[layer]:
        sentence += f" These are the largest {len(units)} of {sizes[layer]:,}."
    named = layer == len(sizes) - 1 and sizes[layer] > 1
    headings = [
        f"“{state.dataset.output_names[unit][:8]}”" if named else f"unit {unit + 1}"
        for unit in units
    ]
    return Explanation(sentence, headings, {key: row[units].tolist() for key, row in rows.items()})


def _about_delta(walk: Walk, layer: int) -> str:
    state = walk.update.before
    activation = state.network.layers[layer].activation
    slope = f"{notation.function(activation)}′(z)"
    if layer < state.network.last:
        share = "the weighted sum" if state.network.layers[layer + 1].has_weights else "its share"
        return f"The error flows back: each δ is {share} of the δs it feeds, times {slope}."
    if activation == "step":
        return "The perceptron rule takes the error to be simply δ = a − y."
    meaning = f"δ = ∂{notation.cost()}/∂z says how the cost would change with each output's z"
    if state.experiment.cost == "cross-entropy":
        return f"{meaning}. Here δ = a − y."
    return f"{meaning}." + ("" if activation == "softmax" else f" Here δ = (a − y) {slope}.")


def _about_weights(walk: Walk, selection: Selection, most: int) -> Explanation:
    update, settings = walk.update, walk.update.before.experiment
    gradient, network = update.backward.gradient, update.before.network
    edges = _steepest(network, gradient, selection)[:most]

    def of(parameters: Parameters) -> list[float]:
        rows = (network.theta(e.layer, slice(e.unit, e.unit + 1), parameters)[0] for e in edges)
        return [float(row[edge.column]) for row, edge in zip(rows, edges, strict=True)]

    headings = [
        notation.weight(update.before, edge.layer, edge.unit, edge.source) for edge in edges
    ]
    if walk.stage.kind == "gradient":
        sentence = "A weight's gradient is the activation entering it times the δ it leads to"
        if any(0 < layer.weight_shape[0] < layer.size for layer in network.layers):
            sentence += ", summed over the neurons that share it"
        sentence += ", averaged over the mini-batch" if update.batch_size > 1 else ""
        sentence += ", plus its penalty." if settings.l1 or settings.l2 else "."
        rows = {"weight": of(network.parameters), "gradient": of(gradient)}
        return Explanation(sentence, headings, rows)
    rate = f"{notation.rate()} = {number(settings.rate_in(update.before.epoch))}"
    if update.after.updates == update.before.updates:
        sentence = "This update would make the weights blow up, so it is not applied."
    elif settings.optimizer == "sgd":
        sentence = f"Every weight moves against its gradient, by {rate} times it."
    else:
        title = OPTIMIZERS[settings.optimizer].title
        sentence = f"{title} blends this gradient with earlier ones, and steps with {rate}."
    before, after = of(network.parameters), of(update.after.network.parameters)
    rows = {"before": before, "gradient": of(gradient), "after": after}
    return Explanation(sentence, headings, rows)


def _steepest(network: Network, gradient: Parameters, selection: Selection) -> list[Edge]:
    """The selected weight, then the steepest of each layer, last layer first."""
    layers = with_weights(network.layers)[::-1]
    edges = [selection] if isinstance(selection, Edge) else []
    for layer in layers:
        biases = gradient.biases[layer]
        weights = gradient.weights[layer].reshape(len(biases), -1)
        count = -(-MOST_WEIGHTS // len(layers))
        # They lie in the rows with the steepest entries, and finding those copies nothing.
        peaks = np.max([weights.max(axis=1), -weights.min(axis=1), np.abs(biases)], axis=0)
        each = network.sizes[layer] // len(biases)  # units that share one row of weights
        units = [row * each for row in _largest(peaks, count)]
        sizes = np.abs([network.theta(layer, slice(u, u + 1), gradient)[0] for u in units])
        for index in _largest(sizes.ravel(), count):
            row, column = divmod(index, sizes.shape[1])
            edges.append(Edge.in_column(layer, units[row], column))
    return [edge for edge in dict.fromkeys(edges) if edge.exists_in(network)]


def _largest(values: ndarray, count: int) -> list[int]:
    """Their places, in order."""
    return np.sort(np.argsort(-values, kind="stable")[:count]).tolist()
