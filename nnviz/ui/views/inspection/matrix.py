"""One layer as a matrix equation. Its cells and the graph's edges highlight each other."""

from dataclasses import dataclass, field

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QEvent, QPointF, QRectF
from PyQt6.QtGui import QColor, QMouseEvent, QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Colouring, Scene, robust_limit
from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import fixed, number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.theme.scales import pixels, signed_pixels
from nnviz.ui.views.network.legend import MEANINGS
from nnviz.ui.widgets.controls import STRETCH, Dropdown, Label, column, holder, row

NARROW = 720
VECTOR_WIDTH = 52
SIGN_WIDTH = 34
TITLE_HEIGHT = 22
MOST_ROWS = 128  # of a picture of a matrix; with more, every few are drawn


@dataclass
class Block:
    """A matrix or a vector of the equation."""

    name: str
    kind: str  # theta, weights, bias, source, sum or result
    shape: tuple[int, int]
    values: ndarray
    shades: ndarray
    sign_after: str
    rect: QRectF = field(default_factory=QRectF)

    def cell(self, row: int, column: int) -> QRectF:
        height, width = self.rect.height() / self.shape[0], self.rect.width() / self.shape[1]
        return QRectF(
            self.rect.left() + column * width, self.rect.top() + row * height, width, height
        )


class Equation(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Matrix equation", every_ms=80)
        self.layer = 1
        self.blocks: list[Block] = []

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        if scene.selection and not self.underMouse():
            self.layer = max(scene.selection.layer, 1)
        self.layer = min(self.layer, scene.last)
        self.blocks = self._blocks()
        self.resizeEvent(None)
        self.update()

    def part_at(self, point: QPointF) -> Selection:
        for block in self.blocks:
            if block.rect.contains(point):
                inside = point - block.rect.topLeft()
                row = min(
                    int(inside.y() / block.rect.height() * block.shape[0]), block.shape[0] - 1
                )
                at = min(int(inside.x() / block.rect.width() * block.shape[1]), block.shape[1] - 1)
                if block.kind == "source":
                    unit = row - notation.is_ng()
                    return Neuron(self.layer - 1, unit) if unit >= 0 else None
                if block.kind in ("sum", "result"):
                    return Neuron(self.layer, row)
                source = at - (block.kind != "weights")
                return Edge(self.layer, row, source if source >= 0 else None)
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.view_model.hover(self.part_at(self.at(event)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.view_model.set(pinned=self.part_at(self.at(event)))

    def leaveEvent(self, event: QEvent) -> None:
        self.view_model.hover(None)

    def resizeEvent(self, event: object) -> None:
        area = self.area
        height = max(area.height() - TITLE_HEIGHT - 4, 10)
        spare = area.width() - (len(self.blocks) - 1) * (VECTOR_WIDTH + SIGN_WIDTH) - 30
        x = 4.0
        for at, block in enumerate(self.blocks):
            rows, columns = block.shape
            width = max(min(spare, columns * VECTOR_WIDTH), 20) if at == 0 else VECTOR_WIDTH
            tall = min(height, rows * 34)
            block.rect = QRectF(x, TITLE_HEIGHT + (height - tall) / 2, width, tall)
            x += width + SIGN_WIDTH

    def draw(self, painter: QPainter) -> None:
        for block in self.blocks:
            rect, (rows, columns) = block.rect, block.shape
            title = [paint.Span(block.name, bold=True), paint.Span(f" {rows}×{columns}", "muted")]
            above = QRectF(rect.left() - 18, 0, rect.width() + 36, TITLE_HEIGHT - 3)
            paint.spans(painter, above, title, 15, "centre")
            hidden = block.kind in ("sum", "result") and self.scene.is_hidden(self.layer)
            if not hidden:
                paint.picture(painter, rect, paint.image(block.shades))
            paint.box(painter, rect, outline="outline")
            beside = QRectF(rect.right(), rect.top(), SIGN_WIDTH, rect.height())
            paint.text(painter, beside, block.sign_after, 20, "muted")
            if not hidden and rect.height() / rows >= 15 and rect.width() / columns >= 40:
                for (y, x), value in np.ndenumerate(block.values):
                    ink = paint.readable_on(QColor(int(block.shades[y, x])))
                    written = fixed(value) if abs(value) < 10 else number(value)
                    size = min(15, int(rect.height() / rows) - 3)
                    paint.text(painter, block.cell(y, x), written, size, ink)
            if mark := self.mark_in(block):
                paint.box(painter, paint.grown(mark, 1), None, "surface", 2, 5)
                paint.box(painter, paint.grown(mark, 1), None, "accent", 2, 2.5)

    def _blocks(self) -> list[Block]:
        scene, layer, ng = self.scene, self.layer, notation.is_ng()
        units, sources = scene.sizes[layer], scene.sizes[layer - 1]
        theta = scene.theta(layer, slice(None, None, -(-units // MOST_ROWS)), self.colouring)
        limit = (
            scene.limit(layer)
            if self.colouring == scene.colouring_of(layer)
            else robust_limit(theta)
        )
        shades = signed_pixels(theta, limit)

        def activations(at: int, kind: str, values: ndarray, sign: str) -> Block:
            fills = pixels("activation", values[:, None], *scene.activation_range(at))
            name = notation.activation(at, None, scene.sizes)
            return Block(name, kind, (len(values), 1), values[:, None], fills, sign)

        feeding, z, name = scene.a(layer - 1), scene.z(layer)[:, None], notation.matrix(layer)
        if ng:
            left = [
                Block(name, "theta", (units, sources + 1), theta, shades, "·"),
                activations(layer - 1, "source", np.append(1.0, feeding), "="),
            ]
        else:
            left = [
                Block(name, "weights", (units, sources), theta[:, 1:], shades[:, 1:], "·"),
                activations(layer - 1, "source", feeding, "+"),
                Block(
                    notation.symbol("b", layer),
                    "bias",
                    (units, 1),
                    theta[:, :1],
                    shades[:, :1],
                    "=",
                ),
            ]
        sums = signed_pixels(z, robust_limit(z))
        return [
            *left,
            Block(notation.symbol("z", layer), "sum", (units, 1), z, sums, "→"),
            activations(layer, "result", scene.a(layer), ""),
        ]

    @property
    def colouring(self) -> Colouring:
        """The equation is about the weights, unless the user has asked for something else."""
        return "weight" if self.scene.colouring == "auto" else self.scene.colouring

    def mark_in(self, block: Block) -> QRectF | None:
        """The part of a block that belongs to the selection."""
        part, ng = self.scene.selection, notation.is_ng()
        rows, columns = block.shape
        if isinstance(part, Neuron) and part.layer == self.layer - 1:
            at = part.unit + ng
            if block.kind in ("theta", "weights"):
                return block.cell(0, at).united(block.cell(rows - 1, at))
            return block.cell(at, 0) if block.kind == "source" else None
        if part is None or part.layer != self.layer:
            return None
        if isinstance(part, Neuron):
            whole_row = block.cell(part.unit, 0).united(block.cell(part.unit, columns - 1))
            return None if block.kind == "source" else whole_row
        at = part.column - (not ng)
        if block.kind in ("theta", "weights", "source") and at >= 0:
            return block.cell(at, 0) if block.kind == "source" else block.cell(part.unit, at)
        return block.cell(part.unit, 0) if block.kind == "bias" and at < 0 else None


class Matrix(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("matrix")
        self.equation = Equation(view_model)
        self.layer_choice = Dropdown("Layer", "Which layer's weights to show", {})
        self.layer_choice.chosen.connect(self.show_layer)
        self.formula = Label(kind="title")
        self._note = Label(kind="caption")
        side = column(
            STRETCH, self.layer_choice, self.formula, self._note, STRETCH, margins=(8, 0, 0, 0)
        )
        self._side = holder(side)
        self.setLayout(row(self._side, self.equation, spacing=18))
        view_model.watch(self, self._show, every_ms=80)

    def resizeEvent(self, event: object) -> None:
        """When the equation needs all the room, the selection still chooses the layer."""
        self._side.setVisible(self.width() > look.px(NARROW))

    def show_layer(self, layer: int) -> None:
        self.equation.layer = layer
        self.equation.view_model.set(pinned=None, hovered=None)

    def _show(self, scene: Scene) -> None:
        layers = range(1, len(scene.sizes))
        layer = min(self.equation.layer, layers[-1])
        if self.layer_choice.keys != list(layers):
            self.layer_choice.set_options({at: f"Layer {at} to layer {at + 1}" for at in layers})
        self.layer_choice.show_choice(layer)
        function = notation.function(scene.network.layers[layer].activation)
        result, source = (notation.activation(at, None, scene.sizes) for at in (layer, layer - 1))
        bias = "" if notation.is_ng() else f" + {notation.symbol('b', layer)}"
        self.formula.setText(f"{result} = {function}({notation.matrix(layer)}{source}{bias})")
        note = f"Cells show the {MEANINGS[self.equation.colouring]}"
        self._note.setText(
            f"{note}\n{notation.bias_unit(layer - 1)} = 1 feeds column 0"
            if notation.is_ng()
            else note
        )
