"""Tables whose rows are a label and the pixels of a square picture."""

import re

import numpy as np

from nnviz.data.images.image_set import ImageSet, as_bytes
from nnviz.data.images.known_sets import upright
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.pixels import are_pictures, sampled, square_side
from nnviz.data.reading import MAX_CLASSES, counted
from nnviz.data.tables.columns import Column
from nnviz.data.tables.label import guess_label
from nnviz.data.tables.table import Table
from nnviz.errors import UserError


def could_be_images(table: Table) -> bool:
    return _label_and_pixels(table, None) is not None


def images_in(table: Table, options: ImportOptions = AUTOMATIC) -> ImageSet | None:
    """None for a table that is to stay one."""
    is_told = options.form == "images"
    found = None if options.form == "table" else _label_and_pixels(table, options.label)
    if found is None:
        if is_told:
            raise UserError("Its rows are not a label and the pixels of a square image.")
        return None
    label, pixels = found
    if not is_told and not _look_like_pixels(table, pixels):
        return None
    side = square_side(len(pixels)) or 0
    values = np.array([column.values for column in pixels], np.float32)
    whole = ~np.isnan(values).any(axis=0) & ~np.isnan(label.values)
    notes = table.notes
    if not whole.all():
        values = values[:, whole]
        notes += (f"Left out {counted(int((~whole).sum()), 'image')} with missing cells.",)
    images = np.ascontiguousarray(as_bytes(values, stretch=is_told).T).reshape(-1, side, side)
    images, turned = upright(table.name, images)
    label = Column(label.name, label.values[whole], label.levels)
    return ImageSet(table.name, images, label, table.description, notes=notes + turned)


def _label_and_pixels(table: Table, wanted: str | None) -> tuple[Column, list[Column]] | None:
    columns = [column for column in table.columns if column.kind != "id"]
    if not square_side(max(len(columns) - 1, 0)):
        return None
    first, last = columns[0], columns[-1]
    named = guess_label(table) if table.has_header else None
    if wanted is not None:
        label = table.column(wanted)
    elif named in columns and named and not re.search(r"\d", named.name):
        label = named
    else:  # a picture's corner is nearly always blank, and a label is not
        label = last if last.levels or _variety(last) > _variety(first) else first
    pixels = [column for column in columns if column is not label]
    if label not in columns or any(c.levels or c.kind == "empty" for c in pixels):
        return None
    if not label.is_whole or len(label.distinct) > MAX_CLASSES:
        return None
    return label, pixels


def _look_like_pixels(table: Table, pixels: list[Column]) -> bool:
    low, high = min(c.distinct[0] for c in pixels), max(c.distinct[-1] for c in pixels)
    if low <= -0.2 or high > 255:
        return False
    if high > 0.2 and all(re.match(r"(?i)pix|px|\d+x\d+$", column.name) for column in pixels):
        return True
    is_numbered = re.fullmatch(r"(?i)(column |[a-z])?_?[012]", pixels[0].name)
    rows = np.column_stack([column.values[sampled(table.rows)] for column in pixels])
    return are_pictures(rows, has_own_names=not is_numbered)


def _variety(column: Column) -> float:
    return 0 if column.kind == "constant" else int(np.count_nonzero(column.values))
