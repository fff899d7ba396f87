"""The Data tab: which set of points, how many, how noisy, and how many to learn from."""

import secrets
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, pyqtSignal
from PyQt6.QtGui import QColor, QImage, QPainter, QPixmap
from PyQt6.QtWidgets import QGridLayout, QWidget

from nnviz.analysis.scene import Scene
from nnviz.data.builtin.plane import CLASS_NAMES, PlaneSet
from nnviz.data.builtin.plane_painting import is_home_made
from nnviz.data.builtin.plane_shapes import SHAPES, ShapeName, wave
from nnviz.data.dataset import splits
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Viewport
from nnviz.ui.pages.plane.colours import label_inks, number_pixels
from nnviz.ui.pages.plane.points import HOME, WAVE_HOME, drawn_points
from nnviz.ui.pages.plane.tiles import Tile, TileTab
from nnviz.ui.theme import look
from nnviz.ui.theme.icons import icon
from nnviz.ui.widgets.controls import Button, Label
from nnviz.ui.widgets.value_slider import ValueSlider

TIPS: dict[ShapeName, str] = {
    "circle": "One class surrounds the other, so no straight line can part them",
    "xor": "Opposite corners belong together",
    "clouds": "The easiest: one straight line will do",
    "spiral": "The hardest: it needs many neurons, or good features",
    "moons": "Half circles hooked into each other",
    "slope": "Predict a number, not a class: a tilted flat surface",
    "bumps": "Predict a number, not a class: hills and hollows",
    "wave": "Predict a number from one input, and see each neuron’s part in the curve",
    "blank": "Start from one point of each class, and paint your own",
}
# By the field of PlaneSet that each sets: its title and tooltip, and its values.
SLIDERS = {
    "noise": ("Noise", "How far points stray from where they belong"),
    "points": ("Points", "How many points there are, training and test together"),
    "train_share": (
        "Training",
        "The share of the points to learn from. The rest are kept to test the network",
    ),
    "classes": ("Classes", "With more than two, each class gets an output of its own"),
}
VALUES: dict[str, Sequence[float]] = {
    "noise": [step / 20 for step in range(21)],
    "points": (10, 20, 30, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1500, 2000),
    "train_share": [step / 10 for step in range(1, 11)],
    "classes": range(2, len(CLASS_NAMES) + 1),
}


class DataControls(TileTab):
    asked = pyqtSignal(str, object)  # a field of PlaneSet, and its new value

    def __init__(self) -> None:
        super().__init__()
        self.shapes: dict[str, Tile] = {}
        for name, shape in SHAPES.items():
            choose = partial(self.asked.emit, "shape", name)
            self.shapes[name] = Tile(shape.title, TIPS[name], choose, partial(_draw_shape, name))
        self.sliders: dict[str, ValueSlider] = {}
        self._rows: dict[str, tuple[QWidget, ...]] = {}
        sliders = QGridLayout()
        sliders.setSpacing(6)
        for at, (key, (title, tip)) in enumerate(SLIDERS.items()):
            slider = self.sliders[key] = ValueSlider(title, tip, dict(enumerate(VALUES[key])))
            slider.setPageStep(1)
            slider.chosen.connect(partial(self.asked.emit, key))
            write = _percent if key in ("noise", "train_share") else "{:,}".format
            figure = slider.figure(title, "100 %", write, "title")
            self._rows[key] = (Label(title, "muted"), slider, figure)
            for place, widget in enumerate(self._rows[key]):
                sliders.addWidget(widget, at, place)
        tip = "Draw other points of the same kind"
        self.regenerate = Button("Regenerate", tip, self._regenerate, "dice")
        self.note = Label(kind="muted", wrap=True)
        self.lay_out(self.shapes.values(), sliders, self.regenerate, self.note, columns=3)

    def show_scene(self, scene: Scene) -> None:
        source, data = scene.state.experiment.data, scene.dataset
        values: dict[str, Any] = {}
        if isinstance(source, PlaneSet) and source.shape != "blank":
            values = {name: getattr(source, name) for name in SLIDERS if name != "classes"}
        self.regenerate.setVisible(bool(values))
        self.note.setVisible(not values)
        if not values:
            self.note.setText(_describe(scene))
        if data.class_names and is_home_made(data):
            values["classes"] = len(data.class_names)
        for shape, tile in self.shapes.items():
            tile.setChecked(shape == getattr(source, "shape", None))
        for name, widgets in self._rows.items():
            for widget in widgets:
                widget.setVisible(name in values)
        for name, value in values.items():
            self.sliders[name].show_nearest(value)

    def _regenerate(self) -> None:
        self.asked.emit("draw", 2 + secrets.randbelow(10**6))


def _percent(share: float) -> str:
    return f"{share * 100:.0f} %"


def _describe(scene: Scene) -> str:
    if isinstance(scene.state.experiment.data, PlaneSet):
        return "Choose a class over the plane, and paint on it."
    data = scene.dataset
    counts = {name.replace("train", "training"): len(part) for name, part in splits(data).items()}
    words = f"{data.name}: {', '.join(f'{count:,} {name}' for name, count in counts.items())}."
    if (drawn := sum(map(len, drawn_points(data).values()))) < sum(counts.values()):
        words += f" A sample of {drawn:,} is drawn."
    return f"{words} Choosing a set replaces them; Undo brings them back."


def _draw_shape(name: ShapeName, painter: QPainter, square: QRectF) -> None:
    if name == "blank":
        inner = paint.grown(square, -square.width() / 5)
        icon("paint-points", "muted").paint(painter, inner.toRect())
    elif name == "wave":
        across = np.linspace(HOME.left, HOME.right, 40)[:, None]
        points = Viewport(square, WAVE_HOME).places(np.column_stack([across, wave(across)]))
        paint.curve(painter, points, "muted", 2)
    else:
        side = round(square.width() * painter.deviceTransform().m11())
        paint.picture(painter, square, _thumbnail(name, side, look.theme), smooth=True)
    paint.box(painter, square, outline="border", radius=2)


@lru_cache(maxsize=32)
def _thumbnail(name: ShapeName, side: int, theme: str) -> QImage:
    data, surface = PlaneSet(name, points=240, train_share=1).load(), SHAPES[name].surface
    if surface:
        heights = surface(HOME.grid(32)).reshape(32, 32)
        return paint.image(number_pixels(data, heights))
    pixmap = QPixmap(max(side, 1), max(side, 1))
    pixmap.fill(paint.as_colour("surface"))
    places = Viewport(QRectF(pixmap.rect()), HOME).places(data.train.inputs).tolist()
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, ink in zip(places, label_inks(data, data.train.labels).tolist(), strict=True):
            paint.disc(painter, paint.square(QPointF(*place), side / 19), QColor(ink))
    return pixmap.toImage()
