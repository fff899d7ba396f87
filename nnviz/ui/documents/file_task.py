"""Long work on a file, with its progress and its questions, while the window carries on."""

import threading
import time
from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QDialog

from nnviz.errors import Cancelled, UserError
from nnviz.ui.dialogs import tell
from nnviz.ui.model.task import Task
from nnviz.ui.shell import Shell
from nnviz.ui.widgets.progress import ProgressStrip

PATIENCE_SECONDS = 0.25  # quicker work shows no progress, which would only flicker

# Begins a task, given its title, its work and what to do with the result.
Start = Callable[[str, Callable[["FileTask"], Any], Callable[[Any], None]], None]


class Question(QDialog):
    def answer(self) -> Any:
        """Once it has been accepted."""
        raise NotImplementedError


class FileTask(QObject):
    """`work` may call `report` and `ask`. `deliver` gets its result on the window's thread.

    Work that `writes` is always waited for, since it may be too late to call it off.
    """

    ended = pyqtSignal()

    def __init__(
        self,
        window: Shell,
        title: str,
        work: Callable[["FileTask"], Any],
        deliver: Callable[[Any], None],
        writes: bool = False,
    ) -> None:
        super().__init__(window)
        self._window, self._title, self._deliver, self.writes = window, title, deliver, writes
        self._task = Task("files", lambda _: work(self))
        self.report = self._task.report
        self._wanted: Callable[[], Question] | None = None
        self._question: Question | None = None
        self._answer: Any = None
        self._is_answered = threading.Event()
        self._began = 0.0
        self._strip: ProgressStrip | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(15)
        self._timer.timeout.connect(self._poll)

    @property
    def is_working(self) -> bool:
        """False while it waits for an answer."""
        return self._timer.isActive()

    def start(self) -> None:
        self._task.start()
        self._watch()

    def ask(self, make: Callable[[], Question]) -> Any:
        """Waits for the answer to the question that `make` builds. Refusing it ends the work."""
        self._is_answered.clear()
        self._task.check_cancelled()
        self._wanted = make
        self._is_answered.wait()
        self._task.check_cancelled()
        return self._answer

    def cancel(self) -> None:
        self._task.cancel()
        self._is_answered.set()
        if self._question:
            self._question.reject()
        elif self.is_working and not self.writes:
            self._end()

    def settle(self) -> None:
        """Wait until it has ended, or has a question."""
        while self.is_working:
            self._task.join(0.002)
            self._poll()

    def _watch(self) -> None:
        self._began = time.monotonic()
        self._timer.start()

    def _poll(self) -> None:
        if make := self._wanted:
            self._wanted = None
            self._stop_watching()
            self._question = question = make()
            # A double click on one of its buttons finishes it twice.
            question.finished.connect(self._answered, Qt.ConnectionType.SingleShotConnection)
            question.open()
        elif not self._task.is_alive():
            self._stop_watching()
            try:
                self._deliver(self._task.result())
            except UserError as mistake:
                tell(self._window, str(mistake))
            except Cancelled:
                pass
            finally:
                self._end()
        elif time.monotonic() - self._began > PATIENCE_SECONDS:
            if self._strip is None:
                self._strip = ProgressStrip(self.cancel)
                self._window.foot.addWidget(self._strip)
            self._strip.show_progress(self._title, self._task.share)

    def _answered(self, accepted: int) -> None:
        question, self._question = self._question, None
        assert question
        question.deleteLater()
        self._watch()
        if accepted:
            self._answer = question.answer()
            self._is_answered.set()
        else:
            self.cancel()

    def _stop_watching(self) -> None:
        self._timer.stop()
        if self._strip:
            self._strip.hide()
            self._strip.deleteLater()
            self._strip = None

    def _end(self) -> None:
        self._stop_watching()
        self.ended.emit()
        self.deleteLater()
