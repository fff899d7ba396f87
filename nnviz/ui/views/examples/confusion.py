"""Which classes the network takes for which, and the examples behind any cell."""

import math

import numpy as np
from PyQt6.QtCore import QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.predictions import Predictions
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import ARROWS, Canvas
from nnviz.ui.drawing.grid import Cell, CellGrid
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import SMALLEST_TEXT
from nnviz.ui.theme.scales import pixels
from nnviz.ui.views.examples.gallery import Gallery, Heading, Send
from nnviz.ui.widgets.controls import row

TITLE = 20
LARGEST_CELL = 130
MOST_NAME = 30  # characters of a class's name in a sentence


def worst_cell(predictions: Predictions) -> Cell:
    """The commonest mistake or, if there is none, the first cell."""
    wrong = predictions.confusion - np.diag(predictions.confusion.diagonal())
    return divmod(int(wrong.argmax()), len(wrong))


class ConfusionGrid(Canvas):
    """A row for each label, and a column for each answer."""

    pointed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__("Confusion matrix")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.predictions: Predictions | None = None
        self.pinned: Cell | None = None
        self._hovered: Cell | None = None

    @property
    def cell(self) -> Cell:
        """The one whose examples are shown."""
        assert self.predictions
        fitting = (c for c in (self.pinned, self._hovered) if c and max(c) < len(self._names))
        return next(fitting, None) or worst_cell(self.predictions)

    def pin(self, cell: Cell | None) -> None:
        self.pinned = cell
        self.pointed.emit()

    def place_of(self, cell: Cell) -> QRectF:
        return self._grid().cell(*cell)

    def draw(self, painter: QPainter) -> None:
        if not self.predictions:
            return
        grid, counts = self._grid(), self.predictions.confusion
        totals = counts.sum(axis=1, keepdims=True).clip(1)
        right = np.eye(len(counts), dtype=bool)
        # Mistakes are few, so they have a scale of their own, which ends at the commonest.
        shares = counts / totals
        wrong = pixels("mistake", shares, 0, max(float(shares[~right].max(initial=0)), 0.08))
        colours = paint.image(np.where(right, pixels("activation", shares, 0, 1), wrong))
        paint.picture(painter, grid.rect, colours)
        paint.box(painter, grid.rect, outline="border")
        first = grid.cell(0, 0)
        for part, bold in ((counts * right, True), (counts * ~right, False)):
            widest = paint.text_width(str(part.max()), 100, bold) / 100
            size = int(min(first.height() * 0.62, (first.width() - 1) / max(widest, 1.7), 28))
            for label, answer in np.argwhere(part).tolist() if size >= SMALLEST_TEXT else ():
                ink = paint.readable_on(colours.pixelColor(answer, label))
                count = str(part[label, answer])
                paint.text(painter, grid.cell(label, answer), count, size, ink, bold=bold)
        self._draw_names(painter, grid)
        ring = "accent" if self.pinned or self.hasFocus() else "text"
        paint.box(painter, grid.cell(*self.cell), None, ring, 2, 2.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event)
        self.pin(None if cell == self.pinned else cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._cell_at(event))

    def leaveEvent(self, event: object) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and self.predictions:
            across, down = ARROWS[Qt.Key(event.key())]
            label, answer = self.cell
            self.pin(((label + down) % len(self._names), (answer + across) % len(self._names)))
        elif event.key() == Qt.Key.Key_Escape and self.pinned:
            self.pin(None)
        else:
            event.ignore()

    @property
    def _names(self) -> tuple[str, ...]:
        return self.predictions.dataset.class_names if self.predictions else ()

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            if not self.pinned:
                self.pointed.emit()

    def _name_size(self) -> int:
        return int(min(max(self.area.height() / len(self._names) * 0.44, SMALLEST_TEXT), 22))

    def _longest_name(self) -> float:
        size = self._name_size()
        return max(paint.text_width(name, size, True) for name in self._names) + 8

    def _names_stand(self, width: float) -> bool:
        """Whether the answers' names are written upwards, for want of room."""
        return width / len(self._names) < min(self._longest_name() - 6, 70)

    def _grid(self) -> CellGrid:
        area, most = self.area, LARGEST_CELL * len(self._names)
        left = TITLE + min(self._longest_name(), area.width() * 0.24)
        width = min(area.width() - left - 2, most)
        standing = min(self._longest_name(), area.height() * 0.22)
        top = TITLE + (standing if self._names_stand(width) else self._name_size() + 6)
        body = QRectF(left, top, max(width, 1), max(min(area.height() - top - 2, most), 1))
        return CellGrid((len(self._names),) * 2, rect=body)

    def _cell_at(self, event: QMouseEvent) -> Cell | None:
        return self._grid().cell_at(self.at(event)) if self.predictions else None

    def _draw_names(self, painter: QPainter, grid: CellGrid) -> None:
        body, names, size, (label, answer) = grid.rect, self._names, self._name_size(), self.cell
        stand = self._names_stand(body.width())
        stride = math.ceil(size * len(names) / min(body.height(), body.width()))

        def write(rect: QRectF, index: int, chosen: int, align: paint.Align) -> None:
            """Where there is no room for all, the chosen name is always among those written."""
            if (index - chosen) % stride == 0:
                bold = index == chosen
                words = paint.elided(names[index], rect.width(), size, bold)
                paint.text(painter, rect, words, size, "text" if bold else "muted", align, bold)

        paint.text(painter, QRectF(body.left(), 0, body.width(), TITLE), "Network’s answer", 14)
        cells = [grid.cell(index, index) for index in range(len(names))]
        for index, cell in enumerate(cells):
            beside = QRectF(TITLE, cell.top(), body.left() - TITLE - 6, cell.height())
            write(beside, index, label, "right")
            if not stand:
                above = QRectF(cell.left(), TITLE, cell.width(), body.top() - TITLE)
                write(above, index, answer, "centre")
        painter.save()
        painter.rotate(-90)
        paint.text(painter, QRectF(-body.bottom(), 0, body.height(), TITLE - 4), "True label", 14)
        for index, cell in enumerate(cells if stand else ()):
            above = QRectF(4 - body.top(), cell.left(), body.top() - TITLE - 4, cell.width())
            write(above, index, answer, "left")
        painter.restore()


class Confusion(QWidget):
    def __init__(
        self, view_model: ViewModel, predictions: BackgroundResult[Predictions], send: Send
    ) -> None:
        super().__init__()
        self.grid = ConfusionGrid()
        self.gallery = Gallery(view_model, "Examples in this cell", send, captioned=False)
        self.source = Heading("caption")
        self.gallery.layout().addWidget(self.source)
        self.setLayout(row(self.grid, self.gallery, spacing=12, stretch=(66, 34)))
        self.grid.pointed.connect(lambda: self.gallery.cards.move_to(0))
        self.grid.pointed.connect(self._show_cell)
        predictions.feed(view_model, self, self._show)

    def _show(self, predictions: Predictions | None) -> None:
        self.grid.predictions = predictions if predictions and predictions.confusion.size else None
        self._show_cell()

    def _show_cell(self) -> None:
        predictions, places, words, source = self.grid.predictions, np.zeros(0, int), "", ""
        if predictions:
            label, answer = self.grid.cell
            places, total = predictions.cell(label, answer), predictions.confusion[label].sum()
            true, said = (predictions.dataset.class_names[at][:MOST_NAME] for at in (label, answer))
            words = f"Label {true}, answer {said}"
            source = f"{len(places):,} of {total:,}, among {predictions.description}"
        self.gallery.cards.show_examples(predictions, places)
        self.gallery.heading.setText(words)
        self.source.setText(source)
        self.grid.setAccessibleDescription(f"{words}: {source}")
        self.grid.update()
