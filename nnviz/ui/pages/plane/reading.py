"""The headline over the plane: what the network says at the probe."""

from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.class_marks import class_ink, draw_mark
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import coordinate, rounded
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.views.examples.answer import answer_text, verdict

SIZE, HEIGHT = 18, 30
WIDEST_NAME = 130
MARK = Span("     ")  # the room for a class's mark


def wordings(scene: Scene, model: PlaneModel) -> list[list[Span]]:
    """Such as (1.00, −0.50) → purple  a = 0.98, and then ever shorter ones."""
    data, last, raw = scene.dataset, scene.last, scene.example.raw.tolist()
    where = ", ".join(map(coordinate, raw, model.extent.span / 100))
    place = Span(f"({where}) → " if len(raw) > 1 else f"{where} → ", "muted")
    neuron = model.shown_neuron(scene)
    shown = neuron or Neuron(last, scene.answer % scene.network.output_size)
    layer, unit = shown.layer, shown.unit
    if scene.is_hidden(layer):
        return [[place, Span("?", bold=True)]]
    name = (
        notation.activation(scene.state, layer, unit) if layer else notation.input_name(data, unit)
    )
    written = rounded(float(scene.a(layer)[unit]), scene.network.layers[layer].activation)
    value = f"{_short(name)} = {written}"
    if neuron:
        whose = f"{_short(data.class_names[unit])} against the rest" if layer == last else ""
        own, note = Span(value, bold=True), Span(f"  {whose or 'this neuron alone'}", "accent")
        return [[place, own, note], [own, note], [own]]
    answer = [MARK] * (not data.is_regression) + [Span(_short(answer_text(scene)), bold=True)]
    sure = [Span(f"  {value}", "muted")] * (not data.is_regression)
    judged = verdict(scene)
    truth = [judged._replace(text=f"  {paint.elided(judged.text, 200, SIZE)}")] * bool(judged.text)
    on_row = model.row is not None and not (model.pointed or scene.walk)
    row = [Span(f"Row {(model.row or 0) + 1:,}:  ", "muted")] * on_row
    return [
        [*row, place, *answer, *sure, *truth],
        [*row, place, *answer, *(truth or sure)],
        [*row, *answer, *(truth or sure)],
        [*answer, *truth],
        answer,
    ]


def _short(name: str) -> str:
    return paint.elided(name[:200], WIDEST_NAME, SIZE)


class Reading(SceneView):
    def __init__(self, view_model: ViewModel, model: PlaneModel) -> None:
        super().__init__(view_model, "The probe's reading", height=HEIGHT, every_ms=KEY_FRAMES)
        self._model = model
        self._wordings: list[list[Span]] = []

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        self._wordings = wordings(scene, self._model)
        self.setAccessibleDescription("".join(s.text for s in self._wordings[0] if s is not MARK))

    def draw(self, painter: QPainter) -> None:
        area, label = self.area, self.scene.answer
        fitting = (one for one in self._wordings if paint.spans_width(one, SIZE) <= area.width())
        line = next(fitting, [])
        paint.spans(painter, area, line, SIZE)
        if MARK in line:
            x = paint.spans_width(line[: line.index(MARK)], SIZE) + 10
            draw_mark(painter, QPointF(x, area.center().y()), 14, class_ink(label), label)
