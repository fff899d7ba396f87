"""Which column of a table is the label, which are features, and what that leaves out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from nnviz.data.reading import MAX_CLASSES, counted, listed, quoted
from nnviz.data.tables import parse_cells
from nnviz.data.tables.columns import Column
from nnviz.data.tables.table import Table
from nnviz.errors import UserError

MAX_NUMBERED_CLASSES = 20  # a label with more different numbers is a quantity

# Names that give a label away, the surest first.
LABEL_NAMES = (
    ("label", "labels", "target", "classlabel"),
    ("y", "class", "species", "variety", "outcome", "survived", "diagnosis", "quality", "digit"),
)
# These count only at the table's end, where a label usually is.
LAST_LABEL_NAMES = (
    *("output", "result", "response", "value", "score", "z"),
    *("price", "saleprice", "medv", "sales", "profit", "salary", "charges"),
)
WHY_LEFT_OUT = {
    "id": "it identifies rows",
    "text": "it is free text",
    "date": "it holds dates or times",
    "constant": "it is the same in every row",
    "sparse": "most of it is missing",
    "empty": "it is empty",
}


@dataclass(frozen=True, eq=False)
class Plan:
    """One way to learn from a table."""

    table: Table
    label: Column
    features: tuple[Column, ...]
    is_regression: bool
    rows: ndarray  # the indices of those that are used
    notes: tuple[str, ...]  # all that is skipped, left out or filled in, and why


def guess_label(table: Table) -> Column | None:
    """None when the table leaves it unclear."""
    columns = [c for c in table.columns if c.kind in ("number", "category") or _is_classes(c)]
    named = {parse_cells.name_key(c.name): c for c in table.columns}
    if "x" in named and len(columns) > 2:
        named.pop("y", None)  # a coordinate
    for names in LABEL_NAMES:
        if found := [named[name] for name in names if name in named]:
            return found[0] if len(found) == 1 else None
    if len(columns) < 2:
        return None
    first, last = columns[0], columns[-1]
    classes = [column for column in columns if _is_classes(column)]
    if parse_cells.name_key(last.name) in LAST_LABEL_NAMES or (len(columns) == 2 and not classes):
        return last
    if table.has_header:
        rival = first in classes and first.levels and not last.levels
        return last if last in classes and not rival else None
    if first not in classes:
        return last
    if last in classes:
        return None if first.levels and not last.levels else last
    return first if not last.is_whole else None


def likeliest_label(table: Table) -> Column:
    """Where the label is unclear, a proposal for someone who will check it."""
    usable = [column for column in table.columns if column.kind in ("number", "category")]
    if not usable:
        return table.columns[-1]
    return guess_label(table) or (usable[0] if usable[0].levels else usable[-1])


def usual_features(table: Table, label: Column) -> list[Column]:
    others = (column for column in table.columns if column is not label)
    return [c for c in others if c.kind in ("number", "category") and not _restates(c, label)]


def plan_table(
    table: Table,
    label: str | Column | None = None,
    features: Sequence[str | Column] | None = None,
    regression: bool | None = None,
) -> Plan:
    """Whatever is not given is guessed."""
    target = guess_label(table) if label is None else table.column(label)
    if target is None:
        names = listed([column.name for column in table.columns])
        raise UserError(f"{table.name}: The label is unclear. Choose one with --label: {names}.")
    others = [column for column in table.columns if column is not target]
    if features is None:
        chosen = usual_features(table, target)
    else:
        wanted = {table.column(name) for name in features}
        chosen = [column for column in others if column in wanted]
    if not chosen:
        raise UserError(f"{table.name} has no column to learn {quoted(target.name)} from.")
    for column in chosen:
        if column.kind == "empty" or len(column.levels) > MAX_CLASSES:
            why = WHY_LEFT_OUT[column.kind]
            raise UserError(f"{quoted(column.name)} cannot be a feature: {why}.")
    if regression is None:
        regression = not target.levels and not _is_classes(target)
    rows, row_notes = usable_rows(target, chosen)
    _check_label(table, target, rows, regression)
    kept = set(chosen)
    left_out = [
        f"Left out {quoted(column.name)}: "
        + WHY_LEFT_OUT.get(
            column.kind, "it gives the label away" if features is None else "not chosen"
        )
        + "."
        for column in others
        if column not in kept
    ]
    notes = (*table.notes, *left_out, *row_notes, *_lone_classes(target, rows))
    return Plan(table, target, tuple(chosen), regression, rows, notes)


def usable_rows(label: Column, features: Sequence[Column]) -> tuple[ndarray, list[str]]:
    """Those with a label and more than half of their features, and notes on the gaps."""
    gaps = np.zeros(len(label.values), np.int32)
    for column in features:
        if column.missing:
            gaps += np.isnan(column.values)
    labelled = ~np.isnan(label.values)
    used = labelled & (2 * gaps < len(features))
    notes = [
        f"{counted(column.unreadable, 'cell')} of {quoted(column.name)} counted as missing, "
        f"for not being a number: {quoted(column.unreadable_example)}."
        for column in (label, *features)
        if column.unreadable
    ]
    if label.missing:
        notes.append(f"Left out {counted(label.missing, 'row')} with no label.")
    if hollow := int((labelled & ~used).sum()):
        notes.append(f"Left out {counted(hollow, 'row')} lacking half of the features or more.")
    for column in features:
        if column.missing and (filled := int(np.isnan(column.values[used]).sum())):
            usual = "commonest value" if column.levels else "median"
            notes.append(
                f"Filled {counted(filled, 'missing cell')} of {quoted(column.name)} "
                f"with the training rows' {usual}."
            )
    return np.flatnonzero(used), notes


def _lone_classes(label: Column, rows: ndarray) -> list[str]:
    if not label.levels:
        return []
    lone = label.names(np.flatnonzero(np.bincount(label.values[rows].astype(np.intp)) == 1))
    return [f"Only one row is labelled {listed(lone, 3)}. Is it misspelt?"] if lone else []


def _is_classes(column: Column) -> bool:
    different, present = len(column.distinct), len(column.values) - column.missing
    if column.kind in ("empty", "constant", "id", "date"):
        return False
    if column.levels:
        return column.kind == "category" or different <= min(MAX_CLASSES, present / 10)
    few = different <= min(MAX_NUMBERED_CLASSES, present / 2)
    return different == 2 or (few and column.is_whole)


def _restates(column: Column, label: Column) -> bool:
    """As `species_name` does beside `species`: named after it, and matching it one to one."""
    words = set(re.split(r"[\W_]+", column.name.lower()))
    if label.name.lower() not in words or len(column.distinct) != len(label.distinct):
        return False
    pairs = column.values + 1j * label.values
    return len(np.unique(pairs[~np.isnan(pairs)])) == len(label.distinct)


def _check_label(table: Table, label: Column, rows: ndarray, regression: bool) -> None:
    different = len(np.unique(label.values[rows]))
    about = f"{table.name}: The label {quoted(label.name)}"
    if not len(rows):
        raise UserError(f"{about} is in no row that has features too.")
    if different < 2:
        raise UserError(f"{about} is the same in every row, so there is nothing to learn.")
    if regression and label.levels:
        raise UserError(f"{about} holds words, so it cannot be predicted as a number.")
    if not regression and (different > MAX_CLASSES or (different > 10 and different == len(rows))):
        raise UserError(f"{about} has {different:,} different values, too many to be classes.")
