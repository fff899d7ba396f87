"""A slow sum over a network that keeps up with training, and takes little from it."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QWidget

from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.session import Session
from nnviz.ui.model.view_model import ViewModel

SHARE_OF_TIME = 0.1
LEAST_SECONDS = 0.07
MOST_WORK_AT_ONCE = 300_000

Result = TypeVar("Result")


class Job(NamedTuple):
    network: Network
    dataset: Dataset
    work: Callable[..., Any]


class Done(NamedTuple):
    job: Job
    serial: int
    result: Any
    seconds: float


class BackgroundResult(QObject, Generic[Result]):
    """`work` runs on another thread, and is given a function to call between its pieces."""

    changed = pyqtSignal()

    def __init__(
        self, session: Session, work: Callable[[Network, Dataset, Callable[[], None]], Result]
    ) -> None:
        super().__init__(session)
        self._session, self.work = session, work
        self._tasks = LatestTask(self, self._arrive)
        self._asked: Job | None = None
        self._latest: Done | None = None
        self._serials = count()
        self._due = self._took = 0.0

    @property
    def result(self) -> Result | None:
        """The newest there is for the data on show. In training, it is a moment old."""
        if self._latest and self._latest.job.dataset is self._session.state.dataset:
            return self._latest.result
        return None

    def feed(
        self, view_model: ViewModel, widget: QWidget, show: Callable[[Result | None], None]
    ) -> None:
        """Keep `result` fresh while the widget is visible, and call `show` with each new one."""
        shown: Result | None = None

        def pass_on() -> None:
            nonlocal shown
            if widget.isVisible():
                self.refresh()
                if self.result is not shown:
                    shown = self.result
                    show(shown)

        view_model.watch(widget, lambda _: pass_on())
        self.changed.connect(pass_on)

    def refresh(self) -> None:
        job, now = self._job(), time.monotonic()
        same_kind = self._asked is not None and self._asked[1:] == job[1:]
        if job == self._asked or (same_kind and self._session.busy and now < self._due):
            return
        self._asked, self._due = job, now + max(LEAST_SECONDS, self._took / SHARE_OF_TIME)
        serial = next(self._serials)
        self._tasks.request(lambda task: _run(job, serial, task.check_cancelled))

    def current(self) -> Result | None:
        """Worked out on the spot, unless training is under way and a recent result will do.
        For a large network it is only asked for, and is None until it arrives."""
        job = self._job()
        if (recent := self.result) is not None and self._session.busy:
            self.refresh()  # which may deliver a result that was asked for with other data
            return recent
        if self._latest is None or self._latest.job != job:
            if job.network.work > MOST_WORK_AT_ONCE:
                self.refresh()
                return None
            self._asked = job
            self._arrive(_run(job, next(self._serials), lambda: None))
        assert self._latest
        return self._latest.result

    def _job(self) -> Job:
        return Job(self._session.state.network, self._session.state.dataset, self.work)

    def _arrive(self, done: Done) -> None:
        if self._latest is None or done.serial > self._latest.serial:
            self._latest, self._took = done, done.seconds
            self.changed.emit()


def _run(job: Job, serial: int, check_cancelled: Callable[[], None]) -> Done:
    began = time.thread_time()
    with np.errstate(all="ignore"):
        result = job.work(job.network, job.dataset, check_cancelled)
    return Done(job, serial, result, time.thread_time() - began)
