"""The rows of a text file, as cells of text."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from nnviz.data.reading import Progress, quoted, text_encoding
from nnviz.data.tables.parse_cells import is_number
from nnviz.errors import UserError

Row = list[str]

# On a tie the earlier wins: 1,5;2,5 has semicolons between numbers with decimal commas.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
SNIFFED_LINES = 300
REPORT_EVERY = 50_000  # cells


class Cells(NamedTuple):
    rows: Iterator[tuple[int, Row]]  # those that are not blank, each with its number in the file
    separator: str  # empty for a workbook
    description: str
    notes: list[str]  # complete once the rows have been read
    encoding: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()


@contextmanager
def text_cells(path: Path, progress: Progress, encoding: str | None) -> Iterator[Cells]:
    data = path.read_bytes()
    encoding = encoding or text_encoding(data)
    stream = io.BytesIO(data.removeprefix(codecs.BOM_UTF8))  # which only some decoders skip
    with _decoded(stream, encoding) as text:
        separator = _separator(list(islice(filter(str.strip, text), SNIFFED_LINES)))
        text.seek(0)

        def rows() -> Iterator[tuple[int, Row]]:
            # The added blank line gives an empty row, unless an open quotation swallows it.
            reader, unreported = _reader(chain(text, "\n"), separator), REPORT_EVERY
            number = 1
            with suppress(csv.Error):  # a cell of enormous length
                for row in reader:
                    unreported += len(row) + 1
                    if unreported > REPORT_EVERY:
                        progress(stream.tell() / len(data))
                        unreported = 0
                    if row and (row[0].strip() or "".join(row).strip()):
                        yield number, row
                    began, number = number, reader.line_num + 1
                if not row:
                    return
                number = began
            raise UserError(f"A quotation mark in line {number:,} is never closed.")

        description = f"Text ({encoding}) with {SEPARATORS[separator]}"
        yield Cells(rows(), separator, description, [], encoding)


@contextmanager
def _decoded(stream: io.BytesIO, encoding: str) -> Iterator[io.TextIOWrapper]:
    try:
        text = io.TextIOWrapper(stream, encoding)
    except LookupError:
        raise UserError(f"{quoted(encoding)} is not an encoding, as utf-8 or cp1252 is.") from None
    try:
        yield text
    except UnicodeError:
        raise UserError(f"It is not {encoding} text. Choose another encoding.") from None


def _reader(lines: Iterable[str], separator: str) -> "csv._reader":  # type: ignore[name-defined]
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _separator(lines: list[str]) -> str:
    """The one that cuts most lines into the same number of cells, titles aside."""
    if lines and (told := re.fullmatch(r'"?sep=([\t;|,])"?\s*', lines[0])):
        return told[1]

    def agreeing_lines(separator: str) -> int:
        try:
            widths = Counter(len(row) for row in _reader(lines, separator) if len(row) > 1)
        except csv.Error:
            return 0
        return max(widths.values(), default=0)

    counts = {separator: agreeing_lines(separator) for separator in SEPARATORS}
    spaced = counts.pop(" ")
    best = max(counts, key=counts.__getitem__)
    if spaced * 0.9 > counts[best]:
        return " "
    # Spaces also stand in titles and after commas, so a near tie goes by what gives numbers.
    if spaced > counts[best] * 0.9 and _numeric(lines, " ") > max(0.5, _numeric(lines, best) + 0.3):
        return " "
    return best


def _numeric(lines: list[str], separator: str) -> float:
    """The share of cells that are numbers."""
    cells = list(islice(chain.from_iterable(_reader(lines[-20:], separator)), 200))
    # Cutting 2,5 125,5 at its commas leaves 5 125, which only looks like thousands.
    whole = (cell for cell in cells if separator != "," or " " not in cell.strip())
    return sum(map(is_number, whole)) / len(cells)
