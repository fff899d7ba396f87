"""Users' sets of small grey pictures."""

import math
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.images.known_sets import known_class_names
from nnviz.data.reading import MAX_CLASSES
from nnviz.data.splitting import Parts, split_rows
from nnviz.data.tables.columns import Column
from nnviz.data.transform import Transform
from nnviz.errors import UserError

MAX_PIXELS = 128 * 128


@dataclass(frozen=True, eq=False)
class ImageSet:
    name: str
    pixels: ndarray  # bytes, shape (images, rows, columns)
    label: Column
    description: str
    test_rows: int = 0  # this many of the last images are the file's own test set
    notes: tuple[str, ...] = ()
    validation_rows: int = 0  # this many before the test set are its own validation set

    def __post_init__(self) -> None:
        if not self.pixels.size or self.test_rows + self.validation_rows == len(self.pixels):
            raise UserError("It holds no images to learn from.")
        if math.prod(self.shape) > MAX_PIXELS:
            raise UserError(f"Its images have more than the limit of {MAX_PIXELS:,} pixels.")
        if self.label.missing or not self.label.is_whole:
            raise UserError("The label of every image must be a whole number or a name.")
        if len(self.label.distinct) > MAX_CLASSES:
            raise UserError(f"It has more than the limit of {MAX_CLASSES:,} classes.")

    @property
    def shape(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[2]

    @property
    def class_names(self) -> tuple[str, ...]:
        numbers = self.label.distinct
        known = None if self.label.levels else known_class_names(self.name, numbers)
        return known or self.label.names(numbers)

    def parts(self, labels: ndarray, held_out: float | None) -> Parts:
        return split_rows(labels, self.test_rows, held_out, self.validation_rows)

    def dataset(self, held_out: float | None = None) -> Dataset:
        if len(self.label.distinct) < 2:
            raise UserError(f"{self.name}: Every image has the same label.")
        labels = np.searchsorted(self.label.distinct, self.label.values)
        examples = Split(self.pixels.reshape(len(labels), -1), labels)
        return Dataset(
            self.name,
            *self.parts(labels, held_out).of(examples),
            transform=Transform(scale=(1 / 256,), image_shape=self.shape),
            class_names=self.class_names,
            label_name=self.label.name,
        )


def as_bytes(pixels: ndarray, stretch: bool = False) -> ndarray:
    """Pixels from 0 to 255, whether the file's run to 1, 16 or 255.

    With `stretch`, any other range is taken to run from black to white.
    """
    if not pixels.size:
        return pixels.astype(np.uint8)
    low, high = float(pixels.min()), float(pixels.max())
    white = 1 if high < 1.5 else 16 if high <= 16 else 255
    # Ng's digits overshoot 0 and 1 a little.
    in_range = low > -0.2 * white and high <= 255
    if (high < 0.2 if in_range else stretch) and 0 < high - low < math.inf:
        return as_bytes((pixels.astype(np.float32) - low) / (high - low))
    if not in_range:
        raise UserError(f"Its pixels run from {low:g} to {high:g}, not from 0 to 1 or 0 to 255.")
    if pixels.dtype == np.uint8 and white == 255:
        return pixels
    scaled = pixels.astype(np.float32)
    scaled *= 255 / white
    return scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8)
