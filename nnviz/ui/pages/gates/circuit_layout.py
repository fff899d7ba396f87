"""Where the switches, the hidden neurons and the lamps go, each with room for its name."""

from PyQt6.QtCore import QPointF, QRectF

from nnviz.ui.drawing.paint import square
from nnviz.ui.views.network.layout import LayerColumn, LayoutPlan, NetworkLayout

LARGEST, LEAST_BADGED = 64, 34  # sides of a neuron
THROW = 0.7  # how far a switch's knob moves, in sides
NAME, BADGE, READING, BIAS = 26, 36, 32, 34  # heights
READING_WIDTH = 104
WIRING, LEAST_WIRING = 170, 85  # the width that wires between two layers would like, and need
WIDEST_OVERHANG = 76  # of a badge, to the right of its neuron


class CircuitLayout(NetworkLayout):
    """All layers are centred on one line."""

    def __init__(self, plan: LayoutPlan, has_switches: bool) -> None:
        self.has_switches = has_switches
        super().__init__(plan, lambda *_: None)

    def switch(self, unit: int) -> QRectF | None:
        """Its knob is the neuron, and touches the wires while it is on."""
        rect = self.columns[0].rect(unit)
        if not (rect and self.has_switches):
            return None
        return rect.adjusted(-THROW * rect.width() - 2, -2, 2, 2)

    def reading(self, unit: int) -> QRectF | None:
        if not (lamp := self.columns[-1].rect(unit)):
            return None
        return QRectF(
            lamp.center().x() - READING_WIDTH / 2, lamp.bottom() + 7, READING_WIDTH, READING - 6
        )

    def heading(self, layer: int, unit: int) -> QRectF | None:
        """Above a neuron: the room for its name or, if it is hidden, for its badge."""
        column = self.columns[layer]
        if not (rect := column.rect(unit)) or not (height := self._headings[layer]):
            return None
        left, right = column.clearance
        room = QRectF(rect.left() - left, rect.top() - height - 3, 0, height - 3)
        room.setRight(rect.right() + right)
        return room

    def _place_columns(self, first: int) -> None:
        plan, last = self.plan, len(self.plan.layers) - 1
        side = min(max((plan.width - WIRING * last - 50) / (last + 1.7), 44), LARGEST)
        side = min(side, plan.width / (last + 1) * 0.45)
        start = side / 2 + self._left_of_inputs(side) + 2
        stop = plan.width - READING_WIDTH / 2
        step = min((stop - start) / last, side + 2.4 * WIRING)
        start += (stop - start - step * last) / 2
        overhang = min(max(step - side - WIRING * 0.75, 0), WIDEST_OVERHANG)
        self._has_badges = step - side >= LEAST_WIRING
        self._headings: list[float] = []
        self.columns = [
            self._stack(at, start + at * step, side, overhang) for at in range(last + 1)
        ]
        # The +1 makes a column taller at the top, so all of them come down together.
        above = max(self.middle - self._top_of(column) for column in self.columns)
        below = max(column.rects[-1].bottom() - self.middle for column in self.columns)
        below = max(below, self.columns[-1].rects[-1].bottom() + READING - self.middle)
        for column in self.columns:
            for rect in filter(None, (column.bias, *column.rects)):
                rect.translate(0, (above - below) / 2)

    def _left_of_inputs(self, side: float) -> float:
        """For the switch, or for a name that is wider than the neuron."""
        name = min(self.plan.margins[0] - 16 - side, WIDEST_OVERHANG)
        return max(THROW * side + 2 if self.has_switches else 4, name)

    def _top_of(self, column: LayerColumn) -> float:
        top = column.rects[0].top() - self._headings[column.layer]
        return column.bias.top() if column.bias else top

    def _stack(self, layer: int, x: float, side: float, overhang: float) -> LayerColumn:
        is_output, has_bias = layer == len(self.plan.layers) - 1, self.plan.has_bias_unit(layer)
        is_hidden = layer > 0 and not is_output
        room = self.height - (BIAS + 6) * has_bias - 4
        units = self.shown(layer, int(room / 14))
        share = room / len(units)
        heading, foot = BADGE if is_hidden else NAME, READING * is_output + 5
        if is_hidden and (share - heading - foot < LEAST_BADGED or not self._has_badges):
            heading, foot, overhang = 0, 2, 0
        elif is_hidden and overhang < 48 and share - heading - foot - side >= NAME:
            heading += NAME - 6  # the name stands above the square, and not beside it
        side = max(min(side, share - heading - foot), 10)
        pitch = min(share, side + heading + foot + 56)
        top = self.middle - pitch * (len(units) - 1) / 2
        rects = [square(QPointF(x, top + slot * pitch), side) for slot in range(len(units))]
        column = LayerColumn(layer, units, rects, x, x)
        if is_output:
            column.clearance = (max(READING_WIDTH - side, 0) / 2,) * 2
        else:
            # Wires that have to cross need the room more than a long name does.
            overhang = min(overhang, 40) if self.plan.layers[layer + 1].size > 1 else overhang
            column.clearance = (2, overhang) if layer else (self._left_of_inputs(side), 4)
        if has_bias:
            gap = 6 + min((share - pitch) * len(units), 16)
            column.bias = square(QPointF(x, top - side / 2 - heading - gap - BIAS / 2), BIAS)
        self._headings.append(heading)
        return column
