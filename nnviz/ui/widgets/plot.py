"""A pyqtgraph plot in the app's style, whose axes stay still for as long as they can."""

import math

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QPen, QWheelEvent
from PyQt6.QtWidgets import QFrame, QSizePolicy

from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import number
from nnviz.ui.theme import colour, font, look

_ROUND = (1, 1.5, 2, 3, 5, 10)


def round_up(value: float) -> float:
    """The next round number: 1, 1.5, 2, 3, 5, 10 and so on."""
    if not 1e-30 < value < 1e30:
        return 1.0
    unit = 10.0 ** math.floor(math.log10(value))
    return unit * next(step for step in _ROUND if unit * step >= value * (1 - 1e-9))


def curve_pen(ink: str, width: float, alpha: float = 1.0, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    width *= look.scale * look.line_weight
    return pg.mkPen(colour(ink, alpha), width=width, style=style)


class Trace(pg.PlotCurveItem):
    """A curve drawn in pixels, not in the data's units: quick when wide, the right width at any
    scale factor, and plain lines in an SVG. A single point is a dot."""

    def paint(self, painter: QPainter, *_: object) -> None:
        x, y = self.getData()
        if x is None or not len(x):
            return
        to_pixels, pen = self.sceneTransform(), QPen(self.opts["pen"])
        points = np.column_stack(
            [x * to_pixels.m11() + to_pixels.dx(), y * to_pixels.m22() + to_pixels.dy()]
        )
        ends = np.hstack([points[:-1], points[1:]])[:: 2 if self.opts["connect"] == "pairs" else 1]
        pen.setCosmetic(False)
        painter.setTransform(to_pixels.inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        paint.segments(painter, ends[np.isfinite(ends).all(axis=1)])
        if len(points) == 1 and np.isfinite(points).all():
            paint.disc(painter, paint.square(QPointF(*points[0]), pen.widthF()), pen.color())

    def boundingRect(self) -> QRectF:
        """The whole plot, which spares pyqtgraph measuring the data for each frame."""
        return self.viewRect() or QRectF()


class Plot(pg.PlotWidget):
    pointed = pyqtSignal(object)  # the x under the mouse, or None once it has left
    dragged = pyqtSignal(float)

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)  # the menu's SVG exporter fails on current Qt
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A trace claims the whole plot, so there is nothing to gain from partial repaints.
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.item = self.getPlotItem()
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self._titles = ("", "")
        self._ranges = (1.0, 0.0, 1.0, False)
        self._grid = self.add_curve()
        self.item.vb.sigResized.connect(self._apply_ranges)
        look.changed.connect(self._dress)
        self._dress()

    def add_curve(self) -> Trace:
        curve = Trace()
        self.item.addItem(curve, ignoreBounds=True)
        return curve

    def set_titles(self, x: str, y: str) -> None:
        """These are read as markup, so they must not hold users' text."""
        if (x, y) != self._titles:
            self._titles = (x, y)
            self._dress()

    def set_ranges(self, right: float, bottom: float, top: float, percent: bool = False) -> None:
        """The x axis runs from 0 to `right`. Moving an axis is the dearest thing a plot does."""
        if (right, bottom, top, percent) != self._ranges:
            self._ranges = (right, bottom, top, percent)
            self._apply_ranges()

    def _apply_ranges(self) -> None:
        right, bottom, top, percent = self._ranges
        margin = (top - bottom) * 0.07
        limits = {
            "xRange": (-right * 0.01, right * 1.05),
            "yRange": (bottom - margin, top + margin),
        }
        self.item.setRange(**limits, padding=0)
        parts = 3 if f"{right:e}".startswith(("3.0", "1.5")) else 4 if f"{right:e}"[0] == "2" else 5
        parts = parts if self.item.vb.width() > look.px(38 * parts) else 1
        xs = [right * part / parts for part in range(parts + 1)]
        is_tall = self.item.vb.height() > look.px(220)
        ys = np.linspace(bottom, top, 11 if is_tall and percent else 6 if is_tall else 3).tolist()
        self._grid.setData(np.tile(limits["xRange"], len(ys)), np.repeat(ys, 2), connect="pairs")
        self.item.getAxis("bottom").setTicks([[(x, _tick(x)) for x in xs]])
        self.item.getAxis("left").setTicks(
            [[(y, f"{y * 100:g} %" if percent else _tick(y)) for y in ys]]
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = self.item.vb.mapSceneToView(QPointF(event.position())).x()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(x)
        self.pointed.emit(x)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def _dress(self) -> None:
        self.setBackground(colour("surface"))
        style = {"color": look.tokens.muted, "font-size": f"{look.px(13)}px"}
        for side, title in zip(("bottom", "left"), self._titles, strict=True):
            axis = self.item.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colour("border"))
            axis.setTextPen(colour("muted"))
            axis.setTickPen(colour("border"))
            axis.setLabel(title, **style)
            axis.setStyle(tickFont=font(look.px(13)), tickLength=0, tickTextOffset=look.px(4))
            axis.setStyle(hideOverlappingLabels=False)
        self.item.getAxis("left").setWidth(look.px(64))
        self.item.getAxis("bottom").setHeight(look.px(36))
        self.item.getAxis("left").resizeEvent()  # centres the title, which setLabel does not
        self.item.getAxis("bottom").resizeEvent()
        self.item.layout.setContentsMargins(1, look.px(3), look.px(8), 0)
        self._grid.setPen(curve_pen("border", 0.7))


def _tick(value: float) -> str:
    if 0 < value < 0.001:
        return f"{value:.1e}".replace(".0", "").replace("-0", "−")
    return f"{value / 1000:g}k" if 10_000 <= value < 1e6 else number(value)
