"""The app's icons, coloured by the theme."""

from functools import lru_cache
from importlib.resources import files

from PyQt6.QtCore import QByteArray, Qt
from PyQt6.QtGui import QIcon, QPainter, QPixmap
from PyQt6.QtSvg import QSvgRenderer

from nnviz.ui.theme import colour

ICONS = files("nnviz.resources") / "icons"


def icon(name: str, token: str = "text") -> QIcon:
    return _icon(name, colour(token).name())


@lru_cache(maxsize=128)
def _icon(name: str, tint: str) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_text("utf-8").replace("currentColor", tint)
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.encode())).render(painter)
    return QIcon(pixmap)
