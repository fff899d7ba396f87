"""One measure of a run: its present value, large, above a plot whose range follows the curves."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Literal

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.axes import round_up
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.model.motion import Glide
from nnviz.ui.model.numbers import number
from nnviz.ui.theme import look
from nnviz.ui.views.curves import ranges
from nnviz.ui.views.curves.ranges import Range
from nnviz.ui.widgets.controls import column
from nnviz.ui.widgets.plot import Plot, Series

LEAST_ACCURACY_SPAN = 0.02
LIVE_SECONDS = 0.044
HEADROOM = 0.015  # so that a line along an end of the range is not cut in half


class ChartHeading(Canvas):
    words = ("", "", "")  # the title, the value, and a note
    ink = "accent"  # of the value

    def __init__(self) -> None:
        super().__init__("Legend of the curves", height=46)

    def show_words(self, title: str, value: str, note: str) -> None:
        if (title, value, note) != self.words:
            self.words = (title, value, note)
            self.setAccessibleDescription(f"{title} {value}, {note}")
            self.update()

    def draw(self, painter: QPainter) -> None:
        (title, value, note), width = self.words, self.area.width()
        top = QRectF(2, 2, width - 4, 26)
        paint.text(painter, top, title, 17, align="left", bold=True)
        paint.text(painter, top, value, 28 if len(value) < 9 else 22, self.ink, "right", True)
        paint.text(
            painter,
            QRectF(2, 28, width, 18),
            paint.elided(note, width - 4),
            ink="muted",
            align="left",
        )


class Chart(QWidget):
    """The wheel zooms. A double click shows everything, and another follows the curves again."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.heading, self.plot = ChartHeading(), Plot(name)
        self.setLayout(column(self.heading, self.plot, spacing=0, stretch=(0, 1)))
        self.mode: Literal["following", "whole", "zoomed"] = "following"
        self.is_log = self.is_share = False
        self.reading = ("", "", "")  # the title, the value, and a note that outranks the range's
        self._series: Mapping[str, Series] = {}
        self._right, self._is_coarse = 1.0, False
        self._followed: Range | None = None
        self._glide = Glide(self, self._glide_on)
        self._drawn_at, self._is_live = 0.0, False
        # Left to itself, the plot is painted twice for each change of range.
        self.plot.setViewportUpdateMode(self.plot.ViewportUpdateMode.NoViewportUpdate)
        look.changed.connect(self._repaint)
        box = self.plot.item.vb
        box.setMouseEnabled(True, True)
        box.setLimits(minXRange=1e-4, minYRange=1e-9)
        box.sigRangeChangedManually.connect(self._take_zoom)
        self.plot.double_clicked.connect(self.toggle_whole)

    def set_scale(self, is_log: bool, is_share: bool) -> None:
        if (is_log, is_share) != (self.is_log, self.is_share):
            self.is_log, self.is_share, self._followed = is_log, is_share, None
            self.mode = "whole" if self.mode == "whole" else "following"
            self.plot.item.setLogMode(y=is_log)
            self.plot.set_titles("", "", percent=is_share)
            self._glide.move_to(())

    def show_series(
        self,
        series: Mapping[str, Series],
        right: float,
        is_coarse: bool = False,
        is_live: bool = False,
    ) -> None:
        """A `coarse` accuracy moves in steps too large to be worth closing in on. `live` curves
        are being trained, and leave training two frames in three of a change of range."""
        self._series, self._right, self._is_coarse = series, right, is_coarse
        self._is_live = is_live
        self.plot.show_series(series)
        self._repaint()
        self._choose_ranges()

    def show_reading(self, title: str, value: str, note: str) -> None:
        self.reading = (title, value, note)
        self.heading.show_words(title, value, note or self._about_range())

    def toggle_whole(self) -> None:
        self.mode = "following" if self.mode == "whole" else "whole"
        self._choose_ranges()

    def _choose_ranges(self) -> None:
        if self.mode != "zoomed":
            whole = self._whole()
            recent = self._values(lambda one: ranges.recent(np.asarray(one.x), np.asarray(one.y)))
            self._followed = (
                self._following(recent) if len(recent) > 4 and not self._is_coarse else None
            )
            shown = self._followed if self.mode == "following" and self._followed else whole
            before = self._glide.target
            self._glide.move_to((0, self._right, *shown), jump=not self.isVisible())
            if not self._glide.is_moving and self._glide.target is not before:
                self._apply_ranges()
        self.show_reading(*self.reading)

    def _values(self, of: Callable[[Series], np.ndarray]) -> np.ndarray:
        return ranges.finite(
            [of(one) for one in self._series.values() if one.in_range], self.is_log
        )

    def _following(self, values: np.ndarray) -> Range:
        if self.is_share:
            return ranges.following(values, self._followed, LEAST_ACCURACY_SPAN, (0, 1))
        if self.is_log:
            return ranges.following(values, self._followed, 0.3, (-math.inf, math.inf))
        return ranges.following(values, self._followed, max(values.max() / 10, 1e-9), (0, math.inf))

    def _whole(self) -> Range:
        values = self._values(lambda one: np.asarray(one.y, float))
        if self.is_share or not len(values):
            return 0, 1
        if self.is_log:
            return ranges.following(values, None, 1, (-math.inf, math.inf))
        return 0, round_up(max(values.max(), 1e-9), (1, 1.5, 2, 3, 4, 6, 8, 10))

    def _repaint(self) -> None:
        self.plot.viewport().update()

    def _glide_on(self) -> None:
        now = time.monotonic()
        if not (self._is_live and self._glide.is_moving and now < self._drawn_at + LIVE_SECONDS):
            self._drawn_at = now
            self._apply_ranges()

    def _apply_ranges(self) -> None:
        self._repaint()
        left, right, low, high = self._glide.value.tolist()
        room = (high - low) * HEADROOM
        self.plot.setRange(
            xRange=(left - (right - left) * 0.025, right * 1.025),
            yRange=(low - room, high + room),
            padding=0,
        )

    def _take_zoom(self) -> None:
        self.mode = "zoomed"
        self._repaint()
        self._glide.move_to(np.ravel(self.plot.viewRange()), jump=True)
        self.show_reading(*self.reading)

    def _about_range(self) -> str:
        scale = "log scale" * self.is_log
        if self.mode == "zoomed":
            return "zoomed in" + ": double-click to see all" * (not look.presenting)
        if self.mode == "whole" or not self._followed or self.is_log:
            return ", ".join(filter(None, (scale, "the whole run" * (self.mode == "whole"))))
        low, high = self._followed
        if self.is_share:
            return f"zoomed in to {low * 100:.4g}–{high * 100:.4g} %" * (low > 0 or high < 1)
        return f"zoomed in to {number(low)}–{number(high)}" * bool(
            low > 0 or high < self._whole()[1] / 1.5
        )
