"""The selected neuron or weight in full, with the means to change it."""

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter, QResizeEvent
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene, robust_limit
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.theme.scales import sign_token, signed_pixels
from nnviz.ui.views.examples.example import example_image
from nnviz.ui.views.inspection.activation_curve import ActivationCurve
from nnviz.ui.views.inspection.arithmetic import (
    activation_spans,
    neuron_spans,
    neuron_title,
    weighted_sum,
)
from nnviz.ui.views.network import editing
from nnviz.ui.widgets.controls import STRETCH, Button, Field, Figure, column, holder, row

NARROW = 680  # below this width the workings need all the room; the graph can still be edited


class Workings(SceneView):
    """Three pictures for a neuron that sees an image; otherwise a bar for each large term."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Workings", every_ms=50)

    def draw(self, painter: QPainter) -> None:
        scene, subject = self.scene, self.scene.subject
        if isinstance(scene.selection, Edge):
            self._draw_edge(painter, scene.selection)
        elif subject.layer == 0:
            paint.spans(painter, self.area, neuron_spans(scene, subject), 24, "centre")
        elif scene.is_hidden(subject.layer):
            paint.text(painter, self.area, "Not worked out yet", 16, "muted")
        elif scene.image_shape and subject.layer == 1:
            self._draw_pictures(painter, subject, scene.image_shape)
        else:
            self._draw_terms(painter, subject)

    def _draw_pictures(self, painter: QPainter, neuron: Neuron, shape: tuple[int, int]) -> None:
        scene, area = self.scene, self.area
        theta = scene.theta(1, slice(neuron.unit, neuron.unit + 1), "weight")[0]
        products, limit = theta[1:] * scene.a(0), robust_limit(theta[1:])
        changes = scene.colouring_of(1) == "change"  # then its tile looks different
        weights = "Weights: start + change" if changes else f"Weights, ±{number(limit, 2)}"
        pictures = {
            "Image": example_image(scene.dataset, scene.example.raw),
            weights: paint.image(signed_pixels(theta[1:], limit).reshape(shape)),
            "Contribution": paint.image(signed_pixels(products, limit).reshape(shape)),
        }
        has_lines = area.width() > 560  # otherwise the line at the foot of the page must do
        side = min(area.height() - 24, (area.width() - (330 if has_lines else 76)) / 3)
        top = (area.height() - side - 22) / 2
        for at, (title, picture) in enumerate(pictures.items()):
            rect = QRectF(at * (side + 36) + 2, top, side, side)
            paint.picture(painter, rect, picture)
            paint.box(painter, rect, outline="border")
            below = QRectF(
                rect.left() - 16 * (at == 1), rect.bottom() + 2, side + 32 * (at == 1), 20
            )
            paint.spans(painter, below, [Span(title, "muted")], 13, "centre")
            paint.text(
                painter,
                QRectF(rect.right(), top, 36, side),
                ("×", "=", "→" * has_lines)[at],
                22,
                "muted",
            )
        total, bias = float(products.sum()), float(theta[0])
        lines = [
            [Span("Its pixels add up to "), Span(number(total), sign_token(total), True)],
            [Span("The bias adds "), Span(number(bias), sign_token(bias), True)],
            [Span("z = "), Span(number(scene.z(1)[neuron.unit]), bold=True)],
            activation_spans(scene, neuron),
        ]
        left = 3 * (side + 36) + 6
        for at, line in enumerate(lines * has_lines):
            place = QRectF(left, top + side / 2 + (at - 2) * 28, area.width() - left, 28)
            paint.spans(painter, place, line, 17)

    def _draw_terms(self, painter: QPainter, neuron: Neuron) -> None:
        scene, area = self.scene, self.area
        total = weighted_sum(scene, neuron, max(2, min(int(area.height() / 21) - 3, 12)))
        rows = [(notation.weight(neuron.layer, neuron.unit, None), "the bias", total.bias)]
        for source, weight, value in total.terms:
            feeder = notation.activation(neuron.layer - 1, source, scene.sizes)
            name = f"{notation.weight(neuron.layer, neuron.unit, source)} · {feeder}"
            rows.append((name, f"{number(weight)} × {number(value)}", weight * value))
        if total.others:
            rows.append(("the rest", f"{total.others:,} smaller terms", total.rest))
        rows.append(("z", "their sum", float(scene.z(neuron.layer)[neuron.unit])))
        pitch = min(area.height() / len(rows), 34)
        size = min(17, int(pitch) - 5)
        unit = min(area.width() / 620, 1)
        zero = (380 * unit + area.width()) / 2
        reach = (area.width() - zero - 6) / max(max(abs(value) for *_, value in rows), 1e-12)
        for at, (name, factors, value) in enumerate(rows):
            y, last = (area.height() - pitch * len(rows)) / 2 + at * pitch, at == len(rows) - 1
            paint.spans(painter, QRectF(0, y, 120 * unit, pitch), [Span(name, bold=last)], size)
            paint.spans(
                painter, QRectF(124 * unit, y, 160 * unit, pitch), [Span(factors, "muted")], size
            )
            result = [Span(number(value), sign_token(value), True)]
            paint.spans(painter, QRectF(286 * unit, y, 84 * unit, pitch), result, size, "right")
            bar = QRectF(zero, y + pitch * 0.2, value * reach, pitch * 0.6).normalized()
            paint.box(painter, bar, sign_token(value), radius=2)
            paint.line(painter, QPointF(zero, y), QPointF(zero, y + pitch), "outline")
            if last:
                paint.line(painter, QPointF(0, y), QPointF(area.width(), y), "border")

    def _draw_edge(self, painter: QPainter, edge: Edge) -> None:
        scene, area = self.scene, self.area
        weight, change = scene.value(edge), scene.value(edge, "change")
        slope = scene.value(edge, "gradient") / scene.network.gain
        figures = {
            "At the start": weight - change,
            "Change since": change,
            "Adds to z": scene.value(edge, "contribution"),
        }
        if scene.state.experiment.is_trainable:
            figures[f"Gradient for {scene.gradient_source}"] = slope
        width = area.width() / len(figures)
        for at, (title, value) in enumerate(figures.items()):
            cell = QRectF(at * width + 4, area.center().y() - 34, width - 8, 36)
            paint.spans(painter, cell, [Span(number(value), sign_token(value), True)], 28, "centre")
            paint.spans(painter, cell.translated(0, 32), [Span(title, "muted")], 14, "centre")


class Inspector(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("inspector")
        self._view_model = view_model
        self.title = Figure("Inspected part", "Neuron 30 of hidden layer 2", "title")
        self._value_name = Figure("Edited number", "Θ₁₀,₃₀₀⁽²⁾ =", "")
        self.value = Field("Value", "Type a new value and press Enter")
        self.value.entered.connect(self._type)
        self.switch = Button(
            "Switch off", "Make this neuron's output 0, to see what it was for", self._toggle
        )
        self.remove = Button("Remove", "Take this neuron out of the network", self._remove)
        self._editor = holder(row(self._value_name, self.value, STRETCH))
        self._buttons = holder(row(self.switch, self.remove, STRETCH))
        controls = column(
            STRETCH, self.title, self._editor, self._buttons, STRETCH, margins=(8, 0, 0, 0)
        )
        self._controls = holder(controls)
        self.workings = Workings(view_model)
        self.setLayout(
            row(self._controls, self.workings, ActivationCurve(view_model, width=150), spacing=14)
        )
        self.layout().setStretch(1, 1)
        self._part: Neuron | Edge = view_model.scene.subject
        view_model.watch(self, self._show, every_ms=100)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._controls.setVisible(self.width() > look.px(NARROW))

    @property
    def _edge(self) -> Edge:
        """The selected weight or, for a neuron, its bias."""
        part = self._part
        return part if isinstance(part, Edge) else Edge(part.layer, part.unit, None)

    def _show(self, scene: Scene) -> None:
        if not (
            self.value.hasFocus() and self.value.isModified() and self._part.exists_in(scene.sizes)
        ):
            self._part = scene.selection or scene.subject
        part, edge = self._part, self._edge
        if isinstance(part, Edge):
            self.title.setText("A bias" if part.source is None else "A weight")
        else:
            unknown = scene.answer_is_hidden and scene.selection is None
            self.title.setText("Output" if unknown else neuron_title(scene, part))
        self._editor.setVisible(part.layer > 0)
        if part.layer > 0:
            self._value_name.setText(f"{notation.weight(edge.layer, edge.unit, edge.source)} =")
            self.value.show_value(f"{scene.value(edge):.4g}")
        self._buttons.setVisible(editing.is_hidden_neuron(self._view_model, part))
        is_off = (part.layer, part.unit) in scene.network.off
        self.switch.set_face("Switch on" if is_off else "Switch off")

    def _type(self, text: str) -> None:
        if self._edge.exists_in(self._view_model.session.state.network.sizes):
            editing.type_weight(self._view_model, self._edge, text)

    def _toggle(self) -> None:
        if isinstance(self._part, Neuron) and editing.is_hidden_neuron(
            self._view_model, self._part
        ):
            editing.toggle_neuron(self._view_model, self._part)

    def _remove(self) -> None:
        if isinstance(self._part, Neuron) and editing.is_hidden_neuron(
            self._view_model, self._part
        ):
            editing.remove_neuron(self._view_model, self._part)
