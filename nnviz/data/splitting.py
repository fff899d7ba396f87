"""Setting examples aside, to test a network on what it has never seen."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Split
from nnviz.errors import UserError

SEED = 1
HELD_OUT = 0.2
FEWEST_TO_HOLD_OUT = 20  # a smaller table, such as a truth table, needs every row
FEWEST_TO_VALIDATE = 5000


class Parts(NamedTuple):
    """Row numbers, in the file's order."""

    train: ndarray
    validation: ndarray
    test: ndarray

    def of(self, examples: Split) -> tuple[Split, Split | None, Split | None]:
        train, validation, test = (examples[rows] for rows in self)
        return train, validation or None, test or None


def split_rows(
    classes: ndarray, test_rows: int = 0, held_out: float | None = None, validation_rows: int = 0
) -> Parts:
    """The same parts every time, each with its share of every class.

    The last `test_rows` are a file's own test set, and the `validation_rows` before them its own
    validation set. `held_out` is the share of the others that is not trained on.
    """
    count = len(classes) - test_rows - validation_rows
    if held_out is None:
        held_out = HELD_OUT if count >= FEWEST_TO_HOLD_OUT and not validation_rows else 0
        held_out /= 2 if test_rows else 1
    if not 0 <= held_out <= 0.9:
        raise UserError("The share to hold out must be from 0 to 0.9.")
    shuffled = np.random.default_rng(SEED).permutation(count)
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    part = np.zeros(len(classes), np.uint8)
    part[count:] = 1
    part[count + validation_rows :] = 2
    for rows in np.split(by_class, np.flatnonzero(np.diff(classes[by_class])) + 1):
        held = rows[: max(min(round(len(rows) * held_out), len(rows) - 1), 0)]
        part[held] = 1 if test_rows else 2
        if count >= FEWEST_TO_VALIDATE and not validation_rows:
            part[held[1::2]] = 1
    return Parts(*(np.flatnonzero(part == index) for index in range(3)))
