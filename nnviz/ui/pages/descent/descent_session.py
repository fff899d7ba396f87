"""Plays a descent: its pace, the glide from one step to the next, and undo."""

import math
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import pyqtSignal

from nnviz.descent.landscapes import EXAMPLES
from nnviz.descent.run import Descent
from nnviz.descent.settings import RANGES, Settings
from nnviz.errors import UserError
from nnviz.ui.model.motion import eased
from nnviz.ui.model.playback import Playback
from nnviz.ui.model.undo import Steps
from nnviz.ui.theme import look

OPENING_RATE = 2.0  # steps a second, under the automatic pace
OPENING_EXAMPLES = 12.0  # a second: the full batch waits for a hundred of them
GROWTH = 0.15
FASTEST_AUTOMATIC = 120.0
GLIDE_SECONDS = 0.3
FASTEST_GLIDE = 25.0  # steps a second, beyond which there are too few frames to glide in
READING_SECONDS = 0.08  # between changes of the numbers, while running
MOST_IN_A_FRAME = 20
MOST_REPLAYED = 200  # steps, so that a path keeps up with a slider

Earlier = Mapping[tuple[str, str], Descent]  # the last run of each mode and landscape


class DescentMoment(NamedTuple):
    work: Descent
    earlier: Earlier


class DescentSession(Playback):
    """`descent` is the present. Views draw `shown`, which is one step behind during a glide."""

    moved = pyqtSignal()  # the balls have moved; numbers can wait for the next `changed`

    def __init__(self) -> None:
        super().__init__()
        self.descent = self.shown = Descent.begin(Settings())
        self.earlier: Earlier = {}
        self.undo_stack: Steps[DescentMoment] = Steps()
        self.concealed = False
        self._glided = 0.0  # the share of the way from `shown` to `descent`
        self._steps_due = 0.0
        self._last_frame = self._last_read = 0.0
        self._furthest = 0  # steps since the last start, to replay under other settings

    @property
    def settings(self) -> Settings:
        return self.descent.settings

    @property
    def rate(self) -> float:
        if self.pace.rate is not None:
            return self.pace.rate_at(self.descent.steps)
        opening = OPENING_EXAMPLES if self.settings.mode == "batches" else OPENING_RATE
        return min(opening + GROWTH * self.descent.steps, FASTEST_AUTOMATIC)

    @property
    def previous_run(self) -> Descent | None:
        return self.earlier.get((self.settings.mode, self.settings.landscape))

    @property
    def glided(self) -> float:
        """The share of the way from `shown` to `descent` at which things are drawn."""
        return eased(self._glided)

    def between(self, before: ndarray, after: ndarray) -> ndarray:
        """Where something stands at this moment of the glide."""
        return before + (after - before) * self.glided

    def play(self) -> None:
        if self.descent.has_ended:
            self.reset()
        self.running, self.refusal, self._steps_due = True, "", 1.0
        self._start_clock()
        self.changed.emit()

    def pause(self) -> None:
        self.running = False
        self.changed.emit()

    def step(self) -> None:
        self.running = False
        self._advance(1, glide=True)

    def step_epoch(self) -> None:
        if self.settings.mode == "batches":
            self.running = False
            self._advance(EXAMPLES - self.descent.steps % EXAMPLES, glide=True)

    def reset(self) -> None:
        self.running = False
        if self.descent.steps:
            self.restart("reset", self.settings)
        self.changed.emit()

    def new_start(self) -> None:
        surface, seed = self.settings.surface, self.settings.seed + 1
        share = np.random.default_rng(seed).uniform(-0.9, 0.9, surface.variables)
        start = surface.centre + share * (surface.high - surface.centre)
        self.change("new start", start=start.round(2).tolist(), seed=seed)

    def change(self, label: str, gesture: object = None, **changes: Any) -> None:
        """A new place starts afresh. A new rate or length redraws the steps so far."""
        try:
            settings = self.settings.but(**changes)
        except UserError as mistake:
            self.refuse(str(mistake))
            return
        if settings == self.settings and not ("start" in changes and self.descent.steps):
            self.refuse("")
        elif not changes.keys() <= RANGES.keys():
            self.restart(label, settings, 0, gesture)
        elif settings.mode == "circle":  # the ball stays, or its circle would run from the mouse
            self.undo_stack.record(label, self.moment(), gesture)
            self._show(self.descent.with_settings(settings))
        else:
            self.restart(label, settings, min(self._furthest, MOST_REPLAYED), gesture)

    def turn(self, angle: float) -> None:
        self.change("turn of the step", "angle", angle=angle)

    def restart(
        self, label: str, settings: Settings, steps: int = 0, gesture: object = None
    ) -> None:
        before = self.moment()
        self.undo_stack.record(label, before, gesture)
        is_new_gesture = self.undo_stack.done[-1][1] is before
        if self.descent.steps and is_new_gesture:
            key = self.settings.mode, self.settings.landscape
            self.earlier = {**self.earlier, key: self.descent}
        self._furthest = steps
        self._show(Descent.begin(settings).advanced(steps))

    def moment(self) -> DescentMoment:
        return DescentMoment(self.descent, self.earlier)

    def restore(self, moment: DescentMoment) -> None:
        self.running, self.earlier, self._furthest = False, moment.earlier, moment.work.steps
        self._show(moment.work)

    def frame(self) -> None:
        now = time.monotonic()
        elapsed, self._last_frame = min(now - self._last_frame, 0.1), now
        rate = self.rate if self.running else 0.0
        self._steps_due = MOST_IN_A_FRAME if rate == math.inf else self._steps_due + rate * elapsed
        if self.running and self._steps_due >= 1:
            due, self._steps_due = min(int(self._steps_due), MOST_IN_A_FRAME), self._steps_due % 1
            self._advance(due, glide=rate < FASTEST_GLIDE)
        elif self.shown is not self.descent:
            self._glided += elapsed * max(rate, 1 / GLIDE_SECONDS)
            if self._glided >= 1:
                self._show(self.descent)
            else:
                self.moved.emit()
        elif not self.running:
            self.clock.stop()

    def settle(self) -> None:
        if self.shown is not self.descent:
            self._show(self.descent)

    def _advance(self, steps: int, glide: bool) -> None:
        before, after = self.descent, self.descent.advanced(steps)
        self._furthest = max(self._furthest, after.steps)
        self._show(after, before if glide and look.motion else after)
        self._start_clock()

    def _show(self, descent: Descent, shown: Descent | None = None) -> None:
        rolls_on = descent.steps >= self.descent.steps > 0 and descent.settings is self.settings
        self.descent, self.shown, self._glided, self.refusal = descent, shown or descent, 0.0, ""
        self.running &= not descent.has_ended
        if self.running and rolls_on and self._last_frame - self._last_read < READING_SECONDS:
            self.moved.emit()
        else:
            self._last_read = self._last_frame
            self.changed.emit()

    def _start_clock(self) -> None:
        if not self.clock.isActive():
            self._last_frame = time.monotonic()
            self.clock.start()
