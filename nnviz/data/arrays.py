"""Data in named arrays: Keras-style .npz files, and the .mat files of Ng's course."""

from pathlib import Path

import numpy as np
from numpy import ndarray

from nnviz.data.images.image_set import ImageSet, as_bytes, image_side
from nnviz.data.reading import (
    Progress,
    check_values,
    listed,
    name_of,
    open_archive,
    quietly,
    read_array,
    reading,
)
from nnviz.data.tables import parse_cells
from nnviz.data.tables.columns import Column, finite
from nnviz.data.tables.layout import MAX_COLUMNS
from nnviz.data.tables.table import Table
from nnviz.errors import UserError

NG_SIDE = 20

# The usual names of (inputs, labels), as `name_key` spells them. The first that is found is used.
TRAINING_NAMES = (
    *(("xtrain", "ytrain"), ("trainx", "trainy"), ("trainimages", "trainlabels")),
    *(("x", "y"), ("images", "labels"), ("data", "target"), ("data", "labels"), ("arr0", "arr1")),
)
TEST_NAMES = (
    *(("xtest", "ytest"), ("testx", "testy"), ("testimages", "testlabels")),
    ("xval", "yval"),
)


def read_npz(path: Path, progress: Progress = quietly) -> Table | ImageSet:
    with reading(path, ".npz file"), open_archive(path) as archive:
        members = {member.removesuffix(".npy"): member for member in archive.namelist()}
        names, arrays = _wanted(list(members)), []
        for done, name in enumerate(names):
            progress(done / len(names))
            arrays.append(read_array(archive, members[name]))
        return _from_arrays(name_of(path), arrays, "NumPy arrays")


def data_in_mat(path: Path, named: dict[str, ndarray]) -> Table | ImageSet:
    with reading(path, "MATLAB file"):
        arrays = [named[name] for name in _wanted(list(named))]
        if arrays[0].shape[1:] == (NG_SIDE**2,):
            # The course stores each digit column by column, and labels 0 as 10.
            arrays[::2] = [x.reshape(-1, NG_SIDE, NG_SIDE).transpose(0, 2, 1) for x in arrays[::2]]
            if arrays[1].min() >= 1 and arrays[1].max() == 10:
                arrays[1::2] = [y % 10 for y in arrays[1::2]]
        return _from_arrays(name_of(path), arrays, "MATLAB arrays")


def _wanted(names: list[str]) -> list[str]:
    """The training inputs and labels, then those for testing, if there are any."""
    spelled = {parse_cells.name_key(name): name for name in names}
    training, test = (
        next(([spelled[x], spelled[y]] for x, y in pairs if x in spelled and y in spelled), [])
        for pairs in (TRAINING_NAMES, TEST_NAMES)
    )
    if not training and not test:
        held = f"It holds {listed(names)}" if names else "It holds no arrays of numbers"
        raise UserError(f"{held}, but data needs X and y, or x_train and y_train.")
    return training + test


def _from_arrays(name: str, arrays: list[ndarray], description: str) -> Table | ImageSet:
    inputs, labels = arrays[::2], [_one_label_each(y) for y in arrays[1::2]]
    for x, y in zip(inputs, labels, strict=True):
        if x.dtype.kind not in "buif" or not x.size or not x.ndim:
            raise UserError("Its inputs must be an array of real numbers.")
        if len(x) != len(y):
            raise UserError(f"It has {len(x):,} examples but {len(y):,} labels.")
        if x.shape[1:] != inputs[0].shape[1:]:
            raise UserError("Its training and test examples differ in shape.")
    check_values(sum(x.size for x in inputs))
    x, label = np.concatenate(inputs), _label_column(np.concatenate(labels))
    test_rows = len(x) - len(inputs[0])
    x = x.reshape(len(x), *([length for length in x.shape[1:] if length > 1] or [1]))
    if x.ndim > 3:
        raise UserError("Its images are in colour, and nnviz reads only grey ones.")
    if x.ndim == 2 and label.is_whole and (side := image_side(x.shape[1], x.min(), x.max())):
        x = x.reshape(-1, side, side)
    if x.ndim == 3:
        return ImageSet(name, np.ascontiguousarray(as_bytes(x)), label, description, test_rows)
    if x.shape[1] > MAX_COLUMNS:
        raise UserError(f"It has {x.shape[1]:,} columns; the limit is {MAX_COLUMNS:,}.")
    features = [Column(f"x{n}", finite(values.astype(float))) for n, values in enumerate(x.T, 1)]
    return Table(name, (*features, label), True, description, test_rows=test_rows)


def _one_label_each(labels: ndarray) -> ndarray:
    if labels.size == max(labels.shape, default=1):
        return labels.ravel()
    if labels.ndim == 2 and np.isin(labels, (0, 1)).all() and (labels.sum(axis=1) == 1).all():
        return labels.argmax(axis=1)
    raise UserError(f"Its labels have shape {labels.shape}, but each example needs just one.")


def _label_column(labels: ndarray) -> Column:
    if labels.dtype.kind in "buif":
        return Column("y", finite(labels.astype(float)))
    levels, codes = np.unique(labels.astype(str), return_inverse=True)
    return Column("y", codes.astype(float), tuple(parse_cells.tidy(str(level)) for level in levels))
