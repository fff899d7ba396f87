"""The first rows of a table, under a row of ticks that choose its features."""

import html
from typing import Any

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from nnviz.data.tables.columns import Column
from nnviz.data.tables.plan import WHY_LEFT_OUT
from nnviz.data.tables.table import Table
from nnviz.ui.theme import colour

Role = Qt.ItemDataRole
KINDS = {
    "number": "numbers",
    "category": "categories",
    "sparse": "mostly empty",
    "date": "dates",
    "units": "mixed units",
}
PREVIEW_ROWS = 50
LONGEST_CELL = 60


class PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject, table: Table) -> None:
        super().__init__(parent)
        self._table = table
        self._label: frozenset[Column] = frozenset()  # several, if it is spelled out in 0s and 1s
        self._features: frozenset[Column] = frozenset()

    def show_choice(self, label: Column, features: frozenset[Column]) -> None:
        self._label = frozenset(self._table.columns).difference(self._table.besides(label))
        self._features = features
        corner = self.index(self.rowCount() - 1, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), corner)

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return 1 + min(self._table.rows, PREVIEW_ROWS)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(self._table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        name = self._table.columns[section].name
        tip = f"<p>{html.escape(name[:500])}</p>"
        return {Role.DisplayRole: name, Role.ToolTipRole: tip}.get(role)  # type: ignore[call-overload]

    def data(self, index: QModelIndex, role: int = 0) -> Any:
        column, row = self._table.columns[index.column()], index.row() - 1
        is_label, is_used = column in self._label, column in self._features
        match role:
            case Role.DisplayRole if row < 0:
                return "label" if is_label else KINDS.get(column.kind, column.kind)
            case Role.DisplayRole:
                value = column.values[row]
                if not column.levels and value == value and value % 1:
                    return f"{value:.7g}"  # more digits would not fit
                return "–" if value != value else column.names([value])[0][:LONGEST_CELL]
            case Role.CheckStateRole if row < 0 and not is_label:
                return Qt.CheckState.Checked if is_used else Qt.CheckState.Unchecked
            case Role.ForegroundRole:
                return colour("accent" if is_label else "text" if is_used else "outline")
            case Role.BackgroundRole if is_label or row < 0:
                return colour("accent_soft" if is_label else "sunken")
            case Role.ToolTipRole if row < 0 and not is_label:
                why = WHY_LEFT_OUT.get(column.kind)
                return f"Usually left out: {why}" if why else "Let the network see this column"
        return None
