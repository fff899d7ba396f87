"""What one page is looking at. Every view watches it, and none knows another."""

import time
from collections.abc import Callable, Mapping
from typing import TypedDict, Unpack

import numpy as np
from PyQt6.QtCore import QEvent, QObject, pyqtSignal
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Colouring, Example, Scene
from nnviz.analysis.selection import Edge, Selection
from nnviz.analysis.walk import Walk, is_same_moment
from nnviz.training import edits
from nnviz.ui.model.session import Session
from nnviz.ui.theme import look

KEY_FRAMES = -1  # as `every_ms`, for numbers that must agree with the network's
# Flat out, drawing time comes out of training, and weights change too fast to be followed anyway.
KEY_FRAME_SECONDS, FLAT_OUT_KEY_FRAME_SECONDS = 0.04, 0.15
HURRIED_RATE, HURRIED_WORK = 3000, 2e9  # updates, and their work, in a second
FLAT_OUT_WAIT = 1.5  # times as long, between the redrawings of a slow view
PROMPT_SECONDS = 0.1  # views that are redrawn at least this often answer the user in the next frame


class Focus(TypedDict, total=False):
    hovered: Selection
    pinned: Selection
    colouring: Colouring
    walk: Walk | None
    concealed: bool


def assign(model: object, fields: Mapping[str, object]) -> None:
    """A misspelt name is an error, and not a new field."""
    for name, value in fields.items():
        getattr(model, name)
        setattr(model, name, value)


class ViewModel(QObject):
    """A session, plus the example on show, the selection and the colouring."""

    changed = pyqtSignal()
    pinned_changed = pyqtSignal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.example = Example.of(session.state.dataset.examples, 0)
        self.hovered: Selection = None
        self.pinned: Selection = None
        self.colouring: Colouring = "auto"
        self.walk: Walk | None = None
        self.concealed = False
        self.in_lesson = False
        self._key_frame = (0.0, session.state)  # when, and of what
        self.touched = False  # the user has changed something that the views have yet to show
        # A page's say in the example. It is asked for each frame, so it sees new data first.
        self.choose_example: Callable[[], Example] | None = None
        self.scene = Scene(session.state, self.example)
        session.changed.connect(self._redraw)
        look.changed.connect(self._redraw)

    @property
    def is_flat_out(self) -> bool:
        """Or so fast that training has no time to spare."""
        session, state = self.session, self.session.state
        most = min(HURRIED_RATE, HURRIED_WORK / (state.network.work * state.batch_size))
        return session.running and session.rate > most

    def set(self, **fields: Unpack[Focus]) -> None:
        """Change any of these, or none, and redraw."""
        was_pinned = self.pinned
        assign(self, fields)
        self.touched = True
        if not self.session.running:  # otherwise the next frame is about to
            self._redraw()
        if self.pinned != was_pinned:
            self.pinned_changed.emit()

    def hover(self, selection: Selection) -> None:
        if selection != self.hovered:
            self.set(hovered=selection)

    def set_weight(self, edge: Edge, shown: float, dragging: bool = False) -> None:
        """`shown` is the weight as it appears on screen, multiplied by the gain."""
        self.session.edit(
            "change of a bias" if edge.source is None else "change of a weight",
            lambda state: edits.set_weight(
                state, edge.layer, edge.unit, edge.source, shown / state.network.gain
            ),
            gesture=edge if dragging else None,
        )

    def watch(self, widget: QWidget, show: Callable[[Scene], None], every_ms: int = 0) -> None:
        """Call `show` with each scene while the widget is visible; during training, no more
        often than `every_ms`."""
        _Watcher(self, widget, show, every_ms)

    def _redraw(self) -> None:
        session, state = self.session, self.session.state
        if self.walk and (session.running or not is_same_moment(self.walk.state, state)):
            self.walk = None
        if self.hovered and not self.hovered.exists_in(state.network):
            self.hovered = None
        if self.pinned and not self.pinned.exists_in(state.network):
            self.pinned = None
            self.pinned_changed.emit()
        if self.choose_example:
            self.example = self.choose_example()
        earlier = self.scene
        self.scene = Scene(
            state,
            Example.of(state.dataset.train, self.walk.row) if self.walk else self.example,
            self.hovered or self.pinned,
            self.colouring,
            self.walk,
            frozenset(session.finding.neurons if session.finding else ()),
            self.concealed,
            session.running,
            earlier.limits if self._keeps_scale(earlier) else None,
            self._takes_key_frame(),
        )
        self.scene.reuse_gradient(earlier)
        self.changed.emit()
        self.touched = False

    def _takes_key_frame(self) -> bool:
        now, session, (then, shown) = time.monotonic(), self.session, self._key_frame
        state = session.state
        wait = FLAT_OUT_KEY_FRAME_SECONDS if self.is_flat_out else KEY_FRAME_SECONDS
        is_other = (state.start, state.dataset, state.network.layers) != (
            shown.start,
            shown.dataset,
            shown.network.layers,
        )
        is_due = is_other or (now > then + wait and state is not shown)
        if is_key := is_due or self.touched or not session.running:
            self._key_frame = (now, state)
        return is_key

    def _keeps_scale(self, earlier: Scene) -> bool:
        """The colour scale eases in training, and holds still while one weight is edited."""
        old, new = earlier.state, self.session.state
        if earlier.colouring != self.colouring or earlier.walk or self.walk:
            return False
        if self.session.running:
            return old.updates > 0
        is_alike = (old.updates, old.network.layers, old.network.gain) == (
            new.updates,
            new.network.layers,
            new.network.gain,
        )
        if (
            not is_alike
            or old.dataset is not new.dataset
            or self.colouring in ("gradient", "contribution")
        ):
            return False
        before, after = old.network.parameters.flat, new.network.parameters.flat
        return before is after or int(np.count_nonzero(before != after)) <= 1


class _Watcher(QObject):
    def __init__(
        self, view_model: ViewModel, widget: QWidget, show: Callable[[Scene], None], every_ms: int
    ) -> None:
        super().__init__(widget)
        self._view_model, self._widget, self._show = view_model, widget, show
        self._interval, self._due = every_ms / 1000, 0.0
        view_model.changed.connect(self._changed)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._show(self._view_model.scene)
        return False

    def _changed(self) -> None:
        now, view_model = time.monotonic(), self._view_model
        is_due = now >= self._due or not view_model.session.running
        is_due = view_model.scene.is_key_frame if self._interval < 0 else is_due
        is_prompted = view_model.touched and self._interval <= PROMPT_SECONDS
        if (is_due or is_prompted) and self._widget.isVisible():
            self._due = now + self._interval * (FLAT_OUT_WAIT if view_model.is_flat_out else 1)
            self._show(self._view_model.scene)
