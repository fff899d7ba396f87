"""Which column of a table is the label, which are features, and what that leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from nnviz.data.options import AUTOMATIC, ImportOptions, Unclear
from nnviz.data.reading import MAX_CLASSES, counted, listed, quoted
from nnviz.data.tables.columns import Column
from nnviz.data.tables.ids import FEWEST_TO_COUNT, counts_rows
from nnviz.data.tables.label import guess_label, holds_classes, is_only_pixels, label_candidates
from nnviz.data.tables.leaks import find_leaks
from nnviz.data.tables.table import Table
from nnviz.errors import UserError

WHY_LEFT_OUT = {
    "id": "it identifies rows",
    "text": "it is free text",
    "date": "it holds dates or times",
    "units": "it mixes units",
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


def usual_features(table: Table, label: Column) -> list[Column]:
    usable = [column for column in table.besides(label) if column.is_usable]
    leaks = find_leaks(label, usable).certain
    return [column for column in usable if column not in leaks]


def plan_table(table: Table, options: ImportOptions = AUTOMATIC) -> Plan:
    """What the options leave open is taken from the table, or else `Unclear` is raised."""
    label = _label(table, options.label)
    others = table.besides(label)
    leaks = find_leaks(label, [column for column in others if column.is_usable])
    if options.features is None:
        chosen = [column for column in others if column.is_usable and column not in leaks.certain]
    else:
        chosen = _given_features(table, label, options.features)
    if not chosen:
        raise UserError(f"{table.name} has no column to learn {quoted(label.name)} from.")
    is_quantity = not label.levels and not holds_classes(label)
    regression = options.task == "regression" if options.task else is_quantity
    rows, row_notes = usable_rows(label, chosen)
    _check_label(table, label, rows, regression)
    notes, kept = list(table.notes), set(chosen)
    if table.one_hot and label is table.one_hot[0]:
        notes.append(f"Joined the 0/1 columns of {listed(label.levels, 4)} into the label.")
    for column in others:
        name = quoted(column.name)
        if column not in kept:
            why = "it gives the label away" if column in leaks.certain else "not chosen"
            notes.append(f"Left out {name}: {WHY_LEFT_OUT.get(column.kind, why)}.")
        elif column in leaks.certain or (column in leaks.possible and len(chosen) > 1):
            notes.append(f"Kept {name}, though the label can be read from it.")
        elif column.may_number_rows and table.rows >= FEWEST_TO_COUNT and counts_rows(column):
            notes.append(f"Kept {name}, though it may only number the rows.")
    notes += (*row_notes, *_lone_classes(label, rows))
    return Plan(table, label, tuple(chosen), regression, rows, tuple(notes))


def _label(table: Table, name: str | None) -> Column:
    if label := guess_label(table) if name is None else table.column(name):
        return label
    if is_only_pixels(table):
        raise Unclear(
            f"{table.name} has pixels in each row, but no label to go with them.",
            "If one of its columns is a label, give it with --label.",
        )
    candidates = listed([column.name for column in label_candidates(table)])
    raise Unclear(
        f"{table.name}: The label is unclear.",
        f"Choose it with --label, by name or number. The likeliest: {candidates}.",
    )


def _given_features(table: Table, label: Column, names: Sequence[str]) -> list[Column]:
    chosen = table.spans(names)
    if not set(chosen) <= set(table.besides(label)):
        raise UserError(f"{quoted(label.name)} is the label, so it cannot be a feature too.")
    for column in chosen:
        if column.kind == "empty" or len(column.levels) > MAX_CLASSES:
            why = WHY_LEFT_OUT[column.kind]
            raise UserError(f"{quoted(column.name)} cannot be a feature: {why}.")
    return chosen


def usable_rows(label: Column | None, features: Sequence[Column]) -> tuple[ndarray, list[str]]:
    """Those with a label and more than half of their features, and notes on the gaps."""
    columns = [label, *features] if label else features
    for column in columns:
        if text := column.unclear_number:
            raise Unclear(
                f"In column {quoted(column.name)}, {text} could mean "
                f"{text.replace(',', '').replace('.', '')} or {text.replace(',', '.')}. "
                "Which is the decimal mark?",
                "Give --decimal point or --decimal comma.",
            )
    gaps = np.zeros(len(columns[0].values), np.int32)
    for column in features:
        if column.missing:
            gaps += np.isnan(column.values)
    labelled = ~np.isnan(label.values) if label else np.ones(len(gaps), bool)
    used = labelled & (2 * gaps < len(features))
    notes = [note for column in columns for note in column.notes]
    if label and label.missing:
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
