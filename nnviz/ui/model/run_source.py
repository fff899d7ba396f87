"""Where a page's states come from: the training thread, or whatever else can report them."""

from typing import NamedTuple, Protocol

from nnviz.analysis.diagnosis.findings import Finding
from nnviz.training.state import State
from nnviz.ui.model.pace import Pace
from nnviz.ui.model.worker import Worker


class Report(NamedTuple):
    state: State  # the newest
    checkpoints: tuple[State, ...] = ()  # reached since the last report
    finding: Finding | None = None
    has_ended: bool = False
    error: Exception | None = None


class RunSource(Protocol):
    def start(self, state: State, updates: float, pace: Pace, finding: Finding | None) -> None:
        """Go on from this state, in place of whatever was going on. With 0 updates, only measure
        it. The finding stands until the run has been diagnosed again."""

    def stop(self) -> None: ...

    def set_pace(self, pace: Pace) -> None: ...

    def report(self) -> Report:
        """Asked once a frame, between `start` and `stop`."""

    def wait(self) -> None:
        """Until all that was started has ended."""


class LocalTraining:
    """Trains on a worker thread. What a stopped worker had done since its last report is dropped,
    which loses nothing because runs are deterministic."""

    def __init__(self) -> None:
        self._workers: list[Worker] = []  # the last is the present one; the others are leaving

    def start(self, state: State, updates: float, pace: Pace, finding: Finding | None) -> None:
        self.stop()
        self._workers = [worker for worker in self._workers if worker.is_alive()]
        self._workers.append(Worker(state, updates, pace, finding))
        self._workers[-1].start()

    def stop(self) -> None:
        for worker in self._workers:
            worker.cancel()

    def set_pace(self, pace: Pace) -> None:
        self._workers[-1].pace = pace

    def report(self) -> Report:
        worker, reached = self._workers[-1], []
        has_ended, state = not worker.is_alive(), worker.take()
        # The worker may have gone further since; those checkpoints wait for the next report.
        while worker.checkpoints and worker.checkpoints[0].updates <= state.updates:
            reached.append(worker.checkpoints.popleft())
        return Report(state, tuple(reached), worker.finding, has_ended, worker.error)

    def wait(self) -> None:
        for worker in self._workers:
            worker.join()
