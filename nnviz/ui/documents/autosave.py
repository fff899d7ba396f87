"""Keeps every unsaved run in the recovery store, as it goes."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec import Struct
from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from nnviz.data.reading import counted
from nnviz.data.sources import OwnData
from nnviz.errors import UserError
from nnviz.training.runs import Run
from nnviz.training.state import State
from nnviz.ui.documents.origins import Fingerprint, Origins
from nnviz.ui.documents.recovery_store import Note, OwnFolder, discard
from nnviz.ui.model.task import Task
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.page import Page
from nnviz.ui.shell import Shell

SOONEST_SECONDS = 1.0
REST_SECONDS = 3.0  # between writes
BYTES_A_SECOND = 2_000_000  # large runs rest longer, to spare the disk
LONGEST_PAUSE = 5.0  # seconds; of a longer gap between two changes, only this much is effort
UPDATES_A_SECOND = 1000  # so that a long run counts as long on the quickest machine too

Contents = tuple[State, Struct, tuple[Run, ...]]


@dataclass(eq=False)
class UnsavedRun:
    """One line of work, and its file. A branch from an earlier moment is another."""

    file: Path
    holds: Fingerprint
    view: Struct
    active_seconds: float = 0.0
    changed_at: float = field(default_factory=time.monotonic)


class Autosave(QObject):
    first_failed = pyqtSignal()  # emitted on the thread that writes

    def __init__(self, window: Shell, origins: Origins) -> None:
        super().__init__(window)
        self._window, self._origins = window, origins
        self.folder = OwnFolder()
        self._writing: Task | None = None  # the last of a chain
        self._is_closed = False
        self._known: list[UnsavedRun] = []
        self._on_show: dict[NetworkPage, UnsavedRun] = {}
        self._unwritten: dict[UnsavedRun, tuple[State, tuple[Run, ...]]] = {}  # the latest last
        self._failed: dict[UnsavedRun, Contents] = {}  # changed only by the writing thread
        self._scripted: set[NetworkPage] = set()  # those whose run is a lesson's own doing
        self._has_failed = False
        self._rested_at = 0.0
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.flush)
        for page in window.pages.values():
            self._adopt(page)
        window.page_created.connect(self._adopt)
        window.lesson_starting.connect(self.flush)
        window.closing.connect(self._close)

    def flush(self) -> None:
        """Begin writing whatever has changed."""
        self._timer.stop()
        for page, run in self._on_show.items():
            if (view := page.view()) != run.view or run in self._unwritten:
                run.view, self._unwritten[run] = view, (page.session.tip, page.session.runs)
        unwritten, self._unwritten, size = self._unwritten, {}, 0
        for run, (state, earlier) in unwritten.items():
            self._later(partial(self._write, run, (state, run.view, earlier)))
            size += _bytes_of(state)
        self._rested_at = time.monotonic() + REST_SECONDS + size / BYTES_A_SECOND

    def settle(self) -> None:
        self.flush()
        if self._writing:
            self._writing.result()

    def unkept(self) -> list[Contents]:
        """The runs that cannot be written even now, the longest first."""
        self._later(self._try_again)
        self.settle()
        failed = sorted(self._failed.items(), key=lambda item: -_effort(item[0], item[1][0]))
        return [contents for _, contents in failed]

    def note_saved(self, page: NetworkPage, state: State) -> None:
        for run in [run for run in self._known if self._leads_to(run, state)]:
            self._known.remove(run)
            self._unwritten.pop(run, None)
            self._on_show = {shown: r for shown, r in self._on_show.items() if r is not run}
            self._later(partial(self._forget, run))
        self._rested_at = 0.0
        self._notice(page)

    def _adopt(self, page: Page) -> None:
        if isinstance(page, NetworkPage):
            page.session.changed.connect(partial(self._notice, page))
            page.session.commanded.connect(partial(self._note_who_commands, page))

    def _note_who_commands(self, page: NetworkPage) -> None:
        (self._scripted.add if self._window.scripting else self._scripted.discard)(page)

    def _leads_to(self, run: UnsavedRun, state: State) -> bool:
        return run.holds.leads_to(state, self._origins.run_of(state))

    def _notice(self, page: NetworkPage) -> None:
        state, run = page.session.tip, self._on_show.get(page)
        if run and run.holds.matches(state):
            return
        self._on_show.pop(page, None)
        if page in self._scripted or not self._origins.is_unsaved(state):
            return
        holds, now = Fingerprint(state, self._origins.run_of(state)), time.monotonic()
        run = next((run for run in reversed(self._known) if self._leads_to(run, state)), None)
        if run is None:
            run = UnsavedRun(self.folder.new_file(page.name), holds, page.view())
            self._known.append(run)
        run.active_seconds += min(now - run.changed_at, LONGEST_PAUSE)
        run.holds, run.changed_at, self._on_show[page] = holds, now, run
        self._unwritten.pop(run, None)
        self._unwritten[run] = state, page.session.runs
        if not self._timer.isActive():
            self._timer.start(round(1000 * max(SOONEST_SECONDS, self._rested_at - now)))

    def _later(self, work: Callable[[Task], None]) -> None:
        if not self._is_closed:
            self._writing = Task("autosave", work, after=self._writing).start()

    def _write(self, run: UnsavedRun, contents: Contents, task: Task) -> None:
        from nnviz.files import document

        state = contents[0]
        try:
            self.folder.prepare()
            document.save(run.file, *contents, compress=False, progress=task.report)
        except (OSError, UserError):
            self._failed[run] = contents  # a full disk may have room again by closing time
            if not self._has_failed:
                self._has_failed = True
                self.first_failed.emit()
            return
        self._failed.pop(run, None)
        with suppress(OSError):
            self.folder.add_note(run.file, Note(_summary(state), _effort(run, state)))

    def _try_again(self, task: Task) -> None:
        for run, contents in list(self._failed.items()):
            self._write(run, contents, task)

    def _forget(self, run: UnsavedRun, task: Task) -> None:
        self._failed.pop(run, None)
        discard(run.file)

    def _close(self) -> None:
        self.settle()
        self._is_closed = True
        self.folder.release()


def _effort(run: UnsavedRun, state: State) -> float:
    return max(run.active_seconds, state.seconds, state.updates / UPDATES_A_SECOND)


def _summary(state: State) -> str:
    progress = counted(state.epoch, "epoch") if state.epoch else counted(state.updates, "step")
    name = f"{state.experiment.shape[:30]} on {state.dataset.name[:40]}"
    return f"{name}, {progress if state.updates else 'untrained'}"


def _bytes_of(state: State) -> int:
    is_own = isinstance(state.experiment.data, OwnData)
    return 4 * state.start.flat.nbytes + is_own * state.dataset.train.inputs.nbytes
