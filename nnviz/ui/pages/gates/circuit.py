"""The network as a circuit: named inputs, hidden neurons with badges, and lamps."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.selection import Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import short
from nnviz.ui.pages.gates.circuit_layout import BADGE, CircuitLayout
from nnviz.ui.pages.gates.functions import SquareGrid, brief, function_names, square_pixels
from nnviz.ui.pages.gates.lamp import draw_bulb, draw_glow
from nnviz.ui.theme import look
from nnviz.ui.views.network.ends import InputValues
from nnviz.ui.views.network.frame import NetworkFrame
from nnviz.ui.views.network.layout import LayerColumn, LayoutPlan
from nnviz.ui.views.network.transition import Transition

CELLS = 24  # along the side of a badge's square
MOST_WORK = 20_000  # of a network whose squares are worked out for every frame


class Circuit(NetworkFrame):
    layout: CircuitLayout
    printed_side = 34

    def __init__(self, plan: LayoutPlan, has_switches: bool, covered: Callable[[], bool]) -> None:
        """The inputs are `covered` by their switches, except in an exported figure."""
        super().__init__(plan, CircuitLayout(plan, has_switches))
        self._covered = covered
        self._squares: dict[int, paint.Strip] = {}
        self._pictured: object = None

    def prepare(self, transition: Transition, portraits: Sequence[ndarray] | None) -> None:
        super().prepare(transition, portraits)
        if portraits is None:
            return
        network, grid = self.scene.network, SquareGrid.of(self.scene)
        badged = [c for c in self.layout.columns[1:-1] if self.layout.heading(c.layer, c.units[0])]
        if self.scene.concealed or network.work > MOST_WORK or not badged:
            self._squares, self._pictured = {}, None
        elif (key := (network, grid, look.theme, [c.units for c in badged])) != self._pictured:
            with np.errstate(all="ignore"):
                levels = network.run(grid.inputs(CELLS)).unmasked
            maps = {c.layer: levels[c.layer].T[c.rows].reshape(-1, CELLS, CELLS) for c in badged}
            self._squares = {at: paint.Strip(square_pixels(own)) for at, own in maps.items()}
            self._pictured = key

    def name_place(self, neuron: Neuron) -> QRectF:
        """Of an input or an output."""
        return self.layout.heading(neuron.layer, neuron.unit) or QRectF()

    def name_at(self, point: QPointF) -> Neuron | None:
        ends = (self.layout.columns[0], self.layout.columns[-1])
        neurons = (Neuron(column.layer, unit) for column in ends for unit in column.units)
        return next((one for one in neurons if self.name_place(one).contains(point)), None)

    def paint_backdrop(self, painter: QPainter, input_values: InputValues | None) -> None:
        lamps = self.layout.columns[-1]
        if not (self.scene.is_hidden(lamps.layer) or self._shows_delta(lamps.layer)):
            for rect, level in zip(lamps.rects, self._levels[-1], strict=True):
                draw_glow(painter, rect, level)
        super().paint_backdrop(painter, input_values)

    def _paint_values(self, painter: QPainter, column: LayerColumn) -> None:
        if column.layer == 0 and self._covered():
            return
        layer, values = column.layer, self._values(column.layer)
        activation = self.scene.network.layers[layer].activation
        for unit, rect, fill in zip(column.units, column.rects, self._fills[layer], strict=True):
            ink, value = paint.readable_on(fill), float(values[unit])
            if self._shows_delta(layer):
                written = short(value)
            elif layer == self.scene.last:  # its number stands beneath it
                draw_bulb(painter, rect, "outline" if self.scene.is_hidden(layer) else ink)
                continue
            elif self.scene.is_hidden(layer):
                written = "?"
            else:
                written = brief(value, activation)
            size = rect.width() * min(0.42, 80 / paint.text_width(written, 100, True))
            paint.text(painter, rect, written, max(int(size), 14), ink, bold=True)

    def _paint_names(self, painter: QPainter, input_values: InputValues | None) -> None:
        scene = self.scene
        for column in self.layout.columns:
            layer = column.layer
            symbol = notation.delta if self._shows_delta(layer) else notation.activation
            for at, unit in enumerate(column.units):
                name = symbol(scene.state, layer, unit)
                if layer in (0, scene.last):
                    switch = self.layout.switch(unit) if not layer and self._covered() else None
                    x = switch.center().x() if switch else column.x
                    names = [symbol(scene.state, layer, one) for one in column.units]
                    _draw_name(painter, self.name_place(Neuron(layer, unit)), x, name, names)
                elif room := self.layout.heading(layer, unit):
                    self._paint_badge(painter, column, at, room, name)

    def _paint_badge(
        self, painter: QPainter, column: LayerColumn, at: int, room: QRectF, symbol: str
    ) -> None:
        """The neuron's square and the name of its function; or its symbol, where the name would
        give an answer away, distract from an update, or not fit."""
        x, side = column.x, BADGE - 3
        if column.layer not in self._squares or self.scene.walk:
            paint.text(painter, QRectF(x, room.bottom() - 20, 0, 20), symbol, 16, "muted")
            return
        name = function_names(self.scene, column.layer)[column.units[at]]
        is_stacked = room.height() > BADGE
        spare = room.width() if is_stacked else room.width() - side - 5
        fitting = (_fitted(words, spare, 1 if is_stacked else 2) for words in (name, symbol))
        lines, size = next(filter(None, fitting), ([], 14))
        width = max((paint.text_width(line, size, True) for line in lines), default=0)
        square = QRectF(x - side / 2, room.bottom() - side, side, side)
        if is_stacked:
            start = QPointF(max(x - width / 2, room.left()), room.top() + 9)
        else:
            square.moveLeft(max(square.left() - (width + 5) / 2 * bool(lines), room.left()))
            start = QPointF(square.right() + 5, room.center().y() - 8 * (len(lines) - 1))
        self._squares[column.layer].draw(painter, {at: square}, smooth=True)
        paint.box(painter, square, outline="outline")
        for index, line in enumerate(lines):
            ink = "muted" if name.startswith("≈") or line == symbol else "text"
            place = QRectF(start.x(), start.y() + 16 * index, 0, 0)
            paint.text(painter, place, line, size, ink, "left", True)


def _fitted(name: str, width: float, most_lines: int) -> tuple[list[str], int] | None:
    """On one line or two, and at what size."""
    words = name.split(" ")
    cuts = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    whole = (lines for lines in cuts if not lines[0].endswith(("NOT", "≈")))
    even = sorted(whole, key=lambda lines: max(map(len, lines)))
    tries = [([name], 18), ([name], 16), ([name], 14), *((lines, 14) for lines in even)]
    for lines, size in tries:
        widest = max(paint.text_width(line, size, True) for line in lines)
        if widest <= width and len(lines) <= most_lines:
            return lines, size
    return None


def _draw_name(painter: QPainter, room: QRectF, x: float, name: str, beside: list[str]) -> None:
    """Centred on `x`, as far as the room allows, and as large as those `beside` it."""
    widest = max(beside, key=paint.text_width)
    size = next((s for s in (20, 17) if paint.text_width(widest, s, True) <= room.width()), 14)
    name = paint.elided(name, room.width(), size, True)
    x = min(x, room.right() - paint.text_width(name, size, True) / 2)
    paint.text(painter, QRectF(x, room.top(), 0, room.height()), name, size, bold=True)
