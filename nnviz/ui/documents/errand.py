"""A task of several steps, such as opening a file, during which the window carries on.

It is written as a generator. Each `Work` that it yields is done on another thread, and its result
or its `UserError` comes back from the `yield`. Each `Question` is shown, and refusing one ends it.
"""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

import numpy as np
from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QDialog

from nnviz.data.reading import Cancelled, Progress, quietly
from nnviz.errors import UserError
from nnviz.ui.dialogs import tell
from nnviz.ui.model.worker import give_way
from nnviz.ui.shell import Shell
from nnviz.ui.views.progress import ProgressStrip

PATIENCE_SECONDS = 0.25  # quicker work shows no progress, which would only flicker


class Work(NamedTuple):
    title: str
    do: Callable[[Progress], Any]
    writes: bool = False  # then it is always waited for, since it may be too late to call off


class Question(QDialog):
    obstacle = ""  # why it cannot be accepted as it stands


T = TypeVar("T")
Steps = Generator[Work | Question, Any, T]


def run_unattended(steps: Steps[None]) -> None:
    """On this thread, with every question's first answer. Raises UserError."""
    result = None
    while True:
        try:
            step = steps.send(result)
        except StopIteration:
            return
        if isinstance(step, Question) and step.obstacle:
            raise UserError(step.obstacle)
        result = step.do(quietly) if isinstance(step, Work) else None


class Errand(QObject):
    ended = pyqtSignal()

    def __init__(self, window: Shell, steps: Steps[None]) -> None:
        super().__init__(window)
        self._window, self._steps = window, steps
        self._step: Work | Question | None = None
        self._result: Future = Future()
        self._cancelled = threading.Event()
        self._share = self._began = 0.0
        self._strip: ProgressStrip | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(15)
        self._timer.timeout.connect(self._poll)

    @property
    def writes(self) -> bool:
        return isinstance(self._step, Work) and self._step.writes

    def start(self) -> None:
        self._began = time.monotonic()
        self._advance()

    def cancel(self) -> None:
        self._cancelled.set()
        if isinstance(self._step, Question):
            self._step.reject()
        elif self._step and not self.writes:  # with no step, it is in a file dialog
            self._end()

    def settle(self) -> None:
        """Wait until it has ended, or has a question."""
        while isinstance(self._step, Work):
            self._result.exception()
            self._poll()

    def _advance(self, result: Any = None, error: BaseException | None = None) -> None:
        self._timer.stop()
        self._step = None
        try:
            self._step = step = self._steps.throw(error) if error else self._steps.send(result)
        except (StopIteration, Cancelled):
            return
        except UserError as mistake:
            tell(self._window, str(mistake))
            return
        finally:
            if self._step is None:
                self._end()
        if isinstance(step, Question):
            self._remove_strip()
            # A double click on one of its buttons finishes it twice.
            step.finished.connect(self._answered, Qt.ConnectionType.SingleShotConnection)
            step.open()
        else:
            self._result, self._share = Future(), 0.0
            threading.Thread(target=self._do, args=(step,), name="nnviz-files", daemon=True).start()
            self._timer.start()

    def _answered(self, accepted: int) -> None:
        assert isinstance(self._step, Question)
        self._step.deleteLater()
        if accepted:
            self.start()
        else:
            self._end()

    def _do(self, work: Work) -> None:
        try:
            with np.errstate(all="ignore"):
                self._result.set_result(work.do(self._report))
        except Exception as error:
            self._result.set_exception(error)

    def _report(self, share: float) -> None:
        self._share = share
        give_way()
        if self._cancelled.is_set():
            raise Cancelled

    def _poll(self) -> None:
        assert isinstance(self._step, Work)
        if self._result.done():
            error = self._result.exception()
            self._advance(None if error else self._result.result(), error)
        elif time.monotonic() - self._began > PATIENCE_SECONDS:
            if self._strip is None:
                self._strip = ProgressStrip(self.cancel)
                self._window.foot.addWidget(self._strip)
            self._strip.show_progress(self._step.title, self._share)

    def _remove_strip(self) -> None:
        if self._strip:
            self._strip.hide()
            self._strip.deleteLater()
            self._strip = None

    def _end(self) -> None:
        self._timer.stop()
        self._step = None
        self._steps.close()
        self._remove_strip()
        self.ended.emit()
        self.deleteLater()
