"""The dots of a projection, with a key to their colours and the example that is pointed at."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from nnviz.analysis.projection import Projection
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import stamp
from nnviz.ui.drawing.canvas import ARROWS, ENTER, SceneView
from nnviz.ui.drawing.class_marks import class_ink, draw_mark, draw_marks
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import colour, look
from nnviz.ui.theme.scales import scale_colour
from nnviz.ui.views.examples.example import example_image, example_values, label_text
from nnviz.ui.views.examples.gallery import Send

SIDE = 140  # the width of the key
LINE = 19
BADGE = 26
REACH = 14  # of the pointer
BANDS = 5  # of colour, for regression
MOST_STRETCH = 2.0  # of one axis against the other, to fill the room
EASING = 0.25


class Groups(NamedTuple):
    """The classes or, for regression, bands of the label."""

    of_dot: ndarray
    names: tuple[str, ...]
    colours: list[QColor]

    @classmethod
    def of(cls, projection: Projection) -> "Groups":
        labels, names = projection.labels, projection.dataset.class_names
        if names:
            inks = map(class_ink, range(len(names)))
            return cls(labels.astype(int), names, list(map(colour, inks)))
        floors = np.unique(np.quantile(labels, np.arange(BANDS) / BANDS, method="lower"))
        shades = [scale_colour("height", share) for share in np.linspace(0, 1, len(floors))]
        names = tuple(f"from {number(floor)}" for floor in floors.tolist())
        return cls(np.searchsorted(floors, labels, "right") - 1, names, shades)


def spread_out(centres: ndarray, apart: float) -> ndarray:
    """Push points away from each other until they are about so far apart."""
    turns = np.arange(len(centres))
    centres = centres + 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])  # parts twins
    for _ in range(12):
        gaps = centres[:, None] - centres
        distances = np.linalg.norm(gaps, axis=2, keepdims=True).clip(1e-9)
        centres += (gaps / distances * (apart - distances).clip(0) / 2).sum(axis=1)
    return centres


class Scatter(SceneView):
    def __init__(self, view_model: ViewModel, send: Send) -> None:
        super().__init__(view_model, "Map", every_ms=100)
        self.setAccessibleDescription(
            "Arrow keys go from dot to dot. Enter sends it to the network"
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._send = send
        self.projection: Projection | None = None
        self.pointed: int | None = None
        self._low = self._high = np.zeros(2)

    @property
    def field(self) -> QRectF:
        return self.area.adjusted(1, 1, -min(SIDE, self.area.width() * 0.3) - 10, -1)

    def show_projection(self, projection: Projection | None) -> None:
        old, self.projection = self.projection, projection
        if not (old and projection and old.dataset is projection.dataset):
            old = self.pointed = None
        if projection:
            low, high = projection.points.min(axis=0), projection.points.max(axis=0)
            if old and old.layer == projection.layer and self.view_model.session.running:
                low = np.minimum(low, self._low + EASING * (low - self._low))
                high = np.maximum(high, self._high + EASING * (high - self._high))
            self._low, self._high = low, high
        self.update()

    def place_of(self, dot: int) -> QRectF:
        return paint.square(QPointF(*self._spots()[dot]), REACH)

    def draw(self, painter: QPainter) -> None:
        if not self.projection:
            return
        groups, spots = Groups.of(self.projection), self._spots()
        paint.box(painter, self.field, outline="border", radius=6)
        self._draw_dots(painter, groups, spots)
        if len(groups.names) <= len(look.tokens.classes) and max(map(len, groups.names)) <= 2:
            self._draw_badges(painter, groups, spots)
        self._draw_example_on_show(painter)
        side = self.area.adjusted(self.field.right() + 10, 0, 0, 0)
        if self.pointed is None:
            self._draw_key(painter, side, groups)
        else:
            paint.disc(painter, self.place_of(self.pointed), outline="accent", width=2.5)
            self._draw_pointed(painter, side, int(self.projection.rows[self.pointed]))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.projection:
            at = self.at(event)
            distances = np.linalg.norm(self._spots() - (at.x(), at.y()), axis=1)
            self._point(int(distances.argmin()) if distances.min() < REACH else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._send_pointed()

    def leaveEvent(self, event: object) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and self.projection:
            self._step(*ARROWS[Qt.Key(event.key())])
        elif event.key() in ENTER:
            self._send_pointed()
        elif event.key() == Qt.Key.Key_Escape and self.pointed is not None:
            self._point(None)
        else:
            event.ignore()

    def _step(self, across: int, down: int) -> None:
        """To the nearest dot in that direction, or at first to the one nearest the middle."""
        spots = self._spots()
        gaps = spots - (spots.mean(axis=0) if self.pointed is None else spots[self.pointed])
        ahead, aside = gaps @ (across, down), np.abs(gaps @ (down, across))
        costs = np.where((ahead > 0) | (self.pointed is None), np.abs(ahead) + 2 * aside, np.inf)
        if costs.min() < np.inf:
            self._point(int(costs.argmin()))

    def _point(self, dot: int | None) -> None:
        if dot != self.pointed:
            self.pointed = dot
            self.update()

    def _send_pointed(self) -> None:
        if self.projection and self.pointed is not None:
            self._send(int(self.projection.rows[self.pointed]))

    def _spots(self) -> ndarray:
        assert self.projection
        return self._on_screen(self.projection.points)

    def _on_screen(self, points: ndarray) -> ndarray:
        inner = paint.grown(self.field, -BADGE / 2 - 2)
        return Viewport(inner, Extent.between(self._low, self._high), MOST_STRETCH).places(points)

    def _inside(self, spots: ndarray) -> ndarray:
        inner = paint.grown(self.field, -BADGE / 2)
        return spots.clip((inner.left(), inner.top()), (inner.right(), inner.bottom()))

    def _draw_dots(self, painter: QPainter, groups: Groups, spots: ndarray) -> None:
        """Stamped, since a thousand smooth discs would take a whole frame."""
        side = min(max(self.field.height() / len(spots) ** 0.5 * 0.55, 6), 14)
        if self.scene.dataset.is_regression:
            inks = np.array([shade.rgb() for shade in groups.colours])[groups.of_dot]
            stamp(painter, spots, inks.tolist(), side, draw_mark)
        else:
            draw_marks(painter, spots, groups.of_dot, side)

    def _draw_badges(self, painter: QPainter, groups: Groups, spots: ndarray) -> None:
        present = np.unique(groups.of_dot).tolist()
        if len(spots) < 3 * len(present):  # they would hide the dots
            return
        middles = np.array([spots[groups.of_dot == group].mean(axis=0) for group in present])
        for group, (x, y) in zip(present, self._inside(spread_out(middles, BADGE)), strict=True):
            rect = paint.square(QPointF(x, y), BADGE - 2)
            paint.disc(painter, rect, "surface", groups.colours[group], 2.5)
            paint.text(painter, rect, groups.names[group], 15, bold=True)

    def _draw_example_on_show(self, painter: QPainter) -> None:
        scene, projection = self.scene, self.projection
        assert projection
        if scene.answer_is_hidden or scene.sizes[projection.layer :][:1] != projection.mean.shape:
            return
        spot = self._on_screen(np.nan_to_num(projection.place(scene.a(projection.layer))))
        _draw_marker(painter, QPointF(*self._inside(spot)))

    def _draw_key(self, painter: QPainter, side: QRectF, groups: Groups) -> None:
        room = min(max(int(side.height() / LINE) - 2, 1), len(look.tokens.classes))
        pitch = min(side.height() / (min(len(groups.names), room) + 2), 26)
        count = len(groups.names) if len(groups.names) <= room + 1 else room
        names = ["On show", *groups.names[:count]]
        if count < len(groups.names):
            names.append(f"and {len(groups.names) - count} more")
        for index, name in enumerate(names):
            line = QRectF(side.left() + 24, index * pitch, side.width() - 24, pitch)
            mark = QPointF(side.left() + 10, line.center().y())
            if index == 0:
                _draw_marker(painter, mark)
            elif index <= count:
                shape = 0 if self.scene.dataset.is_regression else index - 1
                draw_mark(painter, mark, 12, groups.colours[index - 1], shape)
            paint.text(painter, line, paint.elided(name, line.width()), 14, align="left")

    def _draw_pointed(self, painter: QPainter, side: QRectF, row: int) -> None:
        assert self.projection
        data = self.projection.dataset
        raw, top = data.examples.inputs[row], 0.0
        lines = [f"No. {row + 1:,}", label_text(data, data.examples.labels[row])]
        if data.transform.image_shape:
            top = side.width() - 2
            paint.picture(painter, QRectF(side.left(), 1, top, top), example_image(data, raw))
        else:
            lines += example_values(data, raw)
        for index, words in enumerate(lines):
            line, bold = QRectF(side.left(), top + 4 + index * LINE, side.width(), LINE), index == 1
            words = paint.elided(words, line.width(), 14, bold)
            paint.text(painter, line, words, 14, "text" if bold else "muted", "left", bold)


def _draw_marker(painter: QPainter, at: QPointF) -> None:
    """A ring, which no class's mark is."""
    for ink, width in (("surface", 7), ("accent", 3.5)):
        paint.disc(painter, paint.square(at, 16), None, ink, width)
