"""A pyqtgraph plot in the app's style. Its ranges, log mode and wheel zoom are pyqtgraph's own."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy import ndarray
from numpy.typing import ArrayLike
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QTransform
from PyQt6.QtWidgets import QFrame, QSizePolicy

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import LINE, SIZE, Axis
from nnviz.ui.theme import colour, font, look

MARK_HEIGHT = 0.14  # of the plot
LABEL_GAP = 9


class Series(NamedTuple):
    """*Marks* are short upright strokes, and a *cursor* is one as tall as the plot."""

    x: ArrayLike
    y: ArrayLike
    ink: paint.Ink = "text"
    width: float = 1.5
    style: Literal["line", "dashed", "dots", "arrow", "marks", "cursor", "unseen"] = "line"
    in_range: bool = True  # whether the automatic ranges make room for it
    label: str = ""  # written at its end, if the plot has room for labels


class Trace(pg.PlotCurveItem):
    """A series drawn in design units, not in the data's: quick when wide, the right width at any
    scale factor, and plain lines in an SVG."""

    series = Series((), ())
    _logs = (False, False)

    def set_series(self, series: Series) -> None:
        self.series, values = series, np.array(series[:2], float)
        with np.errstate(all="ignore"):
            values[list(self._logs)] = np.log10(values[list(self._logs)])
        self.setData(*np.where(np.isfinite(values), values, np.nan), pen=None)

    def setLogMode(self, x: bool, y: bool) -> None:
        self._logs = (x, y)
        self.set_series(self.series)

    def dataBounds(self, *args: Any, **options: Any) -> tuple:
        return super().dataBounds(*args, **options) if self.series.in_range else (None, None)

    def boundingRect(self) -> QRectF:
        """The whole plot, which spares pyqtgraph measuring the data for each frame."""
        view = self.getViewBox()  # its own viewRect is cached, and goes stale
        return view.viewRect() if isinstance(view, pg.ViewBox) else QRectF()

    def paint(self, painter: QPainter, *_: object) -> None:
        to_units = self.sceneTransform() * QTransform.fromScale(1 / look.scale, 1 / look.scale)
        points = np.column_stack(self.getData()) * (to_units.m11(), to_units.m22())
        points += to_units.dx(), to_units.dy()
        painter.setTransform(to_units.inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter, points, to_units.mapRect(self.boundingRect()))

    def draw(self, painter: QPainter, points: ndarray, view: QRectF) -> None:
        ink, width, style = self.series[2:5]
        low, high = np.reshape(view.getCoords(), (2, 2))
        if style == "dots" or (style == "line" and len(points) == 1):
            paint.dots(painter, points[((low <= points) & (points <= high)).all(1)], ink, width)
        elif style == "arrow":
            paint.arrow(painter, QPointF(*points[0]), QPointF(*points[1]), ink, width)
        elif style != "unseen":
            starts, ends = points[:-1], points[1:]
            if style == "marks":
                reach = np.array([0, MARK_HEIGHT * view.height() / 2])
                starts, ends = points - reach, points + reach
            elif style == "cursor":
                starts, ends = (np.array([[points[0, 0], y]]) for y in (low[1], high[1]))
            painter.setPen(paint.pen(ink, width * look.line_weight, style == "dashed"))
            paint.segments(painter, _cut(starts, ends, low, high))


def _cut(starts: ndarray, ends: ndarray, low: ndarray, high: ndarray) -> ndarray:
    """The parts of segments between two corners. An SVG is not clipped, and zooming in gives
    coordinates too large for Qt."""
    way = ends - starts
    with np.errstate(all="ignore"):
        first, last = np.sort([(low - starts) / way, (high - starts) / way], axis=0)
        enter, leave = first.max(1, initial=0)[:, None], last.min(1, initial=1)[:, None]
        return np.hstack([starts + enter * way, starts + leave * way])[(enter <= leave)[:, 0]]


def spread(places: list[float], gap: float, low: float, high: float) -> list[float]:
    """The nearest places to these rising ones that are a gap apart, and between the bounds."""
    steps = gap * np.arange(len(places))
    blocks: list[list[float]] = []  # neighbours that push each other move as one
    for place in np.subtract(places, steps).tolist():
        blocks.append([place])
        while len(blocks) > 1 and np.mean(blocks[-2]) > np.mean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    even = np.array([sum(block) / len(block) for block in blocks for _ in block])
    return (even.clip(low, high - gap * (len(places) - 1)) + steps).tolist()


class Plot(pg.PlotWidget):
    pointed = pyqtSignal(object)  # the x under the mouse, or None once it has left
    dragged = pyqtSignal(float)
    double_clicked = pyqtSignal()

    def __init__(self, name: str) -> None:
        axes = {side: Axis(side) for side in ("bottom", "left")}
        super().__init__(axisItems=axes, enableMenu=False)  # its SVG exporter fails on current Qt
        self.setAccessibleName(name)
        self.setObjectName(name.lower().replace(" ", "-"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A trace claims the whole plot, so there is nothing to gain from partial repaints.
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.item, self.axes = self.getPlotItem(), axes
        self.item.hideButtons()
        self.item.layout.setAlignment(axes["left"], Qt.AlignmentFlag.AlignRight)
        self.item.setMouseEnabled(False, False)
        self.item.showGrid(y=True)
        self.traces: dict[str, Trace] = {}
        self._titles = ("", "", False)
        self._label_room, self._unit = 0.0, ""
        self._pressed_at: float | None = None
        look.changed.connect(self._apply_look)
        self._apply_look()

    def show_series(self, series: Mapping[str, Series], kind: type[Trace] = Trace) -> None:
        """These and no others, the last on top. An unseen one only widens the ranges."""
        for name in self.traces.keys() - series.keys():
            self.traces[name].hide()
        for depth, (name, one) in enumerate(series.items()):
            if name not in self.traces:
                self.traces[name] = kind()
                self.item.addItem(self.traces[name])
            self.traces[name].set_series(one)
            self.traces[name].setZValue(depth)
            self.traces[name].show()

    def set_titles(self, x: str, y: str, percent: bool = False) -> None:
        """These are read as markup, so they must not hold users' text."""
        if (x, y, percent) != self._titles:
            self._titles, self.axes["left"].percent = (x, y, percent), percent
            self._apply_look()

    def keep_room_for_labels(self, width: float, unit: str) -> None:
        """To the right of the lines. `unit` stands there too, after the last tick."""
        if (width, unit) != (self._label_room, self._unit):
            self._label_room, self._unit = width, unit
            self._apply_look()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self._label_room:
            with paint.saved(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(look.scale, look.scale)
                self._draw_labels(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A click is no drag, since it may be half of a double click."""
        x = self.item.vb.mapSceneToView(QPointF(event.position())).x()
        if self._pressed_at is not None and abs(event.position().x() - self._pressed_at) > 3:
            self._pressed_at = -math.inf
            self.dragged.emit(x)
        self.pointed.emit(x)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().x()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()

    def contextMenuEvent(self, event: QEvent) -> None:
        event.ignore()  # for the panel

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def _draw_labels(self, painter: QPainter) -> None:
        box = self.item.vb
        frame = QTransform.fromScale(1 / look.scale, 1 / look.scale).mapRect(
            box.sceneBoundingRect()
        )
        left = frame.right() + LABEL_GAP
        paint.text(
            painter,
            QRectF(left + 8, frame.bottom() + 5, 0, LINE),
            self._unit,
            SIZE,
            "muted",
            "left",
        )
        ends = []
        for trace in self.traces.values():
            if trace.isVisible() and trace.series.label and len(trace.xData):
                end = box.mapViewToScene(QPointF(trace.xData[-1], trace.yData[-1])) / look.scale
                if frame.top() - 1 <= end.y() <= frame.bottom() + 1:
                    ends.append((end, trace.series))
        ends.sort(key=lambda one: one[0].y())
        heights = spread([end.y() for end, _ in ends], LINE, frame.top() + 7, frame.bottom() - 5)
        for (end, series), y in zip(ends, heights, strict=True):
            ink = "muted" if series.ink == "outline" else series.ink
            is_far = (
                frame.left() + 0.02 * frame.width() < end.x() < frame.right() - 0.4 * frame.width()
            )
            if is_far and np.size(series.x) > 1:  # from a lone dot it would pass for a curve
                paint.line(
                    painter, end, QPointF(left - 3, y), paint.blend(ink, 0.4), 1, dashed=True
                )
            is_bold = series.style == "line"
            words = paint.elided(series.label, self._label_room - LABEL_GAP, SIZE, is_bold)
            paint.text(painter, QRectF(left, y, 0, 0), words, SIZE, ink, "left", is_bold)

    def _apply_look(self) -> None:
        self.setBackground(colour("surface"))
        for axis, title in zip(self.axes.values(), self._titles, strict=False):
            axis.enableAutoSIPrefix(False)
            axis.setZValue(-1000)  # its grid goes behind the curves
            axis.setPen(colour("border"))
            axis.setTextPen(colour("muted"))
            axis.setLabel(title, color=look.tokens.muted, **{"font-size": f"{look.px(SIZE)}px"})
            axis.setStyle(tickFont=font(look.px(SIZE)), tickLength=0, tickTextOffset=look.px(4))
            axis.setStyle(tickAlpha=200)
            axis.resizeEvent()  # centres the title, which setLabel does not
        self.item.layout.setColumnMinimumWidth(0, look.px(48 * bool(self._label_room)))
        self.axes["bottom"].setHeight(look.px(36 if self._titles[0] else 22))
        self.item.layout.setContentsMargins(1, look.px(8), look.px(self._label_room or 8), 0)
