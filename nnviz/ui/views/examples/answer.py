"""The network's answer for the example on show, with a bar for each output."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.numbers import level
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.views.examples.example import label_text

MOST_BARS = 12
SLIMMEST_BAR = 17


def answer_text(scene: Scene) -> str:
    if scene.answer_is_hidden:
        return "?"
    data = scene.dataset
    answer = data.transform.to_label(scene.a(-1))[0] if data.is_regression else scene.answer
    return label_text(data, answer)


def verdict(scene: Scene) -> Span:
    label = scene.example.label
    if label is None or scene.answer_is_hidden:
        return Span("")
    if scene.dataset.is_regression:
        return Span(f"true value {label_text(scene.dataset, label)}", "muted")
    if scene.answer == label:
        return Span("✓ right", "good", True)
    return Span(f"✗ it is {label_text(scene.dataset, label)}", "bad", True)


def spoken(scene: Scene) -> str:
    return f"{answer_text(scene)} {verdict(scene).text}".strip()


class Answer(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Answer", every_ms=KEY_FRAMES)

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        self.setAccessibleDescription(spoken(scene))

    def draw(self, painter: QPainter) -> None:
        area, answer, judged = self.area, answer_text(self.scene), verdict(self.scene)
        head = min(max(area.height() * 0.22, 44), 110)
        if len(answer) <= 2:
            left = QRectF(0, 0, area.width() * 0.45, head)
            paint.text(painter, left, answer, head * 0.9, bold=True)
            paint.spans(painter, QRectF(left.right(), 0, area.width() * 0.55, head), [judged], 19)
        else:
            big = Span(paint.elided(answer, area.width(), 18, True), bold=True)
            small = judged._replace(text=paint.elided(judged.text, area.width(), 14, True))
            paint.spans(painter, QRectF(0, 0, area.width(), head * 0.62), [big], 34, "centre")
            below = QRectF(0, head * 0.6, area.width(), head * 0.34)
            paint.spans(painter, below, [small], 17, "centre")
        if not self.scene.dataset.is_regression:
            self._draw_bars(painter, area.adjusted(0, head + 2, 0, 0))

    def _draw_bars(self, painter: QPainter, area: QRectF) -> None:
        scene, outputs = self.scene, self.scene.a(-1)
        single = len(outputs) == 1
        names = scene.dataset.class_names[single:]
        count = max(1, min(len(outputs), MOST_BARS, int(area.height() / SLIMMEST_BAR)))
        largest = np.sort(np.argsort(-scene.z(scene.last))[:count]).tolist()
        units = range(count) if scene.answer_is_hidden else largest
        pitch = min(area.height() / count, 36)
        size = min(16, int(pitch) - 2)
        left = min(max(paint.text_width(names[u], size, True) for u in units), area.width() * 0.42)
        is_stacked = left >= area.width() * 0.42 and area.height() / count >= 46  # names above
        pitch, left = (46, -10) if is_stacked else (pitch, left)
        low, high = scene.activation_range(scene.last)
        for slot, unit in enumerate(units):
            line = QRectF(0, area.top() + slot * pitch, area.width(), pitch)
            wins = (single or unit == scene.answer) and not scene.answer_is_hidden
            ink = "text" if wins else "muted"
            name = paint.elided(
                names[unit], area.width() if is_stacked else left + 1, size, wins, middle=True
            )
            paint.text(painter, line.translated(0, -12 * is_stacked), name, size, ink, "left", wins)
            line.adjust(0, 24 * is_stacked, 0, -2 * is_stacked)
            track = line.adjusted(left + 10, line.height() * 0.2, -50, -line.height() * 0.2)
            paint.box(painter, track, "sunken", radius=3)
            if not scene.answer_is_hidden:
                value = float(outputs[unit])
                track.setWidth(track.width() * min(1.0, max(0.0, (value - low) / (high - low))))
                paint.box(painter, track, "active", radius=3)
                written = level(value, scene.network.output_activation)
                paint.text(painter, line, written, size - 1, ink, "right", wins)
