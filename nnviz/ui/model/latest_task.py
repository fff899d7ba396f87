"""Slow sums for a view, of which only the newest is wanted."""

from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import QObject, QTimer

from nnviz.ui.model.task import Task

Work = Callable[[Task], Any]


class LatestTask(QObject):
    """Runs one request at a time. Of those that pile up meanwhile, only the newest is run.

    `deliver` gets each result on the window's thread.
    """

    def __init__(self, parent: QObject, deliver: Callable[[Any], None]) -> None:
        super().__init__(parent)
        self._deliver = deliver
        self._running: Task | None = None
        self._waiting: Work | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(8)
        self._timer.timeout.connect(self._poll)

    def request(self, work: Work) -> None:
        self._waiting = work
        self._poll()

    def cancel(self) -> None:
        """Nothing that has been requested so far is delivered."""
        self._waiting = None
        if self._running:
            self._running.cancel()

    def settle(self) -> None:
        """Wait until the newest request has been delivered."""
        while self._running:
            self._running.join()
            self._poll()

    def _poll(self) -> None:
        finished = self._running if self._running and not self._running.is_alive() else None
        if finished:
            self._running = None
            self._timer.stop()
        if self._running is None and self._waiting:
            self._running, self._waiting = Task("view", self._waiting).start(), None
            self._timer.start()
        if finished and not finished.cancelled.is_set():
            self._deliver(finished.result())
