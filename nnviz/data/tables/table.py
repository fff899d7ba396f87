"""Reading a table: the slow first stage. Choosing its label and features is the quick second."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from nnviz.data.reading import (
    Progress,
    check_values,
    counted,
    listed,
    name_of,
    quietly,
    quoted,
    reading,
)
from nnviz.data.tables import parse_cells
from nnviz.data.tables.cells import Cells, Row, text_cells, workbook_cells
from nnviz.data.tables.columns import Column, ColumnReader
from nnviz.data.tables.layout import Layout, column_names, find_layout
from nnviz.errors import UserError

HEAD_ROWS = 200  # decide the layout
PREVIEW_ROWS = 50
BLOCK_CELLS = 20_000  # few enough to stay in the processor's cache
SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    has_header: bool
    description: str  # such as "Text (utf-8) with semicolons and decimal commas"
    notes: tuple[str, ...] = ()  # on lines that were skipped
    test_rows: int = 0  # this many of the last rows are the file's own test set

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    def preview(self, rows: int = PREVIEW_ROWS) -> list[Row]:
        """The first rows as they were understood. A missing cell is empty."""
        shown = [
            ["" if value != value else column.names([value])[0] for value in column.values[:rows]]
            for column in self.columns
        ]
        return [list(row) for row in zip(*shown, strict=True)]

    def find(self, name: str) -> Column | None:
        """By name, in any case and with any spacing."""
        key = parse_cells.name_key(name)
        return next((c for c in self.columns if parse_cells.name_key(c.name) == key), None)

    def column(self, name: str | Column) -> Column:
        """By name, or by number: 1 is the first and -1 the last."""
        if isinstance(name, Column):
            return name
        if found := self.find(name):
            return found
        count = len(self.columns)
        if name.removeprefix("-").isdecimal() and len(name) < 9 and 0 < abs(int(name)) <= count:
            return self.columns[int(name) - (int(name) > 0)]
        known = listed([column.name for column in self.columns])
        raise UserError(f"{self.name} has no column {quoted(name)}. It has {known}.")


def read_table(path: Path, progress: Progress = quietly) -> Table:
    """CSV, TSV, text with columns, or xlsx."""
    with reading(path, "table"):
        source = workbook_cells if zipfile.is_zipfile(path) else text_cells
        with source(path, lambda done: progress(0.9 * done)) as cells:
            return _gather(name_of(path), cells, progress)


def _gather(name: str, cells: Cells, progress: Progress) -> Table:
    head = list(islice(cells.rows, HEAD_ROWS))
    if not cells.separator:  # a workbook stores nothing for the empty end of a row
        widest = max((len(row) for _, row in head), default=0)
        head = [(number, row + [""] * (widest - len(row))) for number, row in head]
    layout = find_layout([row for _, row in head])
    mark = layout.mark or {";": ",", "": "."}.get(cells.separator)
    notes = []
    if titles := layout.start - (layout.header is not None):
        notes.append(f"Skipped {counted(titles, 'line')} above the data.")
    readers = [ColumnReader(mark) for _ in range(layout.width)]
    body = _regular_rows(chain(head[layout.start :], cells.rows), layout, cells, notes)
    rows = 0
    while block := list(islice(body, max(BLOCK_CELLS // layout.width, 200))):
        rows += len(block)
        check_values(rows * layout.width)
        for reader, texts in zip(readers, zip(*block, strict=True), strict=True):
            reader.add(texts)
    if not rows:
        raise UserError("It has no rows of data.")
    columns = []
    for index, (reader, title) in enumerate(zip(readers, column_names(layout), strict=True)):
        progress(0.9 + 0.1 * index / layout.width)
        column = reader.finish(title, may_number_rows=index == 0 and layout.width > 2)
        if column.kind != "empty" or (layout.header and layout.header[index]):
            columns.append(column)
    if len(columns) < 2:
        raise UserError("It has only one column. A table needs features and a label.")
    commas = " and decimal commas" if layout.mark == "," else ""
    header = "a header" if layout.header else "no header"
    description = f"{cells.description}{commas}, {header}"
    return Table(name, tuple(columns), layout.header is not None, description, tuple(notes))


def _regular_rows(
    rows: Iterator[tuple[int, Row]], layout: Layout, cells: Cells, notes: list[str]
) -> Iterator[Row]:
    """Rows of the table's width, without repeats of the header or a last row of totals."""
    width, short, first_short, kept = layout.width, 0, 0, 0
    held: Row | None = None
    for number, row in rows:
        if len(row) > width:
            if cells.separator and "".join(row[width:]).strip():
                raise UserError(f"Line {number:,} has {len(row)} cells, but others have {width}.")
            row = row[:width]
        elif len(row) < width:
            if cells.separator:  # there is no telling which of its cells are the absent ones
                short, first_short = short + 1, first_short or number
                continue
            row = row + [""] * (width - len(row))
        if row != layout.header:
            if held:
                yield held
            held, kept = row, kept + 1
    if short > max(5, kept / 10):
        raise UserError(
            f"{short:,} lines, from line {first_short:,}, have fewer than the {width} cells "
            "of the others. Keep the separators around empty cells."
        )
    if short:
        notes.append(
            f"Skipped {counted(short, 'line')} with too few cells, from line {first_short}."
        )
    if held and held[0].strip(" :").lower() in SUMMARIES:
        notes.append(f"Skipped the last row, {quoted(held[0])}.")
    elif held:
        yield held
