"""The main picture: the balls, their paths and their next steps, on the ground."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from nnviz.descent.measurements import coming_change, heading
from nnviz.descent.run import Descent, turned
from nnviz.descent.settings import extent
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Viewport
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent import cost_map, explanations
from nnviz.ui.pages.descent.background import BOLD_STEPS, MARGIN, Background, points_of
from nnviz.ui.pages.descent.base_views import DescentCanvas, legend_entry, racer_ink
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import colour, look
from nnviz.ui.views.regions.view import ARROWS
from nnviz.ui.widgets.controls import explain

SNAP = 0.05  # so that a click can land exactly on a hilltop
SHORTEST_POINTER = 56  # so that a direction can be seen and grabbed, however small ε is


class LandscapeView(DescentCanvas):
    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "Landscape")
        explain(self, "Landscape", "Click, or use the arrow keys, to choose where to start")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._background = Background(session)
        self._turning = False
        self._pointed: QPointF | None = None
        session.moved.connect(self.update)

    @property
    def axes(self) -> Viewport:
        room = self.area.adjusted(MARGIN, 2, -7, -38)
        return cost_map.viewport_for(self.session.shown.surface, room)

    def readout(self) -> str:
        """The cost under the mouse."""
        if self._pointed is None:
            return ""
        v = self._snapped(self.axes.point_at(self._pointed))
        cost = float(self.session.shown.surface.cost(v))
        return f"At {explanations.vector(v)}, {notation.cost()} = {number(cost)}"

    def draw(self, painter: QPainter) -> None:
        shown, view = self.session.shown, self.axes
        rect = view.rect
        self._background.draw(painter, self.area.size(), view)
        balls = [
            view.place(self.session.between(points_of(before)[-1], points_of(after)[-1]))
            for before, after in zip(shown.racers, self.session.descent.racers, strict=True)
        ]
        with paint.saved(painter, clip=view.rect):
            for index, racer in enumerate(shown.racers):
                self._draw_path(painter, view.places(points_of(racer)), balls[index], index)
            if shown.settings.mode == "circle":
                self._draw_circle(painter, view, shown)
            elif len(balls) == 1 and shown.ball.ending != "diverged":
                self._draw_step(painter, view, shown)
            for index, centre in enumerate(balls):
                self._draw_ball(painter, rect, centre, index)
        if len(balls) > 1:
            self._draw_key(painter, rect, shown)
        if self._pointed is not None and rect.contains(self._pointed):
            below = QRectF(rect.left(), rect.bottom() + 19, rect.width() * 0.4, 18)
            paint.spans(painter, below, [paint.Span(self.readout(), "muted")], 13)
        if self.hasFocus():
            paint.box(painter, rect, outline="accent")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """On or inside the ε-circle, a drag turns the step. Anywhere else, it moves the start."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        view, settings = self.axes, self.session.settings
        self._turning = False
        if settings.mode == "circle":
            offset = view.point_at(self.at(event)) - self.session.descent.ball.position
            away, radius = np.linalg.norm(offset) * view.scale[0], settings.length * view.scale[0]
            self._turning = bool(10 < away < max(radius, SHORTEST_POINTER) + 16)
        self.mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointed = self.at(event)
        self.update()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            return
        view = self.axes
        value = view.point_at(self.at(event))
        if self._turning:
            descent = self.session.descent
            turn = complex(*(value - descent.ball.position)) / complex(*heading(descent))
            self.session.turn(round(float(np.angle(turn, deg=True))) % 360)
        else:
            self._start_at(value.clip(*np.reshape(view.extent, (2, 2)).T))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := ARROWS.get(Qt.Key(event.key()))) is None:
            event.ignore()
        else:
            start = self.session.settings.start
            self._start_at(np.add(start, 2 * SNAP * np.array(way[: len(start)])))

    def _snapped(self, value: ndarray) -> ndarray:
        surface = self.session.settings.surface
        snapped = (value[: surface.variables] / SNAP).round() * SNAP
        return snapped.clip(*extent(surface)).round(2) + 0.0

    def _start_at(self, value: ndarray) -> None:
        self.session.change("new start", "start", start=self._snapped(value).tolist())

    def _draw_key(self, painter: QPainter, rect: QRectF, shown: Descent) -> None:
        racers = enumerate(shown.racers)
        line = [span for at, racer in racers for span in legend_entry(racer.title, racer_ink(at))]
        width = min(paint.spans_width(line, 14), rect.width() - 16)
        plate = QRectF(rect.right() - width - 10, rect.top() + 6, width + 4, 24)
        paint.box(painter, plate, "surface", "border", 12)
        paint.spans(painter, plate.translated(10, 0), line, 14)

    def _draw_path(self, painter: QPainter, points: ndarray, ball: QPointF, index: int) -> None:
        ink = racer_ink(index)
        recent = np.vstack([points[-BOLD_STEPS:], (ball.x(), ball.y())])
        paint.curve(painter, recent, ink, 2.2 * look.line_weight)
        if self.session.shown.racers[index].batch != 1:
            paint.dots(painter, recent[:-1], ink, 7)
        paint.disc(painter, paint.square(QPointF(*points[0]), 10), "surface", ink, 2)

    def _draw_ball(self, painter: QPainter, rect: QRectF, centre: QPointF, index: int) -> None:
        if rect.contains(centre):
            side = 13 if self.session.settings.mode == "circle" else 22 - 3 * index
            paint.disc(painter, paint.square(centre, side), racer_ink(index), "surface", 2.5)
            return
        inner = paint.grown(rect, -16)
        x = min(max(centre.x(), inner.left()), inner.right())
        edge = QPointF(x, min(max(centre.y(), inner.top()), inner.bottom()))
        paint.arrow(painter, edge, _towards(edge, centre, 15), racer_ink(index), 4)
        label = _towards(edge, centre, -40)
        _draw_label(painter, label, "off the map", racer_ink(index), inner)

    def _draw_step(self, painter: QPainter, view: Viewport, shown: Descent) -> None:
        """The slope at the ball, and the step that follows from it."""
        here, step = points_of(shown.ball)[-1], coming_change(shown).steps
        centre = view.place(here)
        if not view.rect.contains(centre):
            return
        if shown.surface.variables == 1:
            along = _towards(centre, view.place(here + np.array([1, shown.gradient[0]])), 80)
            paint.line(painter, along, centre * 2 - along, "positive", 2.5 * look.line_weight)
            end = view.place((here[0] + step[0], here[1]))
            landing = view.place(points_of(shown.next.ball)[-1])
            if not self.session.concealed:
                paint.line(painter, end, landing, "muted", 1.2, dashed=True)
            slope = f"slope {explanations.signed(shown.gradient[0])}"
            side = -62 if shown.gradient[0] > 0 else 62
            _draw_label(painter, centre + QPointF(side, -34), slope, "positive", view.rect)
        else:
            end = view.place(here + step)
            if shown.gradient.any() and not shown.has_ended:
                self._draw_gradient(painter, view, shown, SHORTEST_POINTER)
        if not self.session.concealed:
            paint.arrow(painter, centre, end, "text")

    def _draw_gradient(
        self, painter: QPainter, view: Viewport, shown: Descent, reach: float
    ) -> None:
        """Only its direction: its length is in other units than the map's."""
        centre = view.place(shown.ball.position)
        uphill = view.place(shown.ball.position + heading(shown))
        side = 90 if shown.settings.angle > 180 else -90  # away from Δv
        aside = view.place(shown.ball.position + turned(heading(shown), side))
        label = _towards(centre, uphill, reach - 8) + _towards(centre, aside, 28) - centre
        _draw_label(painter, label, f"∇{notation.cost()}", "positive", view.rect)
        paint.arrow(painter, centre, _towards(centre, uphill, reach), "positive")

    def _draw_circle(self, painter: QPainter, view: Viewport, shown: Descent) -> None:
        centre, radius = view.place(shown.ball.position), shown.settings.length * view.scale[0]
        if not view.rect.contains(centre):
            return
        reach = max(radius, SHORTEST_POINTER)
        paint.disc(painter, paint.square(centre, 2 * radius), colour("surface", 0.5), "text", 1.5)
        if shown.gradient.any():
            first = round(float(np.angle(complex(*heading(shown)), deg=True)) * 16)
            painter.setPen(paint.pen("positive", 2))
            arc = paint.square(centre, 44)
            painter.drawArc(arc, first, round(shown.settings.angle * 16))
            self._draw_gradient(painter, view, shown, reach)
        end = view.place(shown.ball.position + coming_change(shown).steps)
        handle = _towards(centre, end, reach)
        paint.line(painter, end, handle, "text", 1.2, dashed=True)
        paint.disc(painter, paint.square(handle, 16), "surface", "accent", 2.5)
        _draw_label(painter, _towards(centre, end, reach + 30), "Δv", "text", view.rect)
        paint.arrow(painter, centre, end, "text")


def _towards(start: QPointF, goal: QPointF, distance: float) -> QPointF:
    way = goal - start
    return start + way * (distance / (float(np.hypot(way.x(), way.y())) or 1))


def _draw_label(painter: QPainter, centre: QPointF, text: str, ink: str, within: QRectF) -> None:
    """It can be read over anything, and is moved if need be to stay within the rectangle."""
    width = paint.text_width(text, 15, True) + 12
    left = min(max(centre.x() - width / 2, within.left() + 2), within.right() - width - 2)
    top = min(max(centre.y() - 11, within.top() + 2), within.bottom() - 24)
    paint.box(painter, QRectF(left, top, width, 22), "surface", "border", 11)
    paint.text(painter, QRectF(left, top, width, 22), text, 15, ink, bold=True)
