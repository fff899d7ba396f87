"""The line above the network: what each layer is, with buttons to change it or page through it."""

from itertools import zip_longest
from typing import Literal, NamedTuple

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.ui.drawing import paint
from nnviz.ui.views.network.layout import CAPTION_HEIGHT, LayerColumn, NetworkLayout
from nnviz.ui.views.network.paging import Paging

SIZE = 15
BUTTON = 18
Command = Literal["−", "+", "‹", "›"]


class Hotspot(NamedTuple):
    rect: QRectF
    command: Command
    layer: int


class Captions:
    def __init__(self, layout: NetworkLayout, paging: Paging, right: float) -> None:
        """Nothing is written beyond `right`, where the answer begins."""
        self.hotspots: list[Hotspot] = []
        self._texts: list[tuple[QRectF, str]] = []
        self._left, self._right = 0.0, right
        columns = [one for one in layout.columns if one.rects]
        plan, last = layout.plan, layout.columns[-1]
        is_whole = len(last.units) == plan.layers[-1].size
        if plan.has_outlet or (plan.has_bars and is_whole and not last.notes):
            columns.pop()  # the answer stands there
        for column, after in zip_longest(columns, columns[1:]):
            limit = min((column.x + after.x) / 2 if after else right, right)
            self._add(
                layout,
                column,
                paging.is_ranked(column.layer),
                max(limit, min(column.end + 8, right)),
            )

    def hotspot_at(self, point: QPointF) -> Hotspot | None:
        return next((spot for spot in self.hotspots if spot.rect.contains(point)), None)

    def paint(self, painter: QPainter, buttons: str) -> None:
        """With only those of its buttons whose signs are listed."""
        for rect, words in self._texts:
            paint.text(painter, rect, words, SIZE, "muted")
        for rect, command, _ in self.hotspots:
            if command in buttons:
                paint.disc(painter, rect, "accent_soft")
                paint.text(painter, rect.translated(0, -1), command, 15, "accent", bold=True)

    def _add(
        self, layout: NetworkLayout, column: LayerColumn, is_ranked: bool, right: float
    ) -> None:
        plan, layer, units = layout.plan, column.layer, column.units
        size, is_hidden = plan.layers[layer].size, 0 < layer < len(plan.layers) - 1
        can_resize = is_hidden and plan.layers[layer].is_fully_connected
        commands: tuple[Command, ...] = ("−", "+") if can_resize else ()
        noun = "output" if layer else "input"
        noun = ("hidden neuron" if is_hidden else noun) + "s" * (size > 1)
        wordings = [f"{size:,} {noun}{note}" for note in (*column.notes, "")]
        wordings += [f"{size:,} {noun.split()[0]}", f"{size:,}"]
        if 0 < len(units) < size:
            commands, some = ("‹", "›"), f"{units[0] + 1}–{units[-1] + 1} of {size:,}"
            wordings = [f"{some} {noun}", some]
            if is_ranked:
                some = f"{len(units)} of {size:,}"
                wordings = [f"The {some} {noun} that matter most here", f"The top {some}"]
            wordings += [f"{len(units)} of {size:,}", f"{len(units)}/{size}"]
        room, buttons = right - self._left, (BUTTON + 4) * len(commands)
        tries = [(words, extra) for extra in (buttons, 0) for words in wordings]
        fitting = (one for one in tries if paint.text_width(one[0], SIZE) + one[1] <= room)
        words, buttons = next(fitting, ("", 0))
        width = paint.text_width(words, SIZE)
        half = (width + buttons) / 2
        x = max(min(column.x, right - half), self._left + half)
        rect = QRectF(x - width / 2, 2, width, CAPTION_HEIGHT - 6)
        self._texts.append((rect, words))
        self._left = x + half + 14
        for command, side in zip(commands * bool(buttons), (-1, 1), strict=False):
            centre = QPointF(x + side * (half - BUTTON / 2), rect.center().y())
            self.hotspots.append(Hotspot(paint.square(centre, BUTTON), command, layer))
