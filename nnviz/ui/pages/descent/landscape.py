"""The main picture: the balls, their hops and their next steps, on the ground."""

from typing import Literal

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from nnviz.descent.measurements import heading
from nnviz.descent.relief import Camera
from nnviz.descent.run import turned
from nnviz.descent.settings import extent
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import ARROWS
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent import explanations
from nnviz.ui.pages.descent.background import Background
from nnviz.ui.pages.descent.base_views import DescentCanvas, racer_ink
from nnviz.ui.pages.descent.coming_step import SHORTEST_POINTER, ComingStep
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.pages.descent.ground import Ground
from nnviz.ui.pages.descent.hops import Hops
from nnviz.ui.pages.descent.labels import Labels
from nnviz.ui.pages.descent.viewpoint import Viewpoint
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Choices, explain

SNAP = 0.05  # so that a click can land exactly on a hilltop
DEGREES_A_UNIT = 0.4  # of a drag
DEGREES_A_KEY = 10
LEAST_DRAG = 4
PICTURES = {
    "map": ("Map", "See the cost from above, as contours"),
    "surface": ("Surface", "See the cost as a height. Drag, or use the arrow keys, to turn it"),
}


class LandscapeView(DescentCanvas):
    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "Landscape")
        tip = (
            "Click, or use the arrow keys, to choose a start. On the surface, hold Shift with them"
        )
        explain(self, "Landscape", tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewpoint, self._background = Viewpoint(self), Background(session)
        self.switch = Choices(PICTURES, "tab")
        self.switch.setParent(self)
        self.switch.setCursor(Qt.CursorShape.ArrowCursor)
        self.switch.setProperty("is_control", True)
        self.switch.chosen.connect(self._choose_picture)
        self._dragging: Literal["start", "step", "surface", "nothing yet"] | None = None
        self._pressed = QPointF(), Camera()
        self._pointed: QPointF | None = None
        session.moved.connect(self.update)
        session.changed.connect(self._offer_switch)
        self.viewpoint.changed.connect(self._show)
        look.changed.connect(self._show)
        self._offer_switch()

    @property
    def ground(self) -> Ground:
        return self.viewpoint.ground(self.session.shown.settings, self.area)

    def readout(self) -> str:
        """The cost under the mouse."""
        if self._pointed is None or not self.ground.rect.contains(self._pointed):
            return ""
        if (point := self.ground.point_at(self._pointed)) is None:
            return ""
        v = self._snapped(point)
        cost = float(self.session.shown.surface.cost(v))
        return f"At {explanations.vector(v)}, {notation.cost()} = {number(cost)}"

    def draw(self, painter: QPainter) -> None:
        session, shown, ground = self.session, self.session.shown, self.ground
        self._background.draw(painter, self.area.size(), ground)
        racers = enumerate(zip(shown.racers, session.descent.racers, strict=True))
        runs = [Hops(ground, *pair, session.glided, racer_ink(at)) for at, pair in racers]
        is_race, step = len(runs) > 1, None
        if not is_race and ground.holds(shown.ball.position[None])[0]:
            step = ComingStep(ground, shown, session.concealed)
        with paint.saved(painter, clip=ground.rect):
            for hops in runs:
                hops.draw(painter)
        for index, hops in enumerate(runs):
            hops.draw_ball(painter, 16 if shown.settings.mode == "circle" else 22 - 3 * index)
        if step:
            with paint.saved(painter, clip=ground.rect):
                step.draw(painter)
        if self.switch.isVisible():
            paint.box(painter, self._switch_plate(), "surface", "border", 10)
        self._write_labels(Labels(painter, ground.rect), runs, step)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A drag turns the step on the ε-circle, or else turns the surface or moves the start."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed = self.at(event), self.viewpoint.camera
        if self._is_on_circle(self.at(event)):
            self._dragging = "step"
        else:
            self._dragging = "nothing yet" if self._is_surface() else "start"
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place, (pressed, camera) = self.at(event), self._pressed
        dragging = self._dragging if event.buttons() & Qt.MouseButton.LeftButton else None
        if dragging == "nothing yet" and (place - pressed).manhattanLength() > LEAST_DRAG:
            dragging = self._dragging = "surface"
        self._pointed = None if dragging == "surface" else place
        self.update()
        if dragging == "surface":
            by = (place - pressed) * DEGREES_A_UNIT
            self.viewpoint.look_from(camera.turn + by.x(), camera.tilt - by.y(), is_held=True)
        elif dragging == "start":
            self._start_at(self.ground.point_at(place))
        elif dragging == "step" and (point := self.ground.point_at(place)) is not None:
            descent = self.session.descent
            turn = complex(*(point - descent.ball.position)) / complex(*heading(descent))
            self.session.turn(round(float(np.angle(turn, deg=True))) % 360)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragging = self._dragging, None
        if dragged == "nothing yet":
            self._start_at(self.ground.point_at(self.at(event)))
        elif dragged == "surface":
            self.viewpoint.look_from(*self.viewpoint.camera)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := ARROWS.get(Qt.Key(event.key()))) is None:
            event.ignore()
        elif self._is_surface() and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            by = DEGREES_A_KEY * np.multiply(way, (1, -1))
            self.viewpoint.look_from(*np.add(self.viewpoint.camera, by).tolist())
        else:
            start = self.session.settings.start
            self._start_at(np.add(start, 2 * SNAP * np.multiply(way, (1, -1))[: len(start)]))

    def _write_labels(self, labels: Labels, runs: list[Hops], step: ComingStep | None) -> None:
        ground, racers = self.ground, self.session.shown.racers
        if self.switch.isVisible():
            labels.keep_clear(self._switch_plate())
        if words := self.readout():
            x = ground.rect.left() + paint.text_width(words, 15, True) / 2 + 12
            labels.write([np.array([x, ground.rect.bottom() - 16])], words, "text", 15)
        labels.keep_clear_round(np.array([hops.place for hops in runs if hops.is_on_map]), 22)
        for index, (hops, racer) in enumerate(zip(runs, racers, strict=True)):
            way = turned(np.array([0, -1]), 120 * index)
            hops.write_name(labels, racer.title * (len(runs) > 1), way)
        if len(runs) == 1:
            runs[0].write_numbers(labels)
            runs[0].keep_clear(labels)
        labels.keep_clear_round(ground.places(ground.surface.minima), 12)
        if step:
            step.write_labels(labels)
        ground.write_labels(labels, explanations.axis_titles(self.session.shown.settings))

    def _switch_plate(self) -> QRectF:
        return paint.grown(QRectF(*np.divide(self.switch.geometry().getRect(), look.scale)), 3)

    def _offer_switch(self) -> None:
        self.switch.setVisible(self.session.settings.surface.variables == 2)
        self._show()

    def _show(self) -> None:
        self.switch.show_choice(self.viewpoint.picture)
        self.switch.adjustSize()
        self.switch.move(self.width() - self.switch.width() - look.px(16), look.px(13))
        shapes = Qt.CursorShape
        self.setCursor(shapes.OpenHandCursor if self._is_surface() else shapes.CrossCursor)
        self.update()

    def _choose_picture(self, picture: Literal["map", "surface"]) -> None:
        self.viewpoint.show_picture(picture)
        self.setFocus()  # for the arrow keys

    def _is_surface(self) -> bool:
        return self.viewpoint.picture == "surface" and self.session.settings.surface.variables == 2

    def _is_on_circle(self, place: QPointF) -> bool:
        ground, descent = self.ground, self.session.descent
        if descent.settings.mode != "circle" or (point := ground.point_at(place)) is None:
            return False
        away = np.linalg.norm(point - descent.ball.position) * ground.scale
        return bool(10 < away < max(descent.settings.length * ground.scale, SHORTEST_POINTER) + 16)

    def _snapped(self, point: ndarray) -> ndarray:
        snapped = (point / SNAP).round() * SNAP
        return snapped.clip(*extent(self.session.settings.surface)).round(2) + 0.0

    def _start_at(self, point: ndarray | None) -> None:
        if point is not None:
            self.session.change("new start", "start", start=self._snapped(point).tolist())
