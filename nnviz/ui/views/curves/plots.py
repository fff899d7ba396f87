"""Accuracy and cost over a run, with earlier runs behind. Dragging along them rewinds."""

import time
from functools import lru_cache, partial

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QMenu, QWidget

from nnviz.analysis.scene import Scene
from nnviz.training.history import Point
from nnviz.training.runs import Run, name_runs
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import number, score_text
from nnviz.ui.model.session import MOST_EARLIER_RUNS
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.views.curves.chart import Chart
from nnviz.ui.views.curves.log import Log
from nnviz.ui.views.curves.ranges import room_ahead
from nnviz.ui.widgets.controls import Button, column, explain, row
from nnviz.ui.widgets.plot import LABEL_GAP, Series
from nnviz.ui.widgets.popup import add_tick, submenu

AXES = {"epochs": "Epochs", "updates": "Updates", "seconds": "Seconds"}
LEAST_LABEL_ROOM = 80
FEW_EXAMPLES = 20
MOST_DRAWN_POINTS = 120
REDRAW_SECONDS = 0.07  # the two plots take turns
TRAIN_INK, HELD_INK, CHANGE_INK = "outline", "accent", "text"


def run_ink(index: int) -> str:
    """The colour of an earlier run."""
    return look.tokens.series[(0, 2, 3, 7, 4)[index]]


@lru_cache(maxsize=2 * MOST_EARLIER_RUNS)
def _columns(run: Run) -> dict[str, ndarray]:
    """The history by field, thinned to what a plot can show. The first and last points stay."""
    history, stride = run.history, len(run.history) // MOST_DRAWN_POINTS + 1
    points = [*history[:20], *history[20:-1:stride], *history[20:][-1:]]
    return dict(zip(Point._fields, np.array(points).reshape(-1, len(Point._fields)).T, strict=True))


class Curves(QWidget):
    log_toggled = pyqtSignal()

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("curves")
        tip = "Drag, or use the arrow keys, to go back in time. The wheel zooms"
        explain(self, "Curves", tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._view_model, self._session = view_model, view_model.session
        self.axis, self.log_cost, self.shows_log = "epochs", False, False
        self.charts = {"score": Chart("Accuracy plot"), "cost": Chart("Cost plot")}
        for chart in self.charts.values():
            chart.plot.pointed.connect(self._point_at)
            chart.plot.dragged.connect(self.rewind_to)
        self.log = Log(view_model)
        self.log.hide()
        tip = "The exact result of each epoch, as text"
        self.log_button = Button("Log", tip, lambda: self.show_log(not self.shows_log), kind="link")
        self.log_button.setProperty("target", "log-button")
        self.log_button.setParent(self)
        self._both = column(*self.charts.values(), spacing=6, stretch=(1, 1))
        self.setLayout(row(self.log, self._both, margins=(0, 4, 0, 0), stretch=(0, 1)))
        self._pointer: float | None = None
        self._drawn: dict[str, tuple] = {}
        self._turn, self._due = 0, 0.0
        look.changed.connect(self._redraw)
        self._session.restarted.connect(self._let_go_of_zoom)
        view_model.watch(self, self._show)

    def offer_options(self, menu: QMenu) -> None:
        if self.isVisible():
            axes = submenu(menu, "Plot against")
            for key, title in AXES.items():
                add_tick(axes, title, key == self.axis, partial(self.set_axis, key))
            toggle = partial(self.set_log_cost, not self.log_cost)
            add_tick(menu, "Cost on a log scale", self.log_cost, toggle)
            is_whole = all(chart.mode == "whole" for chart in self.charts.values())
            add_tick(
                menu, "The whole of each curve", is_whole, partial(self._show_whole, not is_whole)
            )

    def show_log(self, shown: bool) -> None:
        self.shows_log = shown
        self.log.setVisible(shown)
        self.log_button.set_face("Hide log" if shown else "Log")
        self._fit()
        self.log_toggled.emit()

    def set_log_cost(self, is_log: bool) -> None:
        self.log_cost = is_log
        self._redraw()

    def set_axis(self, axis: str) -> None:
        self.axis = axis
        self._redraw()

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
        self._redraw()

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

    def _show_whole(self, whole: bool) -> None:
        for chart in self.charts.values():
            chart.mode = "following" if whole else "whole"
            chart.toggle_whole()

    def _let_go_of_zoom(self) -> None:
        """Another run may lie anywhere."""
        for chart in self.charts.values():
            chart.mode = "following" if chart.mode == "zoomed" else chart.mode

    def _fit(self) -> None:
        ways, is_wide = QBoxLayout.Direction, self.width() > 1.3 * self.height()
        self._both.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._both.setSpacing(look.px(24 if is_wide else 12))
        self.layout().activate()
        button, heading = self.log_button, self.charts["score"].heading
        button.adjustSize()
        corner = heading.mapTo(self, heading.rect().topLeft())
        button.move(corner.x() + look.px(88), corner.y() + look.px(4))
        button.setVisible(not look.presenting and heading.width() > look.px(190) + button.width())
        button.raise_()

    def _redraw(self) -> None:
        self._fit()
        self._drawn.clear()
        self._due = 0
        if self.isVisible():
            self._show(self._view_model.scene)

    def _point_at(self, x: float | None) -> None:
        self._pointer = x
        for what in self.charts:
            self._show_reading(what)

    def _show(self, scene: Scene) -> None:
        session, now = self._session, time.monotonic()
        if session.running and scene.is_key_frame:
            for what in self.charts:
                self._show_reading(what)
        if session.running and self._drawn and (now < self._due or scene.is_key_frame):
            return
        self._due, self._turn = (
            now + REDRAW_SECONDS * (1 + self._view_model.is_flat_out),
            1 - self._turn,
        )
        tip, rewound = session.tip, session.state.updates if session.ahead else None
        wanted = (len(tip.history), tip.latest, tip.periods, session.runs, rewound, session.running)
        for turn, what in enumerate(self.charts):
            if turn == self._turn or not session.running or what not in self._drawn:
                if self._drawn.get(what) != wanted:
                    self._drawn[what] = wanted
                    self._draw(what)
                self._show_reading(what)

    def _earlier(self) -> list[tuple[int, Run]]:
        """Accuracy and error cannot share an axis."""
        kind = self._session.state.dataset.is_regression
        return [(at, run) for at, run in enumerate(self._session.runs) if run.is_regression == kind]

    def _draw(self, what: str) -> None:
        session, data, chart = self._session, self._session.tip.dataset, self.charts[what]
        present = Run.of(session.tip)
        own, field = _columns.__wrapped__(present), _field(present, what)
        series: dict[str, Series] = {}
        labels = self._labels(chart, present)

        def add(key: str, run: Run, columns: dict[str, ndarray], ink: str, label: str) -> None:
            x, y = columns[self.axis], columns[_field(run, what)]
            series[key] = Series(x, y, ink, 3 if run is present else 2.2, label=label)
            if changes := [getattr(period, self.axis) for period in run.periods[1:]]:
                ink = CHANGE_INK if run is present else ink
                heights = np.interp(changes, x, y)
                series[f"{key} changes"] = Series(changes, heights, ink, 2, "marks", False)

        for index, run in self._earlier():
            if what == "score" or run.experiment.cost == present.experiment.cost:  # comparable
                add(f"run {index}", run, _columns(run), run_ink(index), labels[index])
        if data.held_out:
            series["train"] = Series(
                own[self.axis],
                own[f"train_{what}"],
                TRAIN_INK,
                1.8,
                label="training" * (len(present.history) > 1),
            )
        add("held", present, own, HELD_INK, labels[-1])
        if latest := session.state.latest:  # off the curve, once the network has been edited
            series["dot"] = Series(
                [getattr(latest, self.axis)], [getattr(latest, field)], HELD_INK, 9, "dots"
            )
        end = max(
            np.max(one.x, initial={"updates": 10}.get(self.axis, 1)) for one in series.values()
        )
        right = room_ahead(end) if session.running else float(end)
        if what == "score":
            guess = [data.guessing_score()] * 2
            series = {
                "guess": Series([0, right], guess, "outline", 1, "dashed", False, "guessing")
            } | series
        if session.ahead:
            series["cursor"] = Series(
                [getattr(session.state, self.axis)], [1], style="cursor", in_range=False
            )
        is_accuracy = what == "score" and not data.is_regression
        chart.set_scale(what == "cost" and self.log_cost, is_accuracy)
        chart.show_series(
            series,
            right,
            is_accuracy and len(data.held_out or data.train) < FEW_EXAMPLES,
            session.running,
        )

    def _labels(self, chart: Chart, present: Run) -> list[str]:
        """For each earlier run and then this one. A name that is too long becomes a number."""
        runs, most = self._session.runs, max(chart.width() / look.scale * 0.3, LEAST_LABEL_ROOM)
        names = name_runs([*runs, present]) if self._earlier() else [present.scored_on]
        widths = [paint.text_width(name, bold=True) + LABEL_GAP + 1 for name in names]
        if max(widths) > most:
            names, widths = [*(f"run {at + 1}" for at in range(len(runs))), "this run"], [0]
        chart.plot.keep_room_for_labels(max(LEAST_LABEL_ROOM, *widths), self.axis)
        return names

    def _show_reading(self, what: str) -> None:
        """The present value or, under the mouse, that of the moment pointed at."""
        session, data = self._session, self._session.state.dataset
        present, point, note = Run.of(session.tip), session.state.latest, ""

        def written(field: str) -> str:
            value = getattr(point, field)
            if self._view_model.concealed:
                return "?"
            return number(value) if what == "cost" else score_text(value, data.is_regression)

        if self._pointer is not None and present.history:
            x = self._pointer
            point = min(present.history, key=lambda one: abs(getattr(one, self.axis) - x))
            note = f"after {number(getattr(point, self.axis))} {self.axis}"
            note += f", training {written(f'train_{what}')}" * present.has_held_out
        elif what == "cost" and (changes := present.changes()):
            period, words = changes[-1]
            when = f" at epoch {number(round(period.epochs, 2))}"
            fits = paint.text_width(f"| {words}{when}") < self.charts[what].width() / look.scale - 6
            note = f"| {words}{when * fits}" + ", log scale" * self.log_cost
        title = "Cost" if what == "cost" else "Error" if data.is_regression else "Accuracy"
        self.charts[what].show_reading(title, written(_field(present, what)) if point else "", note)


def _field(run: Run, what: str) -> str:
    return f"{'held' if run.has_held_out else 'train'}_{what}"
