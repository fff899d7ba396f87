"""A slow sum over a network that keeps up with training, and takes little from it."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from PyQt6.QtCore import QObject, pyqtSignal

from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network
from nnviz.ui.model.background import Background
from nnviz.ui.model.session import Session
from nnviz.ui.model.worker import give_way

SHARE_OF_TIME = 0.1
LEAST_SECONDS = 0.07

Result = TypeVar("Result")


class Live(QObject, Generic[Result]):
    """`work` runs on another thread, and is given a function to call between its pieces.

    A view calls `refresh` with each scene, so nothing is worked out while it is hidden.
    """

    changed = pyqtSignal()

    def __init__(
        self, session: Session, work: Callable[[Network, Dataset, Callable[[], None]], Result]
    ) -> None:
        super().__init__(session)
        self._session, self.work = session, work
        self._background = Background(self, self._arrive)
        self._asked: tuple[object, ...] = ()
        self._latest: tuple[Dataset, Result] | None = None
        self._due = self._took = 0.0

    @property
    def result(self) -> Result | None:
        """The newest there is for the data on show. In training, it is a moment old."""
        if self._latest and self._latest[0] is self._session.state.dataset:
            return self._latest[1]
        return None

    def refresh(self) -> None:
        state, work, now = self._session.state, self.work, time.monotonic()
        network, dataset = state.network, state.dataset
        too_soon = self._session.running and now < self._due and self._asked[1:] == (dataset, work)
        if too_soon or self._asked == (network, dataset, work):
            return
        self._asked = (network, dataset, work)
        self._due = now + max(LEAST_SECONDS, self._took / SHARE_OF_TIME)

        def timed() -> tuple[Dataset, Result, float]:
            began = time.thread_time()
            return dataset, work(network, dataset, give_way), time.thread_time() - began

        self._background.request(timed)

    def current(self) -> Result:
        """Waits for the result, unless training is under way and there is a recent one."""
        self.refresh()
        if not self._session.running or self.result is None:
            self._background.settle()
        assert self.result is not None
        return self.result

    def _arrive(self, arrived: tuple[Dataset, Result, float]) -> None:
        self._latest, self._took = arrived[:2], arrived[2]
        self.changed.emit()
