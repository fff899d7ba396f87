"""The cost against the steps. Under the mouse, it reads out each curve."""

import numpy as np
from numpy import ndarray
from PyQt6.QtWidgets import QMenu

from nnviz.descent.run import Descent, Racer
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.base_views import DescentPlot, racer_ink
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.views.curves.chart import Chart
from nnviz.ui.views.curves.ranges import room_ahead
from nnviz.ui.widgets.controls import column, stand_in_for
from nnviz.ui.widgets.plot import LABEL_GAP, Series
from nnviz.ui.widgets.popup import add_tick

MOST_DRAWN_POINTS = 300
MOST_DOTS = 20


def step_name(descent: Descent) -> str:
    return "Examples" if descent.settings.mode == "batches" else "Steps"


class CostCurves(DescentPlot):
    def __init__(self, session: DescentSession) -> None:
        super().__init__(session)
        self.chart = Chart("Cost against steps")
        self.chart.mode = "whole"  # a run is short, and its first steps are the telling ones
        self.chart.plot.pointed.connect(self._point_at)
        stand_in_for(self.chart.heading, "key-to-the-curves cost")
        self.setLayout(column(self.chart))
        self._pointed: float | None = None

    def offer_options(self, menu: QMenu) -> None:
        is_log = self.chart.is_log
        add_tick(menu, "Cost on a log scale", is_log, lambda: self.set_log(not is_log))

    def set_log(self, is_log: bool) -> None:
        self.chart.set_scale(is_log, False)
        self.refresh()

    def fill(self, shown: Descent) -> None:
        previous, is_race = self.session.previous_run, len(shown.racers) > 1
        right = round(room_ahead(max(shown.steps, 10, min(previous.steps, 50) if previous else 0)))
        step = shown.steps if self._pointed is None else round(self._pointed)
        step, series = min(max(step, 0), shown.steps), {}
        for index, racer in enumerate(previous.racers if previous else ()):
            x, y = _thinned(racer, right)
            label = "" if is_race else "run before"
            series[f"previous {index}"] = Series(x, y, "outline", 1.2, "line", False, label)
        costs = [r.costs[min(step // (r.batch or 1), r.updates)] for r in shown.racers]
        names = (
            [racer.title for racer in shown.racers] if is_race else ["this run" * bool(previous)]
        )
        for index, racer in enumerate(shown.racers):
            (x, y), ink = _thinned(racer, right), racer_ink(index)
            label = number(costs[index]) if is_race and self._pointed is not None else names[index]
            series[f"curve {index}"] = Series(x, y, ink, 3, label=label)
            dotted = slice(None if right <= MOST_DOTS and not is_race else -1, None)
            series[f"dots {index}"] = Series(x[dotted], y[dotted], ink, 8, "dots")
        if self._pointed is not None:
            series["cursor"] = Series([step], [1], style="cursor", in_range=False)
        unit, best = step_name(shown).lower(), int(np.argmin(costs))
        labels = [*names, "run before" * bool(previous)]
        widths = [paint.text_width(unit) + 10, *(paint.text_width(it, bold=True) for it in labels)]
        self.chart.plot.keep_room_for_labels(max(widths) + LABEL_GAP + 2, unit)
        self.chart.show_series(series, right, False)
        self.chart.heading.ink = racer_ink(best)
        note = (
            "" if self._pointed is None else f"after {step:,} {unit[: -1 if step == 1 else None]}"
        )
        self.chart.show_reading("Best cost" if is_race else "Cost", number(costs[best]), note)

    def _point_at(self, step: float | None) -> None:
        self._pointed = step
        self.refresh()


def _thinned(racer: Racer, right: int) -> tuple[ndarray, ndarray]:
    last = min(racer.updates, right // (racer.batch or 1))
    stride = last // MOST_DRAWN_POINTS | 1  # odd, so that an oscillation still shows
    drawn = np.append(np.arange(0, last, stride), last)
    return drawn * (racer.batch or 1), racer.costs[drawn]
