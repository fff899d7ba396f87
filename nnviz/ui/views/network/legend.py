"""What the colours of the network mean, with numbers."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.nn.layers import with_weights
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme.scales import ScaleName, pixels

MEANINGS = {
    "weight": "weight",
    "change": "change",
    "gradient": "gradient",
    "contribution": "weight × activation",
}
BAR, GAP, ROW = 40, 16, 21
END = 40  # kept for each number, so that the rows do not change in training
Entry = tuple[str, ScaleName, str, str]  # a title, its scale, and the numbers at the ends


class NetworkLegend(SceneView):
    def __init__(self, view_model: ViewModel, is_labelled: Callable[[], bool]) -> None:
        super().__init__(view_model, "Legend", height=ROW, every_ms=150)
        self._is_labelled = is_labelled  # the network's edges then always show their weights
        self.entries: list[Entry] = []
        self.has_heat_maps = False  # each neuron is a map, with the activation as a bar beside it

    def show_scene(self, scene: Scene) -> None:
        def signed(title: str, layer: int) -> Entry:
            meaning, limit = MEANINGS[scene.colouring_of(layer)], scene.limit(layer)
            return title + meaning, "signed", number(-limit, 2), f"+{number(limit, 2)}"

        layers, entries = scene.network.layers, []
        if scene.has_tiles(1):
            entries.append(signed("tile: ", 1))
        if edges := [at for at in with_weights(layers) if not scene.has_tiles(at)]:
            entries.append(signed("", edges[0]))
            if scene.explained and scene.colouring == "auto" and not self._is_labelled():
                entries[-1] = ("lit:", "signed", "against", "for")
        low, high = scene.activation_range(0)
        if low < 0 and not (self.has_heat_maps or scene.image_shape):
            entries.append(("input", "activation", number(low, 2), number(high, 2)))
        if scene.walk and scene.walk.stage.kind in ("backward", "gradient"):
            entries.append(("error δ", "signed", "−", "+"))
        else:
            low, high = scene.activation_range(1)
            entries.append(("activation", "activation", number(low, 2), number(high, 2)))
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription("; ".join(f"{e[0]}, {e[2]} to {e[3]}" for e in entries))
            self.resizeEvent(None)
            self.update()

    def resizeEvent(self, event: object) -> None:
        self.set_height(ROW * len(self._rows()))

    def draw(self, painter: QPainter) -> None:
        for at, entries in enumerate(self._rows()):
            widths = [_widths(entry) for entry in entries]
            x = self.area.width() - sum(map(sum, widths)) - GAP * (len(entries) - 1)
            for entry, parts in zip(entries, widths, strict=True):
                _draw_entry(
                    painter,
                    entry,
                    [QRectF(x + sum(parts[:n]), at * ROW, parts[n], ROW) for n in range(4)],
                )
                x += sum(parts) + GAP

    def _rows(self) -> list[list[Entry]]:
        rows: list[list[Entry]] = [[]]
        used = 0.0
        for entry in self.entries:
            width = sum(_widths(entry, END if entry[1] == "signed" else 0))
            if used and used + width > self.area.width():
                rows.append([])
                used = 0
            rows[-1].append(entry)
            used += width + GAP
        return rows


def _widths(entry: Entry, least_end: float = 0) -> list[float]:
    title, _, low, high = entry
    left, right = (max(paint.text_width(end) + 4, least_end) for end in (low, high))
    return [paint.text_width(title) + 7, left, BAR, right]


def _draw_entry(painter: QPainter, entry: Entry, places: list[QRectF]) -> None:
    (title, scale, low, high), (name, left, bar, right) = entry, places
    paint.text(painter, name, title, ink="muted", align="left")
    paint.text(painter, left, low, ink="muted", align="left")
    ramp = paint.image(pixels(scale, np.linspace(0, 1, 64)[None], 0, 1))
    paint.picture(painter, bar.adjusted(0, 6, 0, -6), ramp)
    paint.text(painter, right, high, ink="muted", align="right")
