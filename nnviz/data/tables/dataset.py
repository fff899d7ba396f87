"""From a table's columns to a dataset's arrays."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.encoding import Feature
from nnviz.data.reading import MAX_VALUES, listed, quoted
from nnviz.data.splitting import Parts, split_rows
from nnviz.data.tables import parse_cells
from nnviz.data.tables.columns import Column
from nnviz.data.tables.plan import Plan
from nnviz.data.tables.quantities import unit_key
from nnviz.data.tables.table import Table
from nnviz.data.tables.words import spelling_keys
from nnviz.data.transform import Transform
from nnviz.errors import UserError


def build_dataset(plan: Plan, held_out: float | None = None) -> Dataset:
    """Gaps are filled, and inputs scaled, by what the training rows alone show."""
    labels = plan.label.values[plan.rows]
    class_names: tuple[str, ...] = ()
    if not plan.is_regression:
        classes, labels = np.unique(labels, return_inverse=True)
        class_names = plan.label.names(classes)
    parts = table_parts(plan.table, plan.rows, labels, plan.is_regression, held_out)
    encoding = tuple(_feature(column, plan.rows[parts.train]) for column in plan.features)
    train, validation, test = parts.of(Split(encode(plan.features, encoding, plan.rows), labels))
    # 0/1 inputs stay so: scaling would turn a rare category into a huge number.
    is_bit = [bool(((values == 0) | (values == 1)).all()) for values in train.inputs.T]
    centres, spreads = zip(*map(_centre_and_spread, train.inputs.T), strict=True)
    label_offset, label_scale = (
        _centre_and_spread(train.labels) if plan.is_regression else (0.0, 1.0)
    )
    transform = Transform(
        offset=tuple(np.where(is_bit, 0.0, centres).tolist()),
        scale=tuple(np.where(is_bit, 1.0, np.reciprocal(spreads)).tolist()),
        label_offset=label_offset,
        label_scale=label_scale,
    )
    name, label, inputs = plan.table.name, plan.label.name, input_names(encoding)
    return Dataset(name, train, validation, test, transform, class_names, inputs, label, encoding)


def table_parts(
    table: Table, rows: ndarray, labels: ndarray, is_regression: bool, held_out: float | None
) -> Parts:
    test_rows = int((rows >= table.rows - table.test_rows).sum())
    own_rows = int((rows >= table.rows - table.test_rows - table.validation_rows).sum())
    if own_rows == len(rows):
        raise UserError(f"{table.name} has no usable rows to train on.")
    classes = np.zeros(len(rows)) if is_regression else labels
    return split_rows(classes, test_rows, held_out, own_rows - test_rows)


def input_names(encoding: Sequence[Feature]) -> tuple[str, ...]:
    return tuple(name for feature in encoding for name in feature.input_names)


def encode(columns: Sequence[Column], encoding: Sequence[Feature], rows: ndarray) -> ndarray:
    """The raw inputs for these rows."""
    width = len(input_names(encoding))
    if len(rows) * width > MAX_VALUES:
        raise UserError(
            f"With an input for each category that is {len(rows) * width:,} values; "
            f"the limit is {MAX_VALUES:,}. Choose fewer features."
        )
    inputs = np.empty((len(rows), width))
    slots = iter(inputs.T)
    for column, feature in zip(columns, encoding, strict=True):
        check_unit(feature, column)
        if feature.levels:
            values = indices_in(feature.levels, column, rows)
        elif column.levels:
            raise UserError(f"{quoted(column.name)} holds words, but the network needs numbers.")
        else:
            values = column.values[rows]
        values[np.isnan(values)] = feature.fill
        for marks in [values == level for level in feature.marked_levels] or [values]:
            next(slots)[:] = marks
    return inputs


def check_unit(trained: Feature, given: Feature | Column) -> None:
    """Bare numbers are taken to be in the unit that was trained on."""
    if trained.unit and given.unit and unit_key(trained.unit) != unit_key(given.unit):
        raise UserError(
            f"{quoted(given.name)} is in {given.unit}, but the network was trained on "
            f"{trained.unit}. Write it in {trained.unit}."
        )


def indices_in(names: Sequence[str], column: Column, rows: ndarray) -> ndarray:
    """Where each row's value stands among `names`, and NaN where it is missing."""
    values = column.values[rows]
    present = ~np.isnan(values)
    different, which = np.unique(values[present], return_inverse=True)
    found = column.names(different)
    place = {parse_cells.word_key(name): index for index, name in enumerate(names)}
    if not all(parse_cells.word_key(name) in place for name in found):
        keys = spelling_keys([*names, *found])  # one table may have y where the other has Yes
        known = {key: index for index, key in enumerate(keys[: len(names)])}
        for name, key in zip(found, keys[len(names) :], strict=True):
            if key in known:
                place.setdefault(parse_cells.word_key(name), known[key])
    if unknown := [name for name in found if parse_cells.word_key(name) not in place]:
        raise UserError(
            f"{quoted(column.name)} holds {listed(unknown, 3)}, "
            f"but the network knows only {listed(list(names))}."
        )
    values[present] = np.array([place[parse_cells.word_key(name)] for name in found])[which]
    return values


def _feature(column: Column, training_rows: ndarray) -> Feature:
    known = column.values[training_rows]
    known = known[~np.isnan(known)]
    if not len(known):
        return Feature(column.name, column.levels, unit=column.unit)
    fill = np.bincount(known.astype(np.intp)).argmax() if column.levels else np.median(known)
    return Feature(column.name, column.levels, float(fill), column.unit)


def _centre_and_spread(values: ndarray) -> tuple[float, float]:
    centre, spread = float(values.mean()), float(values.std())
    return centre, spread if spread > 1e-12 * abs(centre) + 1e-100 else 1.0
