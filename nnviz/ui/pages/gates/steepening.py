"""The activation function against the unscaled z, so that c is seen to steepen it."""

import math

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.nn.activations import ACTIVATIONS
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model import notation
from nnviz.ui.model.motion import Glide
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look

SHARES = np.linspace(-1, 1, 61) ** 3  # of the axis; denser near 0, where the curve bends
NARROW, WIDE = 6, 12  # where the axis ends, for a neuron with small weights and for any other
LINE = 22


class SteepeningCurve(SceneView):
    """Neither c nor the input moves the axis. A z beyond it is an arrow at its end."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Activation curve", every_ms=50)
        self.glide = Glide(self, self.update)  # log c, and the unscaled z
        self.show_scene(self.scene)

    @property
    def neuron(self) -> Neuron:
        subject = self.scene.subject
        return subject if subject.layer else Neuron(self.scene.last, 0)

    @property
    def reach(self) -> float:
        theta = self.scene.theta_row(self.neuron) / self.scene.network.gain
        bias, weights = theta[0], theta[1:]
        furthest = max(bias + weights.clip(min=0).sum(), -bias - weights.clip(max=0).sum())
        return NARROW if furthest <= NARROW else WIDE

    def heights(self, z: ndarray, gain: float) -> ndarray:
        name = self.scene.network.layers[self.neuron.layer].activation
        return ACTIVATIONS[name].forward(gain * z[:, None])[:, 0]

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        neuron, gain = self.neuron, scene.network.gain
        z = scene.z(neuron.layer)[neuron.unit] / gain
        is_dragged = self.glide.is_moving and self.glide.progress < 0.4
        self.glide.move_to([math.log(gain), z], jump=scene.running or is_dragged)

    def draw(self, painter: QPainter) -> None:
        scene, neuron, reach = self.scene, self.neuron, self.reach
        name, along = scene.network.layers[neuron.layer].activation, reach * SHARES
        gain, z = math.exp(self.glide.value[0]), float(self.glide.value[1])
        plain = self.heights(along, 1)
        low, high = min(0.0, math.floor(plain.min())), max(1.0, float(plain.max()))
        viewport = Viewport(self._plot(number(low or high)), Extent(-reach, reach, low, high))
        c = "" if scene.network.gain == 1 else f"{scene.network.gain:g}·"
        self._draw_axes(painter, viewport, f"{notation.function(name)}({c}z)")

        def trace(xs: ndarray, ys: ndarray, ink: paint.Ink, width: float) -> None:
            paint.curve(painter, viewport.places(np.column_stack([xs, ys])), ink, width)

        with paint.saved(painter, paint.grown(viewport.rect, 8)):
            if name == "sigmoid":
                step = np.array([[-reach, 0, 0, reach], [0, 0, 1, 1]])
                trace(step[0], step[1], paint.blend("outline", 0.3), 4)
            trace(along, plain, paint.blend("outline", 0.7), 1.2)
            trace(along, self.heights(along, gain), "text", 2.4 * look.line_weight)
        if math.isfinite(z) and not scene.is_hidden(neuron.layer):
            a = float(self.heights(np.array([z]), gain)[0].clip(low, high))
            place = viewport.place((min(max(z, -reach), reach), a))
            if abs(z) <= reach:
                paint.disc(painter, paint.square(place, 15), "active", "surface", 2)
            else:
                outwards = QPointF(math.copysign(8, z), 0)
                paint.arrow(painter, place - outwards * 1.5, place + outwards, "active", 4)

    def _plot(self, widest: str) -> QRectF:
        """As tall as the square beside it, unless it is large."""
        room = self.area.adjusted(paint.text_width(widest) + 16, LINE + 2, -10, -LINE)
        tallest = min(self.area.width() - LINE - 4, max(room.width() * 0.7, 220))
        spare = max(room.height() - tallest, 0) / 2
        return room.adjusted(0, spare + 6, 0, -spare - 6)

    def _draw_axes(self, painter: QPainter, viewport: Viewport, title: str) -> None:
        plot, (_, reach, low, high), place = viewport.rect, viewport.extent, viewport.place
        above = QRectF(plot.left(), plot.top() - LINE - 6, plot.width(), LINE - 2)
        paint.text(painter, above, title, 15, "muted")
        for level in (low, high):
            paint.line(painter, place((-reach, level)), place((reach, level)), "border")
            label = QRectF(plot.left() - 11, place((0, level)).y(), 0, 0)
            paint.text(painter, label, number(level), 14, "muted", "right")
        paint.line(painter, place((0, low)), place((0, high)), "border")
        below = QRectF(plot.left(), plot.bottom() + 6, plot.width(), LINE)
        paint.text(painter, below, number(-reach), 14, "muted", "left")
        paint.text(painter, below, "z", 15, "muted")
        paint.text(painter, below, number(reach), 14, "muted", "right")
