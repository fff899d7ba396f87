"""Reading a table: the slow first stage. Choosing its label and features is the quick second."""

import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.reading import Progress, check_values, counted, listed, name_of, quietly, reading
from nnviz.data.tables.cells import Cells, Row, text_cells
from nnviz.data.tables.column_reader import ColumnReader, without_gap_codes
from nnviz.data.tables.columns import Column
from nnviz.data.tables.layout import Layout, column_names, find_layout
from nnviz.data.tables.summaries import count_summaries, title_of
from nnviz.data.tables.table import Table
from nnviz.errors import UserError

HEAD_ROWS = 200  # decide the layout
BLOCK_CELLS = 20_000  # few enough to stay in the processor's cache
SUBTOTALS = frozenset(("Subtotal", "subtotal", "SUBTOTAL", "Sub-total", "Sub Total", "Sub total"))


def read_table(
    path: Path, progress: Progress = quietly, options: ImportOptions = AUTOMATIC
) -> Table:
    """CSV, TSV, text with columns, or xlsx."""

    def report(done: float) -> None:
        progress(0.9 * done)

    with reading(path, "table"):
        if zipfile.is_zipfile(path):
            from nnviz.data.tables.workbook import workbook_cells  # openpyxl is slow to load

            source = workbook_cells(path, report, options.sheet, options.decimal or ".")
        else:
            source = text_cells(path, report, options.encoding)
        with source as cells:
            return _gather(name_of(path), cells, progress, options)


def _gather(name: str, cells: Cells, progress: Progress, options: ImportOptions) -> Table:
    head = list(islice(cells.rows, HEAD_ROWS))
    if not cells.separator:  # a workbook stores nothing for the empty end of a row
        widest = max((len(row) for _, row in head), default=0)
        head = [(number, row + [""] * (widest - len(row))) for number, row in head]
    layout = find_layout([row for _, row in head], cells.separator, options.header)
    unclear = {} if options.decimal else layout.unclear
    mark = options.decimal or layout.mark or (None if cells.separator else ".")
    if mark is None and cells.separator == ";" and not unclear:
        mark = ","
    notes = cells.notes
    if titles := layout.start - (layout.header is not None):
        notes.append(f"Skipped {counted(titles, 'line')} above the data.")
    readers = [ColumnReader(mark, is_told=bool(options.decimal)) for _ in range(layout.width)]
    body = _regular_rows(chain(head[layout.start :], cells.rows), layout, cells, notes)
    rows = 0
    for block in _blocks(body, max(BLOCK_CELLS // layout.width, 200), mark or ".", notes):
        rows += len(block)
        check_values(rows * layout.width)
        for reader, texts in zip(readers, zip(*block, strict=True), strict=True):
            reader.add(texts)
    if not rows:
        raise UserError("It has no rows of data.")
    gap_markers = {marker for reader in readers for marker in reader.gap_markers}
    columns: list[Column] = []
    has_gap_codes = False
    for index, (reader, title) in enumerate(zip(readers, column_names(layout), strict=True)):
        progress(0.9 + 0.1 * index / layout.width)
        column = reader.finish(title, gap_markers)
        if (cleared := without_gap_codes(column)) is not column:
            column, has_gap_codes = column if options.gap_codes is False else cleared, True
        if index in unclear:
            column = replace(column, unclear_number=unclear[index])
        if not columns and layout.width - index > 2:
            column = replace(column, may_number_rows=True)
        if column.kind != "empty" or (layout.header and layout.header[index]):
            columns.append(column)
    if len(columns) < 2:
        raise UserError("It has only one column. A table needs features and a label.")
    commas = " and decimal commas" if (options.decimal or layout.mark) == "," else ""
    header = "a header" if layout.header else "no header"
    return Table(
        name,
        tuple(columns),
        layout.header is not None,
        f"{cells.description}{commas}, {header}",
        tuple(notes),
        encoding=cells.encoding,
        decimal=mark or ".",
        has_gap_codes=has_gap_codes,
        sheet=cells.sheet,
        sheets=cells.sheets,
    )


def _blocks(rows: Iterator[Row], size: int, mark: str, notes: list[str]) -> Iterator[list[Row]]:
    """The last one takes in what is left over, so that summaries are judged beside some data."""
    block, is_first = list(islice(rows, size)), True
    while len(following := list(islice(rows, size))) == size:
        yield block
        block, is_first = following, False
    block += following
    if count := count_summaries(block, is_first, mark):
        titles = listed([title_of(row) for row in block[-count:]], 4)
        notes.append(f"Skipped {counted(count, 'row')} under the data: {titles}.")
        del block[-count:]
    if block:
        yield block


def _regular_rows(
    rows: Iterator[tuple[int, Row]], layout: Layout, cells: Cells, notes: list[str]
) -> Iterator[Row]:
    """Rows of the table's width, without repeats of the header or subtotals."""
    width, kept, subtotals = layout.width, 0, 0
    short: list[int] = []
    for number, row in rows:
        if len(row) > width:
            if cells.separator and "".join(row[width:]).strip():
                raise UserError(f"Line {number:,} has {len(row)} cells, but others have {width}.")
            row = row[:width]
        elif len(row) < width:
            if cells.separator:  # there is no telling which of its cells are the absent ones
                short.append(number)
                continue
            row = row + [""] * (width - len(row))
        if row[0] in SUBTOTALS:
            subtotals += 1
        elif row != layout.header:
            kept += 1
            yield row
    if len(short) > max(5, kept / 10):
        raise UserError(
            f"{len(short):,} lines, from line {short[0]:,}, have fewer than the {width} cells "
            "of the others. Keep the separators around empty cells."
        )
    if short:
        lines = counted(len(short), "line")
        notes.append(f"Skipped {lines} with too few cells, from line {short[0]}.")
    if subtotals:
        notes.append(f"Skipped {counted(subtotals, 'row')} of subtotals.")
