"""The network on screen, with zoom and paging. `view` adds the mouse and the keyboard."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter, QRegion, QResizeEvent, QTransform
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.views.network import ends
from nnviz.ui.views.network.captions import Captions
from nnviz.ui.views.network.frame import NetworkFrame
from nnviz.ui.views.network.layout import LayoutPlan, NetworkLayout
from nnviz.ui.views.network.paging import Paging
from nnviz.ui.views.network.portraits import gauge_beside
from nnviz.ui.views.network.transition import Transitions

MOST_ZOOM = 8.0
MOST_GROWTH = 1.6
Place = Callable[[NetworkLayout], QRectF | None]


class NetworkPicture(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Network")
        # A page may picture the neurons on show: for each layer, what `Portraits` takes.
        self.portraits: Callable[[Scene, Sequence[ndarray]], Sequence[ndarray]] | None = None
        self.input_values: ends.InputValues | None = None  # written beside the inputs
        self.inlet: Callable[[], QWidget | None] = lambda: None  # the picture, if it stands outside
        self.has_bars = False
        self.beside_plot = False
        self._make_frame: Callable[[LayoutPlan], NetworkFrame] = NetworkFrame
        self.zoom = 1.0  # the user's
        self._growth = 1.0  # a small network grows to fill a large view
        self._pan = QPointF()
        self._attached: dict[QWidget, Place] = {}
        self._backdrop, self._key_frames = CachedDrawing(), 0
        self._paging = Paging()
        self.transitions = Transitions(self, self.scene, self._prepare_whole)
        self._plan: LayoutPlan | None = None
        self._planned_for = QRectF()
        self._captioned: object = None
        self.drawing: NetworkFrame
        self._prepare()

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self._key_frames += scene.is_key_frame
        self.transitions.follow(scene)
        self._prepare()

    def draw_with(self, make_frame: Callable[[LayoutPlan], NetworkFrame]) -> None:
        """For a page that has its own kind of frame."""
        self._make_frame, self._plan = make_frame, None
        self._prepare()

    def attach(self, widget: QWidget, place: Place) -> None:
        """Keeps a widget on a part of the picture, and hides it while that has no place."""
        widget.setParent(self)
        self._attached[widget] = place
        self.place_attached()

    def place_attached(self) -> None:
        for widget, place in self._attached.items():
            if rect := place(self.drawing.layout):
                corners = (
                    self.from_drawing(p) * look.scale for p in (rect.topLeft(), rect.bottomRight())
                )
                widget.setGeometry(QRectF(*corners).toRect())
            widget.setVisible(bool(rect))

    def draw(self, painter: QPainter) -> None:
        if self.scene.running and not (self.transitions.is_moving or self.is_figure):
            key = (self._key_frames, self.captions, self._pan, self.zoom)
            self._backdrop.draw(painter, self.area.size(), key, self._draw_backdrop)
        else:
            self._key_frames += 1
            self._draw_backdrop(painter)
        self._magnify(painter)
        self.drawing.paint(painter)

    def _draw_backdrop(self, painter: QPainter) -> None:
        with paint.saved(painter):
            self._magnify(painter)
            self.drawing.paint_backdrop(painter, self.input_values)
            buttons = "‹›" + "−+" * (self.underMouse() or self.hasFocus())
            self.captions.paint(painter, "" if self.is_figure else buttons)

    def _magnify(self, painter: QPainter) -> None:
        painter.translate(self._pan)
        painter.scale(self.magnification, self.magnification)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom_by(1, QPointF())
        self._prepare()

    @property
    def magnification(self) -> float:
        return self.zoom * self._growth

    def to_drawing(self, point: QPointF) -> QPointF:
        return (point - self._pan) / self.magnification

    def from_drawing(self, point: QPointF) -> QPointF:
        return point * self.magnification + self._pan

    def zoom_by(self, factor: float, around: QPointF) -> None:
        fixed_point = self.to_drawing(around)
        self.zoom = min(max(self.zoom * factor, 1.0), MOST_ZOOM)
        self.pan_by(around - self.from_drawing(fixed_point))

    def pan_by(self, shift: QPointF) -> None:
        """The drawing always fills the view."""
        area, pan = self.area, self._pan + shift
        self._pan = QPointF(
            min(max(pan.x(), area.width() * (1 - self.zoom)), 0),
            min(max(pan.y(), area.height() * (1 - self.zoom)), 0),
        )
        self.place_attached()
        self.update()

    def turn_page(self, layer: int, direction: int) -> None:
        """Show the next or the previous neurons of a layer that is too large to show at once."""
        self._paging.turn(self.drawing.layout.columns[layer], self.scene.sizes[layer], direction)
        self.view_model.set()

    def _prepare_whole(self) -> None:
        self._planned_for = QRectF()
        self._prepare()

    def _prepare(self) -> None:
        if (
            is_whole := self.scene.is_key_frame
            or self.transitions.is_moving
            or not self._fits_plan()
        ):
            self._replan()
        scene, layout = self.scene, self.drawing.layout
        if is_whole:
            pinned = self.view_model.pinned
            self._paging.fill(
                layout.columns,
                scene,
                pinned if pinned and pinned.exists_in(scene.network) else None,
            )
        shown = [column.rows for column in layout.columns]
        portraits = None if not is_whole else self.portraits(scene, shown) if self.portraits else ()
        self.drawing.prepare(self.transitions.now, portraits)
        if is_whole or scene.selection or self.zoom > 1:
            self._caption()
            self.update()
        else:
            self.update(_moving_parts(layout, self.magnification * look.scale))

    def _caption(self) -> None:
        layout = self.drawing.layout
        right = layout.plan.width
        if layout.plan.has_bars:
            answer = paint.spans_width(ends.headline(self.scene, layout.plan.width), 22)
            right = min(layout.columns[-1].rects[0].left(), right - answer) // 20 * 20 - 8
        if (key := (layout, right, dict(self._paging.starts))) != self._captioned:
            self._captioned, self.captions = key, Captions(layout, self._paging, right)

    def _fits_plan(self) -> bool:
        shape = (self.scene.network.layers, self.scene.image_shape, self.area)
        return self._plan is not None and shape == (
            self._plan.layers,
            self._plan.image_shape,
            self._planned_for,
        )

    def _replan(self) -> None:
        plan, self._planned_for = self._new_plan(), self.area
        if plan != self._plan:
            if self._plan and plan.layers != self._plan.layers:
                self._paging = Paging()
            self._plan, self.drawing = plan, self._make_frame(plan)
            self.place_attached()

    def _new_plan(self) -> LayoutPlan:
        scene, area = self.scene, self.area
        useful = 210 * len(scene.sizes), 96 * max(scene.sizes) + 130
        growth = min(area.width() / useful[0], area.height() / useful[1], MOST_GROWTH)
        self._growth = 1.0 if self.has_bars else max(growth, 1.0)
        width, middle = max(area.width() / self._growth, 200), None
        if inlet := self.inlet():
            middle = self.mapFromGlobal(inlet.mapToGlobal(inlet.rect().center())).y() / look.scale
        return LayoutPlan(
            scene.network.layers,
            width,
            max(area.height() / self._growth, 160),
            scene.image_shape,
            middle,
            self.portraits is not None,
            ends.margins(scene, width, self.input_values is not None, self.has_bars),
            self.has_bars,
            self.beside_plot,
            ends.names_go_above_bars(scene, self.has_bars),
        )


@lru_cache(maxsize=4)
def _moving_parts(layout: NetworkLayout, scale: float) -> QRegion:
    """The neurons, or their gauges, and the bars: all that changes between key frames."""
    region = QRegion()
    for column in layout.columns:
        if column.rects:
            parts = map(gauge_beside, column.rects) if layout.plan.has_portraits else column.rects
            rect = paint.grown(reduce(QRectF.united, parts), 3)
            if column is layout.columns[-1]:
                rect.setLeft(column.rects[0].left() - 3)
                rect.setRight(layout.plan.width)
            region += QTransform.fromScale(scale, scale).mapRect(rect).toAlignedRect()
    return region
