"""Whether a column only tells rows apart."""

import re
from typing import TYPE_CHECKING

import numpy as np

from nnviz.data.tables import names

if TYPE_CHECKING:
    from nnviz.data.tables.columns import Column

FEWEST_TO_COUNT = 8
# A measurement may run 1, 2, 3, … in a small table that someone made up, but hardly this far.
LONGEST_MEASURED_RUN = 50
HIGHEST_MEASURED_START = 10_000  # above any year

_ID = re.compile(
    r"(?i:(.*[\s_.-])?(id|uuid)|id[\s_.-].*|index|idx|row.?names?|unnamed: 0)|.*[a-z]I[dD]"
)
_NUMBERING = re.compile(
    r"(?i)(.*[\s_.-])?(n[or]?|num|index|idx|key|code)\.?|.*(id|number|#)|(roll|s[lr]?)no|row.?\w*"
    r"|serial|sample|case|obs|observation|record|subject|student|patient|person"
    r"|\w{3,}(nr\.?|nummer)"
)


def counts_rows(column: "Column") -> bool:
    """1, 2, 3, … in any order, or in order with a few rows deleted."""
    values = column.distinct
    if column.levels or len(values) < len(column.values) - column.missing or not column.is_whole:
        return False
    span = values[-1] - values[0] + 1
    return bool(span == len(values) or (span < 1.5 * len(values) and _is_rising(column)))


def _is_rising(column: "Column") -> bool:
    return bool((np.diff(column.values) > 0).all())


def is_id(column: "Column") -> bool:
    """The less its name says so, the more its values must."""
    present, different = len(column.values) - column.missing, len(column.distinct)
    is_named_id = _ID.fullmatch(column.name)
    is_numbering = _NUMBERING.fullmatch(column.name)
    if not (is_named_id or is_numbering or column.may_number_rows) or not column.is_whole:
        return False
    if is_named_id:
        return different > min(present / 2, 20)
    if column.levels:
        return False
    low, high = column.distinct[[0, -1]]
    is_serial = present >= FEWEST_TO_COUNT and different > 0.9 * present
    if is_numbering:
        return counts_rows(column) or (is_serial and (low >= 1000 or _is_rising(column)))
    if is_serial and low > HIGHEST_MEASURED_START and counts_rows(column):
        return True
    if column.name == "column 1":  # UCI's sets have long serial numbers there
        is_long = low >= 1000 and high >= 1_000_000
        return is_serial and (is_long or (low in (0, 1) and counts_rows(column)))
    return (
        present >= LONGEST_MEASURED_RUN
        and low in (0, 1, 101, 1001)
        and names.last_word(column.name) not in names.SCALES
        and counts_rows(column)
    )
