"""Where a table's header is, below any title, and where its data begins."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from nnviz.data.tables import parse_cells
from nnviz.data.tables.cells import Row
from nnviz.data.tables.parse_cells import MISSING
from nnviz.data.tables.quantities import quantity
from nnviz.errors import UserError

MAX_COLUMNS = 20_000
JUDGED_COLUMNS = 60  # the first and last ones are enough to tell a header from data
JUDGED_ROWS = 100
FEWEST_STEPS = 5  # fewer numbers may rise evenly by chance
YEARS = range(1800, 2101)


class Layout(NamedTuple):
    header: Row | None  # as wide as the table
    start: int  # the index of the first row of data
    width: int
    mark: str | None  # the decimal mark, if these rows show it
    unclear: dict[int, str]  # by column, a cell such as 7.702 whose point may separate thousands


def find_layout(rows: list[Row], separator: str, has_header: bool | None) -> Layout:
    """From the first rows of a file, all of them with some content."""
    if not rows:
        raise UserError("It is empty.")
    filled = [len(row) - row.count("") for row in rows]
    usual = sorted(filled)[len(rows) * 2 // 3]
    if usual < 2:
        raise UserError("It is not a table: that needs columns for features and one for a label.")
    full = [index for index, count in enumerate(filled) if count > usual / 2]
    width = Counter(len(rows[index]) for index in reversed(full)).most_common(1)[0][0]
    if width > MAX_COLUMNS:
        raise UserError(f"It has {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    body = [rows[index] for index in full[len(full) // 3 :] if len(rows[index]) == width]
    half = JUDGED_COLUMNS // 2
    judged = sorted({*range(min(half, width)), *range(max(width - half, 0), width)})
    cells = {
        at: [row[at].strip() for row in body[-JUDGED_ROWS:] or [[""] * width]] for at in judged
    }
    numeric = [at for at in judged if _holds_numbers(cells[at])]
    mark = parse_cells.decimal_mark(cell for at in numeric for cell in cells[at])

    unclear = {} if mark or not separator else _unclear_points(cells, numeric, separator)

    padded = {index: _padded(rows[index], width) for index in full}
    start = next((i for i in full if len(rows[i]) >= width and _is_data(padded[i], numeric)), None)
    if start is None:
        raise UserError("It has no rows of data.")
    above = [index for index in full if index < start and len(rows[index]) >= width - 1]
    if has_header is False:
        return Layout(None, min([start, *above]), width, mark, unclear)
    rest = list(padded.values())[1:]
    if not above and (has_header or _names_columns(padded[start], rest, numeric, judged)):
        above, start = [start], start + 1
    if not above:
        return Layout(None, start, width, mark, unclear)
    header = max((rows[index] for index in reversed(above)), key=_likeness_to_names)
    header = _header_cells(header, width, any(row[-1] for row in body))
    return Layout(header, start, width, mark, unclear)


def column_names(layout: Layout) -> list[str]:
    """All different. A column with no name is called by its number, from 1."""
    names: dict[str, str] = {}
    for number, cell in enumerate(layout.header or [""] * layout.width, start=1):
        # pandas and R leave their first column, which numbers the rows, without a name.
        is_index = layout.header and number == 1 and layout.width > 2
        name = parse_cells.tidy(cell) or ("index" if is_index else f"column {number}")
        while parse_cells.name_key(name) in names:
            name = f"{name} ({number})"
        names[parse_cells.name_key(name)] = name
    return list(names.values())


def _padded(row: Row, width: int) -> Row:
    return [cell.strip() for cell in row[:width]] + [""] * (width - len(row))


def _holds_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return sum(map(_is_numeric, present)) > 0.8 * len(present)


def _is_numeric(cell: str) -> bool:
    return parse_cells.is_number(cell) or quantity(cell) is not None


def _unclear_points(cells: dict[int, Row], numeric: list[int], separator: str) -> dict[int, str]:
    """Semicolons come with decimal commas, and 1.200 beside 950 looks like thousands anywhere."""
    unclear = {}
    for at in numeric:
        pointed = [cell for cell in cells[at] if "." in cell and parse_cells.is_number(cell)]
        has_hundreds = any(len(cell) == 3 and cell.isdecimal() for cell in cells[at])
        if pointed and (separator == ";" or has_hundreds):
            unclear[at] = pointed[0]
    return unclear


def _is_data(row: Row, numeric: list[int]) -> bool:
    numbers = sum(_is_numeric(row[at]) for at in numeric)
    words = sum(row[at] not in MISSING for at in numeric) - numbers
    return words <= numbers


def _names_columns(first: Row, rest: list[Row], numeric: list[int], judged: list[int]) -> bool:
    """Whether a first row that could be data is a header after all."""
    words = [at for at in numeric if first[at] not in MISSING and not _is_numeric(first[at])]
    if words and all(at in words or first[at].isdecimal() for at in numeric):
        return True  # names, some of which are years or the like
    numbers = [cell for cell in first if cell.isdecimal()]
    if len(numbers) >= 3 and numbers == list(map(str, range(len(numbers)))):
        return True  # as pandas numbers columns that have no names
    if _is_scale(first) and not any(map(_is_scale, rest)):
        return True
    below = {at: {row[at] for row in rest} - MISSING for at in judged if at not in numeric}
    strangers = [
        first[at] not in seen for at, seen in below.items() if 0 < len(seen) <= len(rest) / 2
    ]
    return all(strangers) and (not numeric or len(strangers) > 1)


def _is_scale(row: Row) -> bool:
    """Its whole numbers rise in equal steps, as the years or wavelengths above columns do."""
    numbers = [float(cell) for cell in row if cell.isdecimal()]
    steps = {after - before for before, after in pairwise(numbers)}
    is_enough = len(numbers) >= FEWEST_STEPS or all(number in YEARS for number in numbers)
    is_all = len(numbers) == sum(map(_is_numeric, row))
    return len(steps) == 1 and min(steps) > 0 and is_enough and is_all


def _likeness_to_names(row: Row) -> tuple[int, int]:
    """Group names and units repeat themselves, and units are often signs or in brackets."""
    return len(set(row) - {""}), sum(cell[:1].isalpha() for cell in row)


def _header_cells(header: Row, width: int, last_is_used: bool) -> Row:
    if header[0] in ("#", "%") and len(header) > width:
        header = header[1:]  # numpy and Octave write the header as a comment
    if len(header) == width - 1 and last_is_used:
        header = ["", *header]  # R gives its column of row names no name
    return _padded([header[0].removeprefix("# "), *header[1:]], width)
