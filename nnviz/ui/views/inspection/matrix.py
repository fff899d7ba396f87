"""One layer as a matrix equation. Its cells and the graph's edges highlight each other."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QEvent, QPointF, QRectF
from PyQt6.QtGui import QColor, QMouseEvent, QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Colouring, Scene, robust_limit
from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.grid import CellGrid
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number, rounded
from nnviz.ui.model.view_model import KEY_FRAMES, ViewModel
from nnviz.ui.theme.scales import pixels, signed_pixels
from nnviz.ui.views.inspection.arithmetic import unweighted_formula
from nnviz.ui.views.network.legend import MEANINGS
from nnviz.ui.widgets.controls import STRETCH, Dropdown, Label, column, row

VECTOR_WIDTH = 58
SIGN_WIDTH = 26
TITLE_HEIGHT = 44
MOST_ROWS = 128  # of a picture of a matrix; with more, every few are drawn


@dataclass
class Block(CellGrid):
    """A matrix or a vector of the equation."""

    name: str
    kind: Literal["weights", "sources", "units"]
    values: ndarray
    shades: ndarray
    sign_after: str
    activation: str = field(default="", kw_only=True)  # that its values came out of
    start: int = 0  # the column of Θ that its first column of weights, or first source, goes with


class Equation(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Matrix equation", every_ms=KEY_FRAMES)
        self.layer = 1
        self.blocks = self._blocks()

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
            if cell := block.cell_at(point):
                if block.kind == "sources":
                    column = block.start + cell[0]
                    return Neuron(self.layer - 1, column - 1) if column else None
                edge = Edge.in_column(self.layer, cell[0], block.start + cell[1])
                is_weight = block.kind == "weights" and edge.exists_in(self.scene.network)
                return edge if is_weight else edge.target
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.view_model.hover(self.part_at(self.at(event)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.view_model.set(pinned=self.part_at(self.at(event)))

    def leaveEvent(self, event: QEvent) -> None:
        self.view_model.hover(None)

    def resizeEvent(self, event: object) -> None:
        area = self.area
        height, others = max(area.height() - TITLE_HEIGHT - 4, 10), len(self.blocks) - 1
        columns = self.blocks[0].shape[1]
        cell = min((area.width() - others * SIGN_WIDTH - 8) / (others + min(columns, 4)), 96)
        vector = cell if columns <= 8 else min(cell, VECTOR_WIDTH)
        first = min(area.width() - others * (vector + SIGN_WIDTH) - 8, columns * cell)
        x = (area.width() - first - others * (vector + SIGN_WIDTH)) / 2
        for at, block in enumerate(self.blocks):
            width, tall = max(vector if at else first, 8), min(height, block.shape[0] * 72)
            block.rect = QRectF(x, TITLE_HEIGHT + (height - tall) / 2, width, tall)
            x += width + SIGN_WIDTH

    def draw(self, painter: QPainter) -> None:
        for block in self.blocks:
            rect, (rows, columns) = block.rect, block.shape
            top = min(one.rect.top() for one in self.blocks) - TITLE_HEIGHT
            above = QRectF(rect.left(), top, rect.width(), 24)
            paint.text(painter, above, block.name, 19, bold=True)
            paint.text(painter, above.translated(0, 20), f"{rows}×{columns}", ink="muted")
            hidden = block.kind == "units" and self.scene.is_hidden(self.layer)
            if not hidden:
                paint.picture(painter, rect, paint.image(block.shades))
            if rect.height() / rows > 40:
                for cell in np.ndindex(rows, columns if rect.width() / columns > 40 else 0):
                    paint.box(painter, block.cell(*cell), outline="surface", width=1.5)
            paint.box(painter, rect, outline="outline")
            beside = QRectF(rect.right(), rect.top(), SIGN_WIDTH, rect.height())
            paint.text(painter, beside, block.sign_after, 20, "muted")
            if not hidden and rect.height() / rows >= 17 and rect.width() / columns >= 43:
                for (y, x), value in np.ndenumerate(block.values):
                    ink = paint.readable_on(QColor(int(block.shades[y, x])))
                    written = rounded(value, block.activation) if abs(value) < 10 else number(value)
                    size = int(min(26, rect.height() / rows - 3, rect.width() / columns / 3.05))
                    paint.text(painter, block.cell(y, x), written, size, ink)
            if mark := self.mark_in(block):
                paint.box(painter, paint.grown(mark, 1), None, "surface", 2, 5)
                paint.box(painter, paint.grown(mark, 1), None, "accent", 2, 2.5)

    def _blocks(self) -> list[Block]:
        scene, layer = self.scene, self.layer
        z, a = scene.z(layer)[:, None], scene.a(layer)[:, None]
        sums = signed_pixels(z, robust_limit(z))
        fills = pixels("activation", a, *scene.activation_range(layer))
        return [
            *self._left_side(),
            Block((len(z), 1), notation.symbol("z", layer), "units", z, sums, "→"),
            Block(
                (len(a), 1),
                notation.activation(scene.state, layer),
                "units",
                a,
                fills,
                "",
                activation=scene.network.layers[layer].activation,
            ),
        ]

    def _left_side(self) -> list[Block]:
        scene, layer, units = self.scene, self.layer, self.scene.sizes[self.layer]

        def sources(start: int, sign: str) -> Block:
            a = np.append(1.0, scene.a(layer - 1))[start:, None]
            fills = pixels("activation", a, *scene.activation_range(layer - 1))
            name = notation.activation(scene.state, layer - 1)
            feeds = scene.network.layers[layer - 1].activation
            return Block((len(a), 1), name, "sources", a, fills, sign, start, activation=feeds)

        def weights(name: str, start: int, stop: int | None, sign: str) -> Block:
            part = theta[:, start:stop]
            shades = signed_pixels(part, limit)
            return Block((units, part.shape[1]), name, "weights", part, shades, sign, start)

        if not scene.network.layers[layer].has_weights:
            return [sources(1, "→")]
        theta = scene.theta(layer, slice(None, None, -(-units // MOST_ROWS)), self.colouring)
        as_graph = self.colouring == scene.colouring_of(layer)
        limit = scene.limit(layer) if as_graph else robust_limit(theta)
        if notation.is_ng():
            return [weights(notation.matrix(layer), 0, None, "·"), sources(0, "=")]
        biases = weights(notation.symbol("b", layer), 0, 1, "=")
        return [weights(notation.matrix(layer), 1, None, "·"), sources(1, "+"), biases]

    @property
    def colouring(self) -> Colouring:
        """The equation is about the weights, unless the user has asked for something else."""
        return "weight" if self.scene.colouring == "auto" else self.scene.colouring

    def mark_in(self, block: Block) -> QRectF | None:
        """The part of a block that belongs to the selection."""
        part, (rows, columns) = self.scene.selection, block.shape
        if isinstance(part, Neuron) and part.layer == self.layer:
            whole_row = block.cell(part.unit, 0).united(block.cell(part.unit, columns - 1))
            return None if block.kind == "sources" else whole_row
        if isinstance(part, Neuron) and part.layer == self.layer - 1:
            top, bottom, at = 0, rows - 1, part.unit + 1 - block.start
        elif isinstance(part, Edge) and part.layer == self.layer:
            top, bottom, at = part.unit, part.unit, part.column - block.start
        else:
            return None
        if block.kind == "weights" and 0 <= at < columns:
            return block.cell(top, at).united(block.cell(bottom, at))
        return block.cell(at, 0) if block.kind == "sources" and at >= 0 else None


class Matrix(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("matrix")
        self.equation = Equation(view_model)
        self.layer_choice = Dropdown("Layer", "Which layer's weights to show", {})
        self.layer_choice.chosen.connect(self.show_layer)
        self.formula = Label(kind="heading")
        self._note = Label(kind="caption")
        top = row(self.formula, STRETCH, self.layer_choice)
        self.setLayout(column(top, self.equation, self._note, stretch=(0, 1)))
        view_model.watch(self, self._show, every_ms=80)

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
        result, source = (notation.activation(scene.state, at) for at in (layer, layer - 1))
        bias = "" if notation.is_ng() else f" + {notation.symbol('b', layer)}"
        z = f"{notation.matrix(layer)}{source}{bias}"
        note = f"Cells show the {MEANINGS[self.equation.colouring]}"
        if not scene.network.layers[layer].has_weights:
            z, note = unweighted_formula(scene, layer), "This layer has no weights"
        elif notation.is_ng():
            note += f". {notation.bias_unit(layer - 1)} = 1 feeds column 0"
        self.formula.setText(f"{result} = {function}({z})")
        self._note.setText(note)
