"""Any widget as a PNG or an SVG, without controls and in a shape fit for a page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PyQt6.QtCore import QBuffer, QEvent, QMimeData, QPoint, QRect, QSize
from PyQt6.QtGui import QGuiApplication, QImage, QPainter, QPicture, QRegion
from PyQt6.QtSvg import QSvgGenerator
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QWidget,
)

from nnviz.files.atomic import replacing
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.model.motion import Tween
from nnviz.ui.theme import FONT, colour, look

PNG_SCALE = 3  # pixels to a design unit: sharp when stretched over a slide
MARGIN = 8
PAGE_WIDTH = 900  # in design units
SHAPES = (0.4, 1.15)  # the least and the most height, as shares of the width
CONTROLS = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
FALLBACK_FONTS = "Helvetica, Arial, sans-serif"


@contextmanager
def _as_figure(widget: QWidget) -> Iterator[None]:
    """Nothing is painted on screen meanwhile, so the user sees none of this."""
    parts = widget.findChildren(QWidget)
    controls = [
        p
        for p in parts
        if not p.isHidden() and (isinstance(p, CONTROLS) or p.property("is_control"))
    ]
    size, focus = widget.size(), QApplication.focusWidget()
    share = size.height() / max(size.width(), 1)
    limits = widget.minimumSize(), widget.maximumSize()
    if not SHAPES[0] <= share <= SHAPES[1]:
        widget.setFixedSize(QSize(PAGE_WIDTH, round(PAGE_WIDTH * 0.5)) * look.scale)
    canvases = widget.findChildren(Canvas)
    try:
        for canvas in canvases:
            canvas.is_figure = True
        for _ in range(2):  # a new size may bring some back
            for control in controls:
                control.hide()
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for tween in widget.findChildren(Tween):
            tween.finish()
        yield
    finally:
        for canvas in canvases:
            canvas.is_figure = False
        for control in controls:
            control.show()
        widget.setMinimumSize(limits[0])
        widget.setMaximumSize(limits[1])
        widget.resize(size)
        if focus:
            focus.setFocus()


def as_image(widget: QWidget) -> QImage:
    with _as_figure(widget):
        return _image(widget)


def as_svg(widget: QWidget) -> bytes:
    with _as_figure(widget):
        return _svg(widget)


def _image(widget: QWidget) -> QImage:
    ratio = max(PNG_SCALE / look.scale, 1)
    image = QImage(_padded(widget) * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        _render(widget, painter)
    image.setDevicePixelRatio(1)
    return image


def as_png(widget: QWidget) -> bytes:
    buffer = QBuffer()
    as_image(widget).save(buffer, "PNG")
    return buffer.data().data()


def _svg(widget: QWidget) -> bytes:
    buffer, size = QBuffer(), _padded(widget)
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setTitle("nnviz")
    generator.setDescription(widget.accessibleName() or "A picture from nnviz")
    generator.setSize(size)
    generator.setViewBox(QRect(QPoint(), size))
    generator.setResolution(QPicture().logicalDpiX())  # or the plots' axes come out smaller
    with QPainter(generator) as painter:
        _render(widget, painter)
    family = f'font-family="{FONT}'
    return buffer.data().data().decode().replace(family, f"{family}, {FALLBACK_FONTS}").encode()


def save_picture(widget: QWidget, path: Path) -> None:
    with replacing(path) as file:
        file.write(as_svg(widget) if path.suffix.lower() == ".svg" else as_png(widget))


def copy_png(widget: QWidget) -> None:
    QGuiApplication.clipboard().setImage(as_image(widget))


def copy_svg(widget: QWidget) -> None:
    drawing, contents = as_svg(widget), QMimeData()
    contents.setData("image/svg+xml", drawing)
    contents.setText(drawing.decode())
    QGuiApplication.clipboard().setMimeData(contents)


def _padded(widget: QWidget) -> QSize:
    return widget.size() + QSize(2 * MARGIN, 2 * MARGIN)


def _render(widget: QWidget, painter: QPainter) -> None:
    painter.fillRect(QRect(QPoint(), _padded(widget)), colour("surface"))
    widget.render(painter, QPoint(MARGIN, MARGIN), QRegion(), QWidget.RenderFlag.DrawChildren)
