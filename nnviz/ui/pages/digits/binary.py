"""The binary decoder, attached to the live network as one more layer."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis import decoder
from nnviz.analysis.decoder import LEAST_WEIGHT, MOST_WEIGHT, Decoded, accuracies, digits_of
from nnviz.analysis.predictions import Predictions
from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas, SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.numbers import number, percent
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import scale_colour
from nnviz.ui.widgets.controls import Figure, column, explain, row
from nnviz.ui.widgets.value_slider import ValueSlider

WEIGHTS = {at: at / 10 for at in range(10 * LEAST_WEIGHT, 10 * MOST_WEIGHT + 1)}  # of the slider
LEAST_LINE = 17
FIGURES_TIP = (
    "How far the worst lamp is from its 0 or 1: for this picture, and if the right output "
    "were 0.99 and the others 0.01. Then how many of the test images are read right."
)


class Binary(QWidget):
    def __init__(self, view_model: ViewModel, predictions: BackgroundResult[Predictions]) -> None:
        super().__init__()
        self._view_model, self._predictions = view_model, predictions
        self.lamps = Lamps(view_model, "Bit lamps", every_ms=50)
        self.figures = Figures("Decoder figures")
        explain(self.figures, "Decoder figures", FIGURES_TIP)
        tip = "The weight w of every edge. Each lamp's bias is −w/2"
        self.slider = ValueSlider("Decoder weight", tip, WEIGHTS)
        self.slider.chosen.connect(self.set_weight)
        self._weight_figure = Figure("Weight", "w = 00.00", "title")
        weight = row(self._weight_figure, self.slider)
        self.setLayout(column(self.lamps, weight, self.figures, spacing=2))
        view_model.watch(self, self._show, every_ms=100)
        predictions.changed.connect(self._predictions_arrived)
        self.set_weight(decoder.WEIGHT)

    def set_weight(self, weight: float) -> None:
        self.weight = self.lamps.weight = weight
        self.slider.show_nearest(weight)
        self._weight_figure.setText(f"w = {number(self.weight, 4)}")
        self._view_model.set()

    def resizeEvent(self, event: object) -> None:
        """In an enlarged panel, the figures grow too, and stay near their titles."""
        margin = max(self.width() - self.height(), 0) // 2
        self.layout().setContentsMargins(margin, 0, margin, 0)
        self.figures.setFixedHeight(max(self.height() * 23 // 100, look.px(4 * LEAST_LINE)))

    def _predictions_arrived(self) -> None:
        if self.isVisible():
            self._show(self._view_model.scene)

    def _show(self, scene: Scene) -> None:
        if not digits_of(scene.dataset):
            return
        self._predictions.refresh()
        predictions, error = self._predictions.result, Decoded.of(scene, self.weight).error
        scores = ["?" if scene.concealed else "…"] * 2
        if predictions and not scene.concealed:
            scores = [percent(share) for share in accuracies(predictions, self.weight)]
        self.figures.show_lines(
            ("Worst bit’s error", "?" if scene.answer_is_hidden else number(error, 2)),
            ("… for 0.99 and 0.01", number(decoder.ideal_error(self.weight), 2)),
            ("Accuracy of the bits", scores[0]),
            ("… of the ten outputs", scores[1]),
        )


class Figures(Canvas):
    lines: tuple[tuple[str, str], ...] = ()

    def show_lines(self, *lines: tuple[str, str]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.setAccessibleDescription(". ".join(" ".join(line) for line in lines))
            self.update()

    def draw(self, painter: QPainter) -> None:
        pitch = self.area.height() / 4
        size = int(pitch * 0.75)
        for index, (title, value) in enumerate(self.lines):
            line, leads = QRectF(0, index * pitch, self.area.width(), pitch), index % 2 == 0
            ink = "text" if leads else "muted"
            paint.text(painter, line, value, size, ink, "right", leads)
            line.setRight(line.right() - paint.text_width(value, size, leads) - 6)
            paint.spans(painter, line, [Span(title, ink)], size)


class Lamps(SceneView):
    """The ten outputs, an edge wherever the weight is not 0, and the four bits."""

    weight = decoder.WEIGHT

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        if digits_of(scene.dataset):
            self.setAccessibleDescription("".join(span.text for span in self._headline()))

    def draw(self, painter: QPainter) -> None:
        scene, area, digits = self.scene, self.area, digits_of(self.scene.dataset)
        if not digits:
            return
        head = min(max(area.height() * 0.15, 24), 80)
        top = QRectF(0, 0, area.width(), head)
        paint.spans(painter, top, self._headline(), int(head * 0.85), "centre")
        height = area.height() - head
        width = min(area.width(), height * 1.5)
        left, pitch = (area.width() - width) / 2, height / len(digits)
        size, side = min(max(pitch - 4, 8), 26), min(height / 4 - 5, width / 4)
        sources = [
            paint.square(QPointF(left + size + pitch / 2, head + (unit + 0.5) * pitch), pitch - 3)
            for unit in range(len(digits))
        ]
        right = left + width - side / 2 - 1.9 * size
        lamps = [
            paint.square(QPointF(right, head + (bit + 0.5) * height / 4), side) for bit in range(4)
        ]
        hidden = scene.answer_is_hidden
        outputs = np.zeros(len(digits)) if hidden else np.nan_to_num(scene.a(-1)).clip(0, 1)
        strength = (self.weight / decoder.WEIGHT) ** 0.5
        for unit, bit in np.argwhere(decoder.bits_of(np.array(digits))).tolist():
            carried = float(outputs[unit])
            thickness = look.line_weight * (1 + 2.5 * carried * strength)
            ink = colour("positive", 0.3 + 0.7 * carried)
            paint.line(painter, sources[unit].center(), lamps[bit].center(), ink, thickness)
        for digit, rect, output in zip(digits, sources, outputs, strict=True):
            paint.disc(painter, rect, scale_colour("activation", output), "outline")
            beside = QRectF(left, rect.top(), size, rect.height())
            paint.text(painter, beside, str(digit), size, "muted", "left")
        values = Decoded.of(scene, self.weight).lamps
        for place, rect, value in zip(decoder.PLACES, lamps, values, strict=True):
            fill = scale_colour("activation", 0 if hidden else value)
            paint.disc(painter, rect, fill, "outline", 1.5)
            words = "?" if hidden else f"{value:.2f}"
            paint.text(painter, rect, words, side * 0.33, paint.readable_on(fill), bold=True)
            beside = QRectF(rect.right(), rect.top(), 1.9 * size, side)
            paint.text(painter, beside, f"×{place}", size, "muted", "right")

    def _headline(self) -> list[Span]:
        if self.scene.answer_is_hidden:
            return [Span("????", bold=True)]
        reading = Decoded.of(self.scene, self.weight)
        bits, total = Span(reading.bits, bold=True), Span(str(reading.number), bold=True)
        line = [bits, Span(" = ", "muted"), total]
        if self.scene.example.label is not None and reading.number == reading.wanted:
            line.append(Span(" ✓", "good", True))
        elif self.scene.example.label is not None or reading.number not in decoder.DIGITS:
            line.append(Span(" ✗", "bad", True))
        return line
