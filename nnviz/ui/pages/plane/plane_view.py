"""The plane: the network's regions or its curve, the points, and the probe, brush and eraser."""

from dataclasses import dataclass, field

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from nnviz.analysis.scene import Example
from nnviz.data.builtin.plane import has_one_input
from nnviz.data.builtin.plane_painting import places_of
from nnviz.errors import UserError
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.drawing.class_marks import draw_mark
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model.undo import Drag
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.plane.axes import Axes
from nnviz.ui.pages.plane.fit import FittedCurve, has_parts
from nnviz.ui.pages.plane.gliding_network import GlidingNetwork
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.pages.plane.points import draw_points, drawn_points
from nnviz.ui.pages.plane.regions import PlaneRegions
from nnviz.ui.theme import colour
from nnviz.ui.views.regions.grid_pass import GridPasses
from nnviz.ui.views.regions.view import ARROWS, BOUNDARY_HELP, RegionView

# These are shares of the plane's width.
DAB_SPACING = 0.035
ERASER = 0.05
PROBE_STEP = 1 / 64
SNAP = 0.012
PARTS_SHARE = 0.4  # of the height, with one input
LIVE_ROWS = 20_000  # larger data is copied once for a stroke, at its end, not for every dab
HELP = "The arrow keys move the probe. Enter paints a point there, and Delete erases."


@dataclass(eq=False)
class _Stroke(Drag):
    last: ndarray
    waiting: list[ndarray] = field(default_factory=list)  # dabs not yet in the data


class PlanePicture(RegionView):
    def __init__(
        self, view_model: ViewModel, model: PlaneModel, passes: GridPasses, network: GlidingNetwork
    ) -> None:
        super().__init__(view_model, every_ms=30)
        self.setAccessibleDescription(f"{HELP} For a single neuron: {BOUNDARY_HELP}")
        self._model, self._network = model, network
        self.regions, self.fit = PlaneRegions(model, passes), FittedCurve(model, passes)
        self._stroke: _Stroke | None = None
        self._aim = np.zeros(2)  # the share at which the mouse is
        self._overlay = CachedDrawing(opacity=0)  # hundreds of marks take longer than all the rest

    @property
    def extent(self) -> Extent:
        return self._model.extent

    @property
    def frame(self) -> QRectF:
        """It touches the left edge, where the network's last edges arrive."""
        right, bottom = self._axes.margins(self.area.height())
        room = self.area.adjusted(0.5, 1, -right, -bottom)
        if self._is_line:
            return room
        side = max(min(room.width(), room.height()), 20)
        return QRectF(room.left(), room.top(), side, side)

    @property
    def square(self) -> QRectF:
        """The part of the frame that holds the points."""
        frame = self.frame
        if self._is_line and has_parts(self.scene.network):
            frame.setHeight(frame.height() * (1 - PARTS_SHARE))
        return frame

    def useful_height(self, width: float, height: float) -> float:
        """Of this much room."""
        right, bottom = self._axes.margins(height)
        return height if self._is_line else min(height, width - right + bottom + 1)

    def draw(self, painter: QPainter) -> None:
        scene, frame, square = self.scene, self.frame, self.square
        if self._is_line:
            self.fit.prepare(scene, self._network.of(scene))
            self.fit.draw_under(painter, square)
        else:
            self.regions.prepare(scene, self._network.of(scene), square)
            self.regions.draw_under(painter, square)
        shown = (scene.dataset, self.extent, self._model.view.held_out, square)
        self._overlay.draw(painter, self.area.size(), shown, self._draw_points_and_axes)
        if self._is_line:
            self.fit.draw_curves(painter, square)
            if frame != square:
                self.fit.draw_parts(painter, QRectF(square.bottomLeft(), frame.bottomRight()))
        elif not self.boundary:
            self.regions.draw_boundary(painter, square)
        for dab in self._stroke.waiting if self._stroke else ():
            self._draw_tool(painter, self.shares.place(dab))
        self.draw_boundary(painter)
        if self._model.pointed and self._model.view.tool != "probe":
            self._draw_tool(painter, self.shares.place(self._aim))
        else:
            self._draw_probe(painter, self.shares.place(self._probe_share().clip(-0.5, 0.5)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._model.view.tool == "probe":
            super().mousePressEvent(event)
            if event.isAccepted():
                return
        event.accept()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self._is_line and (neuron := self.fit.neuron_at(self.at(event))):
            self.view_model.set(pinned=None if neuron == self.view_model.pinned else neuron)
        elif self._takes(self.at(event)):
            self._stroke = _Stroke(self.shares.point_at(self.at(event)))
            self._stroke.waiting.append(self._stroke.last)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        model, stroke = self._model, self._stroke
        if model.view.tool == "probe" and not stroke:
            super().mouseMoveEvent(event)
            if event.isAccepted():
                self._model.point_at(None)
                return
        event.accept()
        inside = self._takes(self.at(event))
        if self._is_line and not stroke:
            self.view_model.hover(self.fit.neuron_at(self.at(event)))
        share = self._aim = self.shares.point_at(self.at(event)).clip(-0.5, 0.5)
        self.setCursor(Qt.CursorShape.CrossCursor if inside else Qt.CursorShape.ArrowCursor)
        if stroke and model.view.tool == "probe":
            stroke.waiting.clear()
            model.put_probe(self._example_at(share))
            return
        if stroke and inside:
            self._extend(stroke, share)
        elif stroke:
            stroke.last = share
        self._model.point_at(self._example_at(share) if inside else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            self._apply(stroke, self._model.view.tool == "erase")
        super().mouseReleaseEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._model.point_at(None)
        self.view_model.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, model = event.key(), self._model
        share = self._probe_share()
        erases = key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        if key in ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            share = (share + PROBE_STEP * np.array(ARROWS[Qt.Key(key)])).clip(-0.5, 0.5)
            model.put_probe(model.example_at(share))
        elif erases or key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._apply(_Stroke(share, [share]), erases or model.view.tool == "erase")
        else:
            super().keyPressEvent(event)

    @property
    def _is_line(self) -> bool:
        return has_one_input(self._model.dataset)

    @property
    def _axes(self) -> Axes:
        return Axes(self._model.dataset, self.extent)

    def _takes(self, place: QPointF) -> bool:
        return (self.frame if self._model.view.tool == "probe" else self.square).contains(place)

    def _probe_share(self) -> ndarray:
        """With one input it rides on the curve or, while that is hidden, halfway up."""
        scene = self.view_model.scene
        if not self._is_line:
            return self.extent.share(scene.example.raw)
        height = scene.dataset.transform.to_label(scene.a(-1)).max()
        share = np.nan_to_num(self.extent.share(np.array([scene.example.raw[0], height])))
        return share * (1, not scene.answer_is_hidden)

    def _example_at(self, share: ndarray) -> Example:
        """The probe snaps to a point that it is on, and then knows the right answer."""
        view, dataset = self._model.view, self._model.dataset
        for name, split in drawn_points(dataset).items():
            if view.tool == "probe" and len(split) and (view.held_out or name == "train"):
                distances = np.hypot(*(self.extent.share(places_of(dataset, split)) - share).T)
                if distances.min() < SNAP:
                    return Example.of(split, int(distances.argmin()))
        return self._model.example_at(share)

    def _extend(self, stroke: _Stroke, share: ndarray) -> None:
        """Dabs are evenly spaced, however quickly the mouse moves."""
        erasing = self._model.view.tool == "erase"
        spacing = DAB_SPACING / 2 if erasing else DAB_SPACING
        while (distance := np.hypot(*(share - stroke.last))) >= spacing:
            stroke.last = stroke.last + (share - stroke.last) * spacing / distance
            stroke.waiting.append(stroke.last)
        if len(self._model.dataset.train) <= LIVE_ROWS:
            self._apply(stroke, erasing)

    def _apply(self, stroke: _Stroke, erasing: bool) -> None:
        if not stroke.waiting:
            return
        points, stroke.waiting = self.extent.point(np.array(stroke.waiting)), []
        try:
            if erasing:
                self._model.erase(points, ERASER * self.extent.span, stroke)
            else:
                self._model.paint(points, stroke)
        except UserError as mistake:
            self.view_model.session.refuse(str(mistake))

    def _draw_points_and_axes(self, painter: QPainter) -> None:
        frame, square, axes = self.frame, self.square, self._axes
        axes.draw(painter, frame, square, frame.right() + axes.margins(self.area.height())[0])
        viewport = Viewport(square, self.extent)
        draw_points(painter, viewport, self.scene.dataset, self._model.view.held_out)

    def _draw_probe(self, painter: QPainter, place: QPointF) -> None:
        if self._is_line:
            line = QRectF(place.x() - 0.75, self.frame.top(), 1.5, self.frame.height())
            painter.fillRect(line, colour("accent", 0.45))
            paint.disc(painter, paint.square(place, 13), "accent", "surface", 2)
            return
        for ink, width in (("surface", 6), ("accent" if self.hasFocus() else "text", 2.4)):
            paint.disc(painter, paint.square(place, 16), None, ink, width)
            for way in (QPointF(*arrow) for arrow in ARROWS.values()):
                paint.line(painter, place + way * 8, place + way * 13, ink, width)

    def _draw_tool(self, painter: QPainter, place: QPointF) -> None:
        model = self._model
        if model.view.tool == "erase":
            reach = QRectF(QPointF(), self.square.size() * 2 * ERASER)
            reach.moveCenter(place)
            paint.disc(painter, reach, colour("surface", 0.55), "text", 1.2)
        else:
            brush = model.current_brush
            shape = 0 if model.dataset.is_regression else brush
            draw_mark(painter, place, 12, model.brush_colour(brush), shape)
