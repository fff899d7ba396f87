"""A column of a table: its values, and what kind of thing they are."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np
from numpy import ndarray

from nnviz.data.reading import quoted
from nnviz.data.tables import parse_cells
from nnviz.data.tables.parse_cells import MISSING
from nnviz.errors import UserError

Kind = Literal["number", "category", "id", "text", "date", "constant", "sparse", "empty"]

MAX_LEVELS = 60  # a column of words with more different ones is free text
LARGEST = 1e150  # the square of a larger number overflows
SAMPLED_CELLS = 2000

_ID_NAME = re.compile(
    r"(?i:(.*[\s_.-])?(id|uuid)|id[\s_.-].*|index|idx|row.?(names?|number|id)?|n[or]\.?|#"
    r"|unnamed: 0|(serial|sl|s|sr)[\s_.]*no\.?)|.*[a-z]I[dD]"
)


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds a number for each row, or an index into `levels`. NaN means missing."""

    name: str
    values: ndarray
    levels: tuple[str, ...] = ()  # the different words, sorted; empty for numbers
    may_number_rows: bool = False  # it stands where a table's row numbers do
    unreadable: int = 0  # cells of words among numbers, which count as missing
    unreadable_example: str = ""

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    @cached_property
    def distinct(self) -> ndarray:
        return np.unique(self.values[~np.isnan(self.values)])

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.distinct % 1 == 0).all())

    @cached_property
    def kind(self) -> Kind:
        present, different = len(self.values) - self.missing, len(self.distinct)
        if different < 2:
            return "constant" if different else "empty"
        if self._is_id(present, different):
            return "id"
        if self.levels and all(map(parse_cells.is_date, self.levels[:20])):
            return "date"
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

    def _is_id(self, present: int, different: int) -> bool:
        if _ID_NAME.fullmatch(self.name):
            return bool(
                different > present / 2 or (self.name.lower().endswith("id") and different > 20)
            )
        if self.levels or not self.may_number_rows or present < 8 or not self.is_whole:
            return False
        low, high = self.distinct[[0, -1]]
        if self.name == "column 1" and low >= 10_000 and high >= 1_000_000:
            return different > 0.9 * present  # serial numbers, as in many of UCI's sets
        # Rows may have been deleted since they were numbered.
        rising = bool((np.diff(self.values) > 0).all()) and high - low < 1.5 * present
        return different == present and (high - low == present - 1 or rising) and low in (0, 1)


class ColumnReader:
    """Takes a column's cells a block at a time, and keeps no text for those that are numbers."""

    def __init__(self, mark: str | None) -> None:
        self._mark = mark  # the table's decimal mark, if its first rows show one
        self._numbers: list[ndarray] = []
        self._codes: dict[int, ndarray] = {}  # by block, for those that are not plain numbers
        self._texts: dict[str, int] = {}

    def add(self, cells: Sequence[str]) -> None:
        numbers = self._plain_numbers(cells)
        if numbers is None:
            texts = self._texts
            codes = [texts.setdefault(cell, len(texts)) for cell in cells]
            numbers = self._codes[len(self._numbers)] = np.array(codes, np.int32)
        self._numbers.append(numbers)

    def finish(self, name: str, may_number_rows: bool) -> Column:
        if not self._texts:
            return Column(name, finite(self._joined(np.empty(0))), (), may_number_rows)
        texts = [parse_cells.tidy(text) for text in self._texts]
        counts = np.bincount(np.concatenate(list(self._codes.values())))
        counts[[text in MISSING for text in texts]] = 0
        plain = sum(
            np.count_nonzero(~np.isnan(block))
            for index, block in enumerate(self._numbers)
            if index not in self._codes
        )
        sample = slice(None, None, math.ceil(len(texts) / SAMPLED_CELLS))
        is_word = [not parse_cells.is_number(text) and text != "None" for text in texts[sample]]
        words = counts[sample][is_word].sum() / max(counts[sample].sum(), 1) * counts.sum()
        # Among a few numbers, a word that recurs is a category of its own, as in 0, 1, 2, 3+.
        recurs = not plain and len(texts) <= 12 and counts[sample][is_word].max(initial=0) > 2
        if words > (plain + counts.sum()) / 5 or recurs:
            return self._as_words(name)
        mark = self._own_mark(name, texts)
        numbers = np.array([parse_cells.parse(text, mark) for text in texts], float)
        odd = np.isnan(numbers) & (counts > 0)
        values = finite(self._joined(numbers))
        return Column(
            name, values, (), may_number_rows, int(counts[odd].sum()), texts[odd.argmax()]
        )

    def _plain_numbers(self, cells: Sequence[str]) -> ndarray | None:
        joined = "\n".join(cells)
        if joined.count("\n") >= len(cells):
            return None
        # Whole numbers, such as pixels, are read several times faster this way.
        if joined.encode().replace(b"\n", b"").isdigit():
            whole = np.fromstring(joined, np.int64, sep="\n")
            if len(whole) == len(cells) and whole.max() < 2**53:
                return whole.astype(float)
        if self._mark == ",":
            if "." in joined:
                return None
            cells = joined.replace(",", ".").split("\n")
        with suppress(ValueError):
            return np.fromiter(map(float, cells), float, len(cells))
        with suppress(ValueError):
            return np.array([math.nan if cell in MISSING else float(cell) for cell in cells])
        return None

    def _own_mark(self, name: str, texts: list[str]) -> str:
        marked = (text for text in texts if "," in text or "." in text)
        if mark := parse_cells.decimal_mark(islice(marked, SAMPLED_CELLS)) or self._mark:
            return mark
        if unclear := next((t for t in texts if "," in t and parse_cells.is_number(t)), None):
            raise UserError(
                f"In column {quoted(name)}, {unclear} could mean {unclear.replace(',', '')} or "
                f"{unclear.replace(',', '.')}. Save it with decimal points and without commas."
            )
        return "."

    def _as_words(self, name: str) -> Column:
        for index, block in enumerate(self._numbers):
            if index not in self._codes:
                texts = map(parse_cells.number_text, block)
                codes = [self._texts.setdefault(text, len(self._texts)) for text in texts]
                self._codes[index] = np.array(codes, np.int32)
        counts = np.bincount(np.concatenate(list(self._codes.values())))
        words = [parse_cells.tidy(text) for text in self._texts]
        keys = [None if word in MISSING else parse_cells.word_key(word) for word in words]
        commonest = {keys[index]: words[index] for index in counts.argsort(kind="stable").tolist()}
        ordered = sorted(key for key in commonest if key is not None)
        place: dict[str | None, int] = {key: index for index, key in enumerate(ordered)}
        values = self._joined(np.array([place.get(key) for key in keys], float))
        return Column(name, values, tuple(commonest[key] for key in ordered))

    def _joined(self, value_of_text: ndarray) -> ndarray:
        blocks, self._numbers = self._numbers, []
        for index, codes in self._codes.items():
            blocks[index] = value_of_text[codes]
        return np.concatenate(blocks)


def finite(numbers: ndarray) -> ndarray:
    """Infinite and absurdly large numbers count as missing."""
    return np.where(np.abs(numbers) < LARGEST, numbers, np.nan)
