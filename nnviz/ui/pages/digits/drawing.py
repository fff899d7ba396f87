"""What is on the pad: strokes, or a picture that was opened."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QObject, QPointF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QImage, QPainter
from pyqtgraph.functions import ndarray_from_qimage

from nnviz.data.images.pictures import centre_digit, squash
from nnviz.pages.digits import SavedPicture
from nnviz.ui.drawing import paint

SIDE = 420  # of the ink as it is shown
READ_SIDE = 140  # of the ink as it is read
PEN = 0.085  # of the pad's side: about as wide as MNIST's strokes

Point = tuple[float, float]  # across and down, from 0 to 1


class Drawing(QObject):
    changed = pyqtSignal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.strokes: list[list[Point]] = []
        self.picture: ndarray | None = None  # as ink, from 0 to 1
        self.image = QImage()  # of the ink, a byte for each pixel
        self._pixels: dict[object, ndarray] = {}
        self.clear()

    @property
    def is_empty(self) -> bool:
        return not self.strokes and self.picture is None

    def clear(self) -> None:
        self.set_strokes([])

    def set_strokes(self, strokes: Iterable[Sequence[Point]]) -> None:
        self.strokes, self.picture = [list(stroke) for stroke in strokes if stroke], None
        self.image = QImage(SIDE, SIDE, QImage.Format.Format_Grayscale8)
        self.image.fill(0)
        for stroke in self.strokes:
            self._draw_stroke([stroke[0], *stroke])
        self._mark_changed()

    def set_picture(self, ink: ndarray) -> None:
        """It is rounded to bytes, so that it reads the same once it has been saved."""
        rows, columns = ink.shape
        levels = (ink * 255).round().astype(np.uint8)
        self.strokes, self.picture, grey = [], levels / np.float32(255), levels.tobytes()
        self.image = QImage(grey, columns, rows, columns, QImage.Format.Format_Grayscale8).copy()
        self._mark_changed()

    def saved_picture(self) -> SavedPicture | None:
        if self.picture is None:
            return None
        return SavedPicture(self.image.width(), ndarray_from_qimage(self.image).tobytes())

    def set_saved_picture(self, saved: SavedPicture | None) -> None:
        if saved:
            self.set_picture(np.frombuffer(saved.ink, np.uint8).reshape(-1, saved.columns) / 255)

    def begin_stroke(self, point: Point) -> None:
        if self.picture is not None:
            self.clear()
        self.strokes.append([point])
        self._draw_stroke([point, point])
        self._mark_changed()

    def extend_stroke(self, point: Point) -> None:
        if not self.strokes:  # it was cleared with the pen down
            self.begin_stroke(point)
        elif point != self.strokes[-1][-1]:
            self.strokes[-1].append(point)
            self._draw_stroke(self.strokes[-1][-2:])
            self._mark_changed()

    def take_back_stroke(self) -> None:
        self.set_strokes(self.strokes[:-1])

    def pixels(self, shape: tuple[int, int], centred: bool) -> ndarray:
        """What a network receives: a flat row of bytes."""
        if (shape, centred) not in self._pixels:
            ink = self._read_strokes() if self.picture is None else self.picture
            prepare = centre_digit if centred and ink.any() else squash
            self._pixels[shape, centred] = prepare(ink, shape)
        return self._pixels[shape, centred]

    def _read_strokes(self) -> ndarray:
        small = self.image.scaledToWidth(READ_SIDE, Qt.TransformationMode.SmoothTransformation)
        grey = small.convertToFormat(QImage.Format.Format_Grayscale8)
        return ndarray_from_qimage(grey) / np.float32(255)

    def _draw_stroke(self, points: list[Point]) -> None:
        """Piece by piece, so that a stroke is the same whether drawn or restored."""
        with QPainter(self.image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(paint.pen(QColor(Qt.GlobalColor.white), PEN * SIDE))
            for start, end in pairwise(points):
                if start == end:
                    painter.drawPoint(QPointF(*start) * SIDE)
                else:
                    painter.drawLine(QPointF(*start) * SIDE, QPointF(*end) * SIDE)

    def _mark_changed(self) -> None:
        self._pixels = {}
        self.changed.emit()
