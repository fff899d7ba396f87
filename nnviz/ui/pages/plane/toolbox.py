"""Over the plane: probe, brush and eraser and, with the brush, the classes to paint with."""

from functools import partial

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QMenu, QWidget

from nnviz.analysis.scene import Scene
from nnviz.data.builtin.plane import CLASS_NAMES
from nnviz.data.builtin.plane_painting import is_home_made
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.class_marks import draw_mark
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.pages.plane.tiles import Tile
from nnviz.ui.theme.icons import icon
from nnviz.ui.widgets.controls import explain, icon_button, row

SIDE = 28
SWATCHES = len(CLASS_NAMES)  # with more brushes than this, the last swatch opens a list
ICONS = {"probe": "probe", "paint": "paint-points", "erase": "erase-points"}
TOOLS = {
    "probe": "Point at the plane and watch the neurons. A click leaves it there",
    "paint": "Click or drag to add training points, even while it learns",
    "erase": "Click or drag to take points away",
}


class Toolbox(QWidget):
    def __init__(self, model: PlaneModel) -> None:
        super().__init__()
        self._model = model
        self._names: list[str] = []
        self._shown: tuple = ()
        self.tools: dict[str, Tile] = {}
        for tool, tip in TOOLS.items():
            choose, draw = partial(model.set, tool=tool), partial(self._draw_tool, tool)
            self.tools[tool] = Tile(tool.capitalize(), tip, choose, draw, SIDE)
        self.swatches = [
            Tile("Paint", "", partial(self._choose, at), partial(self._draw_swatch, at), SIDE)
            for at in range(SWATCHES)
        ]
        self._steppers = [
            icon_button(f"{way.capitalize()} row", f"Probe the {way} row", step, way, "quiet")
            for way, step in (
                ("previous", partial(model.step_row, -1)),
                ("next", partial(model.step_row, 1)),
            )
        ]
        self.setLayout(row(*self._steppers, *self.swatches, *self.tools.values(), spacing=1))

    def show_scene(self, scene: Scene) -> None:
        data, tool, brush = scene.dataset, self._model.view.tool, self._model.current_brush
        shown = (data, tool, brush)
        if shown == self._shown:
            return
        self._shown, names = shown, data.class_names + CLASS_NAMES[len(data.class_names) :]
        labels = self._model.brushes()
        self._names = [number(b) if data.is_regression else names[int(b)] for b in labels]
        for key, tile in self.tools.items():
            tile.setChecked(key == tool)
        for stepper in self._steppers:
            stepper.setVisible(tool == "probe" and not is_home_made(data))
        for at, swatch in enumerate(self.swatches):
            swatch.setVisible(tool == "paint" and at < len(self._names) > 1)
            swatch.setChecked(tool == "paint" and at == min(brush, SWATCHES - 1))
            if self._opens_list(at):
                explain(swatch, "Other classes", "Choose another class to paint")
            elif at < len(self._names):
                note = ": a new class, so the network starts again" * self._is_new(at)
                explain(swatch, f"Paint {self._names[at]}", f"Paint {self._names[at]} points{note}")
        self.update()

    def _opens_list(self, at: int) -> bool:
        return at == SWATCHES - 1 and len(self._names) > SWATCHES

    def _is_new(self, at: int) -> bool:
        return 0 < len(self._model.dataset.class_names) <= at

    def _choose(self, at: int) -> None:
        if not self._opens_list(at):
            self._model.set(tool="paint", brush=at)
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for brush, name in list(enumerate(self._names))[at:]:
            choose = partial(self._model.set, tool="paint", brush=brush)
            menu.addAction(name.replace("&", "&&"), choose)
        menu.popup(self.swatches[at].mapToGlobal(self.swatches[at].rect().bottomLeft()))

    def _draw_tool(self, tool: str, painter: QPainter, square: QRectF) -> None:
        ink = "accent" if tool == self._model.view.tool else "muted"
        icon(ICONS[tool], ink).paint(painter, square.toRect())

    def _draw_swatch(self, at: int, painter: QPainter, square: QRectF) -> None:
        model, disc = self._model, paint.grown(square, -2)
        if at >= len(model.brushes()):
            return
        ink = model.brush_colour(max(at, model.current_brush) if self._opens_list(at) else at)
        shape = 0 if model.dataset.is_regression else at
        if self._opens_list(at):
            paint.text(painter, disc.translated(0, -4), "…", 16, ink, bold=True)
        elif self._is_new(at):
            paint.text(painter, disc.translated(0, -1), "+", 20, ink, bold=True)
        else:
            draw_mark(painter, disc.center(), 14, ink, shape)
