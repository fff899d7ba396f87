"""Whether a row of numbers is a square picture."""

import math

import numpy as np
from numpy import ndarray

SMALLEST_SIDE = 5
SAMPLED_ROWS = 300


def square_side(columns: int) -> int | None:
    side = math.isqrt(columns)
    return side if side * side == columns and side >= SMALLEST_SIDE else None


def sampled(rows: int) -> slice:
    return slice(None, None, math.ceil(rows / SAMPLED_ROWS))


def are_pictures(rows: ndarray, has_own_names: bool = False) -> bool:
    """In a picture a value resembles the one below it, more than the one half a line further on.

    That is not so in a spectrum or a recording. Where neighbours are not alike at all, only the
    grey levels of a byte, in columns with no names of their own, speak for pictures.
    """
    side, rows = square_side(rows.shape[1]), rows[np.isfinite(rows).all(axis=1)].astype(float)
    if side is None or side < 8 or not rows.size or not rows.std():
        return False
    low, high = rows.min(), rows.max()
    if low <= -0.2 or not 0.2 < high <= 255:
        return False
    centred = (rows - rows.mean()) / rows.std()
    beside, across, below = (
        float((centred[:, step:] * centred[:, :-step]).mean()) for step in (1, side // 2, side)
    )
    if min(beside, below) > 0.2 and below > across + 0.15:
        return True
    levels = rows * 255 if high <= 1 else rows
    are_bytes = np.allclose(levels, levels.round(), atol=0.01) and len(np.unique(rows)) > 12
    is_usual_size = side >= 14 or (side == 8 and high == 16)
    return bool(are_bytes and is_usual_size and beside < 0.2 and not has_own_names)
