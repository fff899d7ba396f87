"""Where each neuron, tile and edge goes. Worked out once for each shape and size."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF

from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.ui.drawing.paint import grown, square

MOST_SHOWN = 30  # neurons of one layer at a time
CAPTION_HEIGHT = 26
LARGEST_NEURON = 62
LARGEST_PORTRAIT = 56
TILE_GAP = 3
NAME_HEIGHT = 24


@dataclass(frozen=True)
class LayoutPlan:
    """All that the layout depends on."""

    sizes: tuple[int, ...]
    width: float
    height: float
    first_shown: tuple[int, ...]  # for each layer
    image_shape: tuple[int, int] | None
    has_portraits: bool  # each neuron is a small picture of its function
    margins: tuple[float, float]  # room for the names of inputs and of outputs


@dataclass
class LayerColumn:
    layer: int
    units: range
    rects: list[QRectF]
    x: float  # of its caption
    bias: QRectF | None = None  # the +1 that feeds the next layer
    tiles: list[QRectF] = field(default_factory=list)
    groups: list[QRectF] = field(default_factory=list)  # the neurons of each row of tiles

    @property
    def rows(self) -> slice:
        return slice(self.units.start, self.units.stop)

    @property
    def is_roomy(self) -> bool:
        """Whether each neuron has room above it for its symbol."""
        stack = [rect for rect in (self.bias, *self.rects) if rect is not None]
        gaps = (lower.top() - upper.bottom() for upper, lower in pairwise(stack))
        return self.rects[0].width() > 50 and min(gaps, default=NAME_HEIGHT) >= NAME_HEIGHT

    def rect(self, unit: int) -> QRectF | None:
        return self.rects[unit - self.units.start] if unit in self.units else None


@dataclass
class Bundle:
    """The edges into one layer: a row for each shown unit, a column for each shown source."""

    layer: int
    units: range
    columns: ndarray  # of Θ: 0 is the bias
    ends: ndarray  # x0, y0, x1, y1 of each edge, row by row

    def edge(self, index: int) -> Edge:
        row, at = divmod(index, len(self.columns))
        column = int(self.columns[at])
        return Edge(self.layer, self.units[row], column - 1 if column else None)

    def touching(self, selection: Selection) -> ndarray:
        """Which edges belong to the selection."""
        units = np.repeat(np.array(self.units), len(self.columns))
        columns = np.tile(self.columns, len(self.units))
        if isinstance(selection, Edge) and selection.layer == self.layer:
            return (units == selection.unit) & (columns == selection.column)
        if isinstance(selection, Neuron) and selection.layer == self.layer:
            return units == selection.unit
        if isinstance(selection, Neuron) and selection.layer == self.layer - 1:
            return columns == selection.unit + 1
        return np.zeros(len(self.ends), bool)


class NetworkLayout:
    def __init__(self, plan: LayoutPlan) -> None:
        self.plan = plan
        self.bottom = plan.height - CAPTION_HEIGHT
        self.image: QRectF | None = None
        self.columns: list[LayerColumn] = []
        if plan.image_shape:
            self._place_after_image(plan.image_shape)
        else:
            self._place_columns(0, plan.margins[0])

    @cached_property
    def bundles(self) -> list[Bundle]:
        """Tiles stand for the edges from an image, so those have no bundle."""
        found = []
        for source, target in zip(self.columns, self.columns[1:], strict=False):
            if source.bias is not None:
                starts = [self._anchor(rect, 1) for rect in (source.bias, *source.rects)]
                ends = [(*start, *self._anchor(r, -1)) for r in target.rects for start in starts]
                columns = np.array([0, *(unit + 1 for unit in source.units)])
                found.append(Bundle(target.layer, target.units, columns, np.array(ends)))
        return found

    def neuron_at(self, point: QPointF) -> Neuron | None:
        for column in self.columns:
            for index, rect in enumerate(column.rects):
                reach = rect.adjusted(-5, -1, 5, 1)
                if reach.contains(point) or (column.tiles and column.tiles[index].contains(point)):
                    return Neuron(column.layer, column.units[index])
        return None

    def _anchor(self, rect: QRectF, side: int) -> tuple[float, float]:
        """Edges meet a square at its side and a disc at its centre."""
        reach = rect.width() / 2 if self.plan.has_portraits else 0
        return rect.center().x() + side * reach, rect.center().y()

    def _shown(self, layer: int, most: int) -> range:
        size = self.plan.sizes[layer]
        count = max(1, min(size, most, MOST_SHOWN))
        first = min(self.plan.first_shown[layer], size - count)
        return range(first, first + count)

    def _place_columns(self, first: int, left: float) -> None:
        """Layers from `first` on, evenly spaced, each headed by its +1."""
        plan, last = self.plan, len(self.plan.sizes) - 1
        height, right = self.bottom - 6, plan.width - plan.margins[1]
        gaps = last - first + (first > 0)
        largest: float = LARGEST_PORTRAIT if plan.has_portraits else LARGEST_NEURON
        largest = min(largest, (right - left) / (gaps + 1) * 0.5, 30 if plan.image_shape else 99)
        start, stop = left + (largest / 2 if first == 0 else 0), right - largest / 2
        for layer in range(first, last + 1):
            named = layer == 0 or (layer == last and plan.sizes[last] > 1)
            pitch = 26 if plan.has_portraits else min(18, height / 10.1) if named else 9
            units = self._shown(layer, int(height / pitch) - (layer < last))
            slots = len(units) + (layer < last)
            pitch_used = min(height / slots, 2 * largest)
            side = min(largest, pitch_used * (0.86 if pitch_used < 45 else 0.78))
            x = start + (stop - start) * (layer - first + (first > 0)) / gaps
            top = 4 + (height - pitch_used * (slots - 1)) / 2
            rects = [square(QPointF(x, top + slot * pitch_used), side) for slot in range(slots)]
            column = LayerColumn(layer, units, rects[layer < last :], x)
            if layer < last:
                column.bias = square(rects[0].center(), min(max(side * 0.7, 20), 42))
                column.bias.moveBottom(min(column.bias.bottom(), rects[1].top() - 1))
                if column.bias.top() < 0:  # no room above a crowded layer: step aside
                    column.bias.moveTopLeft(QPointF(x + side / 2 + 2, 1))
            self.columns.append(column)

    def _place_after_image(self, shape: tuple[int, int]) -> None:
        """The image, then the first layer's tiles in rows, each row beside its own neurons."""
        plan, height = self.plan, self.bottom - 6
        later = len(plan.sizes) - 2
        side = min(plan.width * 0.12, height * 0.4)
        self.image = QRectF(0, 0, side * shape[1] / max(shape), side * shape[0] / max(shape))
        self.image.moveCenter(QPointF(2 + side / 2, 4 + height / 2))
        self.columns.append(LayerColumn(0, range(0), [], self.image.center().x()))

        left = side + 34
        units = self._shown(1, int(height / 5))
        room = (plan.width - left) * (0.78 if later == 0 else 0.52 if later == 1 else 0.42)
        across, pitch = _tile_grid(len(units), room, height)
        down = math.ceil(len(units) / across)
        top = 4 + (height - down * pitch) / 2
        step = (pitch - TILE_GAP) / across
        neuron = min(step * 0.94, 26)
        x = left + across * pitch + 6 + neuron / 2
        column = LayerColumn(1, units, [], left + across * pitch / 2)
        for index in range(len(units)):
            row, at = divmod(index, across)
            y = top + row * pitch
            column.tiles.append(QRectF(left + at * pitch, y, pitch - TILE_GAP, pitch - TILE_GAP))
            column.rects.append(square(QPointF(x, y + (at + 0.5) * step), neuron))
            if at == 0:
                column.groups.append(
                    grown(QRectF(x - neuron / 2, y + 2, neuron, step * across - 4), 2)
                )
        self.columns.append(column)
        if later:
            column.bias = square(QPointF(x + neuron / 2 + 22, 12), 21)
            self._place_columns(2, x)


def _tile_grid(count: int, width: float, height: float) -> tuple[int, float]:
    """Tiles to a row, and their pitch: as large as fits, with full rows preferred."""

    def pitch(across: int) -> float:
        return min(width / across, height / math.ceil(count / across))

    across = max(range(1, 7), key=lambda n: pitch(n) * (1 if count % n == 0 else 0.8))
    return across, max(pitch(across), TILE_GAP + 1)
