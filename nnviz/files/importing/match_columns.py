"""Which columns of another table are the ones that a network was trained on."""

from typing import NamedTuple

import numpy as np

from nnviz.data.options import ImportOptions
from nnviz.data.reading import counted, listed
from nnviz.data.tables.columns import Column
from nnviz.data.tables.ids import counts_rows
from nnviz.data.tables.label import guess_label
from nnviz.data.tables.table import Table
from nnviz.data.tables.words import spelling_keys
from nnviz.errors import UserError
from nnviz.files.model import Model

FARTHEST_LABEL = 4  # standard deviations from the mean of those that were trained on


class MatchedColumns(NamedTuple):
    label: Column | None  # None if the table has none
    features: list[Column]
    notes: tuple[str, ...]


def match_columns(model: Model, table: Table, options: ImportOptions) -> MatchedColumns:
    """By name. Where either side has no names of its own, by order, if that is plain."""
    wanted, count = model.schema.features, len(model.schema.features) or model.columns
    usual = table.find(model.schema.label_name)
    target = table.column(options.label) if options.label else usual
    found = [column for feature in wanted if (column := table.find(feature.name))]
    is_named = any(not feature.name.startswith("column ") for feature in model.schema.encoding)
    is_found = len(found) == count and target not in found
    columns = [column for column in table.columns if column.kind != "id"]
    has_new_id = table.columns[0].kind == "id" and table.columns[0] in (usual, *found)
    if options.features is not None:
        features = table.spans(options.features)
    elif table.has_header and is_named and len(found) < count:
        absent = [feature.name for feature in wanted if not table.find(feature.name)]
        raise UserError(f"{table.name} lacks columns that {model.name} needs: {listed(absent)}.")
    elif is_found and (table.has_header or (target is usual and not has_new_id)):
        features = found
    else:
        if not options.label:
            named = usual if table.has_header else None
            target = (named or guess_label(table)) if len(columns) > count else None
        features = [c for c in table.besides(target) if c.kind != "id"] if target else columns
    is_by_order = options.features is None and not (is_found and table.has_header)
    is_guess = is_by_order and not options.label and len(columns) > count
    if len(features) != count or (is_guess and not _is_plain(model, table, target, features)):
        has = len(columns if is_guess else features)
        raise UserError(
            f"{model.name} takes {counted(count, 'feature')}, but {table.name} has {has}."
            + " Give the label with --label, or the features with --features." * (has > count)
        )
    names = listed([column.name for column in features])
    notes = (f"Columns were matched by order, not by name: {names}.",) if is_by_order else ()
    target = target or guess_label(table)
    return MatchedColumns(None if target in features else target, features, notes)


def _is_plain(model: Model, table: Table, label: Column | None, features: list[Column]) -> bool:
    """Whether the spare column holds this network's label. If the first one were the spare one
    instead, every feature would be taken from its neighbour."""
    classes, scaling = model.schema.class_names, model.schema.transform
    first, spare = table.columns[0], len(table.columns) - len(features)
    if (first in features or (first is label and spare > 1)) and counts_rows(first):
        return False
    if label is None or model.is_foreign:
        return label is None or label.is_whole or model.network.output_size == 1
    if classes:
        keys = spelling_keys([*classes, *label.names(label.distinct)])
        return not set(keys[: len(classes)]).isdisjoint(keys[len(classes) :])
    distance = abs(np.nanmedian(label.values) - scaling.label_offset) / scaling.label_scale
    return not label.levels and distance < FARTHEST_LABEL
