"""The Features tab: what the network is told about each point."""

from collections.abc import Iterable
from functools import partial

from PyQt6.QtCore import QRectF, pyqtSignal
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.data.builtin.plane import can_have, features_of, has_one_input, shrinkage
from nnviz.data.features import MAX_ORDER, SINES, degree, expand, polynomial
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.pages.plane.calculator import Calculator
from nnviz.ui.pages.plane.colours import neuron_pixels
from nnviz.ui.pages.plane.heat_maps import DEPTH
from nnviz.ui.pages.plane.points import HOME
from nnviz.ui.pages.plane.tiles import Tile, TileTab
from nnviz.ui.widgets.controls import Button, Label, column, row
from nnviz.ui.widgets.value_slider import ValueSlider, whole_numbers

TIPS = {
    "x1": "How far to the right the point is",
    "x2": "How far up the point is",
    "sin(x1)": "A wave from left to right",
    "sin(x2)": "A wave from bottom to top",
    "x1^2": "Large far to the left and far to the right",
    "x2^2": "Large far up and far down",
    "x1*x2": "Positive in two opposite corners, negative in the other two",
}
_IN_ORDER = {term: at for at, term in enumerate(polynomial(MAX_ORDER) + SINES)}
CELLS = 24


def in_order(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(terms, key=lambda term: (_IN_ORDER.get(term, len(_IN_ORDER)), term)))


class FeatureControls(TileTab):
    toggled = pyqtSignal(str)

    def __init__(self) -> None:
        super().__init__()
        self.tiles: dict[str, Tile] = {}
        for term, tip in TIPS.items():
            toggle, draw = partial(self.toggled.emit, term), partial(self._draw_feature, term)
            self.tiles[term] = Tile(notation.feature(term), tip, toggle, draw)
            self.tiles[term].caption_size = 16
        tip = "Use every product of x₁ and x₂ up to this order"
        self.order = ValueSlider("Polynomial order", tip, whole_numbers(1, MAX_ORDER))
        self.order.setPageStep(1)
        figure = self.order.figure("Order", "10", str, "title")
        self.count = Label(kind="heading")
        self.note = Label(kind="caption", wrap=True)
        self.calculator: Calculator | None = None
        self._calculate = Button(
            "And for a picture?", "Count the features that an image would need", self._open
        )
        order = row(Label("Order", "muted"), self.order, figure, spacing=6)
        counted = column(self.count, self.note, spacing=0)
        self.lay_out(self.tiles.values(), order, counted, self._calculate, columns=4)

    def show_scene(self, scene: Scene) -> None:
        features = features_of(scene.dataset)
        for term, tile in self.tiles.items():
            tile.setChecked(term in features)
            tile.setEnabled(can_have(scene.dataset, term))
        order, weights = max(1, *map(degree, features)), len(scene.network.parameters.flat)
        self.order.show_nearest(order)
        self.count.setText(f"{len(features)} feature{'s' * (len(features) > 1)}")
        note = f"The network has {weights:,} weights and biases."
        if (factor := shrinkage(features)) != 1:
            scaled = "x₁ is" if has_one_input(scene.dataset) else "x₁ and x₂ are"
            note += f" {scaled} first multiplied by {factor:g}, to keep powers small."
        self.note.setText(note)

    def _open(self) -> None:
        self.calculator = self.calculator or Calculator(self)
        self.calculator.drop_from(self._calculate)

    def _draw_feature(self, term: str, painter: QPainter, square: QRectF) -> None:
        if not self.tiles[term].isEnabled():
            paint.box(painter, square, "sunken", radius=2)
            return
        values = expand(HOME.grid(CELLS), [term]).T
        pixels = neuron_pixels(values, False, DEPTH if self.tiles[term].isChecked() else 0.5)
        paint.picture(painter, square, paint.image(pixels.reshape(CELLS, CELLS)), smooth=True)
        paint.box(painter, square, outline="border", radius=2)
