"""Small strokes of the brush that every canvas uses. Colours are tokens, or QColors."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6 import sip
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFontMetricsF, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from nnviz.ui.theme import colour, font

Ink = str | QColor
Align = Literal["left", "centre", "right"]

STRAND_PITCH = 0.85  # device pixels

_Flag = Qt.AlignmentFlag
_ALIGN = {
    name: int(flag | _Flag.AlignVCenter)
    for name, flag in [
        ("left", _Flag.AlignLeft),
        ("centre", _Flag.AlignHCenter),
        ("right", _Flag.AlignRight),
    ]
}
_NO_CLIP, _WRAP = int(Qt.TextFlag.TextDontClip), int(Qt.TextFlag.TextWordWrap)


class Span(NamedTuple):
    """A stretch of a line of text."""

    text: str
    ink: str = "text"
    bold: bool = False


def as_colour(ink: Ink) -> QColor:
    return colour(ink) if isinstance(ink, str) else ink


def pen(ink: Ink, width: float = 1.0, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(as_colour(ink), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def grown(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(-by, -by, by, by)


@lru_cache(maxsize=4096)
def text_width(words: str, size: float = 14, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(words)


def elided(words: str, width: float, size: float = 14, bold: bool = False) -> str:
    if text_width(words, size, bold) <= width:
        return words
    return QFontMetricsF(font(size, bold)).elidedText(words, Qt.TextElideMode.ElideRight, width)


def text(
    painter: QPainter,
    rect: QRectF,
    words: str,
    size: float = 14,
    ink: Ink = "text",
    align: Align = "centre",
    bold: bool = False,
    wrap: bool = False,
) -> None:
    """Plain text, centred vertically. It is not clipped to the rectangle."""
    painter.setFont(font(size, bold))
    painter.setPen(as_colour(ink))
    painter.drawText(rect, _ALIGN[align] | _NO_CLIP | (_WRAP if wrap else 0), words)


def spans_width(line: Sequence[Span], size: float) -> float:
    return sum(text_width(span.text, size, span.bold) for span in line)


def spans(
    painter: QPainter, rect: QRectF, line: Sequence[Span], size: int, align: Align = "left"
) -> None:
    """A line in several colours, made smaller if it would not fit."""
    width = spans_width(line, size)
    if width > rect.width():
        size = max(8, int(size * rect.width() / width))
        width = spans_width(line, size)
    x = rect.left() + (rect.width() - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
    for span in line:
        painter.setFont(font(size, span.bold))
        painter.setPen(colour(span.ink))
        painter.drawText(QPointF(x, rect.center().y() + size * 0.36), span.text)
        x += text_width(span.text, size, span.bold)


def _dress(painter: QPainter, fill: Ink | None, outline: Ink | None, width: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen if outline is None else pen(outline, width))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else as_colour(fill))


def box(
    painter: QPainter,
    rect: QRectF,
    fill: Ink | None = None,
    outline: Ink | None = None,
    radius: float = 0,
    width: float = 1.0,
) -> None:
    _dress(painter, fill, outline, width)
    painter.drawRoundedRect(rect, radius, radius)


def disc(
    painter: QPainter,
    rect: QRectF,
    fill: Ink | None = None,
    outline: Ink | None = None,
    width: float = 1.0,
) -> None:
    _dress(painter, fill, outline, width)
    painter.drawEllipse(rect)


def line(
    painter: QPainter,
    start: QPointF,
    end: QPointF,
    ink: Ink,
    width: float = 1,
    dashed: bool = False,
) -> None:
    painter.setPen(pen(ink, width, dashed))
    painter.drawLine(start, end)


def segments(painter: QPainter, ends: ndarray) -> None:
    """Many lines with the present pen in one call. Each row is x0, y0, x1, y1."""
    if len(ends):
        lines: Any = sip.array(QLineF, len(ends))  # type: ignore[call-arg]
        np.frombuffer(lines, np.float64)[:] = ends.ravel()
        painter.drawLines(lines)


def strands(painter: QPainter, ends: ndarray) -> None:
    """Like `segments`, but on screen each is hairlines side by side, which is many times faster."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        segments(painter, ends)
        return
    pixels_per_unit = painter.deviceTransform().m11()
    count = max(1, round(painter.pen().widthF() * pixels_per_unit))
    offsets = (np.arange(count) - (count - 1) / 2) * STRAND_PITCH / pixels_per_unit
    steep = np.abs(ends[:, 3] - ends[:, 1]) > np.abs(ends[:, 2] - ends[:, 0])
    sideways = np.where(steep[:, None], (1, 0, 1, 0), (0, 1, 0, 1))
    painter.setPen(QPen(painter.pen().color(), 0))
    segments(painter, (ends + offsets[:, None, None] * sideways).reshape(-1, 4))


def polygon(points: ndarray) -> QPolygonF:
    """From rows of x, y."""
    return QPolygonF([QPointF(x, y) for x, y in points.tolist()])


def curve(painter: QPainter, x: ndarray, y: ndarray, ink: Ink, width: float) -> None:
    painter.setPen(pen(ink, width))
    painter.drawPolyline(polygon(np.column_stack([x, y])))


def image(pixels: ndarray) -> QImage:
    """From rows of 0xAARRGGBB, as the colour scales give them."""
    height, width = pixels.shape
    data = np.ascontiguousarray(pixels, np.uint32).tobytes()
    return QImage(data, width, height, 4 * width, QImage.Format.Format_RGB32).copy()


def picture(painter: QPainter, rect: QRectF, drawn: QImage, smooth: bool = False) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    painter.drawImage(rect, drawn)


def readable_on(fill: QColor) -> QColor:
    """The text colour or its opposite, whichever stands out more against this fill."""

    def brightness(shade: QColor) -> float:
        return 0.3 * shade.redF() + 0.59 * shade.greenF() + 0.11 * shade.blueF()

    choices = colour("text"), colour("surface")
    return max(choices, key=lambda ink: abs(brightness(ink) - brightness(fill)))
