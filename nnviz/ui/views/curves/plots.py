"""Accuracy and cost over a run, with earlier runs behind. Dragging along them rewinds."""

import time
from functools import lru_cache

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QPainter, QResizeEvent
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.training.history import Point
from nnviz.training.runs import Run, name_runs
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.model.numbers import number, score_text
from nnviz.ui.model.session import MOST_EARLIER_RUNS
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Dropdown, column, explain, row
from nnviz.ui.widgets.plot import Plot, Series

AXES = {"epochs": "Epochs", "updates": "Updates", "seconds": "Seconds"}
TWO_PLOTS_WIDTH = 380
MOST_DRAWN_POINTS = 120
REDRAW_SECONDS = 0.07  # the two plots take turns
TRAIN_INK, HELD_INK, CHANGE_INK = "outline", "accent", "text"

Entry = tuple[str, str, bool]  # words, the ink of their sample if any, and whether it is dashed


def run_ink(index: int) -> str:
    """The colour of an earlier run."""
    return look.tokens.series[(0, 2, 3, 7, 4)[index]]


@lru_cache(maxsize=2 * MOST_EARLIER_RUNS)
def _columns(run: Run) -> dict[str, ndarray]:
    """The history by field, thinned to what a plot can show. The first and last points stay."""
    history, stride = run.history, len(run.history) // MOST_DRAWN_POINTS + 1
    points = [*history[:20], *history[20:-1:stride], *history[20:][-1:]]
    return dict(zip(Point._fields, np.array(points).reshape(-1, len(Point._fields)).T, strict=True))


class CurveLegend(Canvas):
    """The legend of the plots; under the mouse, their readout."""

    def __init__(self) -> None:
        super().__init__("Legend of the curves", height=22)
        self.entries: list[Entry] = []

    def show_entries(self, entries: list[Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription(", ".join(words for words, _, _ in entries))
            self.update()

    def draw(self, painter: QPainter) -> None:
        area, x = self.area, 8.0
        for words, ink, dashed in self.entries:
            if x + 50 > area.width():
                break
            if ink:
                y = area.center().y()
                paint.line(
                    painter, QPointF(x, y), QPointF(x + 16, y), ink, 1.5 if dashed else 3, dashed
                )
                x += 23
            words = paint.elided(words, area.width() - x, 13)
            paint.text(painter, QRectF(x, 0, 0, area.height()), words, 13, "text", "left")
            x += paint.text_width(words, 13) + 16


class Curves(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("curves")
        explain(self, "Curves", "Drag along the curves, or use the arrow keys, to go back in time")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._view_model, self._session = view_model, view_model.session
        self.axis = "epochs"
        self.axis_choice = Dropdown(
            "Time axis", "What the curves are plotted against", AXES, "quiet"
        )
        self.axis_choice.chosen.connect(self.set_axis)
        self.key = CurveLegend()
        self.plots = {"score": Plot("Accuracy plot"), "cost": Plot("Cost plot")}
        for plot in self.plots.values():
            plot.pointed.connect(self._point_at)
            plot.dragged.connect(self.rewind_to)
        self.setLayout(
            column(row(self.key, self.axis_choice), row(*self.plots.values()), spacing=0)
        )
        self.layout().setStretch(1, 1)
        self._pointer: float | None = None
        self._drawn: dict[str, tuple] = {}
        self._turn, self._due = 0, 0.0
        look.changed.connect(self._redraw)
        view_model.watch(self, self._show)

    def set_axis(self, axis: str) -> None:
        self.axis = axis
        self.axis_choice.show_choice(axis)
        self._show(self._view_model.scene)

    def rewind_to(self, x: float) -> None:
        session = self._session
        moments = (*session.timeline.states, session.tip)
        nearest = min(moments, key=lambda state: abs(getattr(state, self.axis) - x))
        if nearest.updates != session.state.updates or (
            session.running and nearest is not session.tip
        ):
            session.rewind(nearest)
        if moments[0].updates and x < getattr(moments[0], self.axis):
            session.refuse(
                f"This run's weights before epoch {number(round(moments[0].epochs, 2))} were not "
                "saved, only its curves. Reset starts it again."
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """One readable plot is better than two slivers."""
        self.plots["cost"].setVisible(self.width() > look.px(TWO_PLOTS_WIDTH))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.key.show_entries([("← and → go back and on in time", "accent", False)])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._show_key()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, keys = self._session, Qt.Key
        moments = (*session.timeline.states, session.tip)
        earlier = [state for state in moments if state.updates < session.state.updates]
        later = [state for state in moments if state.updates > session.state.updates]
        choices = {
            keys.Key_Left: earlier[-1:],
            keys.Key_Right: later[:1],
            keys.Key_Home: earlier[:1],
            keys.Key_End: later[-1:],
        }
        event.setAccepted(event.key() in choices)
        for state in choices.get(event.key(), ()):  # type: ignore[call-overload]
            session.rewind(state)

    def _redraw(self) -> None:
        self._drawn.clear()

    def _point_at(self, x: float | None) -> None:
        self._pointer = x
        self._show_key()

    def _show(self, scene: Scene) -> None:
        session, now = self._session, time.monotonic()
        if session.running and now < self._due:
            return
        self._due, self._turn = now + REDRAW_SECONDS, 1 - self._turn
        tip, rewound = session.tip, session.state.updates if session.ahead else None
        wanted = (len(tip.history), tip.latest, tip.periods, session.runs, self.axis, rewound)
        for turn, what in enumerate(self.plots):
            if (turn == self._turn or not session.running) and self._drawn.get(what) != wanted:
                self._drawn[what] = wanted
                self._draw(what)
        self._show_key()

    def _earlier(self) -> list[tuple[int, Run]]:
        """Accuracy and error cannot share an axis."""
        kind = self._session.state.dataset.is_regression
        return [(at, run) for at, run in enumerate(self._session.runs) if run.is_regression == kind]

    def _draw(self, what: str) -> None:
        session, data, plot = self._session, self._session.tip.dataset, self.plots[what]
        present = Run.of(session.tip)
        own = _columns.__wrapped__(present)
        series: dict[str, Series] = {}

        def add(name: str, run: Run, columns: dict[str, ndarray], ink: str, width: float) -> None:
            x, y = columns[self.axis], columns[f"{'held' if run.has_held_out else 'train'}_{what}"]
            series[name] = Series(x, y, ink, width)
            if changes := [getattr(period, self.axis) for period in run.periods[1:]]:
                ink = CHANGE_INK if run is present else ink
                heights = np.interp(changes, x, y)
                series[f"{name} changes"] = Series(changes, heights, ink, 2, "marks")

        for index, run in self._earlier():
            if what == "score" or run.experiment.cost == present.experiment.cost:  # comparable
                add(f"run {index}", run, _columns(run), run_ink(index), 1.6)
        if data.held_out:
            series["train"] = Series(own[self.axis], own[f"train_{what}"], TRAIN_INK, 1.8)
        add("held", present, own, HELD_INK, 2.6)
        if latest := session.tip.latest:  # off the curve, once the network has been edited
            value = getattr(latest, f"{'held' if data.held_out else 'train'}_{what}")
            series["dot"] = Series(own[self.axis][-1:], [value], HELD_INK, 8, "dots")
        is_accuracy = what == "score" and not data.is_regression
        right, top = {"updates": 10, "epochs": 1}.get(self.axis, 0), 0.01  # at the least
        if what == "score":
            right = max(right, *(np.max(one.x, initial=0) for one in series.values()))
            guess = data.guessing_score()
            series = {"guess": Series([0, right], [guess, guess], "outline", 1, "dashed")} | series
            top = 1 if is_accuracy else guess
        if session.ahead:
            series["cursor"] = Series([getattr(session.state, self.axis)], [top], style="cursor")
        title = "Cost" if what == "cost" else "Accuracy" if is_accuracy else "Error"
        plot.set_titles(AXES[self.axis], title, percent=is_accuracy)
        plot.show_series(series | {"corners": Series([0, right], [0, top], style="unseen")})

    def _show_key(self) -> None:
        session, data = self._session, self._session.state.dataset
        history = session.tip.history
        parts = [("Training", "train", TRAIN_INK if data.held_out else HELD_INK)]
        if data.held_out:
            parts.append((data.name_of(data.held_out).capitalize(), "held", HELD_INK))
        x = (
            getattr(session.state, self.axis)
            if self._pointer is None and session.ahead
            else self._pointer
        )
        if x is None or not history:
            names = name_runs([*session.runs, Run.of(session.tip)]) if session.runs else []
            self.key.show_entries(
                [(title, ink, False) for title, _, ink in parts]
                + [("Guessing", "outline", True)]
                + [
                    (f"| {words} at epoch {number(round(period.epochs, 2))}", "", False)
                    for period, words in Run.of(session.tip).changes()[-1:]
                ]
                + [(names[at], run_ink(at), False) for at, _ in reversed(self._earlier())]
            )
            return
        point = min(history, key=lambda point: abs(getattr(point, self.axis) - x))
        entries = [(f"{AXES[self.axis]} {number(getattr(point, self.axis))}", "", False)]
        for title, part, ink in parts:
            score = score_text(getattr(point, f"{part}_score"), data.is_regression)
            entries.append(
                (f"{title} {score}, cost {number(getattr(point, f'{part}_cost'))}", ink, False)
            )
        self.key.show_entries(entries)
