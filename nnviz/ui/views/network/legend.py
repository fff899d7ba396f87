"""What the colours of the network mean, with numbers."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter, QResizeEvent

from nnviz.analysis.scene import Scene
from nnviz.nn.layers import with_weights
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme.scales import ScaleName, pixels
from nnviz.ui.views.network.dense.edges import STRONGEST

MEANINGS = {
    "weight": "weight",
    "change": "change since start",
    "gradient": "gradient",
    "contribution": "weight × activation",
}
BAR, GAP, ROW = 44, 16, 20
ENTRY_WIDTH = 195  # with less room than this for each, they take two rows

Entry = tuple[str, ScaleName, str, str]  # a title, its scale, and the numbers at the ends


class NetworkLegend(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Legend", height=ROW, every_ms=150)
        self.entries: list[Entry] = []
        self.has_heat_maps = False  # each neuron is a map, with the activation as a bar beside it

    def show_scene(self, scene: Scene) -> None:
        def signed(title: str, layer: int) -> Entry:
            meaning, limit = MEANINGS[scene.colouring_of(layer)], scene.limit(layer)
            return f"{title}: {meaning}", "signed", number(-limit, 2), f"+{number(limit, 2)}"

        layers, self.entries = scene.network.layers, []
        if scene.has_tiles(1):
            self.entries.append(signed("Tiles", 1))
        if edges := [at for at in with_weights(layers) if not scene.has_tiles(at)]:
            many = any(layers[at].work > STRONGEST for at in edges)
            self.entries.append(signed("Strongest edges" if many else "Edges", edges[0]))
        low, high = scene.activation_range(0)
        if low < 0 and not (self.has_heat_maps or scene.image_shape):
            self.entries.append(("Inputs", "activation", number(low, 2), number(high, 2)))
        if self.has_heat_maps:
            self.entries.append(("Maps: value", "signed", "−", "+"))
        if scene.walk and scene.walk.stage.kind in ("backward", "gradient"):
            title = f"{'Bars' if self.has_heat_maps else 'Neurons'}: error δ"
            self.entries.append((title, "signed", "−", "+"))
        else:
            low, high = scene.activation_range(1)
            title = "Bars: probe" if self.has_heat_maps else "Activation"
            self.entries.append((title, "activation", number(low, 2), number(high, 2)))
        self.setAccessibleDescription("; ".join(f"{e[0]}, {e[2]} to {e[3]}" for e in self.entries))
        self.set_height(ROW * self._rows)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_height(ROW * self._rows)

    def draw(self, painter: QPainter) -> None:
        lines = [self.entries[:1], self.entries[1:]] if self._rows == 2 else [self.entries]
        for at, entries in enumerate(lines):
            with paint.saved(painter):
                painter.translate(0, at * ROW)
                _draw_row(painter, entries, self.area.width())

    @property
    def _rows(self) -> int:
        return 2 if self.area.width() < ENTRY_WIDTH * len(self.entries) else 1


def _draw_row(painter: QPainter, entries: list[Entry], room: float) -> None:
    widths = [
        [paint.text_width(title, 13) + 7, _end_width(low), BAR, _end_width(high)]
        for title, _, low, high in entries
    ]
    total = sum(map(sum, widths)) + GAP * (len(widths) - 1)
    shrink = min(1.0, room / max(total, 1))
    painter.translate((room - total * shrink) / 2, ROW * (1 - shrink) / 2)
    painter.scale(shrink, shrink)
    x = 0.0
    for (title, scale, low, high), parts in zip(entries, widths, strict=True):
        name, left, bar, right = (
            QRectF(x + sum(parts[:at]), 0, width, ROW) for at, width in enumerate(parts)
        )
        paint.text(painter, name, title, 13, "muted", "left")
        paint.text(painter, left.adjusted(0, 0, -4, 0), low, 13, align="right")
        ramp = paint.image(pixels(scale, np.linspace(0, 1, 64)[None], 0, 1))
        paint.picture(painter, bar.adjusted(0, 5, 0, -5), ramp)
        paint.box(painter, bar.adjusted(0, 5, 0, -5), outline="border")
        paint.text(painter, right.adjusted(4, 0, 0, 0), high, 13, align="left")
        x += sum(parts) + GAP


def _end_width(words: str) -> float:
    return paint.text_width(words, 13) + 4
