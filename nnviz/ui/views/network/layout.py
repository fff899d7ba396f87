"""Where each neuron goes. Worked out once for each shape and size."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, QSizeF

from nnviz.analysis.selection import Neuron
from nnviz.nn.layers import Layer
from nnviz.ui.drawing.paint import square

LEAST_SHOWN, MOST_SHOWN = 12, 40  # neurons of one layer at a time
CAPTION_HEIGHT = 32
LARGEST_NEURON = 62
LARGEST_PORTRAIT = 72
LARGEST_AMONG_MANY = 38
NAME_HEIGHT = 24
INLET = 34  # the room in which wires fan out from a picture
OUTLET = (9, 72)  # the gauge of an output that stands outside the view
BIAS_GAP = 0.85  # of the pitch of the neurons


@dataclass(frozen=True)
class LayoutPlan:
    """All that the layout depends on."""

    layers: tuple[Layer, ...]
    width: float
    height: float
    image_shape: tuple[int, int] | None
    inlet: float | None  # the height at which a picture stands to the left. If None, it is drawn
    has_portraits: bool  # each neuron is a small picture of its function
    margins: tuple[float, float]  # room for the names of inputs and of outputs
    has_bars: bool  # the outputs carry bars, under the answer
    beside_plot: bool = False  # a large plot of the answer stands against the right edge
    names_above_bars: bool = False  # long ones, which leaves the network more room

    @property
    def has_outlet(self) -> bool:
        """Whether that plot is the one output neuron, so that only its gauge is drawn here."""
        return self.beside_plot and self.layers[-1].size == 1

    def has_bias_unit(self, layer: int) -> bool:
        """Whether a +1 stands with this layer, to feed the next."""
        return layer + 1 < len(self.layers) and self.layers[layer + 1].has_weights


@dataclass
class LayerColumn:
    layer: int
    units: list[int]  # the one in each place. Of a large layer, they change from scene to scene
    rects: list[QRectF]  # of those places, where the frame draws neurons
    x: float  # of its caption
    end: float  # the x from which later layers share the room
    bias: QRectF | None = None  # the +1 that feeds the next layer
    clearance: tuple[float, float] = (0, 0)  # left and right of it, where wires keep level
    notes: ClassVar[tuple[str, ...]] = ()  # for its caption, the longest first

    @property
    def rows(self) -> ndarray:
        return np.array(self.units, np.intp)

    @cached_property
    def centres(self) -> ndarray:
        return np.array([(rect.center().x(), rect.center().y()) for rect in self.rects])

    @property
    def is_roomy(self) -> bool:
        """Whether each neuron has room above it for its symbol."""
        stack = [rect for rect in (self.bias, *self.rects) if rect is not None]
        gaps = (lower.top() - upper.bottom() for upper, lower in pairwise(stack))
        return self.rects[0].width() > 50 and min(gaps, default=NAME_HEIGHT) >= NAME_HEIGHT

    def rect(self, unit: int) -> QRectF | None:
        return self.rects[self.units.index(unit)] if unit in self.units else None


class NetworkLayout:
    def __init__(
        self, plan: LayoutPlan, place: Callable[["NetworkLayout", int, float], LayerColumn | None]
    ) -> None:
        """`place` may arrange the layers after an image. The rest stand in plain columns."""
        self.plan = plan
        self.top, self.height = CAPTION_HEIGHT, plan.height - CAPTION_HEIGHT - 4
        self.middle = self.top + self.height / 2
        self.image: QRectF | None = None  # with no width, if it stands outside the view
        self.columns: list[LayerColumn] = []
        if plan.image_shape:
            self._place_image(*plan.image_shape)
            for layer in range(1, len(plan.layers)):
                if not (column := place(self, layer, self.columns[-1].end)):
                    break
                self.columns.append(column)
        self._place_columns(len(self.columns))

    def neuron_at(self, point: QPointF) -> Neuron | None:
        """Names and bars belong to their neurons."""
        for column in self.columns:
            left = 5 if column.layer else self.plan.margins[0]
            right = self.plan.margins[1] if column is self.columns[-1] else 5
            for unit, rect in zip(column.units, column.rects, strict=True):
                if rect.adjusted(-left, -1, right, 1).contains(point):
                    return Neuron(column.layer, unit)
        return None

    def anchor(self, rect: QRectF, side: int, straight: bool) -> tuple[float, float]:
        """Straight edges aim at a disc's centre. Others meet it at its side; −1 is the left."""
        reach = 0 if straight and not self.plan.has_portraits else rect.width() / 2
        return rect.center().x() + side * reach, rect.center().y()

    def shown(self, layer: int, most: int) -> list[int]:
        """Where layers stand close together, the edges of many neurons would be a blur."""
        plan = self.plan
        if 0 < layer < len(plan.layers) - 1:
            gap = (plan.width - sum(plan.margins)) / (len(plan.layers) - 1)
            most = min(most, max(int(gap / 6), LEAST_SHOWN) if len(plan.layers) > 3 else most)
        return list(range(max(1, min(plan.layers[layer].size, most, MOST_SHOWN))))

    def _place_image(self, rows: int, columns: int) -> None:
        if self.plan.inlet is None:
            side = min(self.plan.width * 0.17, self.height * 0.4)
            self.image = QRectF(QPointF(), QSizeF(columns, rows) * side / max(rows, columns))
            self.image.moveCenter(QPointF(2 + side / 2, self.middle))
        else:
            self.image = QRectF(0, self.plan.inlet - 40, 0, 80)
        end = self.image.right() + INLET
        self.columns.append(LayerColumn(0, [], [], self.image.center().x(), end))

    def _place_columns(self, first: int) -> None:
        """Layers from `first` on, evenly spaced and centred, each with its +1 above it."""
        plan, last = self.plan, len(self.plan.layers) - 1
        left = self.columns[-1].end if first else plan.margins[0]
        right, gaps = plan.width - plan.margins[1], last - first + (first > 0)
        largest: float = LARGEST_PORTRAIT if plan.has_portraits else LARGEST_NEURON
        largest = LARGEST_AMONG_MANY if plan.image_shape or plan.has_bars else largest
        largest = min(largest, (right - left) / (gaps + 1) * 0.62)
        start, stop = left + (largest / 2 if first == 0 else 0), right - largest / 2
        stop = plan.width + largest / 3 if plan.has_outlet else stop
        hidden = (
            min(largest, max((stop - start) / gaps * 0.28, 16))
            if plan.has_bars and gaps
            else largest
        )
        for layer in range(first, last + 1):
            x = start + (stop - start) * (layer - first + (first > 0)) / gaps
            side = max(largest, 30) if layer == last else hidden if layer else largest
            self.columns.append(self._column(layer, x, side))
        if plan.has_outlet:
            width, height = OUTLET
            gauge = QRectF(plan.width - width, self.middle - height / 2, width, height)
            self.columns[-1].rects = [gauge]

    def _column(self, layer: int, x: float, largest: float) -> LayerColumn:
        plan, has_bias = self.plan, self.plan.has_bias_unit(layer)
        is_named = layer in (0, len(plan.layers) - 1)
        least_pitch = 26 if plan.has_portraits else 21 if is_named else 13
        units = self.shown(layer, int((self.height - 32 * has_bias) / least_pitch))
        # A few neurons leave as much room below them as the +1 takes above.
        spare = BIAS_GAP * has_bias * 2 if len(units) <= 6 else 0
        room = self.height - 32 * (has_bias and not spare)
        pitch = min(
            room / (len(units) - 0.3 + spare if spare else len(units)), max(2.2 * largest, 56)
        )
        side = min(largest, pitch * (0.86 if pitch < 45 else 0.76))
        middle = max(
            self.middle,
            self.top + self.height - room + pitch * len(units) / 2 - 0.1 * pitch * bool(spare),
        )
        top = middle - pitch * (len(units) - 1) / 2
        rects = [square(QPointF(x, top + slot * pitch), side) for slot in range(len(units))]
        column = LayerColumn(layer, units, rects, x, x)
        if has_bias:
            across = min(max(side * 0.66, 26), 40)
            y = top - max(BIAS_GAP * pitch * bool(spare), (side + across) / 2 + 3)
            column.bias = square(QPointF(x, y), across)
        return column
