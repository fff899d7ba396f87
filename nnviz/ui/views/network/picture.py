"""The network on screen, with zoom and paging. `view` adds the mouse and the keyboard."""

from collections.abc import Callable, Sequence

from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter, QResizeEvent

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Selection
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model import notation
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.views.network.captions import Captions
from nnviz.ui.views.network.frame import NAME_SIZE, NetworkFrame
from nnviz.ui.views.network.layout import MOST_SHOWN, LayoutPlan

MOST_ZOOM = 8.0
MOST_GROWTH = 1.6
WIDEST_NAME = 130


class NetworkPicture(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Network")
        # A page may picture the neurons on show: for each layer, pixels (units, height, width).
        self.portraits: Callable[[Scene, Sequence[slice]], Sequence[ndarray]] | None = None
        self.zoom = 1.0  # the user's
        self._growth = 1.0  # a small network grows to fill a large view
        self._pan = QPointF()
        self._first_shown: dict[int, int] = {}
        self._followed: Selection = None
        self._plan: LayoutPlan | None = None
        self.drawing: NetworkFrame
        self._prepare()

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self._prepare()
        self.update()

    def draw(self, painter: QPainter) -> None:
        painter.translate(self._pan)
        painter.scale(self.magnification, self.magnification)
        self.drawing.paint(painter)
        self.captions.paint(painter, self.underMouse() or self.hasFocus())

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
        self.update()

    def turn_page(self, layer: int, direction: int) -> None:
        """Show the next or the previous neurons of a layer that is too large to show at once."""
        units = self.drawing.layout.columns[layer].units
        self._first_shown[layer] = max(units.start + direction * len(units), 0)
        self.show_scene(self.scene)

    def _prepare(self) -> None:
        scene, area = self.scene, self.area
        self._bring_selection_into_view()
        first_shown = tuple(self._first_shown.get(layer, 0) for layer in range(len(scene.sizes)))
        width, height = 210 * len(scene.sizes), 96 * max(scene.sizes) + 110  # that it can use
        self._growth = min(max(min(area.width() / width, area.height() / height), 1), MOST_GROWTH)
        plan = LayoutPlan(
            scene.network.layers,
            max(area.width() / self._growth, 200),
            max(area.height() / self._growth, 100),
            first_shown,
            scene.image_shape,
            self.portraits is not None,
            self._margins(first_shown),
        )
        if plan != self._plan:
            self._plan, self.drawing = plan, NetworkFrame(plan)
            self.captions = Captions(self.drawing.layout)
        shown = [column.rows for column in self.drawing.layout.columns]
        self.drawing.prepare(scene, self.portraits(scene, shown) if self.portraits else ())

    def _bring_selection_into_view(self) -> None:
        pinned, network = self.view_model.pinned, self.scene.network
        is_new = pinned != self._followed and self._plan and self._plan.layers == network.layers
        self._followed = pinned
        if pinned and is_new and pinned.exists_in(network):
            units = self.drawing.layout.columns[pinned.layer].units
            if units and pinned.unit not in units:
                self._first_shown[pinned.layer] = pinned.unit // len(units) * len(units)

    def _margins(self, first_shown: tuple[int, ...]) -> tuple[float, float]:
        data, sizes = self.scene.dataset, self.scene.sizes
        shown_inputs = range(0 if self.scene.image_shape else sizes[0])[first_shown[0] :]
        inputs = [notation.input_name(data, unit) for unit in shown_inputs[:MOST_SHOWN]]
        outputs = data.class_names if sizes[-1] > 1 else ()
        widest = min(WIDEST_NAME, self.area.width() / 6)
        left, right = (
            min(max((paint.text_width(n, NAME_SIZE + 2, True) for n in names), default=0), widest)
            for names in (inputs, outputs)
        )
        return left + 16, right + 14
