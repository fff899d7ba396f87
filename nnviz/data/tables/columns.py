"""A column of a table: its values, and what kind of thing they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy import ndarray

from nnviz.data.tables import parse_cells
from nnviz.data.tables.ids import is_id

Kind = Literal["number", "category", "id", "text", "date", "units", "constant", "sparse", "empty"]

MAX_LEVELS = 60  # a column of words with more different ones is free text
LARGEST = 1e150  # the square of a larger number overflows


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds a number for each row, or an index into `levels`. NaN means missing."""

    name: str
    values: ndarray
    levels: tuple[str, ...] = ()  # the different words, sorted; empty for numbers
    may_number_rows: bool = False  # it stands where a table's row numbers do
    notes: tuple[str, ...] = ()  # on cells that were not taken as they were written
    unclear_number: str = ""  # a cell such as 1,234, if nothing shows which mark is the decimal one
    unit: str = ""  # as in 72 kg
    mixes_units: bool = False

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    @cached_property
    def distinct(self) -> ndarray:
        return np.unique(self.values[~np.isnan(self.values)])

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.distinct % 1 == 0).all())

    @property
    def is_bit(self) -> bool:
        """0 and 1, or two words."""
        return len(self.distinct) == 2 and self.distinct.tolist() == [0, 1]

    @property
    def is_usable(self) -> bool:
        return self.kind in ("number", "category")

    @cached_property
    def kind(self) -> Kind:
        present, different = len(self.values) - self.missing, len(self.distinct)
        if different < 2:
            return "constant" if different else "empty"
        if is_id(self):
            return "id"
        if all(parse_cells.is_date(*self.names([value])) for value in self.distinct[:20]):
            return "date"
        if self.mixes_units:
            return "units"
        if self.levels and different > min(MAX_LEVELS, max(present // 2, 3)):
            return "text"
        if present < self.missing:
            return "sparse"
        return "category" if self.levels else "number"

    def names(self, values: Iterable[float]) -> tuple[str, ...]:
        """These values of the column, as a person reads them."""
        if self.levels:
            return tuple(self.levels[int(value)] for value in values)
        return tuple(map(parse_cells.number_text, values))


def finite(numbers: ndarray) -> ndarray:
    """Infinite and absurdly large numbers count as missing."""
    return np.where(np.abs(numbers) < LARGEST, numbers, np.nan)
