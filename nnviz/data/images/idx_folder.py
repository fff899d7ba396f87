"""A folder of IDX files, as Fashion-MNIST, KMNIST and EMNIST come."""

import re
from itertools import chain
from pathlib import Path

import numpy as np
from numpy import ndarray

from nnviz.data.images.idx import read_idx
from nnviz.data.images.image_set import ImageSet
from nnviz.data.images.known_sets import upright
from nnviz.data.reading import Progress, check_values, listed, name_of, quietly, reading
from nnviz.data.tables.columns import Column
from nnviz.errors import UserError

_NAME = re.compile(r"(?P<set>.*?)(?P<part>train|t10k|test)[-_.](?P<what>images|labels).*", re.I)


def read_idx_folder(path: Path, progress: Progress = quietly) -> ImageSet:
    """`path` is the folder, or any one of its files."""
    with reading(path, "folder"):
        folder = path if path.is_dir() else path.resolve().parent
        prefix, files = _find_files(folder, None if path.is_dir() else path)
        images: list[ndarray] = []
        labels = []
        for part in (part for part in ("train", "test") if part in files):
            if absent := {"images", "labels"} - files[part].keys():
                raise UserError(f"The file of {part} {absent.pop()} is not in the folder.")
            progress(0.8 if images else 0)
            images.append(_read(files[part]["images"], axes=3))
            labels.append(_read(files[part]["labels"], axes=1))
            if len(images[-1]) != len(labels[-1]):
                raise UserError(
                    f"It has {len(images[-1]):,} {part} images but {len(labels[-1]):,} labels."
                )
        if images[0].shape[1:] != images[-1].shape[1:]:
            raise UserError("Its training and test images differ in size.")
        check_values(sum(part.size for part in images))
        pixels, notes = upright(prefix, np.concatenate(images))
        is_inner = folder.name.lower() in ("raw", "data")  # as in torchvision's FashionMNIST/raw
        return ImageSet(
            prefix.strip("-_.") or name_of(folder.resolve().parent if is_inner else folder),
            pixels,
            Column("label", np.concatenate(labels).astype(float)),
            "IDX files",
            test_rows=len(pixels) - len(images[0]),
            notes=notes,
        )


def _find_files(folder: Path, chosen: Path | None) -> tuple[str, dict[str, dict[str, Path]]]:
    """The set's name, and its files by part and by content. Archivers may add a level."""
    sets: dict[str, dict[str, dict[str, Path]]] = {}
    inner = (file for pattern in ("raw/*", "*ubyte/*") for file in folder.glob(pattern))
    for file in chain(sorted(folder.iterdir()), inner):
        if (match := _NAME.fullmatch(name_of(file))) and file.is_file() and file.name[0] != ".":
            part = "train" if match["part"].lower() == "train" else "test"
            files = sets.setdefault(match["set"].lower(), {}).setdefault(part, {})
            files.setdefault(match["what"].lower(), file)
    if chosen:
        match = _NAME.fullmatch(name_of(chosen))
        sets = {name: sets[name] for name in sets if match and name == match["set"].lower()}
    if not sets:
        raise UserError(
            "Found no IDX files named like train-images-idx3-ubyte and train-labels-idx1-ubyte."
        )
    if len(sets) > 1:
        raise UserError(f"It holds several sets: {listed(list(sets))}. Open a file of one of them.")
    return sets.popitem()


def _read(path: Path, axes: int) -> ndarray:
    with reading(path, "IDX file"):
        values = read_idx(path)
        if values.ndim != axes:
            raise UserError(f"It should have {axes} axes, but has {values.ndim}.")
        return values
