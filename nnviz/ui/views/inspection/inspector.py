"""The selected neuron or weight in full, with the means to change it."""

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene, robust_limit
from nnviz.analysis.selection import Edge, Neuron
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number, rounded, short
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.theme.scales import sign_token, signed_pixels
from nnviz.ui.views.examples.example import example_image
from nnviz.ui.views.inspection import arithmetic
from nnviz.ui.views.inspection.activation_curve import ActivationCurve
from nnviz.ui.views.inspection.arithmetic import signed
from nnviz.ui.views.network import editing
from nnviz.ui.widgets.controls import STRETCH, Button, Field, Figure, Label, column, holder, row

ROW = 23


class Workings(SceneView):
    """Three pictures for a neuron that sees an image; otherwise a bar for each large term."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Workings", every_ms=KEY_FRAMES)

    def draw(self, painter: QPainter) -> None:
        scene, subject = self.scene, self.scene.subject
        if isinstance(scene.selection, Edge):
            self._draw_edge(painter, scene.selection)
        elif subject.layer and scene.is_hidden(subject.layer):
            paint.text(painter, self.area, "Not worked out yet", 16, "muted")
        elif not scene.network.layers[subject.layer].has_weights:
            paint.spans(painter, self.area, arithmetic.neuron_spans(scene, subject), 24, "centre")
        elif scene.image_shape and scene.has_tiles(subject.layer):
            self._draw_pictures(painter, subject, scene.image_shape)
        else:
            self._draw_terms(painter, subject)

    def _draw_pictures(self, painter: QPainter, neuron: Neuron, shape: tuple[int, int]) -> None:
        scene, area = self.scene, self.area
        theta = scene.theta_row(neuron)
        products, limit = theta[1:] * scene.a(0), robust_limit(theta[1:])
        changes = scene.colouring_of(1) == "change"  # then its tile looks different
        pictures = {
            "Image": example_image(scene.dataset, scene.example.raw),
            "Weights": paint.image(signed_pixels(theta[1:], limit).reshape(shape)),
            "Product": paint.image(signed_pixels(products, limit).reshape(shape)),
        }
        side = min((area.width() - 54) / 3, area.height() - 22 - 4 * ROW)
        left = (area.width() - 3 * side - 52) / 2
        for at, (title, picture) in enumerate(pictures.items()):
            rect = QRectF(left + at * (side + 26), 1, side, side)
            paint.picture(painter, rect, picture)
            paint.box(painter, rect, outline="border")
            paint.text(
                painter, QRectF(rect.left(), rect.bottom() + 2, side, 20), title, ink="muted"
            )
            if at < 2:
                paint.text(painter, QRectF(rect.right(), 1, 26, side), "×="[at], 22, "muted")
        lines = [
            [Span("Its pixels add up to "), signed(float(products.sum()))],
            [Span("The bias adds "), signed(float(theta[0]))],
            [Span("z = "), Span(number(scene.z(1)[neuron.unit]), bold=True)],
            [
                Span(
                    "The tile leaves out the random start"
                    if changes
                    else f"Colours end at ±{number(limit, 2)}",
                    "muted",
                )
            ],
        ]
        for at, line in enumerate(lines):
            place = QRectF(0, side + 26 + at * ROW, area.width(), ROW)
            paint.spans(painter, place, line, 17 if at < 3 else 14, "centre")

    def _draw_terms(self, painter: QPainter, neuron: Neuron) -> None:
        scene, area = self.scene, self.area
        total = arithmetic.weighted_sum(
            scene, neuron, max(2, min(int(area.height() / ROW) - 4, 12))
        )
        rows = [
            (notation.weight(scene.state, neuron.layer, neuron.unit, None), "the bias", total.bias)
        ]
        feeds = scene.network.layers[neuron.layer - 1].activation
        for source, weight, value in total.terms:
            name = notation.activation(scene.state, neuron.layer - 1, source)
            rows.append((name, f"{short(weight)} × {rounded(value, feeds)}", weight * value))
        if total.others:
            rows.append(("…", f"{total.others:,} more", total.rest))
        rows.append(("z", "their sum", float(scene.z(neuron.layer)[neuron.unit])))
        pitch, width = min(area.height() / len(rows), 30), area.width()
        size, bars = 16 if width > 380 else 14, max(width - 250, 0)
        zero = width - bars / 2
        reach = (bars / 2 - 2) / max(max(abs(value) for *_, value in rows), 1e-12)
        for at, (name, factors, value) in enumerate(rows):
            y, last = at * pitch, at == len(rows) - 1
            paint.spans(painter, QRectF(0, y, 58, pitch), [Span(name, bold=last)], size)
            paint.spans(painter, QRectF(60, y, 116, pitch), [Span(factors, "muted")], size)
            figure = Span(short(value), sign_token(value), True)
            paint.spans(
                painter, QRectF(172, y, min(width - 172, 66), pitch), [figure], size, "right"
            )
            if bars > 20:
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
        pitch = min(area.height() / len(figures), 62)
        for at, (title, value) in enumerate(figures.items()):
            cell = QRectF(0, at * pitch, area.width(), 18)
            paint.spans(painter, cell, [Span(title, "muted")], 14)
            paint.spans(
                painter, cell.adjusted(0, 18, 0, 28), [signed(value)], 24 if pitch > 50 else 18
            )


class Inspector(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("inspector")
        self._view_model = view_model
        self.title = Label(kind="heading", wrap=True)
        self.title.setAccessibleName("Inspected part")
        self._value_name = Figure("Edited number", "Θ₁₀,₃₀₀⁽²⁾ =", "")
        self.value = Field("Value", "Type a new value and press Enter")
        self.value.entered.connect(lambda text: editing.type_weight(view_model, self._edge, text))
        self.switch = Button(
            "Switch off",
            "Make this neuron's output 0, to see what it was for",
            lambda: self._edit("switch"),
        )
        tip = "Take this neuron out of the network"
        self.remove = Button("Remove", tip, lambda: self._edit("remove"))
        self._editor = holder(row(self._value_name, self.value, STRETCH))
        self._buttons = holder(row(self.switch, self.remove, STRETCH))
        self.workings, curve = Workings(view_model), ActivationCurve(view_model)
        parts = (self.workings, curve, self._editor, self._buttons)
        self.setLayout(
            column(self.title, *parts, spacing=6, margins=(0, 6, 0, 2), stretch=(0, 3, 2))
        )
        self._part: Neuron | Edge = view_model.scene.subject
        view_model.watch(self, self._show, every_ms=100)

    @property
    def _edge(self) -> Edge:
        """The selected weight or, for a neuron, its bias."""
        part = self._part
        return part if isinstance(part, Edge) else Edge(part.layer, part.unit, None)

    def _show(self, scene: Scene) -> None:
        is_typing = self.value.hasFocus() and self.value.isModified()
        if not (is_typing and self._part.exists_in(scene.network)):
            self._part = scene.selection or scene.subject
        part, edge = self._part, self._edge
        if isinstance(part, Edge):
            self.title.setText("A bias" if part.source is None else "A weight")
        else:
            unknown = scene.answer_is_hidden and scene.selection is None
            self.title.setText("Output" if unknown else arithmetic.neuron_title(scene, part))
        self._editor.setVisible(edge.exists_in(scene.network))
        if edge.exists_in(scene.network):
            self._value_name.setText(
                f"{notation.weight(scene.state, edge.layer, edge.unit, edge.source)} ="
            )
            self.value.show_value(f"{scene.value(edge):.4g}")
        self._buttons.setVisible(bool(editing.neuron_commands(self._view_model, part)))
        is_off = (part.layer, part.unit) in scene.network.off
        self.switch.set_face("Switch on" if is_off else "Switch off")

    def _edit(self, name: str) -> None:
        if commands := editing.neuron_commands(self._view_model, self._part):
            commands[name]()
