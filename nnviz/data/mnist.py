"""The handwritten digits that ship with nnviz, split and scaled as in Nielsen's book."""

import gzip
import threading
from functools import cache
from importlib.resources import files

import msgspec
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.idx import read_idx
from nnviz.data.transform import Transform

TRAINING_IMAGES = 50_000
_loading = threading.Lock()  # the window starts unpacking on another thread while Qt loads


class Mnist(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="mnist"):
    def load(self) -> Dataset:
        with _loading:
            return _load()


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
    images = _read(f"{prefix}-images-idx3-ubyte.gz")
    return Split(images.reshape(len(images), -1), _read(f"{prefix}-labels-idx1-ubyte.gz"))


def _read(name: str) -> ndarray:
    with (
        (files("nnviz.resources") / "mnist" / name).open("rb") as packed,
        gzip.open(packed) as file,
    ):
        return read_idx(file)
