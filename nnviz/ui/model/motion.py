"""Short animations. Each goes by the clock, so a slow frame never makes one last longer."""

import time
from collections.abc import Callable

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike
from PyQt6.QtCore import QCoreApplication, QObject, Qt, QTimer, pyqtSignal, pyqtSlot

from nnviz.ui.model.task import drawing_frame
from nnviz.ui.theme import look

FRAME_MS = 16
GLIDE_SECONDS = 0.3


class Frames(QObject):
    """Animations move in the frames of a run, and only without one in frames of their own."""

    tick = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.draw)

    def draw(self, work: Callable[[], None] | None = None) -> None:
        if self.receivers(self.tick):
            self._timer.start(FRAME_MS * 3 // 2 if work else FRAME_MS)
        with drawing_frame():
            if work:
                work()
            self.tick.emit()
            # Paint now, while the way is clear. Plots ask for their repaint one round late.
            QCoreApplication.sendPostedEvents()
            QCoreApplication.sendPostedEvents()

    def ask_for_one(self) -> None:
        if not self._timer.isActive():
            self._timer.start(FRAME_MS)


frames = Frames()


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


class Tween(QObject):
    """`progress` runs from 0 to 1, and `show` is called for each frame, the last included."""

    def __init__(self, parent: QObject, show: Callable[[], object]) -> None:
        super().__init__(parent)
        self.progress, self._show = 1.0, show
        self._began = self._seconds = 0.0

    @property
    def is_moving(self) -> bool:
        return self.progress < 1

    def begin(self, seconds: float) -> None:
        """With motion turned off, it is at its end at once."""
        self.stop()
        if look.motion:
            self.progress, self._began, self._seconds = 0.0, time.monotonic(), seconds
            frames.tick.connect(self._advance)
            frames.ask_for_one()

    def stop(self) -> None:
        if self.is_moving:
            self.progress = 1.0
            frames.tick.disconnect(self._advance)

    def finish(self) -> None:
        if self.is_moving:
            self.stop()
            self._show()

    @pyqtSlot()
    def _advance(self) -> None:
        progress = (time.monotonic() - self._began) / self._seconds
        if progress >= 1:
            self.finish()
        else:
            self.progress = progress
            self._show()


class Glide(Tween):
    """Numbers that move to each new target from wherever they have got to."""

    target = _start = np.zeros(0)

    @property
    def value(self) -> ndarray:
        if not self.is_moving:
            return self.target
        return self._start + (self.target - self._start) * eased(self.progress)

    def move_to(self, target: ArrayLike, jump: bool = False) -> None:
        start, target = self.value, np.array(target, float)
        if not np.array_equal(target, self.target):
            self._start, self.target = start, target
            if jump or start.shape != target.shape or not np.isfinite(target - start).all():
                self.stop()
            else:
                self.begin(GLIDE_SECONDS)
