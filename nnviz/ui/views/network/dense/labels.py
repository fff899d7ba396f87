"""The number on each edge of a small network, in a place clear of every other edge.

Wires do all their crossing first. Then they run level, side by side, and carry their numbers into
each neuron in the order of its sum.
"""

from collections.abc import Mapping

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.selection import Edge, Selection
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import short
from nnviz.ui.theme.scales import sign_token
from nnviz.ui.views.network.dense.edges import Bundle
from nnviz.ui.views.network.layout import NetworkLayout

MOST_LABELS = 36
MOST_LABELS_WITH_PORTRAITS = 8
# The size of the text and the width of its label, to try in turn.
SIZES = ((18, 60), (16, 54), (14, 47))
LINE = 1.35  # a label's height, in sizes of its text
WIDEST_LANE = 1.45  # in heights of a label
LEAST_CROSSING, LEAST_GATHERING = 22, 12  # the widths in which wires cross, and close in
PIECES = 14


def may_be_labelled(layout: NetworkLayout, edges: int) -> bool:
    plan = layout.plan
    most = MOST_LABELS_WITH_PORTRAITS if plan.has_portraits else MOST_LABELS
    return edges <= most and not plan.image_shape


def place_labels(layout: NetworkLayout, bundles: list[Bundle]) -> tuple[dict[Edge, QRectF], int]:
    """The label of every edge and the size of their text; or none, if they cannot all fit.

    The wires are rerouted through their labels.
    """
    for size, width in SIZES:
        height, slack = size * LINE, 26 * (size - SIZES[-1][0])  # large text must not crowd wires
        routes = [_route(layout, bundle, width, height, slack) for bundle in bundles]
        if not bundles or any(route is None for route in routes):
            continue
        labels = {}
        for bundle, (wires, centres) in zip(bundles, filter(None, routes), strict=True):
            bundle.reroute(wires)
            for index, (x, y) in enumerate(centres.tolist()):
                labels[bundle.edge(index)] = QRectF(x - width / 2, y - height / 2, width, height)
        return labels, size
    return {}, 0


def _route(
    layout: NetworkLayout, bundle: Bundle, width: float, height: float, slack: float
) -> tuple[ndarray, ndarray] | None:
    """The points of each wire, and the centre of its label."""
    source, target = layout.columns[bundle.layer - 1 : bundle.layer + 1]
    starts, stops = bundle.ends[:, :2], bundle.ends[:, 2:]
    left = source.rects[0].right() + source.clearance[1]
    right = target.rects[0].left() - target.clearance[0]
    spare = right - left - width - LEAST_GATHERING
    if len(target.rects) == 1:  # nothing crosses, so each wire keeps its height
        lanes, least = starts[:, 1], 4.0
        gathering = LEAST_GATHERING + (spare - least) * 0.92
        pitch = np.diff(lanes).min()
    else:
        lanes, pitch = _lanes(layout, stops[:, 1], len(target.rects), height)
        least = LEAST_CROSSING + slack
        gathering = LEAST_GATHERING + min((spare - LEAST_CROSSING) * 0.22, 40)
    if spare < least or pitch < height + 1:
        return None

    def at(x: float, heights: ndarray) -> ndarray:
        return np.column_stack([np.full(len(heights), x), heights])

    label_end = right - gathering
    crossing = paint.s_curves(at(left, starts[:, 1]), at(label_end - width - 2, lanes), PIECES)
    inside = min(right + target.rects[0].width() / 4, stops[0, 0])
    closing = paint.s_curves(at(label_end + 2, lanes), at(inside, stops[:, 1]), PIECES)
    wires = np.concatenate([starts[:, None], crossing, closing, stops[:, None]], axis=1)
    return wires, at(label_end - width / 2, lanes)


def _lanes(
    layout: NetworkLayout, stops: ndarray, units: int, height: float
) -> tuple[ndarray, float]:
    """The height at which each wire runs level, and the distance between neighbours. Those of one
    neuron stay together, as nearly opposite it as there is room for."""
    count, own_pitch = len(stops) // units, (stops[-1] - stops[0]) / (units - 1)
    apart = min(max(own_pitch, (count + 0.4) * (height + 2)), layout.height / units)
    pitch = min(max(apart / (count + 0.4), min(height + 1.5, apart / count)), WIDEST_LANE * height)
    groups = (np.arange(units) - (units - 1) / 2) * apart
    lanes = np.add.outer(groups, (np.arange(count) - (count - 1) / 2) * pitch).ravel()
    reach = lanes[-1] + height / 2
    middle = min(max(stops.mean(), layout.top + reach), layout.top + layout.height - reach)
    return middle + lanes, pitch


def draw_labels(
    painter: QPainter,
    bundles: list[Bundle],
    labels: Mapping[Edge, QRectF],
    size: int,
    chosen: Selection,
) -> None:
    values = (value for bundle in bundles for value in bundle.values.tolist())
    for (edge, rect), value in zip(labels.items(), values, strict=True):
        written = short(value)
        if paint.text_width(written, size, True) > rect.width() and abs(value) < 1:
            written = short(round(value, 2)) if round(value, 2) else "≈0"
        span = paint.Span(written, sign_token(value), True)
        spare = max(rect.width() - paint.spans_width([span], size) - 14, 0)
        outline, width = ("accent", 2) if edge == chosen else ("border", 1)
        pill = rect.adjusted(spare / 2, 0, -spare / 2, 0)
        paint.box(painter, pill, "surface", outline, rect.height() / 2, width)
        paint.spans(painter, rect, [span], size, "centre")
