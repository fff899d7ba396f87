"""The rows of a table, labelled or not, as the raw inputs of a trained network."""

import math
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.data.encoding import Feature
from nnviz.data.images.image_set import ImageSet, as_bytes
from nnviz.data.images.known_sets import upright
from nnviz.data.options import ImportOptions
from nnviz.data.reading import counted
from nnviz.data.tables.dataset import encode
from nnviz.data.tables.plan import usable_rows
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files.importing.match_columns import match_columns
from nnviz.files.importing.match_data import pixels_for
from nnviz.files.model import Model


class NewRows(NamedTuple):
    inputs: ndarray
    rows: ndarray  # which of the table's they are: one that lacks half its features has none
    total: int  # of the table's rows
    notes: tuple[str, ...]


def new_rows(model: Model, data: Table | ImageSet, options: ImportOptions) -> NewRows:
    if isinstance(data, ImageSet):
        pixels, _ = pixels_for(model, data.name, data.pixels)
        return NewRows(pixels, np.arange(len(pixels)), len(pixels), data.notes)
    if model.schema.transform.image_shape:
        return _pictures_in(model, data)
    _, features, matched = match_columns(model, data, options)
    rows, notes = usable_rows(None, features)
    encoding = model.schema.features or [Feature(column.name, (), math.nan) for column in features]
    inputs = encode(features, encoding, rows)
    whole = ~np.isnan(inputs).any(axis=1)  # a foreign network has nothing to fill gaps with
    return NewRows(inputs[whole], rows[whole], data.rows, (*matched, *data.notes, *notes))


def _pictures_in(model: Model, table: Table) -> NewRows:
    columns = [column for column in table.columns if column.kind != "id"]
    side = math.isqrt(len(columns))
    if side * side != len(columns) or any(column.levels for column in columns):
        raise UserError(
            f"{model.name} reads pictures of {model.columns} pixels, "
            f"but {table.name} is a table of {counted(len(columns), 'column')}."
        )
    values = np.array([column.values for column in columns], np.float32).T
    rows = np.flatnonzero(~np.isnan(values).any(axis=1))
    pictures, turned = upright(table.name, as_bytes(values[rows]).reshape(-1, side, side))
    return NewRows(
        pixels_for(model, table.name, pictures)[0], rows, table.rows, table.notes + turned
    )
