"""The rows under a table's data: its totals, averages and footnotes."""

import math
import re

from nnviz.data.tables import parse_cells
from nnviz.data.tables.cells import Row

MOST_ROWS = 15
FEWEST_SUMMED = 5
JUDGED_COLUMNS = 30

_SUMMARY = re.compile(
    r"(?i)((grand|sub|overall|column|class)[ -]?)?(totals?|sum|mean|average|avg|median|mode|count"
    r"|min(imum)?|max(imum)?|sd|st(an)?d(ard)?\.? ?(dev(iation)?)?|variance"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|totale|totaal)[ .:]*(\(.*\))?"
)


def count_summaries(rows: list[Row], are_all: bool, mark: str) -> int:
    """How many of the last rows are not data. Sums can be checked only if these `are_all` rows."""
    end = len(rows)
    while end > max(len(rows) - MOST_ROWS, 1) and (
        _is_titled(rows, end - 1) or (are_all and _adds_up(rows[: end - 1], rows[end - 1], mark))
    ):
        end -= 1
    return len(rows) - end


def title_of(row: Row) -> str:
    return next((cell.strip() for cell in row if cell.strip()), "")


def _is_titled(rows: list[Row], index: int) -> bool:
    """A word that also stands higher up, as `average` does between good and poor, is a value."""
    row, title = rows[index], title_of(rows[index])
    filled = [at for at, cell in enumerate(row) if cell.strip()]
    if not filled or parse_cells.is_number(title):
        return False
    is_footnote = len(filled) == 1 and len(row) > 2
    return (is_footnote or bool(_SUMMARY.fullmatch(title))) and all(
        other[filled[0]].strip().casefold() != title.casefold() for other in rows[:index]
    )


def _adds_up(above: list[Row], row: Row, mark: str) -> bool:
    """Whatever it is called, most of its numbers are the sums of those above."""
    agreements = []
    for at, cell in enumerate(row[:JUDGED_COLUMNS]):
        if total := parse_cells.parse(cell, mark):
            terms = [term for other in above if (term := parse_cells.parse(other[at], mark))]
            is_sum = len(terms) >= FEWEST_SUMMED and math.isclose(sum(terms), total, rel_tol=1e-3)
            agreements.append(is_sum)
    return sum(agreements) > max(len(agreements) / 2, 1)
