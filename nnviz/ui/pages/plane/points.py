"""The data on the plane: which part of the plane holds it, which points are drawn, and how."""

import math
from functools import lru_cache

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QColor, QPainter

from nnviz.data.builtin.plane import has_one_input
from nnviz.data.builtin.plane_painting import LANES, is_home_made, places_of
from nnviz.data.builtin.plane_shapes import REACH
from nnviz.data.dataset import Dataset, Split, splits
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import stamp
from nnviz.ui.drawing.class_marks import draw_marks
from nnviz.ui.drawing.extent import Extent, Viewport
from nnviz.ui.pages.plane.colours import label_inks
from nnviz.ui.theme import look

HOME = Extent(-REACH, REACH, -REACH, REACH)
WAVE_HOME = Extent(-REACH, REACH, -1.6, 1.6)
MARGIN = 0.06
MOST_DRAWN = 2000
NEWEST = 300  # the last training points are always drawn, since painted ones are among them


def extent_of(dataset: Dataset) -> Extent:
    parts = splits(dataset).values()
    columns = np.concatenate([places_of(dataset, split) for split in parts]).T
    low, high = np.array([(column.min(), column.max()) for column in columns], float).T
    if is_home_made(dataset):
        if not has_one_input(dataset):
            return HOME
        reach = max(WAVE_HOME.top, 0.1 - low[1], 0.1 + high[1])
        return WAVE_HOME._replace(bottom=-reach, top=reach)
    if has_one_input(dataset) and dataset.is_regression:
        high[1] += (high[1] - low[1]) * MARGIN  # room for the title
    elif has_one_input(dataset):
        low[1], high[1] = LANES[1] if len(dataset.class_names) > 2 else -0.04, 1.12
    margin = np.where(high > low, (high - low) * MARGIN, np.maximum(np.abs(low) * MARGIN, 1))
    return Extent.between(low - margin, high + margin)


@lru_cache(maxsize=2)
def drawn_points(dataset: Dataset) -> dict[str, Split]:
    """All of each split or, of large data, a sample that stays put as points come and go."""
    parts = splits(dataset)
    total = sum(map(len, parts.values()))
    if total <= MOST_DRAWN:
        return parts
    drawn = {}
    for name, split in parts.items():
        rows = _sampled_rows(split, math.ceil(MOST_DRAWN * len(split) / total))
        newest = np.arange(max(len(split) - NEWEST * (name == "train"), 0), len(split))
        drawn[name] = split[np.union1d(rows, newest)]
    return drawn


def _sampled_rows(split: Split, count: int) -> ndarray:
    """Those with the lowest hashes. Identical rows count once, so a coarse grid is seen whole."""
    hashes = np.zeros(len(split), np.uint64)  # of the row's values, so a row keeps its rank
    for column in (*split.inputs.T, split.labels):
        hashes += column.astype(np.float64).view(np.uint64)
        hashes ^= hashes >> 32
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    for rows in (np.flatnonzero(hashes < 2.0**65 * count / len(split)), np.arange(len(split))):
        _, firsts = np.unique(hashes[rows], return_index=True)
        if len(firsts) >= count:
            break
    return rows[firsts[:count]]


def draw_points(painter: QPainter, viewport: Viewport, dataset: Dataset, held_out: bool) -> None:
    """Held-out points are hollow, or square where their colour is a number, and lie beneath."""
    parts = drawn_points(dataset)
    crowding = max(sum(map(len, parts.values())), 60) / 500
    side = min(max(viewport.rect.width() / 52, 5), 10) * min(crowding**-0.22, 1.4)
    side *= look.line_weight**0.5
    for name, split in reversed(parts.items()):
        is_held, places = name != "train", viewport.places(places_of(dataset, split))
        if is_held and not held_out:
            continue
        if not dataset.is_regression:
            draw_marks(painter, places, split.labels, side, is_held)
        elif has_one_input(dataset):
            inks = [paint.as_colour("outline").rgb()] * len(split)
            stamp(painter, places, inks, side * 0.8, draw_plain_point, is_held)
        else:
            inks = label_inks(dataset, split.labels).tolist()
            stamp(painter, places, inks, side, draw_number_point, is_held)


def draw_plain_point(
    painter: QPainter, place: QPointF, side: float, ink: QColor, held_out: bool
) -> None:
    paint.disc(painter, paint.square(place, side - 1), "surface" if held_out else ink, ink, 1.2)


def draw_number_point(
    painter: QPainter, place: QPointF, side: float, ink: QColor, held_out: bool
) -> None:
    """A number's colour may be that of the surface under it, so it needs a dark edge."""
    if held_out:
        paint.box(painter, paint.square(place, side * 0.75), ink, "muted", width=0.8)
    else:
        paint.disc(painter, paint.square(place, side), ink, "muted", 0.8)
