"""Every input with the network's response. Rows choose the input; targets can be flipped."""

from itertools import islice

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from nnviz.analysis.scene import Scene
from nnviz.nn.network import answers
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import fixed
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.widgets.controls import explain

NARROWEST = 35  # of a column; hidden units are left out before they get less
TALLEST_ROW = 56
WIDTHS = {"input": 0.62, "hidden": 1.0, "output": 1.0, "target": 1.3}


class TruthTableView(SceneView):
    row_chosen = pyqtSignal(int)
    target_flipped = pyqtSignal(int)

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Truth table", every_ms=60)
        self.setObjectName("truth-table")
        explain(self, "Truth table", "Click a row to try it, or a target to change what is wanted")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.columns = self._columns()

    @property
    def current_row(self) -> int:
        return int("".join(str(round(bit)) for bit in self.scene.example.raw), 2)

    def _columns(self) -> list[tuple[str, str, list[float]]]:
        """The kind, heading and values of each."""
        data, sizes = self.scene.dataset, self.scene.sizes
        forward, last = self.scene.network.run(data.train.inputs), len(sizes) - 1
        self._answers = answers(forward)
        hidden = ((layer, unit) for layer in range(1, last) for unit in range(sizes[layer]))
        spare = self.area.width() / NARROWEST - WIDTHS["input"] * sizes[0] - WIDTHS["target"] - 1
        units = {
            "input": [(0, unit) for unit in range(sizes[0])],
            "hidden": list(islice(hidden, max(2, int(spare)))),
            "output": [(last, sizes[last] - 1)],
        }
        found = [
            (
                kind,
                notation.activation(self.scene.state, layer, unit),
                forward.a[layer][:, unit].tolist(),
            )
            for kind, chosen in units.items()
            for layer, unit in chosen
        ]
        return [*found, ("target", "target", data.train.labels.tolist())]

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        self.columns = self._columns()

    def resizeEvent(self, event: object) -> None:
        self.show_scene(self.view_model.scene)

    def cell(self, row: int, column: int) -> QRectF:
        """Row −1 holds the headings."""
        area, shares = self.area, [WIDTHS[kind] for kind, _, _ in self.columns]
        lines = len(self.scene.dataset.train) + 1
        height = min(area.height() / lines, TALLEST_ROW)
        unit = min(area.width() / sum(shares), 2.2 * height)
        left, top = (area.width() - unit * sum(shares)) / 2, (area.height() - height * lines) / 2
        x, y = left + sum(shares[:column]) * unit, top + (row + 1) * height
        return QRectF(x, y, shares[column] * unit, height - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.at(event)
        for row in range(len(self.scene.dataset.train)):
            target = self.cell(row, len(self.columns) - 1)
            if target.top() <= point.y() < target.bottom():
                (self.target_flipped if target.contains(point) else self.row_chosen).emit(row)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(event.key())  # type: ignore[call-overload]
        if step:
            self.row_chosen.emit((self.current_row + step) % len(self.scene.dataset.train))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.target_flipped.emit(self.current_row)
        else:
            event.ignore()

    def draw(self, painter: QPainter) -> None:
        scene, last = self.scene, len(self.columns) - 1
        marked = self.cell(self.current_row, 0).united(self.cell(self.current_row, last))
        paint.box(painter, marked, "accent_soft", "accent" if self.hasFocus() else None, 6)
        by_height = max(marked.height() * 0.6, min(marked.height() - 5, 15))
        size = int(min(by_height, self.cell(0, last - 1).width() / 2.55))
        for at, (kind, heading, values) in enumerate(self.columns):
            title = paint.Span(heading, "muted", kind == "output")
            paint.spans(painter, self.cell(-1, at), [title], size - 2 * (at == last), "centre")
            for row, value in enumerate(values):
                cell = self.cell(row, at)
                if kind == "target":
                    self._draw_target(painter, cell, int(value), self._answers[row] == value, size)
                else:
                    written = _written(kind, value, scene.concealed)
                    paint.spans(painter, paint.grown(cell, -2), [written], size, "centre")

    def _draw_target(
        self, painter: QPainter, cell: QRectF, target: int, met: bool, size: int
    ) -> None:
        width = min(cell.width() * 0.56, cell.height() * 1.4)
        chip = QRectF(cell.center().x() - width * 0.8, cell.top() + 2, width, cell.height() - 4)
        paint.box(painter, chip, "surface", "outline", 5)
        paint.text(painter, chip, "?" if self.scene.concealed else str(target), size, bold=True)
        if not self.scene.concealed:
            mark = QRectF(QPointF(chip.right() + 3, cell.top()), cell.bottomRight())
            sign, ink = ("✓", "good") if met else ("✗", "bad")
            paint.text(painter, mark, sign, size - 1, ink, "left")


def _written(kind: str, value: float, concealed: bool) -> paint.Span:
    if kind == "output" and concealed:
        return paint.Span("?", "muted")
    ink = "text" if kind == "input" else "active" if value > 0.5 else "muted"
    return paint.Span(fixed(value), ink, ink == "active")
