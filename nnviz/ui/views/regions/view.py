"""A square of the input plane. A single neuron's boundary is drawn on it, and can be dragged."""

import math
from dataclasses import dataclass

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.extent import SHARES, Extent, Viewport
from nnviz.ui.model.undo import Drag
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.views.regions.boundary import Boundary, Line

Key = Qt.Key
ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
BOUNDARY_HELP = "Drag the line to slide it, or a knob to turn it. Shift and the arrows do the same."
GRASP = 8  # design units
KNOBS = np.array([[0.8, 0.2], [0.2, 0.8]])  # as mixtures of the line's two ends
SLIDE_STEP, TURN_STEP = 0.02, math.radians(5)


@dataclass(eq=False)
class _Grip(Drag):
    boundary: Boundary  # as it was when grasped
    start: ndarray
    knobs: ndarray
    knob: int | None  # None: the line itself


class RegionView(SceneView):
    """Subclasses give `extent` and `square`, and call `draw_boundary` when it is its turn."""

    def __init__(self, view_model: ViewModel, every_ms: int = 0) -> None:
        super().__init__(view_model, "Decision regions", every_ms=every_ms)
        self.setObjectName("regions")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._grip: _Grip | None = None
        self._pivot: ndarray | None = None  # of the keys; kept while the line passes through it

    @property
    def extent(self) -> Extent:
        raise NotImplementedError

    @property
    def square(self) -> QRectF:
        raise NotImplementedError

    @property
    def shares(self) -> Viewport:
        return Viewport(self.square, SHARES)

    @property
    def boundary(self) -> Boundary | None:
        if self.scene.concealed:
            return None
        return Boundary.of(self.view_model.session.state, self.extent, self.view_model.example.raw)

    @property
    def drawn_boundary(self) -> Boundary | None:
        """A subclass whose picture glides has the line glide with it."""
        return self.boundary

    def place(self, x1: float, x2: float) -> QPointF:
        return Viewport(self.square, self.extent).place((x1, x2))

    def knobs(self) -> list[QPointF]:
        """Where the line can be grasped to turn it."""
        boundary = self.drawn_boundary
        turning = self._grip if self._grip and self._grip.knob is not None else None
        if not (boundary and (turning or self._has_knobs(boundary))):
            return []
        shares = turning.knobs if turning else KNOBS @ boundary.line.within_reach().ends()
        return [self.shares.place(share) for share in shares]

    def draw_boundary(self, painter: QPainter) -> None:
        """A line that lies outside the square has a dashed stand-in at the edge, with a handle."""
        if not (boundary := self.drawn_boundary):
            return
        line = boundary.line.within_reach()
        is_outside = abs(boundary.line.distance) > abs(line.distance) + SLIDE_STEP
        start, end = map(self.shares.place, (line if is_outside else boundary.line).ends())
        paint.line(painter, start, end, "surface", 5 * look.line_weight)
        paint.line(painter, start, end, "accent", 2.5 * look.line_weight, dashed=is_outside)
        size = min(max(self.square.width() / 22, 9), 16)
        forwards = QPointF(line.normal[0], -line.normal[1]) * size
        middle, sideways = (start + end) / 2, QPointF(forwards.y(), -forwards.x()) * 0.35
        tip = middle + forwards * 1.4
        tails = (middle, tip - forwards * 0.5 + sideways, tip - forwards * 0.5 - sideways)
        for tail in () if is_outside else tails:
            paint.line(painter, tail, tip, "accent", 2)
        for knob in self.knobs() or [middle]:
            fill = "accent" if self.hasFocus() else "surface"
            paint.disc(painter, paint.square(knob, size), fill, "accent", 2.5)

    def grip_at(self, place: QPointF) -> _Grip | None:
        boundary, square = self.boundary, self.square
        if not (boundary and paint.grown(square, GRASP).contains(place)):
            return None
        line, share = boundary.line.within_reach(), self.shares.point_at(place)
        knobs, reach = KNOBS @ line.ends(), GRASP / square.width()
        distances = np.hypot(*(knobs - share).T)
        if self._has_knobs(boundary) and distances.min() < 1.3 * reach:
            return _Grip(boundary, share, knobs, int(distances.argmin()))
        is_near = abs(line.normal @ share - line.distance) < reach
        return _Grip(boundary, share, knobs, None) if is_near else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Leaves the event ignored unless it grasps the line."""
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip = self.grip_at(self.at(event))
        event.setAccepted(self._grip is not None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Leaves the event ignored unless it is on the line."""
        grip = self._grip or self.grip_at(self.at(event))
        event.setAccepted(grip is not None)
        if self._grip:
            self._drag(self._grip, self.shares.point_at(self.at(event)).clip(-0.5, 0.5))
        shapes = Qt.CursorShape
        held = shapes.ClosedHandCursor if self._grip else shapes.OpenHandCursor
        self.setCursor(held if grip else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down slide the line; left and right turn it, or slide one that cannot turn."""
        boundary = self.boundary
        if not (boundary and event.key() in ARROWS):
            event.ignore()
            return
        across, up = ARROWS[Key(event.key())]
        line = boundary.line.within_reach()
        if across and boundary.can_turn:
            if (
                self._pivot is None
                or abs(line.normal @ self._pivot - line.distance) > SLIDE_STEP / 2
            ):
                self._pivot = line.ends().mean(axis=0)
            line = line.turned(-across * TURN_STEP, self._pivot)
        else:
            upwards = math.copysign(1, line.normal[1] or line.normal[0])
            line = line.slid((across + up) * upwards * SLIDE_STEP)
        self._move(boundary, line, gesture="boundary")

    def _has_knobs(self, boundary: Boundary) -> bool:
        """On a short line they would leave nothing to slide it by."""
        start, end = boundary.line.within_reach().ends()
        return boundary.can_turn and np.hypot(*(end - start)) * self.square.width() > 7 * GRASP

    def _drag(self, grip: _Grip, share: ndarray) -> None:
        line = grip.boundary.line.within_reach()
        if grip.knob is None:
            self._move(grip.boundary, line.slid(line.normal @ (share - grip.start)), grip)
        elif np.hypot(*(share - grip.knobs[1 - grip.knob])) > SLIDE_STEP:
            grip.knobs[grip.knob] = share
            self._move(grip.boundary, Line.through(*grip.knobs), grip)

    def _move(self, boundary: Boundary, line: Line, gesture: object) -> None:
        if self.boundary:  # an undo in mid-drag may have brought another network
            self.view_model.session.edit(
                "move of the boundary", lambda state: boundary.moved(state, line), gesture
            )
