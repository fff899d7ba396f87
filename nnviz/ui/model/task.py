"""The one way to work off the window's thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar, cast

import numpy as np

from nnviz.errors import Cancelled

Result = TypeVar("Result")

_window_idle = threading.Event()
_window_idle.set()


@contextmanager
def drawing_frame() -> Iterator[None]:
    """Holds tasks still meanwhile. Sharing the GIL with them halves the frame rate."""
    _window_idle.clear()
    try:
        yield
    finally:
        _window_idle.set()


class Task(threading.Thread, Generic[Result]):
    """`work` runs on a thread of its own, and must touch no widget. The window asks how it stands.

    A task that comes `after` another waits for that one to end.
    """

    def __init__(
        self, name: str, work: Callable[["Task"], Result], after: "Task | None" = None
    ) -> None:
        super().__init__(name=f"nnviz-{name}", daemon=True)
        self.share = 0.0  # of the work that is done
        self.error: Exception | None = None
        self.cancelled = threading.Event()
        self._waiting: tuple[Callable[[Task], Result], Task | None] | None = (work, after)
        self._result: Result | None = None

    def start(self) -> "Task[Result]":
        super().start()
        return self

    def cancel(self) -> None:
        self.cancelled.set()

    def check_cancelled(self) -> None:
        """For the work to call between its pieces. It also waits while a frame is drawn."""
        if not _window_idle.is_set():
            _window_idle.wait(0.1)
        if self.cancelled.is_set():
            raise Cancelled

    def report(self, share: float) -> None:
        self.share = share
        self.check_cancelled()

    def result(self) -> Result:
        """Waits for it. Raises whatever the work did, `Cancelled` included."""
        self.join()
        if self.error:
            raise self.error
        return cast(Result, self._result)

    def run(self) -> None:
        assert self._waiting
        (work, earlier), self._waiting = self._waiting, None  # a chain must not keep all its data
        try:
            if earlier:
                earlier.join()
            self.check_cancelled()
            with np.errstate(all="ignore"):  # a diverging network is reported in words
                self._result = work(self)
        except Exception as error:
            self.error = error
