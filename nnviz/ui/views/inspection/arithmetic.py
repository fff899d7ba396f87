"""A neuron's sum written out with its numbers."""

import math
from typing import NamedTuple

import numpy as np

from nnviz.analysis.saturation import precise_activations
from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import SMOOTH, cut, number, rounded, subscript
from nnviz.ui.theme.scales import sign_token

MOST_TERMS = 4
NEAR_ONE = 1e-5
GAP = Span("      ")


class Sum(NamedTuple):
    """z = bias + Σ weight × input over `terms`, + `rest` from `others` more."""

    bias: float
    terms: list[tuple[int, float, float]]  # source, weight, input
    others: int
    rest: float


def weighted_sum(scene: Scene, neuron: Neuron, most: int) -> Sum:
    """A short sum in its own order; of a long one, the largest terms."""
    theta = scene.theta_row(neuron)
    sources = scene.network.sources(neuron.layer, neuron.unit)
    weights, inputs = theta[1 + sources], scene.a(neuron.layer - 1)[sources]
    products = weights * inputs
    fits = len(products) <= most + 1
    order = np.arange(len(products)) if fits else np.argsort(-np.abs(products))[:most]
    terms = [(int(sources[at]), float(weights[at]), float(inputs[at])) for at in order]
    rest = float(products.sum() - products[order].sum())
    return Sum(float(theta[0]), terms, len(products) - len(order), rest)


def signed(value: float) -> Span:
    return Span(number(value), sign_token(value), True)


def unweighted_formula(scene: Scene, layer: int) -> str:
    """pool(a⁽²⁾): the z of a layer that has no weights, named after its kind."""
    kind = scene.network.layers[layer].__struct_config__.tag
    return f"{kind}({notation.activation(scene.state, layer - 1)})"


def neuron_title(scene: Scene, neuron: Neuron) -> str:
    last = scene.last
    if neuron.layer == 0:
        return f"Input {cut(notation.input_name(scene.dataset, neuron.unit))}"
    if neuron.layer == last:
        if scene.dataset.has_bits:
            return f"Output {neuron.unit + 1}"
        named = scene.network.output_size > 1
        return f"Output “{cut(scene.dataset.class_names[neuron.unit])}”" if named else "Output"
    return f"Neuron {neuron.unit + 1}" + (f" of hidden layer {neuron.layer}" if last > 2 else "")


def activation_text(value: float) -> str:
    """Five decimals near 0 and 1, where the course's gates live."""
    near_an_end = 0 < value < 0.001 or 0.999 < value < 1
    return f"{value:.5f}" if near_an_end else number(value)


def result_text(scene: Scene, neuron: Neuron) -> str:
    """A sigmoid never reaches 1, so it gets more decimals near there, and then its gap."""
    layer, unit = neuron.layer, neuron.unit
    name, z = scene.network.layers[layer].activation, scene.z(layer).astype(float)
    value = float(precise_activations(scene.network, scene.forward, layer)[unit])
    if name not in SMOOTH or not np.isfinite(z).all():
        return activation_text(value)
    if abs(value) < 1 - NEAR_ONE:
        is_tiny = name != "tanh" and value < NEAR_ONE
        return activation_text(value) if not is_tiny else number(value) if value else "almost 0"
    if name == "softmax":
        others = float(np.exp(np.delete(z, unit) - z[unit]).sum())
    else:
        others = math.exp(-abs(z[unit]) * (2 if name == "tanh" else 1))
    gap = others / (1 + others) * (2 if name == "tanh" else 1)
    if gap > 1e-7:
        places = 1 - math.floor(math.log10(gap))
        return f"{math.copysign(1 - gap, value):.{places}f}".replace("-", "−")
    if not gap:
        return f"almost {number(value)}"
    return f"1 − {number(gap, 2)}" if value > 0 else f"−1 + {number(gap, 2)}"


def activation_spans(scene: Scene, neuron: Neuron) -> list[Span]:
    """a = σ(10) = 0.99995"""
    layer, unit = neuron.layer, neuron.unit
    function = notation.function(scene.network.layers[layer].activation)
    name = notation.activation(scene.state, layer, unit)
    own, passed_on = float(scene.forward.unmasked[layer][0, unit]), float(scene.a(layer)[unit])
    z = number(scene.z(layer)[unit])
    formula = f"exp({z}) / Σ exp(z)" if function == "softmax" else f"{function}({z})"
    line = [Span(f"{name} = {formula} = ")]
    line.append(Span(result_text(scene, neuron), "active", True))
    if (layer, unit) in scene.network.off:
        line.append(Span(", switched off: 0", "bad"))
    elif own != passed_on:
        line.append(Span(f", after dropout {number(passed_on)}", "muted"))
    return line


def neuron_spans(scene: Scene, neuron: Neuron, most: int = MOST_TERMS) -> list[Span]:
    """z = −30 + 20·1 + 20·1 = 10     a = σ(10) = 0.99995"""
    if neuron.layer == 0:
        name = notation.activation(scene.state, 0, neuron.unit)
        return [Span(f"{name} = "), Span(number(scene.a(0)[neuron.unit]), "active", True)]
    if scene.is_hidden(neuron.layer - 1):
        return [Span("z = ?")]
    if scene.network.layers[neuron.layer].has_weights:
        total = weighted_sum(scene, neuron, most if scene.sizes[neuron.layer - 1] > 3 else 3)
        line = _sum_spans(total, scene, neuron.layer - 1)
    else:
        line = [Span(f"z = {unweighted_formula(scene, neuron.layer)}{subscript(neuron.unit + 1)}")]
    if scene.is_hidden(neuron.layer):
        return [*line, Span(" = ?")]
    z = Span(number(scene.z(neuron.layer)[neuron.unit]), bold=True)
    return [*line, Span(" = "), z, GAP, *activation_spans(scene, neuron)]


def _sum_spans(total: Sum, scene: Scene, source_layer: int) -> list[Span]:
    source_activation = scene.network.layers[source_layer].activation
    line = [Span("z = "), signed(total.bias)]
    for source, weight, value in total.terms:
        is_exact = 0 < value < 1 - NEAR_ONE / 2 and not total.others
        factor = activation_text(value) if is_exact else rounded(value, source_activation)
        line.append(Span(" − " if weight < 0 else " + "))
        line.append(Span(number(abs(weight)), sign_token(weight), True))
        line.append(Span(f"·({factor})" if value < 0 else f"·{factor}"))
        if name := notation.own_name(scene.state, source_layer, source):
            line.append(Span(f" ({name})", "muted"))
    if total.others:
        line.append(Span(f" {'−' if total.rest < 0 else '+'} {number(abs(total.rest))}"))
        line.append(Span(f" (the other {total.others:,})", "muted"))
    return line


def edge_spans(scene: Scene, edge: Edge) -> list[Span]:
    weight = scene.value(edge)
    source = 1.0 if edge.source is None else scene.precise_a(edge.layer - 1, edge.source)
    name = notation.weight(scene.state, edge.layer, edge.unit, edge.source)
    factor = f"·({number(source)})" if source < 0 else f"·{number(source)}"
    adds = [Span("adds ", "muted"), signed(weight), Span(f"{factor} = ")]
    product = [Span(number(weight * source), bold=True), Span(" to z", "muted")]
    return [Span(f"{name} = "), signed(weight), GAP, *adds, *product]
