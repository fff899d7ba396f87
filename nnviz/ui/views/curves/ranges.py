"""Ranges that follow a run. They move rarely, and to round numbers, so that they can be read."""

import math

import numpy as np
from numpy import ndarray

from nnviz.ui.drawing.axes import round_up

Range = tuple[float, float]
FORGOTTEN = 0.08  # the first part of a run, which the range need not hold
LEAST_FILLED = 0.33  # of a range, before it closes in


def room_ahead(end: float) -> float:
    """For a run that is still growing."""
    return round_up(end, (1, 2, 5, 10))


def recent(x: ndarray, y: ndarray) -> ndarray:
    return y[x >= FORGOTTEN * x.max(initial=0)]


def following(values: ndarray, present: Range | None, least_span: float, bounds: Range) -> Range:
    """A range that holds these finite values: the present one, for as long as it suits them."""
    low, high = float(values.min()), float(values.max())
    span = max(high - low, least_span)
    holds = present and present[0] <= low and high <= present[1]
    if present and holds and span >= LEAST_FILLED * (present[1] - present[0]):
        return present
    step, middle = round_up(span / 6), (low + high) / 2
    low = max(math.floor((middle - 0.6 * span) / step) * step, bounds[0])
    high = min(math.ceil((middle + 0.6 * span) / step) * step, bounds[1])
    return (0.0 if bounds[0] == 0 and low < 0.3 * high else low), high


def finite(parts: list[ndarray], log: bool) -> ndarray:
    """As the axis has them."""
    values = np.concatenate([np.zeros(0), *parts])
    with np.errstate(all="ignore"):
        values = np.log10(values) if log else values
    return values[np.abs(values) < 1e100]
