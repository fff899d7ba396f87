"""The number on each edge of a small network, in a place clear of all the others."""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.selection import Edge, Selection
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import short
from nnviz.ui.theme.scales import sign_token
from nnviz.ui.views.network.dense.edges import Bundle
from nnviz.ui.views.network.layout import NAME_HEIGHT, NetworkLayout

MOST_LABELS = 36
MOST_LABELS_WITH_PORTRAITS = 8
# The size of the text and the width of its label, to try in turn.
SIZES = ((18, 60), (16, 54), (14, 47))
PLACES = np.linspace(0.14, 0.86, 37)  # along an edge


def may_be_labelled(layout: NetworkLayout, edges: int) -> bool:
    plan = layout.plan
    most = MOST_LABELS_WITH_PORTRAITS if plan.has_portraits else MOST_LABELS
    return edges <= most and not plan.image_shape


def place_labels(layout: NetworkLayout, bundles: list[Bundle]) -> tuple[dict[Edge, QRectF], int]:
    """The label of every edge and the size of their text; or none, if they cannot all fit."""
    for size, width in SIZES[sum(len(bundle.ends) for bundle in bundles) > 12 :]:
        if labels := _try_size(layout, bundles, width, size * 1.35):
            return labels, size
    return {}, 0


def _try_size(
    layout: NetworkLayout, bundles: list[Bundle], width: float, height: float
) -> dict[Edge, QRectF]:
    taken = [paint.grown(r, 2) for c in layout.columns for r in (*c.rects, c.bias) if r is not None]
    named = (rect for column in layout.columns[1:] if column.is_roomy for rect in column.rects)
    taken += [rect.adjusted(8, -NAME_HEIGHT, -8, 0) for rect in named]  # the name is above
    labels = {}
    for bundle in bundles:
        starts, spans = bundle.ends[:, :2], bundle.ends[:, 2:] - bundle.ends[:, :2]
        # Height of every edge at each place: a label is clearest far from the other edges.
        heights = starts[:, 1:] + spans[:, 1:] * PLACES
        for index in range(len(bundle.ends)):
            gaps = np.abs(np.delete(heights, index, axis=0) - heights[index]).min(0, initial=99)
            reach = max(1, int(width / 2 / (spans[index, 0] * (PLACES[1] - PLACES[0]) + 1e-9)))
            gaps = sliding_window_view(np.pad(gaps, reach, "edge"), 2 * reach + 1).min(axis=1)
            merit = np.minimum(gaps, height * 0.8) - 6 * np.abs(PLACES - 0.45)
            for place in PLACES[np.argsort(-merit)]:
                x, y = starts[index] + spans[index] * place
                rect = QRectF(x - width / 2, y - height / 2, width, height)
                if not any(rect.intersects(other) for other in taken):
                    break
            else:
                return {}
            labels[bundle.edge(index)] = rect
            taken.append(paint.grown(rect, 1))
    return labels


def draw_labels(
    painter: QPainter,
    bundles: list[Bundle],
    labels: Mapping[Edge, QRectF],
    size: int,
    chosen: Selection,
) -> None:
    values = (value for bundle in bundles for value in bundle.values.tolist())
    for (edge, rect), value in zip(labels.items(), values, strict=True):
        span = paint.Span(short(value), sign_token(value), True)
        spare = max(rect.width() - paint.spans_width([span], size) - 14, 0)
        outline, width = ("accent", 2) if edge == chosen else ("border", 1)
        pill = rect.adjusted(spare / 2, 0, -spare / 2, 0)
        paint.box(painter, pill, "surface", outline, rect.height() / 2, width)
        paint.spans(painter, paint.grown(rect, -2), [span], size, "centre")
