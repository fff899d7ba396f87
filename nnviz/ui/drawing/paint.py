"""The text, shapes and pictures that every canvas draws. Colours are tokens, or QColors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6 import sip
from PyQt6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PyQt6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPen,
    QPolygonF,
    QStaticText,
    qGray,
)

from nnviz.ui.theme import SMALLEST_TEXT, colour, font, look

Flag = Qt.AlignmentFlag
Ink = str | QColor
Align = Literal["left", "centre", "right"]

_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}  # of the spare width
_FLAGS = {"left": Flag.AlignLeft, "centre": Flag.AlignHCenter, "right": Flag.AlignRight}
_WRAPPED = Flag.AlignVCenter | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextWordWrap


class Span(NamedTuple):
    """A stretch of a line of text."""

    text: str
    ink: str = "text"
    bold: bool = False


def is_on_screen(painter: QPainter) -> bool:
    """As opposed to writing an SVG."""
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


@contextmanager
def saved(painter: QPainter, clip: QRectF | None = None) -> Iterator[None]:
    painter.save()
    if clip:
        painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
    yield
    painter.restore()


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
    """Names often differ only in their ends, so it is the middle that goes."""
    if text_width(words, size, bold) <= width:
        return words
    return QFontMetricsF(font(size, bold)).elidedText(words, Qt.TextElideMode.ElideMiddle, width)


@lru_cache(maxsize=256)
def wrapped_size(words: str, width: float, size: float = 14, bold: bool = False) -> QSizeF:
    room = QRectF(0, 0, width, 0)
    return QFontMetricsF(font(size, bold)).boundingRect(room, _WRAPPED, words).size()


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
    if wrap:
        painter.drawText(rect, _FLAGS[align] | _WRAPPED, words)
    else:
        shaped, width, height = _shaped(words, round(size), bold)
        x = rect.left() + (rect.width() - width) * _SHARE_BEFORE[align]
        painter.drawStaticText(QPointF(x, rect.top() + (rect.height() - height) / 2), shaped)


@lru_cache(maxsize=4096)
def _shaped(words: str, size: int, bold: bool) -> tuple[QStaticText, float, float]:
    """Shaping is most of the cost of text, and the same few numbers keep coming back."""
    shaped = QStaticText(words.replace("\n", " "))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped, text_width(words, size, bold), QFontMetricsF(font(size, bold)).height()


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
    rest = rect.translated((rect.width() - width) * _SHARE_BEFORE[align], 0)
    for span in line:
        text(painter, rest, span.text, size, span.ink, "left", span.bold)
        rest.translate(text_width(span.text, size, span.bold), 0)


def spans_on_two_lines(painter: QPainter, rect: QRectF, line: Sequence[Span], size: int) -> None:
    """On one, at up to this size, if it can be read there."""
    if spans_width(line, SMALLEST_TEXT + 1.5) <= rect.width():
        spans(painter, rect, line, size)
        return

    # Best at a gap, and otherwise where the halves are alike.
    def cost(cut: int) -> float:
        longer = max(spans_width(half, SMALLEST_TEXT + 1) for half in (line[:cut], line[cut:]))
        return longer - rect.width() * (line[cut].text.isspace() and longer <= rect.width())

    cut, half = min(range(len(line)), key=cost), rect.adjusted(0, 0, 0, -rect.height() / 2)
    spans(painter, half, line[:cut], SMALLEST_TEXT + 1)
    rest = line[cut + line[cut].text.isspace() :]
    spans(painter, half.translated(0, half.height()), rest, SMALLEST_TEXT + 1)


def _set_style(painter: QPainter, fill: Ink | None, outline: Ink | None, width: float) -> None:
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
    _set_style(painter, fill, outline, width)
    painter.drawRoundedRect(rect, radius, radius)


def disc(
    painter: QPainter,
    rect: QRectF,
    fill: Ink | None = None,
    outline: Ink | None = None,
    width: float = 1.0,
) -> None:
    if fill is not None and outline is not None and as_colour(fill).alpha() == 255:
        disc(painter, grown(rect, width / 2), outline)  # two fills are quicker than one stroke
        rect, outline = grown(rect, -width / 2), None
    _set_style(painter, fill, outline, width)
    painter.drawEllipse(rect)


def discs(painter: QPainter, rects: Sequence[QRectF], fills: Sequence[QColor], rim: float) -> None:
    """Many outlined discs, more quickly than one by one."""
    _set_style(painter, "outline", None, 0)
    for rect in rects:
        painter.drawEllipse(grown(rect, rim / 2))
    for rect, fill in zip(rects, fills, strict=True):
        painter.setBrush(fill)
        painter.drawEllipse(grown(rect, -rim / 2))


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
    """Many lines with the present pen in one call. Each row is x0, y0, x1, y1.

    Their ends are square, because Qt draws wide lines with round ones 25 times more slowly.
    """
    if len(ends):
        square_ended = painter.pen()
        square_ended.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.setPen(square_ended)
        lines: Any = sip.array(QLineF, len(ends))  # type: ignore[call-arg]
        np.frombuffer(lines, np.float64)[:] = ends.ravel()
        painter.drawLines(lines)


def polygon(points: ndarray) -> QPolygonF:
    """From rows of x, y."""
    return QPolygonF([QPointF(x, y) for x, y in points.tolist()])


def curve(painter: QPainter, points: ndarray, ink: Ink, width: float) -> None:
    """Joins rows of x, y. Separate segments are many times quicker than one wide polyline."""
    painter.setPen(pen(ink, width))
    segments(painter, np.hstack([points[:-1], points[1:]]))


def s_curves(starts: ndarray, ends: ndarray, pieces: int) -> ndarray:
    """Curves that leave and arrive level: shape (curves, pieces + 1, 2). One piece is straight."""
    t = np.linspace(0, 1, pieces + 1)
    along = np.column_stack([1.5 * t - 1.5 * t**2 + t**3, 3 * t**2 - 2 * t**3])
    return starts[:, None] + (ends - starts)[:, None] * along


def curves(painter: QPainter, points: ndarray) -> None:
    """Many, with the present pen, from shape (curves, points, 2)."""
    segments(painter, np.concatenate([points[:, :-1], points[:, 1:]], axis=2).reshape(-1, 4))


def blend(ink: Ink, strength: float) -> QColor:
    """The ink faded into the stage. Unlike a translucent one, it hides the joints of a curve."""
    return _blend(look.theme, as_colour(ink).rgb(), round(strength * 64))


@lru_cache(maxsize=1024)
def _blend(theme: str, rgb: int, strength: int) -> QColor:
    pairs = zip(colour("surface").getRgb(), QColor(rgb).getRgb(), strict=True)
    return QColor(*(round(under + (over - under) * strength / 64) for under, over in pairs))


def dots(painter: QPainter, points: ndarray, ink: Ink, side: float) -> None:
    _set_style(painter, ink, None, 0)
    for x, y in (points - side / 2).tolist():
        painter.drawEllipse(QRectF(x, y, side, side))


def arrow(painter: QPainter, start: QPointF, end: QPointF, ink: Ink, width: float = 3) -> None:
    if (length := QLineF(start, end).length()) >= 3:
        back = (start - end) * min(4.2 * width / length, 1)
        side = QPointF(-back.y(), back.x()) * 0.48
        line(painter, start, end + back, ink, width * look.line_weight)
        _set_style(painter, ink, None, 0)
        painter.drawPolygon(QPolygonF([end, end + back + side, end + back - side]))


def image(pixels: ndarray) -> QImage:
    """From rows of 0xAARRGGBB, as the colour scales give them."""
    height, width = pixels.shape
    data = np.ascontiguousarray(pixels, np.uint32).tobytes()
    return QImage(data, width, height, 4 * width, QImage.Format.Format_RGB32).copy()


def picture(painter: QPainter, rect: QRectF, drawn: QImage, smooth: bool = False) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    if not smooth and not is_on_screen(painter):  # most viewers of SVG would blur the cells
        drawn = drawn.scaled((rect.size() * 3).toSize().expandedTo(drawn.size()))
    painter.drawImage(rect, drawn)


class Strip:
    """Many small pictures held in one image, which is much quicker to make than one for each."""

    def __init__(self, pictures: ndarray) -> None:
        """From pixels of shape (pictures, height, width)."""
        _, self._height, self._width = pictures.shape
        self._image = image(pictures.reshape(-1, self._width))

    def draw(self, painter: QPainter, places: Mapping[int, QRectF], smooth: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # crisper, and quicker
        on_screen = is_on_screen(painter)
        for index, rect in places.items():
            part = QRectF(0, index * self._height, self._width, self._height)
            if on_screen:
                painter.drawImage(rect, self._image, part)
            else:  # Qt's SVG writer would put the whole strip in each place
                painter.drawImage(rect, self._image.copy(part.toRect()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def readable_on(fill: QColor) -> QColor:
    """The text colour or its opposite, whichever stands out more against this fill."""
    level, choices = qGray(fill.rgb()), (colour("text"), colour("surface"))
    return max(choices, key=lambda ink: abs(qGray(ink.rgb()) - level))
