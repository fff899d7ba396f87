"""A rectangle divided into equal cells."""

from dataclasses import dataclass, field

from PyQt6.QtCore import QPointF, QRectF

Cell = tuple[int, int]  # row, column


@dataclass
class CellGrid:
    shape: tuple[int, int]
    rect: QRectF = field(default_factory=QRectF, kw_only=True)

    def cell(self, row: int, column: int) -> QRectF:
        height, width = self.rect.height() / self.shape[0], self.rect.width() / self.shape[1]
        return QRectF(self.rect.x() + column * width, self.rect.y() + row * height, width, height)

    def cell_at(self, point: QPointF) -> Cell | None:
        if not self.rect.contains(point):
            return None
        (rows, columns), inside = self.shape, point - self.rect.topLeft()
        down, across = inside.y() / self.rect.height(), inside.x() / self.rect.width()
        return min(int(down * rows), rows - 1), min(int(across * columns), columns - 1)
