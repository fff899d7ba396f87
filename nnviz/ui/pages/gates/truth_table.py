"""Every input with the network's response. Rows choose the input; targets can be flipped."""

from typing import Literal, NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import ARROWS, ENTER, SceneView
from nnviz.ui.model import notation
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.pages.gates.functions import brief, function_names
from nnviz.ui.widgets.controls import explain

Kind = Literal["input", "hidden", "output", "target"]
WIDTHS = {"input": 1.5, "hidden": 2.6, "output": 2.6, "target": 3.3}  # in sizes of the text
TALLEST_ROW, LARGEST_TEXT = 64, 26
WIDEST_FUNCTION = 40  # a hidden neuron with a wider name is headed by its symbol


class TableColumn(NamedTuple):
    kind: Kind
    heading: str
    values: list[float]


class TruthTableView(SceneView):
    row_chosen = pyqtSignal(int)
    target_flipped = pyqtSignal(int, int)  # the row, and which output's

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Truth table", every_ms=KEY_FRAMES)
        self.setObjectName("truth-table")
        explain(self, "Truth table", "Click a row to try it, or a target to change what is wanted")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._output = 0  # whose target the keyboard flips
        self.show_scene(self.scene)

    @property
    def current_row(self) -> int:
        return int("".join(str(round(bit)) for bit in self.view_model.example.raw), 2)

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        self._output %= scene.sizes[-1]
        self.columns = self._columns()
        needs = [self._width_of(column) for column in self.columns]
        self._height = min(self.area.height() / (len(scene.dataset.train) + 1), TALLEST_ROW)
        fitting = min(self.area.width() / sum(needs), self._height * 0.5, LARGEST_TEXT)
        self._text_size = max(int(fitting), 14)
        if (excess := sum(needs) - self.area.width() / 14) > 0:  # long names give way first
            extras = [
                need - WIDTHS[one.kind] for need, one in zip(needs, self.columns, strict=True)
            ]
            cut = min(excess / (sum(extras) or 1), 1)
            needs = [need - extra * cut for need, extra in zip(needs, extras, strict=True)]
        unit = min(self.area.width() / sum(needs), 1.5 * self._text_size)
        self._widths = [need * unit for need in needs]

    def resizeEvent(self, event: object) -> None:
        self.show_scene(self.view_model.scene)

    def cell(self, row: int, column: int) -> QRectF:
        """Row −1 holds the headings."""
        area, lines = self.area, len(self.scene.dataset.train) + 1
        x = (area.width() - sum(self._widths)) / 2 + sum(self._widths[:column])
        y = (area.height() - self._height * lines) / 2 + (row + 1) * self._height
        return QRectF(x, y, self._widths[column], self._height - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.at(event)
        for row in range(len(self.scene.dataset.train)):
            if self.cell(row, 0).top() <= point.y() < self.cell(row, 0).bottom():
                targets = [self.cell(row, at).contains(point) for at in self._target_columns]
                if any(targets):
                    self.target_flipped.emit(row, targets.index(True))
                else:
                    self.row_chosen.emit(row)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across, down = ARROWS.get(event.key(), (0, 0))  # type: ignore[call-overload]
        if down:
            self.row_chosen.emit((self.current_row + down) % len(self.scene.dataset.train))
        elif across and self.scene.sizes[-1] > 1:
            self._output = 1 - self._output
            self.update()
        elif event.key() in ENTER:
            self.target_flipped.emit(self.current_row, self._output)
        else:
            event.ignore()

    def draw(self, painter: QPainter) -> None:
        current, size = self.current_row, self._text_size
        marked = self.cell(current, 0).united(self.cell(current, len(self.columns) - 1))
        paint.box(painter, marked, "accent_soft", radius=8)
        for at, (kind, heading, values) in enumerate(self.columns):
            top, is_named = self.cell(-1, at), kind in ("input", "output")
            small = max(int(size * (0.9 if is_named else 0.8)), 14)
            heading = (
                paint.elided(heading, top.width() - 4 * (len(heading) > 3), small, True)
                if is_named
                else heading
            )
            paint.text(painter, top, heading, small, "text" if is_named else "muted", bold=is_named)
            for row, value in enumerate(values):
                if kind == "target":
                    self._draw_target(painter, row, at)
                else:
                    words, ink, bold = self._written(kind, value)
                    paint.text(painter, self.cell(row, at), words, size, ink, bold=bold)

    @property
    def _target_columns(self) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.kind == "target"]

    def _columns(self) -> list[TableColumn]:
        """Hidden neurons have theirs only if there is room for all of them."""
        scene, data = self.scene, self.scene.dataset
        levels = scene.network.run(data.train.inputs).a

        def of(kind: Kind, layer: int, unit: int) -> TableColumn:
            heading = notation.activation(scene.state, layer, unit)
            if kind == "hidden" and not scene.concealed:
                name = function_names(scene, layer)[unit]
                heading = name if paint.text_width(name) <= WIDEST_FUNCTION else heading
            return TableColumn(kind, heading, levels[layer][:, unit].tolist())

        inputs, outputs = [of("input", 0, unit) for unit in range(scene.sizes[0])], []
        for unit, targets in enumerate(data.targets(data.train.labels, scene.sizes[-1]).T.tolist()):
            outputs += [of("output", scene.last, unit), TableColumn("target", "target", targets)]
        spare = self.area.width() / (
            18 if data.has_bits or sum(scene.sizes[1:-1]) > 2 else 14
        ) - sum(map(self._width_of, inputs + outputs))
        layers = range(1, scene.last) if sum(scene.sizes[1:-1]) * WIDTHS["hidden"] <= spare else ()
        hidden = [of("hidden", at, unit) for at in layers for unit in range(scene.sizes[at])]
        return inputs + hidden + outputs

    @staticmethod
    def _width_of(column: TableColumn) -> float:
        """A hidden neuron's name changes as it learns, and must not move its neighbours."""
        name = paint.text_width(column.heading, 14, True) / 14 + 0.4
        return max(WIDTHS[column.kind], name * (column.kind in ("input", "output")))

    def _written(self, kind: Kind, value: float) -> paint.Span:
        network = self.scene.network
        if kind == "input":
            return paint.Span(f"{value:.0f}")
        if kind == "output" and self.scene.concealed:
            return paint.Span("?", "muted")
        activation = network.layers[-1 if kind == "output" else 1].activation
        return paint.Span(
            brief(value, activation), "active" if value > 0.5 else "muted", value > 0.5
        )

    def _draw_target(self, painter: QPainter, row: int, at: int) -> None:
        cell, size, concealed = self.cell(row, at), self._text_size, self.scene.concealed
        target, output = self.columns[at].values[row], self.columns[at - 1].values[row]
        chip = QRectF(0, 0, 1.6 * size, min(cell.height() - 2, 1.6 * size))
        chip.moveCenter(cell.center() - QPointF(0.55 * size, 0))
        keyed = (self.current_row, self._target_columns[self._output])
        is_keyed = self.hasFocus() and (row, at) == keyed
        paint.box(painter, chip, "surface", "accent" if is_keyed else "outline", 6, 1 + is_keyed)
        paint.text(painter, chip, "?" if concealed else f"{target:.0f}", size, bold=True)
        if not concealed:
            mark = QRectF(QPointF(chip.right() + 3, cell.top()), cell.bottomRight())
            sign, ink = ("✓", "good") if (output > 0.5) == target else ("✗", "bad")
            paint.text(painter, mark, sign, size, ink, "left")
