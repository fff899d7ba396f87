"""The plane: the network's regions, the points on them, and the probe, brush and eraser."""

from dataclasses import dataclass, field

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt
from PyQt6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter

from nnviz.analysis.scene import Example, Scene
from nnviz.analysis.selection import Neuron
from nnviz.data.features import PLAIN
from nnviz.errors import UserError
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import LINE, draw_axes, tick_width, ticks
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model import notation
from nnviz.ui.model.undo import Drag
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.plane.colours import REGION_DEPTH
from nnviz.ui.pages.plane.heat_maps import HeatMaps, PlaneGrid
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.pages.plane.points import draw_points, drawn_points
from nnviz.ui.theme import colour, look
from nnviz.ui.views.regions.grid_pass import GridPasses
from nnviz.ui.views.regions.view import ARROWS, BOUNDARY_HELP, RegionView

# These are shares of the plane's width.
DAB_SPACING = 0.035
ERASER = 0.05
PROBE_STEP = 1 / 64
SNAP = 0.012
LIVE_ROWS = 20_000  # larger data is copied once for a stroke, at its end, not for every dab
HELP = "The arrow keys move the probe. Enter paints a point there, and Delete erases."


@dataclass(eq=False)
class _Stroke(Drag):
    last: ndarray
    waiting: list[ndarray] = field(default_factory=list)  # dabs not yet in the data


def shown_neuron(scene: Scene, model: PlaneModel) -> Neuron | None:
    """The neuron whose own function fills the plane, if the network's answer does not."""
    last, outputs = scene.last, scene.network.output_size
    if isinstance(scene.selection, Neuron) and (scene.selection.layer < last or outputs > 1):
        return scene.selection
    if (region := model.view.region) is not None and outputs > 1 and 0 <= region < outputs:
        return Neuron(last, region)
    return None


class PlanePicture(RegionView):
    def __init__(self, view_model: ViewModel, model: PlaneModel, passes: GridPasses) -> None:
        super().__init__(view_model, every_ms=30)
        self.setAccessibleDescription(f"{HELP} For a single neuron: {BOUNDARY_HELP}")
        self._model, self._passes = model, passes
        self._stroke: _Stroke | None = None
        self._overlay = CachedDrawing(opacity=0)  # hundreds of discs take longer than all the rest
        self._regions_key: object = None
        self._regions: QImage | None = None

    @property
    def extent(self) -> Extent:
        return self._model.extent

    @property
    def square(self) -> QRectF:
        room = self.area.adjusted(self._margin, 7, -7, -LINE * (1 + self._has_names) - 1)
        return paint.square(room.center(), max(min(room.width(), room.height()), 20))

    @property
    def _has_names(self) -> bool:
        """Plain x₁ and x₂ stand at the ends of their axes. A column's name needs its own line."""
        return (self._model.dataset.column_names or PLAIN) != PLAIN

    @property
    def _margin(self) -> float:
        labels = ticks("left", self.extent.bottom, self.extent.top, self.area.height()).values()
        return max(map(tick_width, labels), default=0) + 7 + LINE * self._has_names

    def draw(self, painter: QPainter) -> None:
        square = self.square
        if regions := self._current_regions():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # far quicker
            paint.picture(painter, square, regions, smooth=True)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shown = (self.scene.dataset, self.extent, self._model.view.held_out)
        self._overlay.draw(painter, self.area.size(), shown, self._draw_points_and_axes)
        for dab in self._stroke.waiting if self._stroke else ():
            self._draw_tool(painter, self.shares.place(dab))
        self.draw_boundary(painter)
        probe = self.place(*self.scene.example.raw)
        if self._model.pointed and self._model.view.tool != "probe":
            self._draw_tool(painter, probe)
        else:
            self._draw_probe(painter, probe)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._model.view.tool == "probe":
            super().mousePressEvent(event)
            if event.isAccepted():
                return
        event.accept()
        if event.button() == Qt.MouseButton.LeftButton and self.square.contains(self.at(event)):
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
        inside = self.square.contains(self.at(event))
        share = self.shares.point_at(self.at(event)).clip(-0.5, 0.5)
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, model = event.key(), self._model
        share = self.extent.share(model.example().raw)
        erases = key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        if key in ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            share = (share + PROBE_STEP * np.array(ARROWS[Qt.Key(key)])).clip(-0.5, 0.5)
            model.put_probe(Example(self.extent.point(share)))
        elif erases or key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._apply(_Stroke(share, [share]), erases or model.view.tool == "erase")
        else:
            super().keyPressEvent(event)

    def _example_at(self, share: ndarray) -> Example:
        """The probe snaps to a point that it is on, and then knows the right answer."""
        view = self._model.view
        for name, split in drawn_points(self._model.dataset).items():
            if view.tool == "probe" and len(split) and (view.held_out or name == "train"):
                distances = np.hypot(*(self.extent.share(split.inputs) - share).T)
                if distances.min() < SNAP:
                    return Example.of(split, int(distances.argmin()))
        return Example(self.extent.point(share))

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

    def _current_regions(self) -> QImage | None:
        """Coarse while the weights move, and then as fine as the screen."""
        scene, sharp = self.scene, self._model.view.sharp
        neuron = shown_neuron(scene, self._model)
        if scene.concealed and (neuron is None or neuron.layer == scene.last):
            return None
        if self.view_model.session.running:
            cells, budget = (160, 1.6e7) if sharp else (80, 1e7)
        else:
            finest = round(self.square.width() * look.scale * (1.5 if sharp else 0.75))
            cells, budget = min(finest, 600), 1.5e8
        grid = PlaneGrid(self.extent, scene.dataset.transform)
        if (passed := self._passes.of(self, scene.network, grid, cells, budget)) is None:
            return None
        if (key := (passed, neuron, sharp, look.theme)) != self._regions_key:
            self._regions_key = key
            maps, depth = HeatMaps(scene.dataset, passed), REGION_DEPTH * (0.8 if sharp else 1)
            pixels = maps.neuron(neuron, depth, sharp) if neuron else maps.answer(depth, sharp)
            self._regions = paint.image(pixels)
        return self._regions

    def _draw_points_and_axes(self, painter: QPainter) -> None:
        dataset, viewport = self.scene.dataset, Viewport(self.square, self.extent)
        names = zip(dataset.column_names or PLAIN, PLAIN, strict=True)
        across, up = (notation.feature(term) + f": {name}" * (name != term) for name, term in names)
        draw_axes(painter, viewport, across, up, self._margin if self._has_names else None)
        draw_points(painter, viewport, dataset, self._model.view.held_out)

    def _draw_probe(self, painter: QPainter, place: QPointF) -> None:
        for ink, width in (("surface", 4.5), ("accent" if self.hasFocus() else "text", 2)):
            paint.disc(painter, paint.square(place, 14), None, ink, width)
            for way in (QPointF(*arrow) for arrow in ARROWS.values()):
                paint.line(painter, place + way * 7, place + way * 11, ink, width)

    def _draw_tool(self, painter: QPainter, place: QPointF) -> None:
        model = self._model
        if model.view.tool == "erase":
            reach = paint.square(place, 2 * ERASER * self.square.width())
            paint.disc(painter, reach, colour("surface", 0.55), "text", 1.2)
        else:
            ink = model.brush_colour(model.current_brush)
            paint.disc(painter, paint.square(place, 11), ink, "surface", 1.5)
