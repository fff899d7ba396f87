"""Bringing a network and data together, so that the data is read as the network expects."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed
from numpy import ndarray

from nnviz.data.builtin.mnist import shrink
from nnviz.data.builtin.plane_painting import with_present_names
from nnviz.data.dataset import Dataset, Split
from nnviz.data.images.image_set import ImageSet
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.prepare import Prepared, describe_task, prepare
from nnviz.data.reading import counted, listed
from nnviz.data.tables.columns import Column
from nnviz.data.tables.dataset import check_unit, encode, indices_in, table_parts
from nnviz.data.tables.plan import usable_rows
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files.importing.assumptions import Assumptions, try_assumptions
from nnviz.files.importing.match_columns import match_columns
from nnviz.files.model import DIGITS, Model

CLEARLY_BETTER = 0.1  # in accuracy


def mnist_for(model: Model) -> Dataset:
    if model.mnist is None:
        raise UserError(
            f"{model.name} does not read MNIST's digits: it has {counted(model.columns, 'input')} "
            f"and {counted(model.network.output_size, 'output')} for other data. "
            "Give the data that it was made for."
        )
    return model.mnist.load()


def likeliest_data(model: Model, datasets: Iterable[Dataset]) -> Dataset | None:
    """The first that fits the network. One that fits MNIST too must be clearly better at it."""
    for dataset in datasets:
        with suppress(UserError):
            fitted = refitted(model, dataset)
            if not model.mnist:
                return fitted
            if _merit(model, fitted) > _merit(model, mnist_for(model)) + CLEARLY_BETTER:
                return fitted
    return None


def _merit(model: Model, dataset: Dataset) -> float:
    trials = try_assumptions(model_for(model, dataset), dataset, Assumptions())
    return trials.merit(trials.best)


def model_for(model: Model, dataset: Dataset) -> Model:
    """Only the data can tell whether a foreign network's inputs are pixels."""
    return model.for_pictures(dataset.transform.image_shape) if model.is_foreign else model


def data_for(model: Model, data: Table | ImageSet, options: ImportOptions = AUTOMATIC) -> Prepared:
    """The data with the network's own encoding and classes, never fresh ones."""
    if options.task and not model.is_foreign:
        raise UserError(f"{model.name} decides the task, so leave --task out.")
    if isinstance(data, ImageSet) and (options.features is not None or options.task):
        raise UserError(f"{model.name} decides the features and the task, so leave those out.")
    if isinstance(data, ImageSet):
        return Prepared(_images_for(model, data, options.held_out), data.notes)
    if model.schema.transform.image_shape and not model.is_foreign:
        raise UserError(f"{model.name} reads pictures, but {data.name} is a table.")
    if model.is_foreign:
        return _table_for_foreign(model, data, options)
    return _table_for(model, data, options)


def refitted(model: Model, dataset: Dataset) -> Dataset:
    """Examples that are already split and encoded, if they are of the kind that it takes."""
    schema = model.schema
    if (columns := dataset.train.inputs.shape[1]) != model.columns:
        names = f": {listed(dataset.column_names)}" if dataset.column_names else ""
        raise UserError(
            f"{model.name} takes {counted(model.columns, 'input')}, "
            f"but {dataset.name} gives {columns}{names}."
        )
    _check_outputs(model, dataset.name, dataset.class_names)
    meanings = (dataset.class_names, dataset.column_names)
    classes = with_present_names(replace(dataset, class_names=schema.class_names)).class_names
    if not model.is_foreign and meanings != (classes, schema.column_names):
        raise UserError(f"{model.name} was made for other columns or classes than {dataset.name}.")
    for trained, given in zip(schema.encoding, dataset.encoding, strict=False):
        check_unit(trained, given)
    return dataset if model.is_foreign else replace(dataset, transform=schema.transform)


def pixels_for(model: Model, name: str, pictures: ndarray) -> tuple[ndarray, tuple[int, int]]:
    """A row of bytes for each picture, and the shape that the network takes them in."""
    shape, wanted = (pictures.shape[1], pictures.shape[2]), model.schema.transform.image_shape
    rows = pictures.reshape(len(pictures), -1)
    if (shape, wanted) == ((28, 28), (20, 20)):
        return shrink(rows), (20, 20)
    if shape != wanted and not (model.is_foreign and rows.shape[1] == model.columns):
        raise UserError(
            f"{model.name} takes {counted(model.columns, 'input')}, but {name} holds "
            f"pictures of {shape[0]}×{shape[1]}."
        )
    return rows, shape


def _images_for(model: Model, images: ImageSet, held_out: float | None) -> Dataset:
    pixels, shape = pixels_for(model, images.name, images.pixels)
    transform = changed(model.schema.transform, image_shape=shape)
    names = model.schema.class_names or images.class_names
    if model.is_foreign and model.mnist and set(names) < set(DIGITS):
        names = DIGITS
    _check_outputs(model, images.name, names)
    codes = np.searchsorted(images.label.distinct, images.label.values).astype(float)
    numbered = images.label.names(images.label.distinct)  # as version 1.0 named EMNIST's letters
    is_numbered = (
        set(numbered) <= set(names) and len(names) > len(DIGITS) and all(map(str.isdecimal, names))
    )
    label = Column(images.label.name, codes, numbered if is_numbered else images.class_names)
    labels = indices_in(names, label, np.arange(len(pixels))).astype(np.intp)
    schema = changed(model.schema, transform=transform, class_names=names)
    parts = images.parts(labels, held_out)
    return schema.dataset(images.name, *parts.of(Split(pixels, labels)))


def _table_for_foreign(model: Model, table: Table, options: ImportOptions) -> Prepared:
    dataset, notes = prepare(table, options)
    return Prepared(refitted(model, dataset), (f"Took {describe_task(dataset)}.", *notes))


def _table_for(model: Model, table: Table, options: ImportOptions) -> Prepared:
    schema = model.schema
    if schema.has_bits:
        return _table_for_bits(model, table)
    target, features, matched = match_columns(model, table, options)
    if target is None:
        raise UserError(f"{table.name} has no column {schema.label_name!r}. Give --label.")
    rows, notes = usable_rows(target, features)
    if not len(rows):
        raise UserError(f"{table.name} has no row with both a label and features.")
    if schema.class_names:
        labels = indices_in(schema.class_names, target, rows).astype(np.intp)
    elif target.levels:
        raise UserError(f"{model.name} predicts numbers, but {target.name!r} holds words.")
    else:
        labels = target.values[rows]
    parts = table_parts(table, rows, labels, not schema.class_names, options.held_out)
    examples = Split(encode(features, schema.features, rows), labels)
    return Prepared(
        schema.dataset(table.name, *parts.of(examples)), (*matched, *table.notes, *notes)
    )


def _table_for_bits(model: Model, table: Table) -> Prepared:
    """A whole truth table, with a column named after each input and each output."""
    schema, columns = model.schema, {column.name: column for column in table.columns}
    names = (*schema.column_names, *schema.bit_names)
    if missing := [name for name in names if name not in columns]:
        raise UserError(f"{table.name} has no column {missing[0]!r}. It needs {listed(names)}.")
    values = np.column_stack([columns[name].values for name in names]).astype(float)
    if any(columns[name].levels for name in names) or not np.isin(values, (0, 1)).all():
        raise UserError(f"{model.name} needs a 0 or a 1 in every cell of {listed(names)}.")
    inputs, bits = np.hsplit(values, [len(schema.column_names)])
    if not len(inputs) == len(np.unique(inputs, axis=0)) == 2 ** inputs.shape[1]:
        raise UserError(f"{table.name} must list every combination of the inputs once.")
    labels = bits.astype(np.intp) @ (1 << np.arange(bits.shape[1])[::-1])
    return Prepared(schema.dataset(table.name, Split(inputs, labels)), table.notes)


def _check_outputs(model: Model, data_name: str, class_names: tuple[str, ...]) -> None:
    outputs, classes = model.network.output_size, len(class_names)
    if model.schema.has_bits and class_names == model.schema.class_names:
        return
    if outputs != max(classes, 1) and (outputs, classes) != (1, 2):
        needs = f"has {classes} classes" if classes else "has one number to predict"
        raise UserError(f"{model.name} has {counted(outputs, 'output')}, but {data_name} {needs}.")
