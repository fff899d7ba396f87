"""The handwritten digits that ship with nnviz, split and scaled as in Nielsen's book."""

import threading
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split, splits
from nnviz.data.images.idx import read_idx
from nnviz.data.transform import Transform

TRAINING_IMAGES = 50_000
_loading = threading.Lock()  # the window starts unpacking on another thread while Qt loads


class Mnist(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="mnist"):
    """Networks made elsewhere may expect other than the book's 28×28 pixels, divided by 256."""

    side: Literal[20, 28] = 28
    divisor: Literal[255, 256] = 256

    def load(self) -> Dataset:
        with _loading:
            return _load() if self == Mnist() else _variant(self.side, self.divisor)

    def describes(self, dataset: Dataset) -> bool:
        """Whether these are its very images, however they are scaled."""
        return dataset.name == "MNIST" and splits(dataset) == splits(self.load())


def shrink(images: ndarray) -> ndarray:
    """Rows of 28×28 pixels as rows of 20×20, the size in Ng's course. Each is an area's mean."""
    # Cut a side into 140 strips: 5 to an old pixel and 7 to a new one. The sums are exact.
    overlap = np.eye(28, dtype=np.float32).repeat(5, axis=0).reshape(20, 7, 28).sum(axis=1)
    small = np.empty((len(images), 400), np.uint8)
    for start in range(0, len(images), 1000):
        sums = overlap @ images[start : start + 1000].reshape(-1, 28, 28) @ overlap.T
        small[start : start + 1000] = (sums / 49).round().reshape(-1, 400)
    return small


@cache
def _variant(side: int, divisor: int) -> Dataset:
    full = _load()
    parts = splits(full)
    if side == 20:
        parts = {name: Split(shrink(one.inputs), one.labels) for name, one in parts.items()}
    transform = Transform(scale=(1 / divisor,), image_shape=(side, side))
    return replace(full, transform=transform, **parts)  # type: ignore[arg-type]


@cache
def _load() -> Dataset:
    known = _split("train")
    return Dataset(
        "MNIST",
        train=known[:TRAINING_IMAGES],
        validation=known[TRAINING_IMAGES:],
        test=_split("t10k"),
        transform=Transform(scale=(1 / 256,), image_shape=(28, 28)),
        class_names=tuple("0123456789"),
        label_name="digit",
    )


def _split(prefix: str) -> Split:
    folder = files("nnviz.resources") / "mnist"
    images = read_idx(folder / f"{prefix}-images-idx3-ubyte.gz")
    labels = read_idx(folder / f"{prefix}-labels-idx1-ubyte.gz")
    return Split(images.reshape(len(images), -1), labels)
