"""The pictures beside the landscape. Each shows the same moment from another side."""

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QMouseEvent, QPainter

from nnviz.descent import measurements as measured
from nnviz.descent.landscapes import examples, neurons
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import fixed, number
from nnviz.ui.pages.descent import drawing, words
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.pages.descent.drawing import KEY_HEIGHT, Frame, RollView, racer_ink
from nnviz.ui.theme import colour


def key_line(area: QRectF, index: int) -> QRectF:
    return QRectF(2, index * KEY_HEIGHT, area.width() - 2, KEY_HEIGHT)


def below_key(area: QRectF, lines: int) -> QRectF:
    return area.adjusted(56, lines * KEY_HEIGHT + 6, -14, -38)


def in_column(value: float) -> str:
    """With trailing zeros, so that the decimal points of a column stand in line."""
    if abs(value) >= 99.5:
        return number(value)
    return f"{value:z.{3 if abs(value) < 9.995 else 1}f}".replace("-", "−")


class StepTable(RollView):
    """The latest steps of the one ball, a row each."""

    def draw(self, painter: QPainter) -> None:
        shown, area = self.session.shown, self.area
        ball, names = shown.ball, words.variable_names(shown.settings)
        slope = [words.slope_name(shown.ground)] if len(names) == 1 else []
        edges = area.width() * np.array([0, 0.15, 0.42, 0.69, 0.98])
        size = min(17, int(area.width() / 17))
        count = max(1, int(area.height() / 29) - 1)

        def write(row: int, cells: list[str], ink: str, bold: bool = False) -> None:
            for left, right, cell in zip(edges[:-1], edges[1:], cells, strict=True):
                place = QRectF(left, row * 29, right - left, 28)
                paint.spans(painter, place, [Span(cell, ink, bold)], size, "right")

        write(0, ["Step", *names, *slope, notation.cost()], "muted")
        paint.line(painter, QPointF(0, 28), QPointF(area.width(), 28), "border")
        for row, step in enumerate(range(len(ball.path))[-count:], start=1):
            v, is_last = ball.path[step], step == ball.updates
            values = [*v, *(shown.ground.gradient(v) if slope else ()), ball.costs[step]]
            if is_last:
                paint.box(
                    painter, QRectF(0, row * 29 + 1, area.width(), 27), "accent_soft", None, 6
                )
            write(row, [str(step), *(in_column(value) for value in values)], "text", is_last)


class Standings(RollView):
    """Each racer's cost, and how much of the way to the nearest minimum it has come."""

    def draw(self, painter: QPainter) -> None:
        shown, area = self.session.shown, self.area
        pitch = min(area.height() / len(shown.racers), 104)
        is_wide = area.width() > 270
        size = 18 if is_wide else 14
        for index, racer in enumerate(shown.racers):
            ink, line = racer_ink(index), QRectF(2, index * pitch, area.width() - 4, pitch * 0.38)
            paint.spans(painter, line, [Span(racer.title, ink, True)], size)
            cost = [
                Span(f"{notation.cost()} = " * is_wide, "muted"),
                Span(number(racer.cost), bold=True),
            ]
            paint.spans(painter, line, cost, size, "right")
            bar = QRectF(line.left(), line.bottom(), line.width(), pitch * 0.12)
            paint.box(painter, bar, "sunken", None, 5)
            whole, left = (measured.distances(shown, v).min() for v in racer.path[[0, -1]])
            come = 1 - min(left / whole, 1) if whole else 1
            paint.box(painter, bar.adjusted(0, 0, (come - 1) * bar.width(), 0), ink, None, 5)
            below = QRectF(line.left(), bar.bottom(), line.width(), pitch * 0.3)
            paint.spans(painter, below, [Span(words.standing(racer, left), "muted")], 15)


class Fit(RollView):
    """The examples, and the curve of the neuron that each ball stands for."""

    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "The neuron's fit")
        session.moved.connect(self.update)

    def draw(self, painter: QPainter) -> None:
        session, (inputs, targets) = self.session, examples()
        if session.settings.landscape != "neuron":
            return
        left, right = float(inputs.min()) - 0.4, float(inputs.max()) + 0.4
        frame = Frame(below_key(self.area, 1), (left, -0.1), (right, 1.1))
        frame.draw_axes(painter, "Input x", f"Output {notation.output()}")
        drawing.dots(painter, frame.places(np.hstack([inputs, targets])), colour("accent", 0.4), 9)
        x = np.linspace(frame.low[0], frame.high[0], 61)
        for index, (before, after) in enumerate(
            zip(session.shown.racers, session.descent.racers, strict=True)
        ):
            outputs = neurons(session.between(before.position, after.position)).outputs(x[:, None])
            frame.draw_curve(painter, x, outputs[:, 0], racer_ink(index), 3)
        entries = [("Examples", "accent")]
        if len(session.shown.racers) == 1:
            w, b = session.shown.ball.position
            formula = f"{fixed(w)}x {'−' if b < 0 else '+'} {fixed(abs(b))}"
            entries.append((f"{notation.function('sigmoid')}({formula})", racer_ink(0)))
        drawing.key(painter, key_line(self.area, 0), entries)


class CirclePlot(RollView):
    """The estimated and the true change in cost, for a step in each direction."""

    @property
    def frame(self) -> Frame:
        change = measured.round_the_circle(self.session.shown)
        both = np.concatenate([change.estimated, change.true])
        margin = max(float(np.ptp(both)) * 0.08, 1e-12)
        return Frame(below_key(self.area, 2), (0, both.min() - margin), (360, both.max() + margin))

    def draw(self, painter: QPainter) -> None:
        shown, cost = self.session.shown, notation.cost()
        if shown.settings.mode != "circle":
            return
        frame, change = self.frame, measured.round_the_circle(shown)
        angles = range(0, 361, 90 if frame.rect.width() > 150 else 180)
        frame.draw_axes(painter, f"Angle θ from ∇{cost} (°)", f"Δ{cost}", angles)
        paint.line(painter, frame.place((0, 0)), frame.place((360, 0)), "outline")
        angle, chosen = shown.settings.angle, measured.coming_change(shown)
        top, bottom = frame.place((angle, frame.high[1])), frame.place((angle, frame.low[1]))
        paint.line(painter, top, bottom, "text", 1.5)
        curves = [
            (f"∇{cost}·Δv", "positive", change.estimated, chosen.estimated),
            (f"True Δ{cost}", "negative", change.true, chosen.true),
        ]
        for index, (name, ink, values, value) in enumerate(curves):
            if not self.session.concealed:
                frame.draw_curve(painter, measured.ANGLES[::4], values[::4], ink, (5, 2.5)[index])
                drawing.ball(painter, frame.place((angle, float(value))), ink, (18, 13)[index])
                if np.ptp(values) > 1e-12:
                    name += f", lowest at {measured.ANGLES[values.argmin()]:g}°"
            drawing.key(painter, key_line(self.area, index), [(name, ink)])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.session.turn(round(min(max(float(self.frame.value(self.at(event))[0]), 0), 360)))


class Cloud(RollView):
    """Mini-batch gradients round the true one, all taken where the full-batch ball stands."""

    def draw(self, painter: QPainter) -> None:
        shown = self.session.shown
        if shown.settings.mode != "batches":
            return
        *noisy, full = shown.racers
        clouds = [measured.gradient_cloud(full.position, racer.batch or 1) for racer in noisy]
        low, high = clouds[0].min(axis=0).clip(max=0), clouds[0].max(axis=0).clip(min=0)
        margin = max(float((high - low).max()) * 0.07, 1e-12)
        frame = Frame.to_scale(below_key(self.area, 3), low - margin, high + margin)
        w, b = words.variable_names(shown.settings)
        frame.draw_axes(painter, f"∂{notation.cost()}/∂{w}", f"∂{notation.cost()}/∂{b}")
        for ends in (np.array([frame.low, frame.high]) * axis for axis in np.eye(2)):
            drawing.trace(painter, frame.places(ends), "border", 1)
        for index, (racer, cloud) in enumerate(zip(noisy, clouds, strict=True)):
            name = racer.title
            if not self.session.concealed:
                drawing.dots(painter, frame.places(cloud), colour(racer_ink(index), 0.6), 7)
                name += f": spread {number(measured.spread(full.position, racer.batch or 1), 2)}"
            drawing.key(painter, key_line(self.area, index), [(name, racer_ink(index))])
        true = shown.ground.gradient(full.position)
        drawing.arrow(painter, frame.place((0, 0)), frame.place(true), racer_ink(2))
        drawing.dots(painter, frame.places([true]), racer_ink(2), 6)
        name = f"True ∇{notation.cost()}: length {number(np.hypot(*true), 2)}"
        drawing.key(painter, key_line(self.area, 2), [(name, racer_ink(2))])


class StepArithmetic(RollView):
    background = "window"

    def line(self) -> list[Span]:
        return words.arithmetic(self.session.shown, self.session.concealed)

    def draw(self, painter: QPainter) -> None:
        paint.spans(painter, self.area.adjusted(4, 0, 0, 0), self.line(), 19)
