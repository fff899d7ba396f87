"""Slow sums for a view, done off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
from PyQt6.QtCore import QObject, QTimer

from nnviz.ui.model.worker import give_way

_pool = ThreadPoolExecutor(1, "nnviz-views", initializer=lambda: np.seterr(all="ignore"))


class Background(QObject):
    """Runs one request at a time. Of those that pile up meanwhile, only the newest is run.

    `deliver` gets each result on the window's thread. A request must not touch any widget.
    """

    def __init__(self, parent: QObject, deliver: Callable[[Any], None]) -> None:
        super().__init__(parent)
        self._deliver = deliver
        self._running: Future | None = None
        self._waiting: Callable[[], Any] | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(8)
        self._timer.timeout.connect(self._poll)

    def request(self, work: Callable[[], Any]) -> None:
        self._waiting = work
        self._poll()

    def settle(self) -> None:
        """Wait until the newest request has been delivered."""
        while self._running:
            self._running.exception()
            self._poll()

    def _poll(self) -> None:
        finished = self._running if self._running and self._running.done() else None
        if finished:
            self._running = None
            self._timer.stop()
        if self._running is None and self._waiting:
            self._running, self._waiting = _pool.submit(_politely, self._waiting), None
            self._timer.start()
        if finished:
            self._deliver(finished.result())


def _politely(work: Callable[[], Any]) -> Any:
    give_way()
    return work()
