"""A neuron's activation function, with a dot where the neuron is on it."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.selection import Neuron
from nnviz.nn.activations import ACTIVATIONS
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look

SAMPLES = 81
REACHES = (6, 12, 35, 100, 350, 1000, 3500)  # the axis changes rarely, so that the dot moves


class ActivationCurve(SceneView):
    def __init__(self, view_model: ViewModel, width: float = 0) -> None:
        super().__init__(view_model, "Activation curve", width=width, every_ms=50)

    def draw(self, painter: QPainter) -> None:
        scene = self.scene
        neuron = scene.subject if scene.subject.layer else Neuron(scene.last, 0)
        name, layer_z = scene.network.layers[neuron.layer].activation, scene.z(neuron.layer)
        z = float(layer_z[neuron.unit])
        if not np.isfinite(layer_z).all():
            return
        reach = next((r for r in REACHES if abs(z) <= r), abs(z))
        # Denser near 0, where the curve bends. The other neurons matter only to softmax.
        along = reach * np.linspace(-1, 1, SAMPLES) ** 3
        own = neuron.unit if name == "softmax" else 0
        varied = np.tile(layer_z if name == "softmax" else z, (SAMPLES, 1))
        varied[:, own] = along
        heights = ACTIVATIONS[name].forward(varied)[:, own]
        low, high = min(0.0, float(np.floor(heights.min()))), max(1.0, float(heights.max()))

        area = self.area
        left = paint.text_width(number(low if low else high), 14) + 8
        side = min(area.height() - 42, area.width() * 0.95)
        plot = QRectF(left, 24 + (area.height() - 42 - side) / 2, area.width() - left - 8, side)
        viewport = Viewport(plot, Extent(-reach, reach, low, high))
        place = viewport.place
        title = QRectF(plot.left(), plot.top() - 25, plot.width(), 18)
        paint.text(painter, title, f"{notation.function(name)}(z)", 14, "muted")
        for level in (low, high):
            paint.line(painter, place((-reach, level)), place((reach, level)), "border")
            label = QRectF(left - 6, place((0, level)).y(), 0, 0)
            paint.text(painter, label, number(level), 14, "muted", "right")
        paint.line(painter, place((0, low)), place((0, high)), "border")
        axis = QRectF(plot.left(), plot.bottom() + 3, plot.width(), 14)
        paint.text(painter, axis, number(-reach), 14, "muted", "left")
        paint.text(painter, axis, "z", 14, "muted")
        paint.text(painter, axis, number(reach), 14, "muted", "right")
        points = viewport.places(np.column_stack([along, heights]))
        paint.curve(painter, points, "muted", 2.2 * look.line_weight)
        if not scene.is_hidden(neuron.layer):
            a = float(scene.forward.unmasked[neuron.layer][0, neuron.unit])
            paint.disc(painter, paint.square(place((z, a)), 13), "active", "surface", 2)
