"""Points added to and taken from the plane by hand. Each change gives a new dataset."""

from dataclasses import replace

import numpy as np
from numpy import ndarray

from nnviz.data.builtin.plane import CLASS_NAMES, columns_of, has_one_input
from nnviz.data.builtin.plane_shapes import SHAPES
from nnviz.data.dataset import Dataset, Split, splits
from nnviz.errors import UserError

PAINTED = "Painted points"
FORMER_CLASS_NAMES = ("orange", "blue", "green", "pink", "yellow", "grey")
LANES = (-0.1, -0.4)  # the heights at which the first and the last of many classes stand
_OUR_NAMES = {PAINTED, *(shape.title for shape in SHAPES.values())}


def is_home_made(dataset: Dataset) -> bool:
    """Whether it is a built-in set, painted on or not, rather than data from a file."""
    names = dataset.class_names
    ours = names == CLASS_NAMES[: len(names)] and dataset.column_names == columns_of(dataset)
    return ours and dataset.name in _OUR_NAMES and not dataset.encoding


def with_present_names(dataset: Dataset) -> Dataset:
    """A built-in set's classes are named after their colours, which were once others."""
    count = len(dataset.class_names)
    if not count or dataset.class_names != FORMER_CLASS_NAMES[:count]:
        return dataset
    renamed = replace(dataset, class_names=CLASS_NAMES[:count])
    return renamed if is_home_made(renamed) else dataset


def places_of(dataset: Dataset, split: Split) -> ndarray:
    """Where each point stands. With one input, its height is its label, or its class's lane."""
    if not has_one_input(dataset):
        return split.inputs
    classes = len(dataset.class_names)
    heights = np.interp(split.labels, (0, classes - 1), LANES) if classes > 2 else split.labels
    return np.column_stack([split.inputs, heights])


def paint(dataset: Dataset, points: ndarray, label: float) -> Dataset:
    """More training points. A class that a built-in set does not have yet is added to it.

    With one input and a number to predict, a point's height is its label.
    """
    if not dataset.is_regression and label >= len(dataset.class_names):
        dataset = with_classes(dataset, int(label) + 1)
    train = dataset.train
    labels = np.full(len(points), label, float if dataset.is_regression else np.intp)
    if has_one_input(dataset):
        points, labels = points[:, :1], points[:, 1] if dataset.is_regression else labels
    grown = Split(
        np.concatenate([train.inputs, points], dtype=dataset.dtype),
        np.concatenate([train.labels, labels]),
    )
    return _changed(dataset, train=grown)


def erase(dataset: Dataset, centres: ndarray, radii: ndarray) -> Dataset:
    """Without the points near any centre. `radii` say what is near, along x1 and along x2.

    If there are none, the dataset itself is given back.
    """
    low, high = centres.min(axis=0) - radii, centres.max(axis=0) + radii

    def spared(split: Split) -> ndarray:
        kept, places = np.ones(len(split), bool), places_of(dataset, split)
        rows = np.flatnonzero(((places >= low) & (places <= high)).all(axis=1))
        x1, x2 = (places[rows] / radii).T
        for across, up in centres / radii:
            kept[rows[(x1 - across) ** 2 + (x2 - up) ** 2 <= 1]] = False
        return kept

    return _keep(dataset, {name: spared(split) for name, split in splits(dataset).items()})


def with_classes(dataset: Dataset, count: int) -> Dataset:
    """New classes start with no points, and classes that go take theirs with them."""
    if not is_home_made(dataset) or not 2 <= count <= len(CLASS_NAMES):
        raise UserError("This data cannot be given that many classes.")
    kept = _keep(dataset, {name: split.labels < count for name, split in splits(dataset).items()})
    return replace(kept, name=PAINTED, class_names=CLASS_NAMES[:count])


def _keep(dataset: Dataset, kept: dict[str, ndarray]) -> Dataset:
    if not kept["train"].any():
        raise UserError("The network needs a training point to learn from. Paint another first.")
    changed = {
        name: split[kept[name]] or None
        for name, split in splits(dataset).items()
        if not kept[name].all()
    }
    return _changed(dataset, **changed) if changed else dataset


def _changed(dataset: Dataset, **parts: Split | None) -> Dataset:
    name = PAINTED if is_home_made(dataset) else dataset.name
    return replace(dataset, name=name, **parts)  # type: ignore[arg-type]
