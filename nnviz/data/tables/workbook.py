"""The rows of a sheet of a workbook, as cells of text."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from nnviz.data.reading import Progress, check_values, counted, listed, open_archive, quoted
from nnviz.data.tables.cells import Cells, Row
from nnviz.errors import UserError

WELL_FILLED = 10  # rows
CHUNK_BYTES = 4_000_000

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(
    rb'<c r="(?P<column>[A-Z]+)(?P<rest>[^>]*)><f[^>]*?(?:/>|>[^<]*</f>)(?:<v>(?P<value>[^<]*))?'
)


@contextmanager
def workbook_cells(
    path: Path, progress: Progress, wanted: str | None, mark: str
) -> Iterator[Cells]:
    """Formulas give the values that were saved. Numbers are written with this decimal mark."""
    with open_archive(path) as archive:
        is_stale = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    with (
        path.open("rb") as file,  # given a path, openpyxl would go by its extension
        closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
    ):
        sheets = {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
        heights = {title: sheet.max_row or 0 for title, sheet in sheets.items()}
        for sheet in sheets.values():
            sheet.reset_dimensions()  # many programs record them wrongly
        filled = {title: _filled_rows(sheet) for title, sheet in sheets.items()}
        active = getattr(book.active, "title", None)
        if wanted is None:
            title = max(sheets, key=lambda title: (filled[title], title == active))
        else:
            title = _sheet_called(wanted, list(sheets))
        offered = tuple(other for other in sheets if filled[other] > 1 or other == title)
        notes = []
        if wanted is None and (others := [other for other in offered if other != title]):
            notes.append(f"Read the sheet {quoted(title)}, and not {listed(others, 4)}.")
        merged, uncalculated = _scan(sheets[title], is_stale)

        def rows() -> Iterator[tuple[int, Row]]:
            seen = count = 0
            for number, values in _unmerged(sheets[title], merged, notes):
                seen += len(values) + 1
                check_values(seen)
                if number % 100 == 1:
                    progress(number / max(heights[title], number + 100))
                row = [_cell_text(value, mark) for value in values]
                if "".join(row).strip():
                    count += 1
                    yield number, row
            notes.extend(_judge_formulas(uncalculated, count))

        description = f"Sheet {quoted(title)} of a workbook"
        yield Cells(rows(), "", description, notes, sheet=title, sheets=offered)


def _cell_text(value: object, mark: str) -> str:
    text = "" if value is None else str(value)
    if not isinstance(value, float):
        return text
    # Beside text with decimal commas, 7.702 would pass for thousands, and 7.7020 cannot.
    return text.replace(".", mark) + ("0" if text[-4:-3] == "." and "e" not in text else "")


def _filled_rows(sheet: Any) -> int:
    """A merged cell or a formula with no value shows only in the length of its row."""
    rows = list(sheet.iter_rows(max_row=50, values_only=True))
    counts = [len(row) - row.count(None) for row in rows]
    width = max(counts, default=0)
    is_filled = (
        n > 1 or (n == 1 and len(row) >= width > 2) for row, n in zip(rows, counts, strict=True)
    )
    return min(sum(is_filled), WELL_FILLED)


def _sheet_called(wanted: str, titles: list[str]) -> str:
    known = {str(number): title for number, title in enumerate(titles, start=1)}
    known |= {title.strip().casefold(): title for title in titles}
    if title := wanted if wanted in titles else known.get(wanted.strip().casefold()):
        return title
    raise UserError(f"It has no sheet {quoted(wanted)}. It has {listed(titles)}.")


def _scan(sheet: Any, is_stale: bool) -> tuple[list[CellRange], Counter[str]]:
    """Merged ranges, and each column's formulas that have no value.

    openpyxl tells neither unless it holds the whole sheet in memory.
    """
    merged: list[CellRange] = []
    empty: Counter[str] = Counter()
    zero: Counter[str] = Counter()
    rest = b""
    with sheet._get_source() as source:
        while text := rest + (chunk := source.read(CHUNK_BYTES)):
            end = text.rfind(b"<c ") if chunk else len(text)
            end = end if end > 0 else max(text.rfind(b"<"), 0) or len(text)
            text, rest = text[:end], text[end:]
            merged += [CellRange(ref.decode()) for ref in _MERGED.findall(text)]
            for cell in _FORMULA.finditer(text) if b"<f" in text else ():
                if not cell["value"] and b't="str"' not in cell["rest"]:
                    empty[cell["column"].decode()] += 1
                elif cell["value"] == b"0":
                    zero[cell["column"].decode()] += 1
                else:
                    is_stale = False
    # Some programs save 0 for every formula, and ask for them to be worked out on opening.
    return merged, empty + zero if is_stale else empty


def _unmerged(sheet: Any, merged: list[CellRange], notes: list[str]) -> Iterator[tuple[int, Any]]:
    """A merged cell fills its range, unless it is a title, alone in its row."""
    waiting = sorted(merged, key=lambda span: -span.min_row)
    current: list[tuple[CellRange, Any]] = []
    used = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        while waiting and waiting[-1].min_row <= number:
            span = waiting.pop()
            if span.min_col <= len(values) and values[span.min_col - 1] is not None:
                is_title = span.max_col > span.min_col and len(values) - values.count(None) == 1
                if not is_title:
                    current.append((span, values[span.min_col - 1]))
                    used += 1
        if current and values.count(None) < len(values):
            current = [(span, value) for span, value in current if span.max_row >= number]
            values = list(values)
            for span, value in current:
                values += [None] * (span.max_col - len(values))
                values[span.min_col - 1 : span.max_col] = [value] * span.size["columns"]
        yield number, values
    if used:
        notes.append(f"Repeated {counted(used, 'merged cell')} over the rows or columns covered.")


def _judge_formulas(uncalculated: Counter[str], rows: int) -> list[str]:
    if not uncalculated:
        return []
    ((column, count),) = uncalculated.most_common(1)
    if 2 * count >= rows:
        raise UserError(
            f"The formulas in column {column} have never been calculated. "
            "Open it in a spreadsheet program and save it again."
        )
    return [f"Found no value for {counted(uncalculated.total(), 'formula')}, never calculated."]
