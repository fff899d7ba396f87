"""Compares every text on screen with the room that it has, on widgets and canvases alike."""

from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from PyQt6.QtCore import QPoint, QPointF, QRectF
from PyQt6.QtWidgets import QAbstractButton, QComboBox, QLabel, QScrollArea, QWidget

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import CachedDrawing
from nnviz.ui.theme import SMALLEST_TEXT, look

SLACK = 1.5  # pixels


class Text(NamedTuple):
    words: str
    place: QRectF  # in the window
    pixels: float
    widget: QWidget
    overflows: bool


def faults(window, users_words=False):
    """What is clipped, cut short, overlapping or too small. Users' own long names may be cut."""
    texts = [text for text in (*_painted(window), *_on_widgets(window)) if text.words.strip()]
    found = []
    for text in texts:
        owner = text.widget.accessibleName()[:30] or type(text.widget).__name__
        who = f"{text.words[:50]!r} in {owner}"
        if text.overflows or not _is_within_parents(text):
            found.append(f"clipped: {who}")
        if "…" in text.words.strip("… ") and " … " not in text.words and not users_words:
            found.append(f"cut short: {who}")
        if text.pixels < SMALLEST_TEXT * look.scale - 0.6:
            found.append(f"small ({text.pixels:.0f} px): {who}")
    for one, other in combinations(texts, 2):
        if _ink(one).intersects(_ink(other)):
            found.append(f"overlap: {one.words[:40]!r} and {other.words[:40]!r}")
    for area in window.findChildren(QScrollArea):
        if (
            area.isVisible()
            and area.verticalScrollBar().maximum()
            and not area.property("may_scroll")
        ):
            found.append(f"scrolls by {area.verticalScrollBar().maximum()} px")
    return list(dict.fromkeys(found))


def _ink(text):
    """A line's box has room above and below its letters."""
    spare = 0.24 * text.pixels
    return text.place.adjusted(SLACK, spare, -SLACK, -spare)


def _is_within_parents(text):
    widget = text.widget
    while widget and not isinstance(widget.parentWidget(), QScrollArea):
        if not _place(widget).contains(_ink(text)):
            return False
        widget = None if widget.isWindow() else widget.parentWidget()
    return True


def _place(widget):
    return QRectF(widget.rect().translated(widget.mapTo(widget.window(), QPoint())))


def _painted(window):
    texts, write = [], paint.text

    def note(painter, rect, words, size=14, ink="text", align="centre", bold=False, wrap=False):
        write(painter, rect, words, size, ink, align, bold, wrap)
        if isinstance(widget := painter.device(), QWidget):
            box = QRectF(
                QPointF(), paint.wrapped_size(words, rect.width() if wrap else 1e6, size, bold)
            )
            box.moveCenter(rect.center())
            box.moveLeft(
                rect.left()
                + (rect.width() - box.width()) * {"left": 0, "centre": 0.5, "right": 1}[align]
            )
            to_widget = painter.worldTransform()
            place = to_widget.mapRect(box).translated(_place(widget).topLeft())
            pixels = round(size) * abs(complex(to_widget.m11(), to_widget.m12()))
            texts.append(Text(words, place, pixels, widget, False))

    def uncached(self, painter, size, key, whole, more=None):
        whole(painter)

    with patch.object(paint, "text", note), patch.object(CachedDrawing, "draw", uncached):
        window.grab()
    return list({(text.words, text.place.getRect()): text for text in texts}.values())


def _on_widgets(window):
    for widget in window.findChildren((QLabel, QAbstractButton, QComboBox)):
        if (
            not widget.isVisible()
            or widget.window() is not window
            or widget.visibleRegion().isEmpty()
        ):
            continue
        place, metrics = _place(widget), widget.fontMetrics()
        words = widget.currentText() if isinstance(widget, QComboBox) else widget.text()
        if not isinstance(widget, QLabel):
            if "paintEvent" in vars(type(widget)):
                continue  # it writes with `paint`
            overflows = widget.sizeHint().width() - look.px(8) > widget.width()
        elif widget.wordWrap():
            overflows = widget.heightForWidth(widget.width()) > widget.height() + SLACK
        else:
            overflows = metrics.size(0, words).width() > widget.width() + SLACK
        yield Text(words, place, widget.font().pixelSize(), widget, overflows)
