"""The parts of the main picture that stand still, kept as pixels so that a frame is one copy."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QSizeF
from PyQt6.QtGui import QPainter

from nnviz.descent.run import Racer
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.pages.descent import explanations
from nnviz.ui.pages.descent.base_views import racer_ink
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.pages.descent.ground import Ground, draw_lines
from nnviz.ui.pages.descent.hops import AGES, RECENT_HOPS, SHORTEST_WITH_DOT
from nnviz.ui.theme import colour, look

OLDEST = AGES[RECENT_HOPS]
BOLD_HOPS = 80  # the first of a run, which are its longest. Wide lines are too slow for more


class Background:
    """The ground, the run before, and the older hops of this run."""

    def __init__(self, session: DescentSession) -> None:
        self._session = session
        self._ground, self._with_trails = CachedDrawing(), CachedDrawing()
        self._trails: list[ndarray] = []
        self._restarts = 0

    def draw(self, painter: QPainter, size: QSizeF, ground: Ground) -> None:
        """Adds only the new hops, so a long run costs no more a frame than a short one."""
        shown, previous = self._session.shown, self._session.previous_run
        trails = [racer.path[: max(racer.updates - RECENT_HOPS, 0) + 1] for racer in shown.racers]
        pairs = list(zip(self._trails, trails, strict=False))
        continues = all(np.array_equal(old, new[: len(old)]) for old, new in pairs)
        self._restarts += not (continues and len(self._trails) == len(trails))
        self._trails, titles = trails, explanations.axis_titles(shown.settings)

        def add_trails(brush: QPainter, drawn: list[int]) -> None:
            for index, (racer, first) in enumerate(zip(shown.racers, drawn, strict=True)):
                ink, last = paint.blend(racer_ink(index), OLDEST[0]), len(trails[index]) - 1
                _draw_trail(brush, ground, racer, first, min(last, BOLD_HOPS), ink, OLDEST[1])
                _draw_trail(brush, ground, racer, max(first, BOLD_HOPS), last, racer_ink(index))

        def whole(brush: QPainter) -> None:
            self._ground.draw(brush, size, ground, lambda it: ground.draw(it, titles))
            for racer in previous.racers if previous else ():
                _draw_trail(brush, ground, racer, 0, racer.updates, colour("muted", 0.55))
            add_trails(brush, [0] * len(trails))

        def more(brush: QPainter) -> None:
            add_trails(brush, [len(old) - 1 for old, _ in pairs])

        self._with_trails.draw(painter, size, (ground, previous, self._restarts), whole, more)


def _draw_trail(
    painter: QPainter,
    ground: Ground,
    racer: Racer,
    first: int,
    last: int,
    ink: paint.Ink,
    width: float = 0,
) -> None:
    """With no width it is one pixel wide, and has no dots where the hops land."""
    if last > first:
        lines, seen = ground.hops(racer, first, last)
        with paint.saved(painter, clip=ground.rect):
            painter.setPen(paint.pen(ink, width * look.line_weight))
            draw_lines(painter, lines, seen)
            if width and racer.batch != 1:
                is_long = np.linalg.norm(lines[:, -1] - lines[:, 0], axis=1) > SHORTEST_WITH_DOT
                paint.dots(painter, lines[seen[:, -1] & is_long, -1], ink, 2 * width + 2)
