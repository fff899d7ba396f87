"""Any widget as a PNG or an SVG, without the buttons that give commands."""

from pathlib import Path

from PyQt6.QtCore import QBuffer, QMimeData, QPoint, QRect, QSize
from PyQt6.QtGui import QGuiApplication, QImage, QPainter, QPicture, QRegion
from PyQt6.QtSvg import QSvgGenerator
from PyQt6.QtWidgets import QAbstractButton, QWidget

from nnviz.files.atomic import replacing
from nnviz.ui.theme import FONT, colour, look

PNG_SCALE = 3  # pixels to a design unit: sharp when stretched over a slide
MARGIN = 8
FALLBACK_FONTS = "Helvetica, Arial, sans-serif"


def as_image(widget: QWidget) -> QImage:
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


def as_svg(widget: QWidget) -> bytes:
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
    region = QRegion(widget.rect())
    for button in widget.findChildren(QAbstractButton):
        if button.isVisibleTo(widget) and not button.isCheckable():  # a switch shows a value
            region -= button.visibleRegion().translated(button.mapTo(widget, QPoint()))
    corner = region.boundingRect().topLeft() + QPoint(MARGIN, MARGIN)
    widget.render(painter, corner, region, QWidget.RenderFlag.DrawChildren)
