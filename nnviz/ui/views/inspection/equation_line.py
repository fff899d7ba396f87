"""The large equation at the foot of a page. With nothing selected, it explains the answer."""

import numpy as np
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.theme import SMALLEST_TEXT
from nnviz.ui.views.inspection.arithmetic import MOST_TERMS, edge_spans, neuron_spans, neuron_title
from nnviz.ui.views.inspection.delta import delta_spans, gradient_spans

SIZE = 20


class Arithmetic(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Arithmetic", height=36, every_ms=KEY_FRAMES)
        self.setObjectName("arithmetic")
        self.line: list[Span] = []
        self._most = MOST_TERMS  # in training it only falls, so that terms do not come and go

    def text(self) -> str:
        return "".join(span.text for span in self.line)

    def show_scene(self, scene: Scene) -> None:
        """To fit, it gives up terms, then some size, then its title, and then takes two lines."""
        room = self.area.width() - 8
        for most in range(self._most if scene.running else MOST_TERMS, 0, -1):
            self._most = most
            self.line = _line(scene, most)
            if paint.spans_width(self.line, SIZE) <= room:
                break
        if paint.spans_width(self.line, SMALLEST_TEXT + 2) > room:
            self.line = self.line[1:]
        self.setAccessibleDescription(self.text())
        self.update()

    def resizeEvent(self, event: object) -> None:
        self.show_scene(self.view_model.scene)

    def draw(self, painter: QPainter) -> None:
        paint.spans_on_two_lines(painter, self.area.adjusted(4, 0, -4, 0), self.line, SIZE)


def _line(scene: Scene, most: int) -> list[Span]:
    selection, subject, walk = scene.selection, _subject(scene), scene.walk
    title = neuron_title(scene, subject)
    if isinstance(selection, Edge):
        kind = "Bias of" if selection.source is None else "Weight into"
        title, line = f"{kind} {title[0].lower()}{title[1:]}", edge_spans(scene, selection)
        is_own = (
            scene.network.layers[selection.layer].is_fully_connected and scene.network.gain == 1
        )
        if walk and walk.stage.kind == "gradient" and is_own:
            line = gradient_spans(scene, walk, selection)
    elif walk and walk.stage.kind in ("backward", "gradient") and subject.layer >= walk.stage.layer:
        line = delta_spans(scene, walk, subject, max(most - 1, 1))
    elif (
        selection is None
        and subject.layer == scene.last
        and scene.answer_is_hidden
        and scene.sizes[-1] > 1
        and not scene.dataset.has_bits
    ):
        title, line = "Which output is largest?", []
    else:
        line = neuron_spans(scene, subject, most)
    return [Span(f"{title}    ", "muted"), *line]


def _subject(scene: Scene) -> Neuron:
    """In One update, the neuron that stands out in the layer that has been reached."""
    walk = scene.walk
    if scene.selection or not walk or walk.stage.kind not in ("forward", "backward", "gradient"):
        return scene.subject
    kind, layer = walk.stage
    values = scene.a(layer) if kind == "forward" else walk.update.delta(layer, walk.example)
    return Neuron(layer, int(np.abs(values).argmax()))
