"""The truth table, the square and the activation curve, arranged to suit their room."""

from collections.abc import Collection

from PyQt6.QtWidgets import QBoxLayout, QWidget

from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.gates.regions import Regions
from nnviz.ui.pages.gates.steepening import SteepeningCurve
from nnviz.ui.pages.gates.truth_table import TruthTableView
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import column, row

ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
LEAST_ROW, LEAST_PLOT = 19, 110


class Pictures(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.table, self.regions = TruthTableView(view_model), Regions(view_model)
        self.curve = SteepeningCurve(view_model)
        self.parts = {"table": self.table, "regions": self.regions, "curve": self.curve}
        self._plots = row(self.regions, self.curve, spacing=10, stretch=(1, 1))
        self._all = column(self.table, self._plots)
        self.setLayout(self._all)
        self._lines = 5  # of the table
        view_model.watch(self, lambda scene: self._set_rows(len(scene.dataset.train)), 100)

    def shown(self) -> tuple[str, ...]:
        return tuple(key for key, part in self.parts.items() if not part.isHidden())

    def show_only(self, keys: Collection[str]) -> None:
        for key, part in self.parts.items():
            part.setVisible(key in keys)
        self._arrange()

    def resizeEvent(self, event: object) -> None:
        self._arrange()

    def _set_rows(self, rows: int) -> None:
        if rows + 1 != self._lines:
            self._lines = rows + 1
            self._arrange()

    def _arrange(self) -> None:
        width, height = self.width() / look.scale, self.height() / look.scale
        has_table, plots = not self.table.isHidden(), len(set(self.shown()) - {"table"})
        is_wide = width > max(1.25 * height, 480)
        table = max(min(self._lines * 44, height * 0.5), self._lines * LEAST_ROW) * has_table
        rest = max(height - table, LEAST_PLOT)
        stacks = (has_table if is_wide else rest / 2 - 22 > width / 2) and plots > 1
        if not stacks and plots:
            rest = min(rest, width / plots + 40)
        self._all.setDirection(ACROSS if is_wide else DOWN)
        self._plots.setDirection(DOWN if stacks else ACROSS)
        shares = (height, height) if is_wide else (height - rest, rest)
        self._all.setStretch(0, max(round(shares[0]), 1))
        self._all.setStretch(1, round(shares[1]) * bool(plots))
