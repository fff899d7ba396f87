"""The line under the network: what each layer is, with buttons to change it or page through it."""

from typing import Literal, NamedTuple

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.ui.drawing import paint
from nnviz.ui.views.network.layout import CAPTION_HEIGHT, LayerColumn, NetworkLayout

SIZE = 14
BUTTON = 18
Command = Literal["−", "+", "‹", "›"]


class Hotspot(NamedTuple):
    rect: QRectF
    command: Command
    layer: int


class Captions:
    def __init__(self, layout: NetworkLayout) -> None:
        self.hotspots: list[Hotspot] = []
        self._texts: list[tuple[QRectF, str]] = []
        xs = [column.x for column in layout.columns]
        for at, column in enumerate(layout.columns):
            room = min(abs(column.x - x) for x in xs[:at] + xs[at + 1 :])
            self._add(layout, column, max(room, column.caption_room))

    def hotspot_at(self, point: QPointF) -> Hotspot | None:
        return next((spot for spot in self.hotspots if spot.rect.contains(point)), None)

    def paint(self, painter: QPainter, editing: bool) -> None:
        """The buttons that change the network appear only while the user is at the view."""
        for rect, words in self._texts:
            paint.text(painter, rect, words, SIZE, "muted")
        for rect, command, _ in self.hotspots:
            if editing or command in "‹›":
                paint.disc(painter, rect, "accent_soft")
                paint.text(painter, rect.translated(0, -1), command, 15, "accent", bold=True)

    def _add(self, layout: NetworkLayout, column: LayerColumn, room: float) -> None:
        plan, layer, units = layout.plan, column.layer, column.units
        size, is_hidden = plan.layers[layer].size, 0 < layer < len(plan.layers) - 1
        can_resize = is_hidden and plan.layers[layer].is_fully_connected
        commands: tuple[Command, ...] = ("−", "+") if can_resize else ()
        noun = "output" if layer else "pixel" if layout.image else "input"
        noun = "hidden" if is_hidden else noun + "s" * (size > 1)
        wordings = [f"{size:,} {noun}: {note}" for note in column.notes]
        wordings += [f"{size:,} {noun}", f"{size:,}"]
        if 0 < len(units) < size:
            commands, some = ("‹", "›"), f"{units.start + 1}–{units.stop} of {size:,}"
            wordings = [f"{some} {noun}", some, f"{len(units)} of {size:,}"]
        buttons = (BUTTON + 4) * len(commands)
        fitting = (words for words in wordings if paint.text_width(words, SIZE) + buttons < room)
        words = next(fitting, wordings[-1])
        width = paint.text_width(words, SIZE)
        half = (width + buttons) / 2
        x = min(max(column.x, half), plan.width - half)
        rect = QRectF(x - width / 2, layout.bottom, width, CAPTION_HEIGHT)
        self._texts.append((rect, words))
        if width + buttons < room:
            for command, side in zip(commands, (-1, 1), strict=False):
                centre = QPointF(x + side * (half - BUTTON / 2), rect.center().y())
                self.hotspots.append(Hotspot(paint.square(centre, BUTTON), command, layer))
