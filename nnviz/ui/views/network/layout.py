"""Where each neuron goes. Worked out once for each shape and size."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

from PyQt6.QtCore import QPointF, QRectF, QSizeF

from nnviz.analysis.selection import Neuron
from nnviz.nn.layers import Layer
from nnviz.ui.drawing.paint import square

MOST_SHOWN = 30  # neurons of one layer at a time
CAPTION_HEIGHT = 26
LARGEST_NEURON = 62
LARGEST_PORTRAIT = 56
NAME_HEIGHT = 24


@dataclass(frozen=True)
class LayoutPlan:
    """All that the layout depends on."""

    layers: tuple[Layer, ...]
    width: float
    height: float
    first_shown: tuple[int, ...]  # for each layer
    image_shape: tuple[int, int] | None
    has_portraits: bool  # each neuron is a small picture of its function
    margins: tuple[float, float]  # room for the names of inputs and of outputs

    def has_bias_unit(self, layer: int) -> bool:
        """Whether a +1 stands with this layer, to feed the next."""
        return layer + 1 < len(self.layers) and self.layers[layer + 1].has_weights


@dataclass
class LayerColumn:
    layer: int
    units: range
    rects: list[QRectF]  # of their neurons, which the view draws
    x: float  # of its caption
    end: float  # the x from which later layers share the room
    bias: QRectF | None = None  # the +1 that feeds the next layer
    caption_room: float = 0  # if its caption may be wider than the gap between layers
    notes: ClassVar[tuple[str, ...]] = ()  # for its caption, the longest first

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


class NetworkLayout:
    def __init__(
        self, plan: LayoutPlan, place: Callable[["NetworkLayout", int, float], LayerColumn | None]
    ) -> None:
        """`place` may arrange the layers after an image. The rest stand in plain columns."""
        self.plan = plan
        self.bottom = plan.height - CAPTION_HEIGHT
        self.height = self.bottom - 6
        self.image: QRectF | None = None
        self.columns: list[LayerColumn] = []
        if plan.image_shape:
            self._place_image(*plan.image_shape)
            for layer in range(1, len(plan.layers)):
                if not (column := place(self, layer, self.columns[-1].end)):
                    break
                self.columns.append(column)
        self._place_columns(len(self.columns))

    def neuron_at(self, point: QPointF) -> Neuron | None:
        for column in self.columns:
            for unit, rect in zip(column.units, column.rects, strict=True):
                if rect.adjusted(-5, -1, 5, 1).contains(point):
                    return Neuron(column.layer, unit)
        return None

    def anchor(self, rect: QRectF, side: int) -> tuple[float, float]:
        """Edges meet a square at its side (−1 is the left) and a disc at its centre."""
        reach = rect.width() / 2 if self.plan.has_portraits else 0
        return rect.center().x() + side * reach, rect.center().y()

    def shown(self, layer: int, most: int) -> range:
        size = self.plan.layers[layer].size
        count = max(1, min(size, most, MOST_SHOWN))
        first = min(self.plan.first_shown[layer], size - count)
        return range(first, first + count)

    def _place_image(self, rows: int, columns: int) -> None:
        side = min(self.plan.width * 0.12, self.height * 0.4)
        self.image = QRectF(QPointF(), QSizeF(columns, rows) * side / max(rows, columns))
        self.image.moveCenter(QPointF(2 + side / 2, 4 + self.height / 2))
        self.columns.append(LayerColumn(0, range(0), [], self.image.center().x(), side + 34))

    def _place_columns(self, first: int) -> None:
        """Layers from `first` on, evenly spaced, each headed by its +1."""
        plan, height, last = self.plan, self.height, len(self.plan.layers) - 1
        left = self.columns[-1].end if first else plan.margins[0]
        right, gaps = plan.width - plan.margins[1], last - first + (first > 0)
        largest: float = LARGEST_PORTRAIT if plan.has_portraits else LARGEST_NEURON
        largest = min(largest, (right - left) / (gaps + 1) * 0.5, 30 if plan.image_shape else 99)
        start, stop = left + (largest / 2 if first == 0 else 0), right - largest / 2
        for layer in range(first, last + 1):
            named = layer == 0 or (layer == last and plan.layers[last].size > 1)
            pitch = 26 if plan.has_portraits else min(18, height / 10.1) if named else 9
            has_bias = plan.has_bias_unit(layer)
            units = self.shown(layer, int(height / pitch) - has_bias)
            slots = len(units) + has_bias
            pitch_used = min(height / slots, 2 * largest)
            side = min(largest, pitch_used * (0.86 if pitch_used < 45 else 0.78))
            x = start + (stop - start) * (layer - first + (first > 0)) / gaps
            top = 4 + (height - pitch_used * (slots - 1)) / 2
            rects = [square(QPointF(x, top + slot * pitch_used), side) for slot in range(slots)]
            column = LayerColumn(layer, units, rects[has_bias:], x, x)
            if has_bias:
                column.bias = square(rects[0].center(), min(max(side * 0.7, 20), 42))
                column.bias.moveBottom(min(column.bias.bottom(), rects[1].top() - 1))
                if column.bias.top() < 0:  # no room above a crowded layer: step aside
                    column.bias.moveTopLeft(QPointF(x + side / 2 + 2, 1))
            self.columns.append(column)
