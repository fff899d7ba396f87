"""Data in named arrays: Keras-style .npz files, and the .mat files of Ng's course."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.data.images.image_set import ImageSet, as_bytes
from nnviz.data.options import Form
from nnviz.data.pixels import are_pictures, sampled, square_side
from nnviz.data.reading import (
    Progress,
    check_values,
    listed,
    name_of,
    open_archive,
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
PATTERNS = (("x{}", "y{}"), ("{}x", "{}y"), ("{}images", "{}labels"))
OTHER_NAMES = (("data", "target"), ("data", "labels"), ("arr0", "arr1"))  # of a training set
WORDS = {
    "train": ("train", ""),
    "validation": ("val", "valid", "validation", "dev", "cv"),
    "test": ("test",),
}


def read_npz(path: Path, progress: Progress, form: Form | None) -> Table | ImageSet:
    with reading(path, ".npz file"), open_archive(path) as archive:
        members = {member.removesuffix(".npy"): member for member in archive.namelist()}
        wanted, arrays = _wanted(list(members)), []
        for done, name in enumerate(wanted.names):
            progress(done / len(wanted.names))
            arrays.append(read_array(archive, members[name]))
        return _from_arrays(name_of(path), arrays, "NumPy arrays", wanted, form)


def data_in_mat(path: Path, named: dict[str, ndarray], form: Form | None) -> Table | ImageSet:
    with reading(path, "MATLAB file"):
        wanted = _wanted(list(named))
        arrays = [named[name] for name in wanted.names]
        if arrays[0].shape[1:] == (NG_SIDE**2,) and _are_images(arrays[0], form):
            # The course stores each digit column by column, and labels 0 as 10.
            arrays[::2] = [x.reshape(-1, NG_SIDE, NG_SIDE).transpose(0, 2, 1) for x in arrays[::2]]
            if arrays[1].min() >= 1 and arrays[1].max() == 10:
                arrays[1::2] = [y % 10 for y in arrays[1::2]]
        return _from_arrays(name_of(path), arrays, "MATLAB arrays", wanted, form)


def table_of_images(images: ImageSet) -> Table:
    columns = _columns(images.pixels, images.label)
    own_rows = images.test_rows, images.validation_rows
    return Table(images.name, columns, True, images.description, images.notes, *own_rows)


class Wanted(NamedTuple):
    names: list[str]  # inputs, then labels, of each part that there is
    parts: list[str]  # the first is trained on, whatever it is called
    notes: tuple[str, ...]


def _wanted(names: list[str]) -> Wanted:
    spelled = {parse_cells.name_key(name): name for name in names}
    found: dict[str, list[str]] = {}
    for part, words in WORDS.items():
        pairs = [(x.format(word), y.format(word)) for word in words for x, y in PATTERNS]
        for x, y in [*pairs, *OTHER_NAMES] if part == "train" else pairs:
            if x in spelled and y in spelled:
                found.setdefault(part, [spelled[x], spelled[y]])
    if not found:
        held = f"It holds {listed(names)}" if names else "It holds no arrays of numbers"
        raise UserError(f"{held}, but data needs X and y, or x_train and y_train.")
    used = [name for pair in found.values() for name in pair]
    unused = [name for name in names if name not in used]
    return Wanted(used, list(found), (f"Did not use {listed(unused, 6)}.",) if unused else ())


def _are_images(x: ndarray, form: Form | None) -> bool:
    """Of an array with a row for each example."""
    if form:
        return form == "images"
    return x.dtype.kind in "buif" and bool(x.size) and are_pictures(x[sampled(len(x))])


def _from_arrays(
    name: str, arrays: list[ndarray], description: str, wanted: Wanted, form: Form | None
) -> Table | ImageSet:
    inputs, labels = arrays[::2], [_one_label_each(y) for y in arrays[1::2]]
    for x, y in zip(inputs, labels, strict=True):
        if x.dtype.kind not in "buif" or not x.size or not x.ndim:
            raise UserError("Its inputs must be an array of real numbers.")
        if len(x) != len(y):
            raise UserError(f"It has {len(x):,} examples but {len(y):,} labels.")
        if x.shape[1:] != inputs[0].shape[1:]:
            raise UserError("Its training and held-out examples differ in shape.")
    check_values(sum(x.size for x in inputs))
    x, label = np.concatenate(inputs), _label_column(np.concatenate(labels))
    own = dict(zip(wanted.parts[1:], map(len, inputs[1:]), strict=True))
    splits = (own.get("test", 0), own.get("validation", 0))
    x = x.reshape(len(x), *([length for length in x.shape[1:] if length > 1] or [1]))
    if x.ndim == 2 and (form or label.is_whole) and _are_images(x, form):
        side = square_side(x.shape[1])
        if side is None:
            raise UserError(f"Its rows of {x.shape[1]:,} values are not square images.")
        x = x.reshape(-1, side, side)
    if x.ndim == 2 or form == "table":
        return Table(name, _columns(x, label), True, description, wanted.notes, *splits)
    if x.ndim > 3:
        raise UserError("Its images are in colour, and nnviz reads only grey ones.")
    pixels = np.ascontiguousarray(as_bytes(x, stretch=form == "images"))
    return ImageSet(name, pixels, label, description, splits[0], wanted.notes, splits[1])


def _columns(x: ndarray, label: Column) -> tuple[Column, ...]:
    x = x.reshape(len(x), -1)
    if x.shape[1] > MAX_COLUMNS:
        raise UserError(f"It has {x.shape[1]:,} columns; the limit is {MAX_COLUMNS:,}.")
    features = [Column(f"x{n}", finite(values.astype(float))) for n, values in enumerate(x.T, 1)]
    return (*features, label)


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
