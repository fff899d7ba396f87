"""The data on the plane: which part of the plane holds it, which points are drawn, and how."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QColor, QImage, QPainter

from nnviz.data.builtin.plane_painting import is_home_made, splits
from nnviz.data.builtin.plane_shapes import REACH
from nnviz.data.dataset import Dataset, Split
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.extent import Extent, on_screen
from nnviz.ui.pages.plane.colours import label_inks
from nnviz.ui.theme import look

HOME = Extent(-REACH, REACH, -REACH, REACH)
MARGIN = 0.06
MOST_DRAWN = 2000
NEWEST = 300  # the last training points are always drawn, since painted ones are among them


class Mark(NamedTuple):
    is_held_out: bool
    is_number: bool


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
    drawn = {}
    for name, split in parts.items():
        rows = _sampled_rows(split, math.ceil(MOST_DRAWN * len(split) / total))
        newest = np.arange(
            max(len(split) - NEWEST, 0) if name == "train" else len(split), len(split)
        )
        drawn[name] = split[np.union1d(rows, newest)]
    return drawn


def _sampled_rows(split: Split, count: int) -> ndarray:
    """The rows with the lowest lots. Identical rows count once, so a coarse grid is seen whole."""
    lots = np.zeros(len(split), np.uint64)  # they look random, but depend only on the row's values
    for column in (*split.inputs.T, split.labels):
        lots += column.astype(np.float64).view(np.uint64)
        lots ^= lots >> 32
        lots *= np.uint64(0x9E3779B97F4A7C15)
    for rows in (np.flatnonzero(lots < 2.0**65 * count / len(split)), np.arange(len(split))):
        _, firsts = np.unique(lots[rows], return_index=True)
        if len(firsts) >= count:
            break
    return rows[firsts[:count]]


def draw_points(
    painter: QPainter, square: QRectF, extent: Extent, dataset: Dataset, held_out: bool
) -> None:
    """Training points are discs. Held-out ones are rings or squares, and lie beneath them."""
    parts = drawn_points(dataset)
    crowding = max(sum(map(len, parts.values())), 60) / 500
    side = min(max(square.width() / 40, 5), 11) * min(crowding**-0.22, 1.4) * look.line_weight**0.5
    for name, split in reversed(parts.items()):
        if held_out or name == "train":
            places = on_screen(square, extent.share(split.inputs))
            inks = label_inks(dataset, split.labels).tolist()
            _draw_split(painter, places, inks, side, Mark(name != "train", dataset.is_regression))


def _draw_split(
    painter: QPainter, places: ndarray, inks: list[int], side: float, mark: Mark
) -> None:
    """On a screen each is stamped from a small picture, which is far quicker."""
    if not paint.is_on_screen(painter):
        for place, ink in zip(places.tolist(), inks, strict=True):
            draw_point(painter, QPointF(*place), side, QColor(ink), mark)
        return
    scale = painter.deviceTransform().m11()
    side = round(side * scale * 2) / 2
    stamps = {ink: _stamp(ink, side, scale, mark, look.theme) for ink in set(inks)}
    corners = np.round(places * scale - _stamp_side(side) / 2).astype(int).tolist()
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    for (x, y), ink in zip(corners, inks, strict=True):
        painter.drawImage(x, y, stamps[ink])
    painter.restore()


def _stamp_side(side: float) -> int:
    return math.ceil(side) + 4


@lru_cache(maxsize=1024)
def _stamp(ink: int, side: float, scale: float, mark: Mark, theme: str) -> QImage:
    """`side` is in the screen's own pixels."""
    size = _stamp_side(side)
    stamp = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.fill(0)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(size / 2, size / 2)
        painter.scale(scale, scale)
        draw_point(painter, QPointF(), side / scale, QColor(ink), mark)
    return stamp


def draw_point(painter: QPainter, place: QPointF, side: float, ink: paint.Ink, mark: Mark) -> None:
    """A number's colour may be that of the surface under it, so it needs a dark edge."""
    if mark.is_number and mark.is_held_out:
        paint.box(painter, paint.square(place, side * 0.8), ink, "muted", width=0.8)
    elif mark.is_number:
        paint.disc(painter, paint.square(place, side), ink, "muted", 0.8)
    elif mark.is_held_out:
        paint.disc(painter, paint.square(place, side * 0.72), "surface", ink, side * 0.18)
    else:
        paint.disc(painter, paint.square(place, side), ink, "surface", 0.8)
