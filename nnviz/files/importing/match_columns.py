"""Which columns of another table are the ones that a network was trained on."""

from typing import NamedTuple

from nnviz.data.reading import counted, listed
from nnviz.data.tables.columns import Column
from nnviz.data.tables.label import guess_label
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files.model import Model


class MatchedColumns(NamedTuple):
    label: Column | None  # None if the table has none
    features: list[Column]
    notes: tuple[str, ...]


def match_columns(model: Model, table: Table, label: str | None = None) -> MatchedColumns:
    """By name. Where either side has no names of its own, by order."""
    wanted, count = model.schema.features, len(model.schema.features) or model.columns
    target = table.column(label) if label else table.find(model.schema.label_name)
    found = [column for feature in wanted if (column := table.find(feature.name))]
    is_named = any(not feature.name.startswith("column ") for feature in model.schema.encoding)
    if len(found) == count and target not in found:
        notes = () if table.has_header else _by_order(found)
        target = target or guess_label(table)
        return MatchedColumns(None if target in found else target, found, notes)
    if table.has_header and is_named and len(found) < count:
        absent = [feature.name for feature in wanted if not table.find(feature.name)]
        raise UserError(f"{table.name} lacks columns that {model.name} needs: {listed(absent)}.")
    features = [column for column in table.columns if column.kind != "id"]
    if not label:
        target = (target or guess_label(table)) if len(features) > count else None
    if target:
        features = [column for column in table.besides(target) if column.kind != "id"]
    if len(features) != count:
        raise UserError(
            f"{model.name} takes {counted(count, 'feature')}, but {table.name} has {len(features)}."
            + (" If one is the label, give it with --label." if len(features) == count + 1 else "")
        )
    return MatchedColumns(target, features, _by_order(features))


def _by_order(features: list[Column]) -> tuple[str, ...]:
    names = listed([column.name for column in features])
    return (f"Columns were matched by order, not by name: {names}.",)
