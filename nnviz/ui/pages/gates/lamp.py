"""An output neuron as a lamp, with its exact value beneath."""

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QPainter, QPainterPath, QRadialGradient
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import SMOOTH
from nnviz.ui.theme import colour
from nnviz.ui.widgets.controls import STRETCH, Figure, Label, row

GLOW = 1.5  # its radius, in radii of the lamp


def draw_glow(painter: QPainter, lamp: QRectF, level: float) -> None:
    if level > 0.02:
        radius = lamp.width() / 2 * GLOW
        glow = QRadialGradient(lamp.center(), radius)
        glow.setColorAt(1 / GLOW, colour("active", round(0.45 * level, 2)))
        glow.setColorAt(1, colour("active", 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        painter.drawEllipse(lamp.center(), radius, radius)


def draw_bulb(painter: QPainter, lamp: QRectF, ink: paint.Ink) -> None:
    bulb = QPainterPath(QPointF(10, 15))  # in hundredths of the lamp
    bulb.arcTo(QRectF(-20, -29, 40, 40), -48, 276)
    bulb.lineTo(-10, 15)
    bulb.closeSubpath()
    for half, y in ((9, 22), (5, 29)):
        bulb.moveTo(-half, y)
        bulb.lineTo(half, y)
    with paint.saved(painter):
        painter.translate(lamp.center())
        painter.scale(lamp.width() / 100, lamp.width() / 100)
        painter.strokePath(bulb, paint.pen(ink, 4))


class LampReading(QWidget):
    """Five decimals, after "≈" where they round a sigmoid to 0 or 1."""

    def __init__(self, unit: int) -> None:
        super().__init__()
        self._unit = unit
        self.about = Label("≈", "heading")
        self.figure = Figure("Second output" if unit else "Output", "0.00000", "heading")
        self.figure.setObjectName("gate-output-2" if unit else "gate-output")
        self.figure.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(STRETCH, self.about, self.figure, STRETCH, spacing=0))

    def show_scene(self, scene: Scene) -> None:
        if self._unit < scene.sizes[-1]:
            value, kind = float(scene.a(-1)[self._unit]), scene.network.output_activation
            places = 0 if kind == "step" else 5
            written = f"{value:z.{places}f}" if abs(value) < 10 else f"{value:.3g}"
            is_rounded = kind in SMOOTH and abs(float(written)) in (0, 1)
            self.figure.reserve("-" * (value < 0) + "0.00000")
            self.figure.setVisible(not (scene.walk and scene.walk.shows_delta(scene.last)))
            self.figure.setText("?" if scene.answer_is_hidden else written)
            self.about.setVisible(
                is_rounded and not (scene.answer_is_hidden or self.figure.isHidden())
            )
