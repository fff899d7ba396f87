"""Features that are the label in another form, so that a network would only copy them."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.data.tables.columns import Column
from nnviz.data.tables.one_hot import exclusive_runs, place_of_one

FEWEST_ROWS = 20
CHANCE = 1e-4  # that some column of a table would determine its label by luck
MOST_CODES = 7  # a column with more different numbers, and more than the label, is a measurement
SCREENED_ROWS = 2000  # nearly every column is cleared by these


class Leaks(NamedTuple):
    certain: frozenset[Column] = frozenset()
    # These determine the label too, but may be what it is to be learned from.
    possible: frozenset[Column] = frozenset()


def find_leaks(label: Column, features: Sequence[Column]) -> Leaks:
    """What determines the label leaks, unless the table offers nothing else to learn it from."""
    if len(label.values) < FEWEST_ROWS or len(label.distinct) < 2 or _is_truth_table(features):
        return Leaks()
    chance = CHANCE / max(len(features), 1)
    copies: set[Column] = set()  # the label determines these in turn
    finer: set[Column] = set()  # as a grade is to pass or fail, or a price in other money
    measured: set[Column] = set()
    unrepeated = cache(lambda: _unrepeated_rows(features))  # a copied row is no new evidence
    first_steps = np.diff(label.values[:FEWEST_ROWS])
    for column in features:
        different = len(column.distinct)
        if _is_rescaled(column, label, first_steps):
            steps = np.diff(column.values)  # even ones were set by hand, as a function's x is
            (measured if np.allclose(steps, steps[0]) else finer).add(column)
        elif 1.5 * different <= len(label.values) and _determines(
            column.values, label.values, chance
        ):
            if different <= len(label.distinct):
                copies.add(column)
            elif _determines(column.values[unrepeated()], label.values[unrepeated()], chance):
                (finer if column.levels or different <= MOST_CODES else measured).add(column)
    for run in exclusive_runs([column for column in features if column not in copies]):
        places = place_of_one(run)
        if _determines(places, label.values, chance):
            is_sibling = label.is_bit and np.array_equal(places == 0, label.values == 1)
            is_copy = is_sibling or len(np.unique(places)) == len(label.distinct)
            (copies if is_copy else finer).update(run)
    rest = [column for column in features if column not in copies and column not in finer]
    if not rest and not finer:
        copies, measured = set(), copies
    if finer and any(_are_related(column, label, chance) for column in rest):
        copies, finer = copies | finer, set()
    return Leaks(frozenset(copies), frozenset(finer | measured))


def _determines(values: ndarray, labels: ndarray, chance: float) -> bool:
    """Rows that share a value always share their label, and too many do so for it to be luck."""
    for rows in _sample_then_all(len(labels)):
        given, answers = _both_present(values[rows], labels[rows])
        order = given.argsort()
        repeats = np.diff(given[order]) == 0
        if np.diff(answers[order])[repeats].any():
            return False
    if len(answers) < len(labels) / 2:
        return False
    shares = np.unique(answers, return_counts=True)[1] / len(answers)
    return bool(repeats.sum() * math.log(shares @ shares) < math.log(chance))


def _are_related(column: Column, label: Column, chance: float) -> bool:
    """By Pearson's χ² test, with a quantity cut into its quartiles."""
    from scipy.special import chdtrc

    def groups(values: ndarray, is_quantity: bool) -> ndarray:
        if is_quantity:
            values = np.searchsorted(np.quantile(values, (0.25, 0.5, 0.75)), values)
        return np.unique(values, return_inverse=True)[1]

    rows = _sample_then_all(len(label.values))[0]
    given, answers = _both_present(column.values[rows], label.values[rows])
    if len(given) < FEWEST_ROWS:
        return False
    x = groups(given, not column.levels and len(column.distinct) > MOST_CODES)
    y = groups(answers, not label.levels and len(label.distinct) > MOST_CODES)
    seen = np.zeros((x.max() + 1, y.max() + 1))
    np.add.at(seen, (x, y), 1)
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / len(x)
    freedom = x.max() * y.max()
    return bool(freedom and chdtrc(freedom, ((seen - expected) ** 2 / expected).sum()) < chance)


def _is_rescaled(column: Column, label: Column, first_steps: ndarray) -> bool:
    """A quantity in other units, or its logarithm. Its values need not recur to show that."""
    if column.levels or label.levels or min(len(column.distinct), len(label.distinct)) < 10:
        return False
    together = (column.values[1:FEWEST_ROWS] - column.values[: FEWEST_ROWS - 1]) * first_steps
    if together.min() < 0 < together.max():  # spares a wide table the sums below
        return False
    rows = _sample_then_all(len(label.values))[0]
    x, y = _both_present(column.values[rows], label.values[rows])
    if len(x) < FEWEST_ROWS:
        return False
    with np.errstate(all="ignore"):
        pairs = ((x, y), (x, np.log(y)), (np.log(x), y))
        return any(abs(np.corrcoef(pair)[0, 1]) > 0.99999 for pair in pairs)


def _unrepeated_rows(features: Sequence[Column]) -> ndarray:
    weights = np.random.default_rng(0).random(len(features))
    sums = sum(
        w * np.nan_to_num(column.values) for w, column in zip(weights, features, strict=True)
    )
    return np.unique(sums, return_index=True)[1]


def _is_truth_table(features: Sequence[Column]) -> bool:
    """Every combination of values occurs equally often, so each column was set freely."""
    sizes = [len(column.distinct) for column in features]
    if not features or any(column.missing for column in features):
        return False
    if len(features[0].values) % math.prod(sizes):
        return False
    combinations = np.zeros(len(features[0].values), np.intp)
    for size, column in zip(sizes, features, strict=True):
        combinations = combinations * size + np.searchsorted(column.distinct, column.values)
    return not np.ptp(np.bincount(combinations, minlength=math.prod(sizes)))


def _sample_then_all(rows: int) -> tuple[slice, slice]:
    return slice(None, None, math.ceil(rows / SCREENED_ROWS)), slice(None)


def _both_present(first: ndarray, second: ndarray) -> tuple[ndarray, ndarray]:
    present = ~(np.isnan(first) | np.isnan(second))
    return first[present], second[present]
