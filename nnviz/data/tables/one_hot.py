"""Neighbouring 0/1 columns that together stand for one category."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy import ndarray

from nnviz.data.tables.columns import Column


def exclusive_runs(columns: Sequence[Column]) -> Iterator[list[Column]]:
    """Runs of two or more columns in which no row has a second 1."""
    run: list[Column] = []
    taken: ndarray = np.zeros(1, bool)
    for column in columns:
        ones = column.values == 1 if column.is_bit and not column.missing else None
        if ones is None or (taken & ones).any():
            if len(run) > 1:
                yield run
            run, taken = [], np.zeros(1, bool)
        if ones is not None:
            run, taken = [*run, column], taken | ones
    if len(run) > 1:
        yield run


def place_of_one(run: Sequence[Column]) -> ndarray:
    """For each row, which column has the 1, counting from 1. 0 where none has."""
    places = np.zeros(len(run[0].values))
    for number, column in enumerate(run, start=1):
        places += number * column.values
    return places


def joined_at_end(columns: Sequence[Column]) -> tuple[Column, tuple[Column, ...]] | None:
    """The category that a table's last three or more columns spell out, and those columns."""
    if not columns[-1].is_bit:
        return None
    run = next(exclusive_runs(columns[:0:-1]), [])[::-1]
    if len(run) < 3 or run[-1] is not columns[-1]:
        return None
    places = place_of_one(run)
    if not places.all() or len(places) < 3 * len(run):
        return None
    titles = [column.name for column in run]
    starts = (titles[0][: gap.end()] for gap in re.finditer("[_ =.]", titles[0]))
    shared = (start for start in starts if all(title.startswith(start) for title in titles))
    prefix = max(shared, key=len, default="")
    name = prefix.strip("_ =.") or f"{titles[0]} to {titles[-1]}"
    levels = tuple(title.removeprefix(prefix) or title for title in titles)
    return Column(name, places - 1, levels), tuple(run)
