"""Finds a place on each edge of a small network for its number, clear of all the others."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PyQt6.QtCore import QRectF

from nnviz.analysis.selection import Edge
from nnviz.ui.drawing.paint import grown
from nnviz.ui.views.network.layout import NAME_HEIGHT, NetworkLayout

MOST_LABELS = 60
MOST_LABELS_WITH_PORTRAITS = 8
# The size of the text and the width of its label, to try in turn. In the last, long numbers shrink.
SIZES = ((18, 60), (16, 54), (14, 47), (12, 41), (13, 32))
PLACES = np.linspace(0.14, 0.86, 37)  # along an edge


def place_labels(layout: NetworkLayout) -> tuple[dict[Edge, QRectF], int]:
    """The label of every edge and the size of their text; or none, if they cannot all fit."""
    most = MOST_LABELS_WITH_PORTRAITS if layout.plan.has_portraits else MOST_LABELS
    count = sum(len(bundle.ends) for bundle in layout.bundles)
    if count <= most and not layout.image:
        for size, width in SIZES[count > 12 :]:
            if labels := _try_size(layout, width, size * 1.35):
                return labels, size
    return {}, 0


def _try_size(layout: NetworkLayout, width: float, height: float) -> dict[Edge, QRectF]:
    taken = [grown(r, 2) for c in layout.columns for r in (*c.rects, c.bias) if r is not None]
    # The strip above a neuron holds its name.
    taken += [
        r.adjusted(8, -NAME_HEIGHT, -8, 0)
        for c in layout.columns[1:]
        for r in c.rects
        if c.is_roomy
    ]
    labels = {}
    for bundle in layout.bundles:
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
            taken.append(grown(rect, 1))
    return labels
