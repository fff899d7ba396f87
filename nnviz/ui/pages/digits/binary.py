"""The binary decoder, attached to the live network as one more layer."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis import decoder
from nnviz.analysis.predictions import Predictions
from nnviz.data.dataset import Dataset
from nnviz.lessons.facts import Fact
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas, SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.numbers import number, percent
from nnviz.ui.model.scene import Scene
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import scale_colour
from nnviz.ui.widgets.controls import Figure, Slider, column, explain, row

LEAST_WEIGHT, MOST_WEIGHT = 1, 30
STEPS = 10  # of the slider, for each unit of weight
LEAST_LINE = 17


def digits_of(dataset: Dataset) -> tuple[int, ...]:
    """The digit that each output stands for, or nothing if the classes are not the ten digits."""
    names = dataset.class_names
    return tuple(map(int, names)) if sorted(names) == list("0123456789") else ()


class Reading(NamedTuple):
    """The decoder's work on one example."""

    lamps: ndarray
    number: int
    wanted: int  # the label or, without one, the network's own answer

    @classmethod
    def of(cls, scene: Scene, weight: float) -> "Reading":
        digits, label = digits_of(scene.dataset), scene.example.label
        lamps = decoder.decoder(weight, digits).outputs(scene.a(-1))[0]
        wanted = digits[scene.answer if label is None else int(label)]
        return cls(lamps, int(decoder.number_of(lamps)), wanted)

    @property
    def bits(self) -> str:
        return f"{self.number:04b}"

    @property
    def error(self) -> float:
        return decoder.worst_error(self.lamps, self.wanted)


def accuracies(predictions: Predictions, weight: float) -> tuple[float, float]:
    """Through the decoder, and without it."""
    digits, labels = digits_of(predictions.dataset), predictions.labels
    numbers = decoder.number_of(decoder.decoder(weight, digits).outputs(predictions.outputs))
    return float(np.mean(numbers == np.take(digits, labels))), float(
        np.mean(predictions.answers == labels)
    )


class Binary(QWidget):
    def __init__(self, view_model: ViewModel, predictions: BackgroundResult[Predictions]) -> None:
        super().__init__()
        self._view_model, self._predictions = view_model, predictions
        self.weight = decoder.WEIGHT
        self.lamps, self.figures = Lamps(view_model), Figures()
        self.slider = Slider(
            "Decoder weight",
            "The weight w of every edge. Each lamp's bias is −w/2",
            LEAST_WEIGHT * STEPS,
            MOST_WEIGHT * STEPS,
        )
        self.slider.moved.connect(lambda position: self.set_weight(position / STEPS))
        self._weight_figure = Figure("Weight", "w = 00.00", "title")
        self._scored: tuple[object, tuple[float, float]] = (None, (0, 0))
        self.setLayout(
            column(self.lamps, row(self._weight_figure, self.slider), self.figures, spacing=2)
        )
        view_model.watch(self, self._show, every_ms=100)
        predictions.changed.connect(self._predictions_arrived)
        self.set_weight(self.weight)

    def set_weight(self, weight: float) -> None:
        self.weight = self.lamps.weight = float(min(max(weight, LEAST_WEIGHT), MOST_WEIGHT))
        self.slider.show_value(round(self.weight * STEPS))
        self._weight_figure.setText(f"w = {number(self.weight, 4)}")
        self._view_model.set()

    def facts(self) -> dict[str, Fact]:
        scene = self._view_model.scene
        if not digits_of(scene.dataset):
            return {}
        reading = Reading.of(scene, self.weight)
        predictions = self._predictions.current()
        through, without = self._accuracies(predictions) if predictions else (np.nan, np.nan)
        return {
            "decoder_weight": self.weight,
            "decoder_bias": -self.weight / 2,
            "decoder_bits": reading.bits,
            "decoder_number": reading.number,
            "decoder_error": reading.error,
            "decoder_ideal_error": decoder.ideal_error(self.weight),
            "decoder_accuracy": through,
            "undecoded_accuracy": without,
        }

    def resizeEvent(self, event: object) -> None:
        """In an enlarged panel, the figures grow too, and stay near their titles."""
        margin = max(self.width() - self.height(), 0) // 2
        self.layout().setContentsMargins(margin, 0, margin, 0)
        self.figures.setFixedHeight(max(self.height() * 23 // 100, look.px(4 * LEAST_LINE)))

    def _accuracies(self, predictions: Predictions) -> tuple[float, float]:
        if self._scored[0] != (predictions, self.weight):
            self._scored = (predictions, self.weight), accuracies(predictions, self.weight)
        return self._scored[1]

    def _predictions_arrived(self) -> None:
        if self.isVisible():
            self._show(self._view_model.scene)

    def _show(self, scene: Scene) -> None:
        if not digits_of(scene.dataset):
            return
        self._predictions.refresh()
        predictions, error = self._predictions.result, Reading.of(scene, self.weight).error
        scores = (
            [percent(share) for share in self._accuracies(predictions)]
            if predictions
            else ["…", "…"]
        )
        scores = ["?", "?"] if scene.concealed else scores
        self.figures.show_lines(
            ("Worst bit’s error", "?" if scene.answer_is_hidden else number(error, 2)),
            ("… for 0.99 and 0.01", number(decoder.ideal_error(self.weight), 2)),
            ("Accuracy of the bits", scores[0]),
            ("… of the ten outputs", scores[1]),
        )


class Figures(Canvas):
    def __init__(self) -> None:
        super().__init__("Decoder figures")
        explain(
            self,
            "Decoder figures",
            "How far the worst lamp is from its 0 or 1: for this picture, and if the right output "
            "were 0.99 and the others 0.01. Then how many of the test images are read right.",
        )
        self.lines: tuple[tuple[str, str], ...] = ()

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

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Bit lamps", every_ms=50)
        self.weight = decoder.WEIGHT

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        if digits_of(scene.dataset):
            self.setAccessibleDescription("".join(span.text for span in self._headline()))

    def draw(self, painter: QPainter) -> None:
        scene, area, digits = self.scene, self.area, digits_of(self.scene.dataset)
        if not digits:
            return
        head = min(max(area.height() * 0.15, 24), 80)
        paint.spans(
            painter, QRectF(0, 0, area.width(), head), self._headline(), int(head * 0.85), "centre"
        )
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
        for unit, bit in np.argwhere(decoder.bits_of(np.array(digits))).tolist():
            carried = float(outputs[unit])
            thickness = (
                1 + 2.5 * carried * (self.weight / decoder.WEIGHT) ** 0.5
            ) * look.line_weight
            ink = colour("positive", 0.3 + 0.7 * carried)
            paint.line(painter, sources[unit].center(), lamps[bit].center(), ink, thickness)
        for digit, rect, output in zip(digits, sources, outputs, strict=True):
            paint.disc(painter, rect, scale_colour("activation", output), "outline")
            beside = QRectF(left, rect.top(), size, rect.height())
            paint.text(painter, beside, str(digit), size, "muted", "left")
        values = Reading.of(scene, self.weight).lamps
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
        reading = Reading.of(self.scene, self.weight)
        line = [
            Span(reading.bits, bold=True),
            Span(" = ", "muted"),
            Span(str(reading.number), bold=True),
        ]
        if self.scene.example.label is not None and reading.number == reading.wanted:
            line.append(Span(" ✓", "good", True))
        elif self.scene.example.label is not None or reading.number not in decoder.DIGITS:
            line.append(Span(" ✗", "bad", True))
        return line
