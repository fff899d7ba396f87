"""Buttons that are pictures: of a set, of a feature, or of a brush's colour."""

from collections.abc import Callable, Iterable

from PyQt6.QtCore import QRectF, QSize
from PyQt6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from nnviz.ui.drawing import paint
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Button, Item, column, scrolling

CAPTION = 17
WIDEST = 360
Draw = Callable[[QPainter, QRectF], None]


class Tile(Button):
    """`draw` fills a square, in design units. Its owner lights it, from the session's state."""

    caption_size = 14

    def __init__(
        self, name: str, tip: str, on_click: Callable[[], object], draw: Draw, side: int = 0
    ) -> None:
        """With a `side` it is that small and has no caption; without, it shares out its row."""
        super().__init__(name, tip, on_click, kind="quiet", show_text=False)
        self.setCheckable(True)
        self._draw, self._side = draw, side
        across = QSizePolicy.Policy.Fixed if side else QSizePolicy.Policy.Ignored
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)

    def nextCheckState(self) -> None:
        """A click only asks."""

    def sizeHint(self) -> QSize:
        return QSize(look.px(self._side or 54), look.px(self._side or 54 + CAPTION))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(look.scale, look.scale)
            area = QRectF(0, 0, self.width() / look.scale, self.height() / look.scale)
            top = area.adjusted(0, 0, 0, 0 if self._side else -CAPTION)
            self._draw(painter, paint.square(top.center(), min(top.width(), top.height()) - 8))
            if not self._side:
                lit = self.isChecked()
                words = paint.Span(self.accessibleName(), "accent" if lit else "muted", lit)
                below = QRectF(1, top.bottom() - 3, area.width() - 2, CAPTION)
                paint.spans(painter, below, [words], self.caption_size, "centre")


class TileTab(QWidget):
    """Tiles in a grid, over other controls."""

    def lay_out(self, tiles: Iterable[Tile], *controls: Item, columns: int) -> None:
        grid = QGridLayout()
        grid.setSpacing(2)
        for index, tile in enumerate(tiles):
            grid.addWidget(tile, *divmod(index, columns))
            grid.setColumnStretch(index % columns, 1)
        self._area = scrolling(grid, *controls, spacing=7)
        self.setLayout(column(self._area))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In an enlarged panel they keep to the middle."""
        spare = max(self.width() - look.px(WIDEST), 0) // 2
        self._area.widget().setContentsMargins(spare, 0, spare, 0)
