"""The parts of the main picture that stand still, kept as pixels so that a frame is one copy."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, QSizeF
from PyQt6.QtGui import QPainter, QPixmap

from nnviz.descent.run import Descent, Racer
from nnviz.ui.drawing import paint
from nnviz.ui.pages.descent import drawing, terrain, words
from nnviz.ui.pages.descent.drawing import Frame, racer_ink
from nnviz.ui.theme import colour, look

ROOM_FOR_NOTES = 430  # beside the title of the horizontal axis
BOLD_STEPS = 40  # older ones join the backdrop


def points_of(racer: Racer) -> ndarray:
    """Its path as the picture has it. With one variable, the cost is the height."""
    return racer.path if racer.path.shape[1] == 2 else np.column_stack([racer.path, racer.costs])


class Backdrop:
    """The ground, the run before, and the older steps of this run."""

    def __init__(self) -> None:
        self._shows: tuple[object, ...] = ()
        self._ground = self._trodden = QPixmap()
        self._trails: list[ndarray] = []  # what `_trodden` has that `_ground` lacks

    def draw(
        self, painter: QPainter, size: QSizeF, frame: Frame, shown: Descent, ghost: Descent | None
    ) -> None:
        trails = [points_of(racer)[: 1 - BOLD_STEPS] for racer in shown.racers]
        if not paint.is_on_screen(painter):  # an SVG wants vectors
            _draw_ground(painter, frame, shown, ghost)
            _draw_trails(painter, frame, trails)
            return
        zoom = painter.deviceTransform().m11()
        shows = (shown.ground, ghost, size, zoom, look.theme, look.notation, look.line_weight)
        if shows != self._shows:
            self._shows, self._trails = shows, []
            self._ground = QPixmap((size * zoom).toSize())
            self._ground.fill(colour("surface"))
            with _brush(self._ground, zoom) as brush:
                _draw_ground(brush, frame, shown, ghost)
        self._tread(frame, trails, zoom)
        painter.save()
        painter.scale(1 / zoom, 1 / zoom)
        painter.drawPixmap(0, 0, self._trodden)
        painter.restore()

    def _tread(self, frame: Frame, trails: list[ndarray], zoom: float) -> None:
        """Adds only the new steps, so a long run costs no more a frame than a short one."""
        news = trails
        pairs = list(zip(self._trails, trails, strict=False))
        continues = all(np.array_equal(old, new[: len(old)]) for old, new in pairs)
        if continues and len(self._trails) == len(trails):
            news = [new[max(len(old) - 1, 0) :] for old, new in pairs]
        else:
            self._trodden = self._ground.copy()
        self._trails = trails
        with _brush(self._trodden, zoom) as brush:
            _draw_trails(brush, frame, news)


def _brush(pixmap: QPixmap, zoom: float) -> QPainter:
    brush = QPainter(pixmap)
    brush.setRenderHint(QPainter.RenderHint.Antialiasing)
    brush.scale(zoom, zoom)
    return brush


def _draw_trails(painter: QPainter, frame: Frame, trails: list[ndarray]) -> None:
    with frame.clipping(painter):
        for index, trail in enumerate(trails):
            drawing.trace(painter, frame.places(trail), racer_ink(index), 1.4 * look.line_weight)


def _draw_ground(painter: QPainter, frame: Frame, shown: Descent, ghost: Descent | None) -> None:
    ground = shown.ground
    terrain.draw_terrain(painter, ground, frame)
    frame.draw_axes(painter, *words.axis_titles(shown.settings))
    with frame.clipping(painter):
        for racer in ghost.racers if ghost else ():
            points = frame.places(points_of(racer))
            drawing.trace(painter, points, colour("muted", 0.3), 1 / look.scale)
            drawing.dots(painter, points[:BOLD_STEPS], colour("muted", 0.3), 5)
    for rank, minimum in enumerate(ground.minima, start=1):
        if ground.variables == 1:
            centre = frame.place((minimum[0], float(ground.cost(minimum))))
            label = QRectF(centre.x() - 70, centre.y() + 19, 140, 18)
            paint.text(painter, label, words.minimum_name(ground, rank), 14, "accent")
        else:
            centre = frame.place(minimum)
            for reach in (QPointF(4, 4), QPointF(4, -4)):
                paint.line(painter, centre - reach, centre + reach, "text", 2)
    if ground.variables == 2 and frame.rect.width() > ROOM_FOR_NOTES:
        below = QRectF(frame.rect.left(), frame.rect.bottom() + 19, frame.rect.width(), 18)
        terrain.draw_scale(painter, ground, below)
