"""The ways in which people usually scale inputs before they train on them."""

from functools import lru_cache

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform

# By the name that `--scaling` takes. Of two that do equally well, the earlier is likelier.
FOR_PIXELS = {
    "0-1": "0 to 1",
    "0-255": "0 to 255",
    "centred": "−1 to 1",
    "standardised": "standardised",
    "per-pixel": "separately standardised",
}
FOR_TABLES = {"raw": "unscaled", "standardised": "standardised", "min-max": "min–max scaled"}
SMALL_DIGITS = (8, 8)  # scikit-learn's, whose pixels run to 16
PIECE_VALUES = 1_000_000


def usual_scalings(shape: tuple[int, int] | None) -> dict[str, str]:
    """Those for pictures of this shape or, with none, for a table."""
    if shape is None:
        return FOR_TABLES
    return FOR_PIXELS | {"0-16": "0 to 16"} if shape == SMALL_DIGITS else FOR_PIXELS


def fixed_scaling(name: str, white: int = 255) -> Transform | None:
    """None for one that depends on the data. The book divides its pixels by a `white` of 256."""
    return {
        "raw": Transform(),
        "0-255": Transform(),
        "0-1": Transform(scale=(1 / white,)),
        "0-16": Transform(scale=(16 / 255,)),
        "centred": Transform((127.5,), (1 / 127.5,)),
    }.get(name)


def fitted_scaling(name: str, dataset: Dataset) -> Transform:
    """By what all but the test examples show."""
    splits = tuple(filter(None, (dataset.train, dataset.validation)))
    if name == "min-max":
        offset = np.min([split.inputs.min(axis=0) for split in splits], axis=0)
        spread = np.max([split.inputs.max(axis=0) for split in splits], axis=0) - offset
    else:
        offset, variance = _mean_and_variance(splits)
        if name == "standardised" and dataset.transform.image_shape:  # all pixels together
            variance = variance.mean(keepdims=True) + offset.var()
            offset = offset.mean(keepdims=True)
        spread = np.sqrt(variance)
    scale = 1 / np.where(spread > 1e-12 * np.abs(offset), spread, 1)
    return Transform(tuple(map(float, offset)), tuple(map(float, scale)))


@lru_cache(maxsize=1)
def _mean_and_variance(splits: tuple[Split, ...]) -> tuple[ndarray, ndarray]:
    """Of each column, in pieces, so that pixels are never all held as floats."""
    count, rows = sum(map(len, splits)), PIECE_VALUES // splits[0].inputs.shape[1] + 1
    pieces = [s.inputs[at : at + rows] for s in splits for at in range(0, len(s), rows)]
    mean = np.sum([piece.sum(axis=0, dtype=float) for piece in pieces], axis=0) / count
    return mean, np.sum([np.square(piece - mean).sum(axis=0) for piece in pieces], axis=0) / count
