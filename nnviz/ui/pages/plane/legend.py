"""The line under the plane: what the colours mean, and what the network says at the probe."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import coordinate, fixed, number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.plane import colours
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.pages.plane.plane_view import shown_neuron
from nnviz.ui.pages.plane.points import draw_point
from nnviz.ui.views.examples.answer import answer_text, verdict

SIZE, LINE = 13, 18
GAP, MARK, RAMP = 12, 13, 44
WIDEST_NAME = 110


def reading(scene: Scene, model: PlaneModel) -> list[Span]:
    """Such as: (1.00, −0.50) → blue, a = 0.98."""
    where = ", ".join(map(coordinate, scene.example.raw.tolist(), model.extent.span / 100))
    line, data, last = [Span(f"({where}) → ", "muted")], scene.dataset, scene.last
    neuron = shown_neuron(scene, model)
    shown = neuron or Neuron(last, scene.answer % scene.network.output_size)
    layer, unit = shown.layer, shown.unit
    name = (
        notation.activation(scene.state, layer, unit) if layer else notation.input_name(data, unit)
    )
    if scene.is_hidden(layer):
        return [*line, Span("?", bold=True)]
    value = f"{name} = {fixed(float(scene.a(layer)[unit]))}"
    if neuron:
        whose = f"  {_short(data.class_names[unit])} against the rest" if layer == last else ""
        return [*line, Span(value, bold=True), Span(whose or "  this neuron alone", "accent")]
    ink = "text" if data.is_regression else colours.class_ink(scene.answer)
    line.append(Span(_short(answer_text(scene)), ink, True))
    if not data.is_regression:
        line.append(Span(f"  {value}"))
    judged = verdict(scene)
    return [*line, judged._replace(text=f"  {_short(judged.text)}")] if judged.text else line


def _short(name: str) -> str:
    return paint.elided(name, WIDEST_NAME, SIZE)


class PlaneLegend(SceneView):
    def __init__(self, view_model: ViewModel, model: PlaneModel) -> None:
        super().__init__(view_model, "The probe's reading", height=2 * LINE, every_ms=50)
        self._model = model

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        self._reading = reading(scene, self._model)
        self.setAccessibleDescription("".join(span.text for span in self._reading))

    def draw(self, painter: QPainter) -> None:
        width, data = self.area.width(), self.scene.dataset
        paint.spans(painter, QRectF(0, LINE, width, LINE), self._reading, SIZE + 1, "centre")
        marks = [("training", "muted", False)]
        if data.held_out and self._model.view.held_out:
            held = "validation" if not data.test else "held out" if data.validation else "test"
            marks.append((held, "muted", True))
        low, high = map(number, colours.label_range(data)) if data.is_regression else ("", "")
        scale = RAMP + _width(low) + _width(high) + 8 if data.is_regression else -GAP
        names = enumerate(data.class_names[:12])
        classes = [(_short(name), colours.class_ink(at), False) for at, name in names]
        if _length(marks + classes) < width * 1.25:
            marks += classes  # otherwise the swatches and the probe name them
        total = _length(marks) + scale
        shrink = min(1.0, width / total)
        painter.translate((width - total * shrink) / 2, LINE * (1 - shrink) / 2)
        painter.scale(shrink, shrink)
        x = 0.0
        for words, ink, is_held in marks:
            draw_point(painter, QPointF(x + 5, LINE / 2), 10, ink, is_held, data.is_regression)
            paint.text(painter, QRectF(x + MARK, 0, 0, LINE), words, SIZE, "muted", "left")
            x += MARK + _width(words) + GAP
        if data.is_regression:
            bar = QRectF(x + _width(low) + 4, 4, RAMP, LINE - 8)
            ramp = colours.number_pixels(data, np.linspace(*colours.label_range(data), 64)[None])
            paint.picture(painter, bar, paint.image(ramp))
            paint.text(painter, QRectF(x, 0, 0, LINE), low, SIZE, align="left")
            paint.text(painter, QRectF(bar.right() + 4, 0, 0, LINE), high, SIZE, align="left")


def _width(words: str) -> float:
    return paint.text_width(words, SIZE)


def _length(marks: list[tuple[str, str, bool]]) -> float:
    return sum(MARK + _width(words) + GAP for words, _, _ in marks)
