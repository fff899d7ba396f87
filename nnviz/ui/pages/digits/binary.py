"""The binary decoder, attached to the live network as one more layer."""

import numpy as np
from PyQt6.QtCore import QPoint, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QBoxLayout, QWidget

from nnviz.analysis import decoder
from nnviz.analysis.decoder import LEAST_WEIGHT, MOST_WEIGHT, Decoded, accuracies, digits_of
from nnviz.analysis.predictions import Predictions
from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas, SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.numbers import level, number, percent
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import scale_colour
from nnviz.ui.views.network.picture import NetworkPicture
from nnviz.ui.widgets.controls import Button, Figure, column, explain, row
from nnviz.ui.widgets.value_slider import ValueSlider

WEIGHTS = {at: at / 10 for at in range(10 * LEAST_WEIGHT, 10 * MOST_WEIGHT + 1)}  # of the slider
LEAST_LINE = 20
FIGURES_TIP = (
    "How far the worst lamp is from its 0 or 1: for this picture, and if the right output "
    "were 0.99 and the others 0.01. Then how many of the test images are read right."
)


class Binary(QWidget):
    closed = pyqtSignal()

    def __init__(
        self,
        view_model: ViewModel,
        predictions: BackgroundResult[Predictions],
        network: NetworkPicture,
    ) -> None:
        super().__init__()
        self._view_model, self._predictions = view_model, predictions
        self.lamps = Lamps(view_model, "Bit lamps", every_ms=KEY_FRAMES)
        self.lamps.network = network
        self.figures = Figures("Decoder figures")
        explain(self.figures, "Decoder figures", FIGURES_TIP)
        tip = "The weight w of every edge. Each lamp's bias is −w/2"
        self.slider = ValueSlider("Decoder weight", tip, WEIGHTS)
        self.slider.chosen.connect(self.set_weight)
        self._weight_figure = Figure("Weight", "w = 00.00", "title")
        weight = row(self._weight_figure, self.slider)
        self._close = Button(
            "Remove the decoder", "Back to the ten outputs", self.closed.emit, kind="link"
        )
        self._numbers = column(weight, self.figures, self._close, spacing=2)
        self._numbers.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(self.lamps, self._numbers, spacing=22))
        view_model.watch(self, self._show, every_ms=100)
        predictions.changed.connect(self._predictions_arrived)
        self.set_weight(decoder.WEIGHT)

    def set_weight(self, weight: float) -> None:
        self.weight = self.lamps.weight = weight
        self.slider.show_nearest(weight)
        self._weight_figure.setText(f"w = {number(self.weight, 4)}")
        self._view_model.set()

    def resizeEvent(self, event: object) -> None:
        """With room, the figures stand beside the lamps, which then have the whole height."""
        is_wide, ways = self.width() > look.px(400), QBoxLayout.Direction
        self.layout().setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self.layout().setStretch(0, 1)
        self.layout().setStretch(1, int(is_wide))
        self.lamps.has_whole_height = is_wide
        self.figures.setFixedHeight(look.px(4 * (30 if is_wide else LEAST_LINE)))

    def _predictions_arrived(self) -> None:
        if self.isVisible():
            self._show(self._view_model.scene)

    def _show(self, scene: Scene) -> None:
        if not digits_of(scene.dataset):
            return
        self._close.setVisible(not (self._view_model.in_lesson or look.presenting))
        self._predictions.refresh()
        predictions, error = self._predictions.result, Decoded.of(scene, self.weight).error
        scores = ["?" if scene.concealed else "…"] * 2
        if predictions and not scene.concealed:
            scores = [percent(share) for share in accuracies(predictions, self.weight)]
        self.figures.show_lines(
            ("Worst bit’s error", "?" if scene.answer_is_hidden else number(error, 2)),
            ("… for 0.99, 0.01", number(decoder.ideal_error(self.weight), 2)),
            ("Accuracy of bits", scores[0]),
            ("… of ten outputs", scores[1]),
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
        size = int(min(max(self.area.width() / 15, 14), pitch * 0.75))
        for index, (title, value) in enumerate(self.lines):
            line, leads = QRectF(0, index * pitch, self.area.width(), pitch), index % 2 == 0
            ink = "text" if leads else "muted"
            paint.text(painter, line, value, size, ink, "right", leads)
            line.setRight(line.right() - paint.text_width(value, size, leads) - 6)
            paint.spans(painter, line, [Span(title, ink)], size)


class Lamps(SceneView):
    """The ten outputs, an edge wherever the weight is not 0, and the four bits."""

    weight = decoder.WEIGHT
    network: NetworkPicture
    has_whole_height = False

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        if digits_of(scene.dataset):
            self.setAccessibleDescription("".join(span.text for span in self._headline()))

    def draw(self, painter: QPainter) -> None:
        scene, area, digits = self.scene, self.area, digits_of(self.scene.dataset)
        if not digits:
            return
        head = min(max(area.height() * 0.15, 24), 80, area.width() / 5.5)
        top = QRectF(0, 0, area.width(), head)
        paint.spans(painter, top, self._headline(), int(head * 0.85), "centre")
        height = area.height() - head
        width = min(area.width(), height * 1.5)
        left, pitch = (area.width() - width) / 2, height / len(digits)
        size, side = min(max(pitch - 4, 14), 22), min(height / 4 - 5, max(width / 3.4, 46), 84)
        sources = [
            paint.square(QPointF(left + size + pitch / 2, head + (unit + 0.5) * pitch), pitch - 3)
            for unit in range(len(digits))
        ]
        if beside := self._outputs_beside():
            left, sources = 0, beside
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
        for digit, rect, output in zip(digits * (not beside), sources, outputs, strict=False):
            paint.disc(painter, rect, scale_colour("activation", output), "outline")
            paint.text(
                painter,
                QRectF(left, rect.top(), size, rect.height()),
                str(digit),
                size,
                "muted",
                "left",
            )
        values = Decoded.of(scene, self.weight).lamps
        for place, rect, value in zip(decoder.PLACES, lamps, values, strict=True):
            fill = scale_colour("activation", 0 if hidden else value)
            paint.disc(painter, rect, fill, "outline", 1.5)
            words = "?" if hidden else level(value, "sigmoid")
            paint.text(
                painter, rect, words, max(side * 0.29, 14), paint.readable_on(fill), bold=True
            )
            after = QRectF(rect.right(), rect.top(), 1.9 * size, side)
            paint.text(painter, after, f"×{place}", size, "muted", "right")

    def _outputs_beside(self) -> list[QRectF]:
        """Where the network's own outputs are, if they stand just to the left."""
        network = self.network
        if not (self.has_whole_height and network.isVisible() and network.zoom == 1):
            return []
        corner = QPointF(self.mapFromGlobal(network.mapToGlobal(QPoint()))) / look.scale
        return [rect.translated(corner) for rect in network.drawing.layout.columns[-1].rects]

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
