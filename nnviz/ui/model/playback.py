"""What the transport bar drives, whether it is a network in training or a ball on a hill."""

from typing import Any

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from nnviz.ui.model.motion import FRAME_MS, frames
from nnviz.ui.model.pace import Pace
from nnviz.ui.model.undo import Steps


class Playback(QObject):
    """Subclasses do a frame's work in `frame`, which is called while `clock` runs."""

    changed = pyqtSignal()

    undo_stack: Steps

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running = False
        self.refusal = ""  # why the last request could not be carried out
        self.pace = Pace()
        self.clock = QTimer(self)
        self.clock.setTimerType(Qt.TimerType.PreciseTimer)
        self.clock.setInterval(FRAME_MS)
        self.clock.timeout.connect(self._tick)

    @property
    def rate(self) -> float:
        """Updates a second at this moment, or infinity for no limit."""
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        """Whether what is on show is about to change by itself."""
        return self.running

    @property
    def moving(self) -> bool:
        """Whether there is something to pause: a run, or a long step."""
        return self.running

    def frame(self) -> None:
        raise NotImplementedError

    def play(self) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        raise NotImplementedError

    def step(self) -> None:
        """Make one update."""
        raise NotImplementedError

    def step_epoch(self) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        """Go back to the start of this run."""
        raise NotImplementedError

    def new_start(self) -> None:
        """Start again from somewhere else."""
        raise NotImplementedError

    def moment(self) -> Any:
        """All of the work, as undo keeps it."""
        raise NotImplementedError

    def restore(self, moment: Any) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        if self.undo_stack.done:
            self.restore(self.undo_stack.undo(self.moment()))

    def redo(self) -> None:
        if self.undo_stack.undone:
            self.restore(self.undo_stack.redo(self.moment()))

    def refuse(self, reason: str) -> None:
        self.refusal = reason
        self.changed.emit()

    def toggle(self) -> None:
        if self.moving:
            self.pause()
        else:
            self.play()

    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
        self.changed.emit()

    def toggle_speeding_up(self) -> None:
        self.set_pace(Pace(self.rate if self.pace.rate is None else None))

    def settle(self) -> None:
        """Wait for work that ends by itself, such as a step or a measurement."""

    def shut_down(self) -> None:
        self.clock.stop()

    def _tick(self) -> None:
        frames.draw(self.frame)
