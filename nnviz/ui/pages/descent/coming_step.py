"""What is drawn at the one ball: the gradient, and the step that follows from it."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter

from nnviz.descent.measurements import arrow_scale, coming_change, heading
from nnviz.descent.run import Descent, turned
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent import explanations
from nnviz.ui.pages.descent.ground import Ground, draw_lines
from nnviz.ui.pages.descent.hops import draw_head
from nnviz.ui.pages.descent.labels import Labels, unit
from nnviz.ui.theme import colour, look

SHORTEST_POINTER = 56  # so that a direction can be seen and grabbed, however small ε is
TANGENT = 90
ALONG = np.linspace(0, 1, 17)[:, None]


class ComingStep:
    def __init__(self, ground: Ground, shown: Descent, concealed: bool) -> None:
        self._ground, self._shown = ground, shown
        self._here, self._step = shown.ball.position, coming_change(shown).steps
        self._is_circle = shown.settings.mode == "circle"
        self._shows_step = self._is_circle or not (concealed or shown.has_ended)
        self._uphill = arrow_scale(shown.settings) * shown.gradient
        if shown.surface.variables == 1 and shown.settings.has_fixed_length:
            self._uphill = np.zeros(1)  # only its sign counts, and the tangent shows that
        self._lines: dict[bytes, tuple[ndarray, ndarray]] = {}
        self._pointer = max(shown.settings.length, SHORTEST_POINTER / ground.scale)

    def draw(self, painter: QPainter) -> None:
        if self._shown.surface.variables == 1:
            self._draw_tangent(painter)
        elif self._is_circle:
            self._draw_circle(painter)
        self._draw_arrow(painter, self._uphill, "gradient", 4.5)
        if self._shows_step:
            self._draw_arrow(painter, self._step, "text", 3)

    def write_labels(self, labels: Labels) -> None:
        shown, settings = self._shown, self._shown.settings
        uphill, step = self._line(self._uphill)[0], self._line(self._step)[0]
        labels.keep_clear_round(np.vstack([uphill[::4], step[::4]]), 10)
        if self._is_circle:
            handle = self._line(unit(self._step) * self._pointer)[0][-1]
            labels.keep_clear_round(handle[None], 20)
            labels.write_beside(handle, handle - step[0], "text", "Δv")
        if shown.has_ended and shown.gradient.any():
            return
        slope = explanations.slope_name(shown.surface)
        scale = number(arrow_scale(settings)) if settings.has_fixed_length else notation.rate()
        names, tip = [f"{scale} {slope}"] * bool(self._uphill.any()), uphill[-1]
        if shown.surface.variables == 1:
            names = [f"{name} = {number(float(self._uphill[0]))}" for name in names]
            size = f"slope {explanations.signed(shown.gradient[0])}"
            way = np.array([np.sign(shown.gradient[0]), 1])
            labels.keep_clear_round(self._ground.places(self._here + ALONG * self._step), 12)
        else:
            size, way = f"‖{slope}‖ = {number(shown.gradient_length)}", uphill[-1] - uphill[0]
        if self._is_circle and np.linalg.norm(self._uphill) < self._pointer:
            tip = self._line(heading(shown) * self._pointer)[0][-1]
        labels.write_beside(tip, way, "gradient", *names, size)

    def _line(self, move: ndarray) -> tuple[ndarray, ndarray]:
        """Places from the ball, and whether they are seen. Over a curve, a move is level."""
        if (key := move.tobytes()) not in self._lines:
            points = self._here + ALONG * move
            places = self._ground.places(points)
            if len(move) == 1:
                places[:, 1] = places[0, 1]
            self._lines[key] = places, self._ground.sees(points)
        return self._lines[key]

    def _draw_arrow(self, painter: QPainter, move: ndarray, ink: str, width: float) -> None:
        line, seen = self._line(move)
        left = np.linalg.norm(line[-1] - line, axis=1)
        if left[0] < 3:
            return
        head = min(4.2 * width, 0.6 * left[0])
        shaft = max(int((left >= head).sum()), 1)
        way = unit(line[-1] - line[shaft - 1])
        stem = np.vstack([line[:shaft], line[-1] - way * head])
        painter.setPen(paint.pen(ink, min(width, head / 2.5) * look.line_weight))
        if seen.all():
            painter.drawPolyline(paint.polygon(stem))
        else:
            draw_lines(painter, stem[None], seen[None, : shaft + 1])
        if seen[-1]:
            draw_head(painter, line[-1], way, ink, head)

    def _draw_tangent(self, painter: QPainter) -> None:
        before, centre, after = self._ground.places(self._here + np.array([[-1e-4], [0], [1e-4]]))
        reach = unit(after - before) * TANGENT
        paint.line(painter, QPointF(*centre - reach), QPointF(*centre + reach), "gradient", 3)
        if self._shows_step:
            landing = QPointF(*self._ground.places((self._here + self._step)[None])[0])
            end = QPointF(landing.x(), centre[1])
            paint.line(painter, end, landing, "text", 1.3, dashed=True)
            paint.disc(painter, paint.square(landing, 11), "surface", "text", 2)

    def _draw_circle(self, painter: QPainter) -> None:
        shown, uphill = self._shown, heading(self._shown)
        self._draw_arc(painter, uphill * shown.settings.length, 360, "text")
        if shown.gradient.any():
            self._draw_arc(painter, uphill * 26 / self._ground.scale, shown.settings.angle, "text")
        for way, ink in ((uphill, "gradient"), (unit(self._step), "text")):
            line, seen = self._line(way * self._pointer)
            painter.setPen(paint.pen(colour(ink, 0.7), 1))
            draw_lines(painter, line[None], seen[None])
        paint.disc(painter, paint.square(QPointF(*line[-1]), 18), "surface", "accent", 3)

    def _draw_arc(self, painter: QPainter, first: ndarray, degrees: float, ink: str) -> None:
        points = self._here + turned(first, np.linspace(0, degrees, 61))[None]
        painter.setPen(paint.pen(ink, 1.6 * look.line_weight))
        draw_lines(painter, self._ground.places(points), self._ground.sees(points))
