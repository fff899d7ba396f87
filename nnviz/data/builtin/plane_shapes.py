"""Where the points of the built-in two-dimensional sets lie, before noise.

Each function takes the points' classes, the number of classes, and two columns of numbers
spread evenly between 0 and 1. It gives a row of x1, x2 for each point, or of x1 alone.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy import ndarray

ShapeName = Literal["circle", "xor", "clouds", "spiral", "moons", "blank", "slope", "bumps", "wave"]

REACH = 4.0  # the plane runs from −REACH to REACH, which holds a whole wave of a sine
RADIUS = 3.5  # the points keep this near, so that noise has room
TURN = 2 * np.pi


def _polar(radius: ndarray | float, angle: ndarray) -> ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def circle(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    """The last class is a disc, and the others are rings round it."""
    ring = classes - 1 - labels
    width = RADIUS / (classes + 0.3)
    inner, outer = np.where(ring, ring + 0.75, 0) * width, (ring + 1.3) * width
    return _polar(np.sqrt(inner**2 + u * (outer**2 - inner**2)), TURN * v)


def xor(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    """Each class has two opposite corners or, when there are more than two, opposite wedges."""
    side, along = np.where(u < 0.5, -1, 1), 2 * u % 1
    if classes == 2:
        corner = 0.2 + (RADIUS - 0.2) * np.column_stack([along, v])
        return corner * np.column_stack([side, side * (2 * labels - 1)])
    return _polar(
        side * (0.6 + (RADIUS - 0.6) * along), (labels + 0.12 + 0.76 * v) / classes * np.pi
    )


def clouds(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    """Gaussian clouds, evenly spaced round the centre."""
    spread = min(0.55, 1.9 / classes) * np.sqrt(-2 * np.log1p(-u))
    return _polar(2.2, TURN * (labels / classes + 3 / 8)) + _polar(spread, TURN * v)


def spiral(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    """Two arms make 1¾ turns each. More arms make fewer, and so stay as far apart."""
    along = 0.06 + 0.94 * u**0.75  # the outer turns are longer, so they get more of the points
    return _polar(RADIUS * along + 0.24 * (v - 0.5), TURN * (3.5 * along + labels) / classes)


def moons(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    """A chain of half circles, each hooked into the next."""
    size = 2 * RADIUS / (1.15 * (classes - 1) + 2.2)
    radius, up = 1 + 0.2 * (v - 0.5), np.where(labels % 2, -1, 1)
    x1 = 1.15 * (labels - (classes - 1) / 2) + radius * np.cos(np.pi * u)
    x2 = up * (radius * np.sin(np.pi * u) - 0.25)
    return np.column_stack([x1 * size, x2 * max(size, 2.2)])


def blank(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    """One place for each class, so that a page to paint on has something to learn."""
    return _polar(2.0, TURN * (labels / classes + 1 / 2))


def anywhere(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    return (2 * np.column_stack([u, v]) - 1) * (REACH - 0.15)


def along_a_line(labels: ndarray, classes: int, u: ndarray, v: ndarray) -> ndarray:
    return anywhere(labels, classes, u, v)[:, :1]


def wave(points: ndarray) -> ndarray:
    return np.sin(1.2 * points[:, 0])


def slope(points: ndarray) -> ndarray:
    return points.sum(axis=1) / (2 * REACH)


def bumps(points: ndarray) -> ndarray:
    """Three hills and three hollows, in a chequered pattern."""
    heights = np.zeros(len(points))
    for across in (-1, 0, 1):
        for up in (-1, 1):
            squared = np.square(points - (2.5 * across, 1.7 * up)).sum(axis=1)
            heights += (up if across else -up) * np.exp(-squared / 1.6)
    return heights


class Shape(NamedTuple):
    title: str
    place: Callable[[ndarray, int, ndarray, ndarray], ndarray]
    surface: Callable[[ndarray], ndarray] | None = None  # the number to predict, from −1 to 1
    inputs: int = 2


SHAPES: dict[ShapeName, Shape] = {
    "circle": Shape("Circle", circle),
    "xor": Shape("XOR", xor),
    "clouds": Shape("Clouds", clouds),
    "spiral": Shape("Spiral", spiral),
    "moons": Shape("Moons", moons),
    "slope": Shape("Slope", anywhere, slope),
    "bumps": Shape("Bumps", anywhere, bumps),
    "wave": Shape("Wave", along_a_line, wave, inputs=1),
    "blank": Shape("Blank", blank),
}
