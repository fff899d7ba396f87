"""Users' sets of small grey pictures."""

import math
import re
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.reading import MAX_CLASSES, counted
from nnviz.data.splitting import split_rows
from nnviz.data.tables.columns import Column
from nnviz.data.tables.plan import guess_label
from nnviz.data.tables.table import Table
from nnviz.data.transform import Transform
from nnviz.errors import UserError

MAX_PIXELS = 128 * 128
FASHION = (
    *("T-shirt", "Trouser", "Pullover", "Dress", "Coat"),
    *("Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"),
)


@dataclass(frozen=True, eq=False)
class ImageSet:
    name: str
    pixels: ndarray  # bytes, shape (images, rows, columns)
    label: Column
    description: str
    test_rows: int = 0  # this many of the last images are the file's own test set
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        images, labels = len(self.pixels), len(self.label.values)
        if images != labels:
            raise UserError(f"It has {counted(images, 'image')} but {counted(labels, 'label')}.")
        if not self.pixels.size or self.test_rows == images:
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
        """Fashion-MNIST's files hold only numbers, so it is known by its name."""
        numbers = self.label.distinct
        if (
            "fashion" in self.name.lower()
            and not self.label.levels
            and set(numbers) <= {*range(10)}
        ):
            return tuple(FASHION[int(number)] for number in numbers)
        return self.label.names(numbers)

    def dataset(self, held_out: float | None = None) -> Dataset:
        if len(self.label.distinct) < 2:
            raise UserError(f"{self.name}: Every image has the same label.")
        labels = np.searchsorted(self.label.distinct, self.label.values)
        examples = Split(self.pixels.reshape(len(labels), -1), labels)
        return Dataset(
            self.name,
            *split_rows(labels, self.test_rows, held_out).of(examples),
            transform=Transform(scale=(1 / 256,), image_shape=self.shape),
            class_names=self.class_names,
            label_name=self.label.name,
        )


def as_bytes(pixels: ndarray) -> ndarray:
    """Pixels from 0 to 255, whether the file's run to 1, 16 or 255."""
    if not pixels.size:
        return pixels.astype(np.uint8)
    low, high = float(pixels.min()), float(pixels.max())
    white = 1 if high < 1.5 else 16 if high <= 16 else 255
    # Ng's digits overshoot 0 and 1 a little.
    if not (low > -0.2 * white and high <= 255):
        raise UserError(f"Its pixels run from {low:g} to {high:g}, not from 0 to 1 or 0 to 255.")
    if pixels.dtype == np.uint8 and white == 255:
        return pixels
    scaled = pixels.astype(np.float32)
    scaled *= 255 / white
    return scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8)


def image_side(columns: int, low: float, high: float) -> int | None:
    """The side of the square picture in a row of this many values, if it seems to be one."""
    side = math.isqrt(columns)
    in_range = low > -0.2 and high <= (255 if side >= 14 else 16)
    return (
        side
        if side * side == columns and (side >= 14 or (side == 8 and high > 8)) and in_range
        else None
    )


def images_in(table: Table) -> ImageSet | None:
    """A table whose rows are a label and the pixels of a square picture."""
    columns = [column for column in table.columns if column.kind != "id"]
    if len(columns) < 64:
        return None
    first, last = columns[0], columns[-1]
    named = guess_label(table) if table.has_header else None
    if named is not None and not re.search(r"\d", named.name):
        label = named
    else:  # a picture's corner is nearly always blank, and a label is not
        label = last if last.levels or _variety(last) > _variety(first) else first
    if len(columns) == 784 and all(c.kind == "constant" for c in (first, last)):
        raise UserError(f"{table.name} has 784 pixels in each row, but no label to go with them.")
    pixels = [column for column in columns if column is not label]
    if any(column.levels or column.kind == "empty" for column in pixels):
        return None
    low, high = min(c.distinct[0] for c in pixels), max(c.distinct[-1] for c in pixels)
    side = image_side(len(pixels), low, high)
    if side is None or not label.is_whole or len(label.distinct) > MAX_CLASSES:
        return None
    values = np.array([column.values for column in pixels], np.float32)
    whole = ~np.isnan(values).any(axis=0) & ~np.isnan(label.values)
    notes = table.notes
    if not whole.all():
        values = values[:, whole]
        notes += (f"Left out {counted(int((~whole).sum()), 'image')} with missing cells.",)
    return ImageSet(
        table.name,
        np.ascontiguousarray(as_bytes(values).T).reshape(-1, side, side),
        Column(label.name, label.values[whole], label.levels),
        table.description,
        int(whole[table.rows - table.test_rows :].sum()),
        notes,
    )


def _variety(column: Column) -> float:
    return 0 if column.kind == "constant" else int(np.count_nonzero(column.values))
