"""The parts of the main picture that stand still, kept as pixels so that a frame is one copy."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, QSizeF
from PyQt6.QtGui import QPainter

from nnviz.descent.run import Descent, Racer
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import draw_axes
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.drawing.extent import Viewport
from nnviz.ui.pages.descent import cost_map, explanations
from nnviz.ui.pages.descent.base_views import racer_ink
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import colour, look

ROOM_FOR_NOTES = 430  # beside the title of the horizontal axis
MARGIN = 44  # for the upright axis
BOLD_STEPS = 40  # older ones join the background


def points_of(racer: Racer) -> ndarray:
    """Its path as the picture has it. With one variable, the cost is the height."""
    return racer.path if racer.path.shape[1] == 2 else np.column_stack([racer.path, racer.costs])


class Background:
    """The costs, the run before, and the older steps of this run."""

    def __init__(self, session: DescentSession) -> None:
        self._session = session
        self._map, self._with_trails = CachedDrawing(), CachedDrawing()
        self._trails: list[ndarray] = []
        self._restarts = 0

    def draw(self, painter: QPainter, size: QSizeF, view: Viewport) -> None:
        """Adds only the new steps, so a long run costs no more a frame than a short one."""
        shown, previous = self._session.shown, self._session.previous_run
        trails = [points_of(racer)[: 1 - BOLD_STEPS] for racer in shown.racers]
        pairs = list(zip(self._trails, trails, strict=False))
        continues = all(np.array_equal(old, new[: len(old)]) for old, new in pairs)
        self._restarts += not (continues and len(self._trails) == len(trails))
        self._trails, key = trails, (shown.surface, previous)

        def whole(brush: QPainter) -> None:
            self._map.draw(brush, size, key, lambda it: _draw_map(it, view, shown, previous))
            _draw_trails(brush, view, trails)

        def more(brush: QPainter) -> None:
            _draw_trails(brush, view, [new[max(len(old) - 1, 0) :] for old, new in pairs])

        self._with_trails.draw(painter, size, (key, self._restarts), whole, more)


def _draw_trails(painter: QPainter, view: Viewport, trails: list[ndarray]) -> None:
    with paint.saved(painter, clip=view.rect):
        for index, trail in enumerate(trails):
            paint.curve(painter, view.places(trail), racer_ink(index), 1.4 * look.line_weight)


def _draw_map(painter: QPainter, view: Viewport, shown: Descent, previous: Descent | None) -> None:
    surface = shown.surface
    with paint.saved(painter, clip=view.rect):
        cost_map.draw_costs(painter, surface, view)
        for racer in previous.racers if previous else ():
            points = view.places(points_of(racer))
            paint.curve(painter, points, colour("muted", 0.3), 1 / look.scale)
            paint.dots(painter, points[:BOLD_STEPS], colour("muted", 0.3), 5)
    draw_axes(painter, view, *explanations.axis_titles(shown.settings), MARGIN)
    for rank, minimum in enumerate(surface.minima, start=1):
        if surface.variables == 1:
            centre = view.place((minimum[0], float(surface.cost(minimum))))
            label = QRectF(centre.x() - 70, centre.y() + 19, 140, 18)
            paint.text(painter, label, explanations.minimum_name(surface, rank), 14, "accent")
        else:
            centre = view.place(minimum)
            for reach in (QPointF(4, 4), QPointF(4, -4)):
                paint.line(painter, centre - reach, centre + reach, "text", 2)
    if surface.variables == 2 and view.rect.width() > ROOM_FOR_NOTES:
        below = QRectF(view.rect.left(), view.rect.bottom() + 19, view.rect.width(), 18)
        cost_map.draw_scale(painter, surface, below)
