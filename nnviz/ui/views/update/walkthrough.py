"""Steps through one update, forwards and back."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.analysis.update import Update
from nnviz.analysis.walk import Walk, is_same_moment
from nnviz.errors import UserError
from nnviz.training.state import State
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.motion import Tween, eased
from nnviz.ui.model.numbers import SMOOTH, number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme.scales import sign_token
from nnviz.ui.views.update.explanations import Explanation, explain_stage, stage_title
from nnviz.ui.widgets.controls import Button, column, holder, row

ANIMATION_SECONDS = 0.6
ROW = 25
INSTANT_WORK = 1e8  # weights × examples; a larger update is worked out on another thread
STEP_WORK = 200  # examples that take as long as copying the weights and moving them
INVITATION = (
    "Follow one update: an example goes forward, its error comes back, and the weights move."
)


class Stages(SceneView):
    """The stages, and the numbers of the present one."""

    def __init__(self, view_model: ViewModel, go_to: Callable[[int], None]) -> None:
        super().__init__(view_model, "Stages of the update", every_ms=200)
        self._go_to = go_to
        self.explanation: Explanation | None = None

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        most = min(max(2, int((self.area.height() - self._chips_end() - 170) / ROW)), 10)
        self.explanation = explain_stage(scene.walk, scene.selection, most) if scene.walk else None
        self.setAccessibleDescription(self.explanation.sentence if self.explanation else INVITATION)

    def resizeEvent(self, event: object) -> None:
        self.show_scene(self.view_model.scene)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, chip in enumerate(self._chips()):
            if chip.contains(self.at(event)):
                self._go_to(index)

    def draw(self, painter: QPainter) -> None:
        area, walk = self.area, self.scene.walk
        if walk is None or self.explanation is None:
            paint.text(painter, area, INVITATION, 17, "muted", wrap=True)
            return
        for index, (chip, stage) in enumerate(zip(self._chips(), walk.stages, strict=True)):
            fill, ink = ("accent_soft", "accent") if index < walk.index else ("sunken", "muted")
            fill, ink = ("accent", "on_accent") if index == walk.index else (fill, ink)
            paint.box(painter, chip, fill, radius=chip.height() / 2)
            paint.spans(painter, chip, [Span(stage_title(stage), ink, True)], 15, "centre")
        sentence, headings, rows = self.explanation
        width, top = area.width(), self._chips_end() + 8
        size = 17 if width > 300 else 15
        height = paint.wrapped_size(sentence, width, size).height()
        paint.text(painter, QRectF(0, top, width, height), sentence, size, align="left", wrap=True)
        first = max(paint.text_width(heading, size) for heading in headings) + 6
        cell = QRectF(first, top + height + 10, min((width - first) / len(rows), 120), ROW)
        digits = 5 if walk.stage.kind == "update" and cell.width() > 76 else 3
        size = size if cell.width() > 104 else 15 if cell.width() > 84 else 14
        for down, heading in enumerate(headings, start=1):
            paint.text(painter, cell.translated(-first, down * ROW), heading, size, "muted", "left")
        for across, (name, values) in enumerate(rows.items(), start=1):
            paint.text(painter, cell, name, 15, "muted", "right")
            for down, value in enumerate(values, start=1):
                ink = "text" if name in ("x", "a", "wanted y") else sign_token(value)
                written = number(value, 3 if name == "gradient" else digits)
                is_near = (name, written) in (("a", "1"), ("δ", "0")) and self._activation(
                    walk
                ) in SMOOTH
                figure = Span("≈" * is_near + written, ink, across == len(rows))
                paint.spans(painter, cell.translated(0, down * ROW), [figure], size, "right")
            cell.translate(cell.width(), 0)

    def _activation(self, walk: Walk) -> str:
        return self.scene.network.layers[walk.stage.layer].activation

    def _chips(self) -> list[QRectF]:
        chips, x, y = [], 0.0, 1.0
        for stage in self.scene.walk.stages if self.scene.walk else []:
            width = paint.text_width(stage_title(stage), 15, True) + 20
            if x and x + width > self.area.width():
                x, y = 0, y + 30
            chips.append(QRectF(x, y, width, 26))
            x += width + 4
        return chips

    def _chips_end(self) -> float:
        return max((chip.bottom() for chip in self._chips()), default=0)


class Walkthrough(QWidget):
    """Reaching the last stage applies the update; going back from it takes the update back."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setObjectName("walkthrough")
        self.setAccessibleName("One update")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._view_model = view_model
        self.stages = Stages(view_model, self.go_to)
        self.next_button = Button(
            "Start", "Go to the next stage (→)", self.forward, "next", "primary"
        )
        self.back_button = Button("Back", "Go to the stage before (←)", self.back, "previous")
        self.buttons = holder(row(self.back_button, self.next_button, stretch=(0, 1)))
        self.setLayout(column(self.buttons, self.stages, stretch=(0, 1)))
        self._animation = Tween(self, lambda: self._animate(eased(self._animation.progress)))
        self._awaited: tuple[State, int] | None = None  # whose update, and the stage to open at
        self._tasks = LatestTask(self, self._arrive)
        view_model.changed.connect(self._cancel_if_stale)
        view_model.watch(self, self._show, every_ms=200)

    def forward(self) -> None:
        walk = self._view_model.walk
        if walk and walk.index + 1 < len(walk.stages):
            self.go_to(walk.index + 1)
        elif not self._awaited:
            self.begin()

    def back(self) -> None:
        if self._view_model.walk and self._view_model.walk.index:
            self.go_to(self._view_model.walk.index - 1)

    def begin(self, stage: int = 0) -> None:
        session = self._view_model.session
        self._animation.stop()
        session.pause()
        state = session.state
        try:
            state.experiment.check_trainable()
        except UserError as mistake:
            session.refuse(str(mistake))
            return
        self._cancel()
        self._awaited = state, stage
        if state.network.work * (state.batch_size + STEP_WORK) <= INSTANT_WORK:
            self._arrive(Update.next_of(state))
        else:
            self._tasks.request(lambda task: Update.next_of(state, task.check_cancelled))
            self._view_model.set(walk=None)

    def show_stage(self, index: int) -> None:
        """Start a walk if there is none, and go to a stage of it. A negative index ends it."""
        if index < 0:
            self._cancel()
            self._view_model.set(walk=None)
        elif self._view_model.walk:
            self.go_to(min(index, len(self._view_model.walk.stages) - 1))
        else:
            self.begin(index)

    def go_to(self, index: int) -> None:
        view_model, old = self._view_model, self._view_model.walk
        if old is None:
            return
        self._animation.stop()
        new = replace(old, index=index, progress=1.0)
        if new.state is old.state:
            view_model.set(walk=new)
        else:
            view_model.walk = new
            view_model.session.show(new.state)
        if index == old.index + 1 and new.stage.kind in ("forward", "backward"):
            self._animation.begin(ANIMATION_SECONDS)
            self._animate(self._animation.progress)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Right:
            self.forward()
        elif event.key() == Qt.Key.Key_Left:
            self.back()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        self._animation.stop()
        self._cancel()
        if self.isHidden():  # its own tab was left, as opposed to another panel being enlarged
            self._view_model.set(walk=None)
        else:
            self._animate(1.0)

    def _cancel(self) -> None:
        self._awaited = None
        self._tasks.cancel()

    def _arrive(self, update: Update) -> None:
        """Follows the example on show if it is in the batch, and otherwise the batch's first."""
        if self._awaited:
            stage, self._awaited = self._awaited[1], None
            batch = update.before.dataset.train.inputs[update.rows]
            is_shown = (batch == self._view_model.example.raw).all(axis=1)
            self._view_model.set(walk=Walk(update, int(np.argmax(is_shown))))
            if stage and self._view_model.walk:
                self.show_stage(stage)

    def _cancel_if_stale(self) -> None:
        session = self._view_model.session
        if self._awaited and (
            session.running or not is_same_moment(self._awaited[0], session.state)
        ):
            self._cancel()

    def _animate(self, progress: float) -> None:
        if self._view_model.walk:
            self._view_model.set(walk=replace(self._view_model.walk, progress=progress))

    def _show(self, scene: Scene) -> None:
        at_end = scene.walk is not None and scene.walk.stage.kind == "update"
        face = "Again" if at_end else "Next" if scene.walk else "Start"
        self.next_button.set_face("Working…" if self._awaited else face, "next")
        self.back_button.setEnabled(scene.walk is not None and scene.walk.index > 0)
