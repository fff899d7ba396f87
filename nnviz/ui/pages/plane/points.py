"""The data on the plane: which part of the plane holds it, which points are drawn, and how."""

import math
from functools import lru_cache

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QColor, QPainter

from nnviz.data.dataset import Dataset, Split
from nnviz.data.plane_painting import is_home_made, splits
from nnviz.data.plane_shapes import REACH
from nnviz.ui.pages.plane.colours import label_inks
from nnviz.ui.theme import look
from nnviz.ui.views import paint
from nnviz.ui.views.extent import Extent, on_screen

HOME = Extent(-REACH, REACH, -REACH, REACH)
MARGIN = 0.06
MOST_DRAWN = 2000
NEWEST = 300  # the last training points are always drawn, since painted ones are among them


def extent_of(dataset: Dataset) -> Extent:
    if is_home_made(dataset):
        return HOME
    columns = np.concatenate([split.inputs for split in splits(dataset).values()]).T
    low, high = np.array([(column.min(), column.max()) for column in columns], float).T
    margin = np.where(high > low, (high - low) * MARGIN, np.maximum(np.abs(low) * MARGIN, 1))
    return Extent(*np.column_stack([low - margin, high + margin]).ravel().tolist())


@lru_cache(maxsize=2)
def drawn_points(dataset: Dataset) -> dict[str, Split]:
    """All of each split or, of large data, a sample that stays put as points come and go."""
    parts = splits(dataset)
    total = sum(map(len, parts.values()))
    if total <= MOST_DRAWN:
        return parts
    share = 0.5 ** math.ceil(math.log2(total / MOST_DRAWN))
    drawn = {}
    for name, split in parts.items():
        chosen = _lots(split.inputs) < share
        chosen[-NEWEST:] |= name == "train"
        rows = np.flatnonzero(chosen)
        drawn[name] = split[rows[::-1][:: len(rows) // MOST_DRAWN + 1][::-1]]  # twins draw alike
    return drawn


def _lots(points: ndarray) -> ndarray:
    """A number from 0 to 1 for each point, which looks random but depends only on its place."""
    x1, x2 = points.astype(np.float64).view(np.uint64).T
    mixed = (x1 ^ x1 >> 32) * np.uint64(0x9E3779B97F4A7C15) + (x2 ^ x2 >> 32)
    return (mixed ^ mixed >> 32) * np.uint64(0xD6E8FEB86659FD93) / 2.0**64


def draw_points(
    painter: QPainter, square: QRectF, extent: Extent, dataset: Dataset, held_out: bool
) -> None:
    """Training points are discs. Held-out ones are rings or squares, and lie beneath them."""
    parts = drawn_points(dataset)
    crowding = max(sum(map(len, parts.values())), 60) / 500
    side = min(max(square.width() / 40, 5), 11) * min(crowding**-0.22, 1.4) * look.line_weight**0.5
    for name, split in reversed(parts.items()):
        if held_out or name == "train":
            places = on_screen(square, extent.share(split.inputs)).tolist()
            for (x, y), ink in zip(places, label_inks(dataset, split.labels).tolist(), strict=True):
                draw_point(painter, QPointF(x, y), side, QColor(ink), name != "train", dataset)


def draw_point(
    painter: QPainter, place: QPointF, side: float, ink: paint.Ink, held: bool, dataset: Dataset
) -> None:
    """A number's colour may be that of the surface under it, so it needs a dark edge."""
    if dataset.is_regression and held:
        paint.box(painter, paint.square(place, side * 0.8), ink, "text", width=0.8)
    elif dataset.is_regression:
        paint.disc(painter, paint.square(place, side), ink, "outline", 0.8)
    elif held:
        paint.disc(painter, paint.square(place, side * 0.72), "surface", ink, side * 0.18)
    else:
        paint.disc(painter, paint.square(place, side), ink, "surface", 0.8)
