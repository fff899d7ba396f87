"""Numbers that are written with a unit, as in 72 kg, or as a bound, as in <0.5."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nnviz.data.tables.parse_cells import MISSING, is_number

FEWEST_MEASURED = 6  # fewer different values, such as 1, 2, 3 and >3, are categories
MULTIPLIERS = ("k", "K", "M", "B")

_QUANTITY = re.compile(
    r"(?P<bound>[<>]=?|[≤≥])? ?(?P<number>[-+−$€£.,\d][\d.,' ]*(?:[eE][-+]?\d+)?%?)(?P<plus>\+)?"
    r" ?(?P<unit>(?:[^\W\d_]|°)(?:[^\W\d_]|[/.]| (?=\D)){0,11}[23]?)?"
)


class Quantity(NamedTuple):
    number: str
    bound: str  # "<", ">" or empty
    unit: str


def unit_key(unit: str) -> str:
    """The same for year and Years."""
    unit = unit.casefold().rstrip(".")
    return unit.removesuffix("s") if len(unit) > 2 else unit


def quantity(text: str) -> Quantity | None:
    match = _QUANTITY.fullmatch(text)
    if match is None or not is_number(match["number"]):
        return None
    sign = (match["bound"] or match["plus"] or " ")[0]
    bound = "<" if sign in "<≤" else ">" if sign in ">≥+" else ""
    return Quantity(match["number"].strip(), bound, match["unit"] or "")


class Notation(NamedTuple):
    """What a column's numbers carry besides their digits."""

    unit: str = ""
    has_bounds: bool = False
    mixes_units: bool = False

    def read(self, text: str) -> Quantity:
        """A cell that does not follow the notation stays whole."""
        found = quantity(text) if self.unit or self.has_bounds else None
        units = ("", unit_key(self.unit))
        if found and unit_key(found.unit) in units and (self.has_bounds or not found.bound):
            return found
        return Quantity(text, "", "")


def find_notation(texts: Sequence[str], has_plain_numbers: bool) -> Notation:
    """From a column's different cells."""
    present = [text for text in texts if text not in MISSING]
    found = [one for one in map(quantity, present) if one]
    if not has_plain_numbers and len(found) < 0.8 * len(present):
        return Notation()
    exact = {one.number for one in found if not one.bound}
    is_measured = has_plain_numbers or len(exact) >= FEWEST_MEASURED
    if not is_measured and any(one.bound for one in found):
        return Notation()
    with_unit = [one.unit for one in found if one.unit]
    units = set(map(unit_key, with_unit))
    has_bare = has_plain_numbers or len(with_unit) < len(found)
    if len(units) > 1 or (has_bare and with_unit and with_unit[0] in MULTIPLIERS):
        return Notation(mixes_units=is_measured and len(exact) > 2 * len(units))
    # Among a few bare numbers, as in 1, 2 and 2a, a letter is no unit.
    unit = with_unit[0] if with_unit and (is_measured or not has_bare) else ""
    return Notation(unit, is_measured)
