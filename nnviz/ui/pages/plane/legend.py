"""The one line under the network and the plane that says what their colours mean."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QEvent, QObject, QPointF, QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.data.builtin.plane import has_one_input
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.class_marks import class_ink, draw_mark
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.plane.colours import label_range
from nnviz.ui.pages.plane.plane_model import PlaneModel
from nnviz.ui.pages.plane.points import draw_number_point, draw_plain_point
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import ScaleName, pixels
from nnviz.ui.views.network.legend import NetworkLegend
from nnviz.ui.views.network.view import NetworkView

HEIGHT = 24
GAP, MARK, RAMP = 16, 17, 40
WIDEST_NAME = 110
MOST_CLASSES = 12


class Item(NamedTuple):
    """Words, a picture of this width, and more words."""

    before: str
    width: float
    picture: Callable[[QPainter, QRectF], None]
    after: str

    @property
    def length(self) -> float:
        return paint.text_width(self.before) + self.width + paint.text_width(self.after) + GAP


class PlaneLegend(NetworkLegend):
    """It stands in the bottom margin of `stage`, and explains whichever of the two are on show."""

    def __init__(
        self, model: PlaneModel, stage: QWidget, network: NetworkView, plane: QWidget
    ) -> None:
        super().__init__(network.view_model, lambda: bool(network.drawing.labels))
        self._model, self._network, self._plane = model, network, plane
        self._shown: object = None
        self.has_heat_maps = True
        self.setParent(stage)
        stage.installEventFilter(self)

    def eventFilter(self, stage: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            assert isinstance(stage, QWidget)
            height, side = look.px(HEIGHT), look.px(14)
            stage.setContentsMargins(0, 0, 0, height)
            self.setGeometry(side, stage.height() - height - 2, stage.width() - 2 * side, height)
            self.update()
        return False

    def resizeEvent(self, event: object) -> None:
        """It never takes a second line."""

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        super().show_scene(scene)
        if (shown := (scene.dataset, self._model.view.held_out)) != self._shown:
            self._shown = shown
            self.update()

    def draw(self, painter: QPainter) -> None:
        """Where room is short, the held-out points go first, and then the last of the rest."""
        width = self.area.width() + GAP
        left = self._of_network() if self._network.isVisible() else []
        right, held = (
            (self._of_labels(), self._of_held_out()) if self._plane.isVisible() else ([], [])
        )
        if _length(left + right + held) <= width:
            right += held
        if _length(left + right) > width:
            left = left[:1]
        count = len(right)
        while _length(left + right) > width and count > 1:
            count -= 1
            more = f"and {len(self.scene.dataset.class_names) - count} more"
            right = [*right[:count], Item(more, 0, lambda *_: None, "")]
        _draw_items(painter, left, 0)
        _draw_items(painter, right, width - _length(right))

    def _of_network(self) -> list[Item]:
        items = []
        for title, scale, low, high in self.entries:
            if scale != "activation":
                items.append(_ramp(title, scale, low, high))
            elif has_one_input(self.scene.dataset):
                items.append(Item("", MARK + 6, _draw_stroke, title))
            else:  # each map has a scale of its own
                items.append(_ramp(title, "map", "−", "+"))
        return items

    def _of_labels(self) -> list[Item]:
        data = self.scene.dataset
        if data.is_regression and not has_one_input(data):
            return [_ramp(_short(data.label_name), "height", *map(number, label_range(data)))]
        return [
            _mark(partial(draw_mark, ink=class_ink(label), label=label), _short(name))
            for label, name in enumerate(data.class_names[:MOST_CLASSES])
        ]

    def _of_held_out(self) -> list[Item]:
        data, grey = self.scene.dataset, colour("outline")
        if not (data.held_out and self._model.view.held_out):
            return []
        name = "validation" if not data.test else "held out" if data.validation else "test"
        if not data.is_regression:
            return [_mark(partial(draw_mark, ink=grey, hollow=True), name)]
        draw = draw_plain_point if has_one_input(data) else draw_number_point
        return [
            _mark(partial(draw, ink=grey, held_out=is_held), words)
            for words, is_held in (("training", False), (name, True))
        ]


def _short(name: str) -> str:
    return paint.elided(name[:200], WIDEST_NAME)


def _length(items: list[Item]) -> float:
    return sum(item.length for item in items)


def _mark(draw: Callable[[QPainter, QPointF, float], None], words: str) -> Item:
    return Item("", MARK, lambda painter, at: draw(painter, at.center() - QPointF(2, 0), 11), words)


def _ramp(title: str, scale: ScaleName, low: str, high: str) -> Item:
    def draw(painter: QPainter, room: QRectF) -> None:
        ramp = paint.image(pixels(scale, np.linspace(0, 1, 64)[None], 0, 1))
        paint.picture(painter, room.adjusted(4, 7, -4, -7), ramp)

    return Item(f"{title}  {low}", RAMP + 8, draw, high)


def _draw_stroke(painter: QPainter, room: QRectF) -> None:
    y = room.center().y()
    paint.line(painter, QPointF(room.left(), y), QPointF(room.right() - 6, y), "active", 2.5)


def _draw_items(painter: QPainter, items: list[Item], x: float) -> None:
    for item in items:
        room = QRectF(x + paint.text_width(item.before), 0, item.width, HEIGHT)
        paint.text(painter, QRectF(x, 0, 0, HEIGHT), item.before, ink="muted", align="left")
        item.picture(painter, room)
        paint.text(painter, room.translated(item.width, 0), item.after, ink="muted", align="left")
        x += item.length
