"""A landscape's costs on a grid, and its lines of equal cost."""

import math
from functools import cache
from typing import NamedTuple

import contourpy
import numpy as np
from numpy import ndarray

from nnviz.descent.landscapes import Landscape
from nnviz.descent.settings import extent

BANDS = 11  # in the part that is worth seeing
GRID_POINTS = 171


class Contour(NamedTuple):
    cost: float
    lines: list[ndarray]
    rings: list[ndarray]  # round all that lies lower


@cache
def cost_grid(surface: Landscape) -> tuple[ndarray, ndarray]:
    """Points over all the ground, and their costs."""
    points = surface.grid(*extent(surface), GRID_POINTS)
    return points, np.array([surface.cost(row) for row in points])


@cache
def cost_range(surface: Landscape) -> tuple[float, float]:
    """In the part that is worth seeing."""
    points, costs = cost_grid(surface)
    inside = ((points >= surface.low) & (points <= surface.high)).all(axis=-1)
    return float(surface.cost(surface.minima[0])), float(costs[inside].max())


def height_share(surface: Landscape, costs: ndarray | float) -> ndarray:
    """From 0 to 1, on a scale on which the contours are about evenly spaced."""
    lowest, highest = cost_range(surface)
    return np.sqrt(np.clip((costs - lowest) / (highest - lowest), 0, 1))


def levels(surface: Landscape) -> list[float]:
    """Round numbers, rising. They crowd towards the bottom, where the steps end."""
    (lowest, highest), top = cost_range(surface), cost_grid(surface)[1].max()
    unit, found = (highest - lowest) / BANDS**2, []
    for band in range(1, math.ceil(math.sqrt((top - lowest) / unit))):
        leeway = unit * band  # half the gap to the next
        power = 10.0 ** math.floor(math.log10(leeway))
        step = 5 * power if 5 * power <= leeway else power
        found.append(round(round((lowest + unit * band**2) / step) * step, 9))
    return found


@cache
def contours(surface: Landscape) -> list[Contour]:
    """The lowest first."""
    points, costs = cost_grid(surface)
    tracer, found = contourpy.contour_generator(points[..., 0], points[..., 1], costs), []
    for level in levels(surface):
        rings: list[ndarray] = []
        for outline, offsets in zip(*tracer.filled(costs.min() - 1, level), strict=True):
            rings += np.split(np.asarray(outline), np.asarray(offsets)[1:-1])
        found.append(Contour(level, [np.asarray(line) for line in tracer.lines(level)], rings))
    return found


@cache
def contour_pieces(surface: Landscape) -> tuple[ndarray, ndarray]:
    """All the lines as straight pieces, of shape (pieces, 2, 2), and each one's contour."""
    pieces, owners = [], []
    for index, contour in enumerate(contours(surface)):
        for line in contour.lines:
            kept = np.vstack([line[: -1 : min(len(line) // 40 + 1, 3)], line[-1]])
            pieces.append(np.stack([kept[:-1], kept[1:]], axis=1))
            owners += [index] * (len(kept) - 1)
    return np.concatenate(pieces), np.array(owners)
