"""Bringing a network and data together, so that the data is read as the network expects."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from nnviz.data.dataset import Dataset, Split
from nnviz.data.encoding import Feature
from nnviz.data.images.image_set import ImageSet
from nnviz.data.mnist import shrink
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.prepare import describe_task, prepare
from nnviz.data.reading import counted, listed
from nnviz.data.sources import OwnData
from nnviz.data.tables.columns import Column
from nnviz.data.tables.dataset import encode, indices_in, table_parts
from nnviz.data.tables.label import guess_label
from nnviz.data.tables.plan import usable_rows
from nnviz.data.tables.table import Table
from nnviz.data.transform import Transform
from nnviz.errors import UserError
from nnviz.files.model import CHOOSABLE, DIGITS, Model
from nnviz.nn.activations import ActivationName
from nnviz.training.scoring import sample, score
from nnviz.training.state import State
from nnviz.training.suggest import suggest

FINE_TUNING_RATE = 0.0003  # of Adam; small enough not to undo what has been learned
TRIAL_EXAMPLES = 1000
CLEARLY_BETTER = 0.1  # in accuracy


class Paired(NamedTuple):
    dataset: Dataset
    notes: tuple[str, ...]


def begin(model: Model, dataset: Dataset | None = None) -> State:
    """A run that starts from these weights, on MNIST or on a dataset from `data_for`."""
    if dataset is not None:
        source = OwnData(dataset.name)
    elif model.mnist:
        source, dataset = model.mnist, model.mnist.load()  # type: ignore[assignment]
    else:
        sizes = model.network.sizes
        raise UserError(
            f"{model.name} does not read MNIST's digits: it has {counted(sizes[0], 'input')} and "
            f"{counted(sizes[-1], 'output')} for other data. Give the data that it was made for."
        )
    *hidden, output = model.network.activations
    if model.is_foreign and output == "linear" and not dataset.is_regression:
        # PyTorch leaves the last activation to its cost function.
        output = "softmax" if model.network.sizes[-1] > 1 else "sigmoid"
    probabilities = output in ("sigmoid", "softmax") and not dataset.is_regression
    experiment = suggest(dataset).but(
        data=source,
        layers=model.network.sizes,
        activations=(*hidden, output),
        cost=(model.cost or "cross-entropy") if probabilities else "quadratic",
        learning_rate=FINE_TUNING_RATE,
        l2=0.0,
    )
    return State.begin(experiment, dataset, replace(model.network, activations=(*hidden, output)))


def activation_scores(model: Model, dataset: Dataset) -> dict[ActivationName, float]:
    """The accuracy, or error, with each activation that an unnamed one might be."""
    examples = sample(dataset.train, TRIAL_EXAMPLES)
    with np.errstate(all="ignore"):
        return {
            name: score(model.with_activation(name).network, dataset, examples).value
            for name in CHOOSABLE
        }


def best_activation(scores: dict[ActivationName, float], dataset: Dataset) -> ActivationName:
    sign = -1 if dataset.is_regression else 1
    return max(scores, key=lambda name: np.nan_to_num(sign * scores[name], nan=-np.inf))


def likeliest_data(model: Model, datasets: Iterable[Dataset]) -> Dataset | None:
    """The first that fits the network. One that fits MNIST too must be clearly better at it."""
    for dataset in datasets:
        with suppress(UserError):
            fitted = refitted(model, dataset)
            if not model.mnist:
                return fitted
            on_mnist = _best_accuracy(model, model.mnist.load())
            if _best_accuracy(model, fitted) > on_mnist + CLEARLY_BETTER:
                return fitted
    return None


def _best_accuracy(model: Model, dataset: Dataset) -> float:
    if model.names_activation:
        return score(model.network, dataset, sample(dataset.train, TRIAL_EXAMPLES)).value
    return max(activation_scores(model, dataset).values())


def data_for(model: Model, data: Table | ImageSet, options: ImportOptions = AUTOMATIC) -> Paired:
    """The data with the network's own scaling, encoding and classes, never fresh ones."""
    is_fixed = isinstance(data, ImageSet) or not model.is_foreign
    if is_fixed and (options.features is not None or options.task):
        raise UserError(f"{model.name} decides the features and the task, so leave those out.")
    if isinstance(data, ImageSet):
        return Paired(_images_for(model, data, options.held_out), data.notes)
    if model.schema.transform.image_shape and not model.is_foreign:
        raise UserError(f"{model.name} reads pictures, but {data.name} is a table.")
    if model.is_foreign:
        return _table_for_foreign(model, data, options)
    return _table_for(model, data, options.label, options.held_out)


def refitted(model: Model, dataset: Dataset) -> Dataset:
    """Examples that are already split and encoded, with the network's own scaling."""
    schema, shape = model.schema, dataset.transform.image_shape
    if (columns := dataset.train.inputs.shape[1]) != model.columns:
        names = f": {listed(dataset.column_names)}" if dataset.column_names else ""
        raise UserError(
            f"{model.name} takes {counted(model.columns, 'input')}, "
            f"but {dataset.name} gives {columns}{names}."
        )
    _check_outputs(model, dataset.name, dataset.class_names)
    meanings = (dataset.class_names, dataset.column_names)
    if not model.is_foreign and meanings != (schema.class_names, schema.column_names):
        raise UserError(f"{model.name} was made for other columns or classes than {dataset.name}.")
    return replace(dataset, transform=_reading(model, shape) if shape else schema.transform)


def _reading(model: Model, shape: tuple[int, int]) -> Transform:
    """How the network takes pictures of this shape, if its file does not say that it takes any."""
    transform = model.schema.transform
    if transform.image_shape or not model.is_foreign or shape[0] * shape[1] != model.columns:
        return transform
    scaling = Transform(scale=(1 / 255,)) if transform == Transform() else transform
    return changed(scaling, image_shape=shape)


def _images_for(model: Model, images: ImageSet, held_out: float | None) -> Dataset:
    transform, pixels = _reading(model, images.shape), images.pixels.reshape(len(images.pixels), -1)
    if (images.shape, transform.image_shape) == ((28, 28), (20, 20)):
        pixels = shrink(pixels)
    elif images.shape != transform.image_shape:
        raise UserError(
            f"{model.name} takes {counted(model.columns, 'input')}, but {images.name} holds "
            f"pictures of {images.shape[0]}×{images.shape[1]}."
        )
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


def _table_for_foreign(model: Model, table: Table, options: ImportOptions) -> Paired:
    dataset, notes = prepare(table, options)
    return Paired(refitted(model, dataset), (f"Took {describe_task(dataset)}.", *notes))


def _table_for(model: Model, table: Table, label: str | None, held_out: float | None) -> Paired:
    schema = model.schema
    encoding = schema.encoding or tuple(map(Feature, schema.column_names))
    target, features = _matching_columns(model, table, encoding, label)
    rows, notes = usable_rows(target, features)
    if not len(rows):
        raise UserError(f"{table.name} has no row with both a label and features.")
    if schema.class_names:
        labels = indices_in(schema.class_names, target, rows).astype(np.intp)
    elif target.levels:
        raise UserError(f"{model.name} predicts numbers, but {target.name!r} holds words.")
    else:
        labels = target.values[rows]
    parts = table_parts(table, rows, labels, not schema.class_names, held_out)
    examples = Split(encode(features, encoding, rows), labels)
    return Paired(schema.dataset(table.name, *parts.of(examples)), (*table.notes, *notes))


def _matching_columns(
    model: Model, table: Table, encoding: tuple[Feature, ...], label: str | None
) -> tuple[Column, list[Column]]:
    """By name. Where either side has no names of its own, by order."""
    target = table.column(label) if label else table.find(model.schema.label_name)
    found = [table.find(feature.name) for feature in encoding]
    if target and encoding and all(found) and target not in found:
        return target, [column for column in found if column]
    is_named = any(not feature.name.startswith("column ") for feature in model.schema.encoding)
    if table.has_header and is_named and not all(found):
        absent = [f.name for f, column in zip(encoding, found, strict=True) if not column]
        raise UserError(f"{table.name} lacks columns that {model.name} needs: {listed(absent)}.")
    target = target or guess_label(table)
    if target is None or target in found:
        raise UserError(f"{table.name} has no column {model.schema.label_name!r}. Give --label.")
    features = (
        [c for c in found if c]
        if all(found)
        else [column for column in table.besides(target) if column.kind != "id"]
    )
    if len(features) != len(encoding) or not features:
        raise UserError(
            f"{model.name} takes {counted(len(encoding), 'feature')}, "
            f"but {table.name} has {len(features)}."
        )
    return target, features


def _check_outputs(model: Model, data_name: str, class_names: tuple[str, ...]) -> None:
    outputs, classes = model.network.sizes[-1], len(class_names)
    if outputs != max(classes, 1) and (outputs, classes) != (1, 2):
        needs = f"has {classes} classes" if classes else "has one number to predict"
        raise UserError(f"{model.name} has {counted(outputs, 'output')}, but {data_name} {needs}.")
