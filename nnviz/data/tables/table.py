"""A table that has been read: its columns, and how they were found."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from nnviz.data.reading import listed, quoted
from nnviz.data.tables import parse_cells
from nnviz.data.tables.columns import Column
from nnviz.data.tables.one_hot import joined_at_end
from nnviz.errors import UserError


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    has_header: bool
    description: str  # such as "Text (utf-8) with semicolons and decimal commas"
    notes: tuple[str, ...] = ()  # on lines that were skipped
    test_rows: int = 0  # this many of the last rows are the file's own test set
    validation_rows: int = 0  # and this many before them its own validation set
    encoding: str = ""  # of a text file
    decimal: str | None = None  # the mark of a text file or a workbook
    has_gap_codes: bool = False  # such as -999, however they were read
    sheet: str = ""
    sheets: tuple[str, ...] = ()  # all that the workbook shows

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @cached_property
    def one_hot(self) -> tuple[Column, tuple[Column, ...]] | None:
        """A label that the last columns spell out in 0s and 1s, and those columns."""
        found = joined_at_end(self.columns)
        if found and parse_cells.name_key(found[0].name) in self._by_name:
            return None
        return found

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {parse_cells.name_key(column.name): column for column in self.columns}

    def besides(self, label: Column) -> list[Column]:
        """The columns that are no part of this label."""
        parts = self.one_hot[1] if self.one_hot and label is self.one_hot[0] else (label,)
        return [column for column in self.columns if column not in parts]

    def find(self, name: str) -> Column | None:
        """By name, in any case and with any spacing."""
        key = parse_cells.name_key(name)
        if key in self._by_name:
            return self._by_name[key]
        joined = self.one_hot[0] if self.one_hot else None
        return joined if joined and parse_cells.name_key(joined.name) == key else None

    def column(self, name: str) -> Column:
        """By name, or by number: 1 is the first and -1 the last."""
        found, count = self.find(name), len(self.columns)
        is_number = name.removeprefix("-").isdecimal() and len(name) < 9
        if found and (not is_number or found.name == name):
            return found
        if is_number and 0 < abs(int(name)) <= count:
            return self.columns[int(name) - (int(name) > 0)]
        known = listed([column.name for column in self.columns])
        raise UserError(f"{self.name} has no column {quoted(name)}. It has {known}.")

    def spans(self, names: Iterable[str]) -> list[Column]:
        """In the order given, each once."""
        return list(dict.fromkeys(column for name in names for column in self._span(name)))

    def _span(self, name: str) -> tuple[Column, ...]:
        """One column, or a range of numbered ones such as 2-5."""
        first, _, last = name.partition("-")
        found = self.find(name)
        if not (first.isdecimal() and last.isdecimal()) or (found and found.name == name):
            return (self.column(name),)
        start, end = sorted(self.columns.index(self.column(edge)) for edge in (first, last))
        return self.columns[start : end + 1]
