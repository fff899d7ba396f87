"""Points added to and taken from two-dimensional data by hand. Each change gives a new dataset."""

from dataclasses import replace

import numpy as np
from numpy import ndarray

from nnviz.data.builtin.plane import CLASS_NAMES
from nnviz.data.builtin.plane_shapes import SHAPES
from nnviz.data.dataset import Dataset, Split, splits
from nnviz.data.features import PLAIN
from nnviz.errors import UserError

PAINTED = "Painted points"
_OUR_NAMES = {PAINTED, *(shape.title for shape in SHAPES.values())}


def is_home_made(dataset: Dataset) -> bool:
    """Whether it is a built-in set, painted on or not, rather than data from a file."""
    names = dataset.class_names
    ours = names == CLASS_NAMES[: len(names)] and dataset.column_names == PLAIN
    return ours and dataset.name in _OUR_NAMES and not dataset.encoding


def paint(dataset: Dataset, points: ndarray, label: float) -> Dataset:
    """More training points. A class that a built-in set does not have yet is added to it."""
    if not dataset.is_regression and label >= len(dataset.class_names):
        dataset = with_classes(dataset, int(label) + 1)
    train = dataset.train
    labels = np.full(len(points), label, float if dataset.is_regression else np.intp)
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
        kept = np.ones(len(split), bool)
        rows = np.flatnonzero(((split.inputs >= low) & (split.inputs <= high)).all(axis=1))
        x1, x2 = (split.inputs[rows] / radii).T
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
