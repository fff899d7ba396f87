"""The colours of classes, of numbers and of neurons' values."""

from functools import cache, lru_cache

import numpy as np
from numpy import ndarray
from PyQt6.QtGui import QColor

from nnviz.data.dataset import Dataset
from nnviz.ui.theme import look
from nnviz.ui.theme.scales import pixels
from nnviz.ui.theme.tokens import THEMES

SHADES = 64
# By theme, the deepest that a region gets, so that points stand out against it.
REGION_DEPTH = {"light": 0.2, "dark": 0.22}


def label_inks(dataset: Dataset, labels: ndarray) -> ndarray:
    """The colour of a point with each label, as 0xAARRGGBB."""
    if dataset.is_regression:
        return number_pixels(dataset, labels)
    return class_pixels(labels.astype(np.intp), np.ones(len(labels)))


@lru_cache(maxsize=2)
def label_range(dataset: Dataset) -> tuple[float, float]:
    """The ends of a regression's colour scale. They depend on the scaling, not on painting."""
    transform = dataset.transform
    if (transform.label_offset, transform.label_scale) != (0, 1):
        reach = 2 * transform.label_scale
        return transform.label_offset - reach, transform.label_offset + reach
    low, high = float(dataset.train.labels.min()), float(dataset.train.labels.max())
    return (-1.0, 1.0) if max(-low, high) < 3 or low == high else (low, high)


def number_pixels(dataset: Dataset, numbers: ndarray, depth: float = 1.0) -> ndarray:
    low, high = label_range(dataset)
    reach = (high - low) / 2
    return pixels("height", (numbers - (low + reach)).clip(-reach, reach) * depth, -reach, reach)


def neuron_pixels(values: ndarray, bounded: bool, depth: float, sharp: bool = False) -> ndarray:
    """`values` has a row for each neuron. One that is not `bounded` by 1 gets its own scale."""
    if not bounded:
        sizes = np.abs(values)  # a high power peaks in the corners, and would leave the rest blank
        limits = np.minimum(sizes.max(axis=1), 4 * sizes.mean(axis=1)) + 1e-12
        values = (values / limits[:, None]).clip(-1, 1)
    if sharp:
        values = values > 0.5 if bounded and values.min() >= 0 else np.sign(values)
    return pixels("map", values * np.float32(depth), -1, 1)


def class_pixels(labels: ndarray, depths: ndarray | float) -> ndarray:
    table = _shades(look.theme)
    steps = np.fmin(np.fmax(depths * (SHADES - 1) + 0.5, 0), SHADES - 1).astype(np.intp)
    return table.take(labels % len(table) * SHADES + steps)


@cache
def _shades(theme: str) -> ndarray:
    """For each class, the colours from that of the panel to its own."""
    tokens = THEMES[theme]
    pale = np.array(QColor(tokens.surface).getRgb())
    deep = np.array([QColor(ink).getRgb() for ink in tokens.classes])[:, None]
    mixed = (pale + (deep - pale) * np.linspace(0, 1, SHADES)[:, None]).round().astype(np.uint32)
    red, green, blue, alpha = np.moveaxis(mixed, -1, 0)
    return alpha << 24 | red << 16 | green << 8 | blue
