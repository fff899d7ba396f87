"""Keeps each page's latest unsaved work on the shelf."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from nnviz.data.sources import OwnData
from nnviz.errors import UserError
from nnviz.training.state import State
from nnviz.ui.documents.origins import Fingerprint, Origins
from nnviz.ui.documents.shelf import OwnBox
from nnviz.ui.model.worker import give_way
from nnviz.ui.shell import Shell
from nnviz.ui.workbench.page import Page
from nnviz.ui.workbench.workbench import Workbench

SOONEST_SECONDS = 1.0
REST_SECONDS = 3.0  # between writes
BYTES_A_SECOND = 2_000_000  # large runs rest longer, to spare the disk


class Autosave(QObject):
    """A reset or another gate leaves the kept run where it is, until new work takes its place."""

    first_failed = pyqtSignal()  # emitted on the thread that writes

    def __init__(self, window: Shell, origins: Origins) -> None:
        super().__init__(window)
        self._window, self._origins = window, origins
        self._box = OwnBox()
        self._writer = ThreadPoolExecutor(1, "nnviz-autosave")
        self._latest: dict[Workbench, tuple[State, Fingerprint]] = {}
        self._unwritten: dict[Workbench, None] = {}  # the latest last
        self._failed: set[Workbench] = set()
        self._rested_at = 0.0
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.flush)
        for page in window.pages.values():
            self._adopt(page)
        window.page_created.connect(self._adopt)
        window.about_to_be_borrowed.connect(self.flush)
        window.page_shown.connect(self._notice_all)
        window.closing.connect(self._close)

    def flush(self) -> None:
        """Begin writing whatever has changed."""
        self._timer.stop()
        pages, self._unwritten, size = self._unwritten, {}, 0
        for page in pages:
            state = self._latest[page][0]
            self._later(partial(self._write, page, state, page.view()))
            size += _bytes_of(state)
        self._rested_at = time.monotonic() + REST_SECONDS + size / BYTES_A_SECOND

    def settle(self) -> None:
        self.flush()
        self._writer.submit(lambda: None).result()

    def note_saved(self, page: Workbench, state: State) -> None:
        if page in self._latest and self._origins.same_run(self._latest[page][0], state):
            del self._latest[page]
            self._unwritten.pop(page, None)
            self._later(self._box.file_for(page.name).unlink)
            self._rested_at = 0.0
            self._notice(page)

    def _adopt(self, page: Page) -> None:
        if isinstance(page, Workbench):
            page.session.changed.connect(partial(self._notice, page))

    def _notice_all(self) -> None:
        """When a lesson ends, there may be work that was done meanwhile on another page."""
        for page in self._window.pages.values():
            if isinstance(page, Workbench):
                self._notice(page)

    def _notice(self, page: Workbench) -> None:
        state = page.session.tip
        is_known = page in self._latest and self._latest[page][1].matches(state)
        if self._window.borrowed or is_known or not self._origins.is_unsaved(state):
            return
        self._latest[page] = state, Fingerprint(state)
        self._unwritten.pop(page, None)
        self._unwritten[page] = None
        if not self._timer.isActive():
            self._timer.start(
                round(1000 * max(SOONEST_SECONDS, self._rested_at - time.monotonic()))
            )

    def _later(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the window has closed
            self._writer.submit(work)

    def _write(self, page: Workbench, state: State, view: dict[str, Any]) -> None:
        from nnviz.files import document

        try:
            self._box.prepare()
            document.save(self._box.file_for(page.name), state, view, False, lambda _: give_way())
        except (OSError, UserError):
            if not self._failed:
                self.first_failed.emit()
            self._failed.add(page)  # a full disk may have room again by closing time

    def _close(self) -> None:
        self._unwritten = {
            p: None for p in set(self._failed) if p in self._latest
        } | self._unwritten
        self.flush()
        self._writer.shutdown()
        self._box.release()


def _bytes_of(state: State) -> int:
    is_own = isinstance(state.experiment.data, OwnData)
    return 4 * state.start.flat.nbytes + is_own * state.dataset.train.inputs.nbytes
