"""Where unsaved work is kept: a folder for each launch, with a document for each run.

A folder is locked for as long as its launch runs, and only unlocked ones are offered.
"""

import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from PyQt6.QtCore import QLockFile

from nnviz.pages import PAGES
from nnviz.ui.preferences import home

NEWEST, LONGEST = 12, 20  # so many runs of each kind are kept
OFFERED = "offered"


class Note(msgspec.Struct, frozen=True):
    """Lies beside a document. One without a note is given the benefit of the doubt."""

    summary: str = ""
    effort: float = 60.0  # about the seconds that the work took


class KeptRun(NamedTuple):
    file: Path
    note: Note
    written: float

    @property
    def page(self) -> str:
        return self.file.stem.partition("-")[0]

    @property
    def when(self) -> str:
        moment = time.localtime(self.written)
        is_today = moment[:3] == time.localtime()[:3]
        day = "today" if is_today else f"on {moment.tm_mday} {time.strftime('%B', moment)}"
        return f"{day} at {time.strftime('%H:%M', moment)}"

    @property
    def title(self) -> str:
        return ", ".join(filter(None, (self.page.capitalize(), self.note.summary, self.when)))


class OwnFolder:
    """That of this launch. Nothing is made on disk until there is something to keep."""

    def __init__(self) -> None:
        self.path = _store() / secrets.token_hex(6)
        self._lock = _lock_of(self.path)
        self._numbers = count(1)

    def new_file(self, page: str) -> Path:
        return self.path / f"{page}-{next(self._numbers)}.nnviz"

    def prepare(self) -> None:
        """Raises OSError. The lock comes first, so that no other launch sees it without one."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            raise OSError("The folder for recovered work cannot be written to.")
        self.path.mkdir(exist_ok=True)

    def add_note(self, file: Path, note: Note) -> None:
        _note_of(file).write_bytes(msgspec.json.encode(note))
        _thin_out(self.runs())

    def runs(self) -> list[KeptRun]:
        return _runs_in(self.path)

    def release(self) -> None:
        with suppress(OSError):
            self.path.rmdir()  # if it is empty
        self._lock.unlock()


def left_runs() -> list[KeptRun]:
    """Those of launches that have ended, newest first. Surplus ones are cleared away."""
    folders = []
    with suppress(OSError):
        folders = [path for path in _store().iterdir() if path.is_dir() and not _is_in_use(path)]
    kept = _thin_out([run for folder in folders for run in _runs_in(folder)])
    for folder in set(folders) - {run.file.parent for run in kept}:
        shutil.rmtree(folder, ignore_errors=True)
    return kept


def take_offer() -> list[KeptRun]:
    """Of the latest launch that has not been offered yet, each page's longest run and its latest,
    oldest first. The same ones are never given again."""
    runs = [run for run in left_runs() if not (run.file.parent / OFFERED).exists()]
    if not runs:
        return []
    folder = runs[0].file.parent
    with suppress(OSError):
        (folder / OFFERED).touch()
    runs = [run for run in reversed(runs) if run.file.parent == folder]
    longest = {run.page: run for run in sorted(runs, key=lambda run: run.note.effort)}
    latest = {run.page: run for run in runs}
    return [run for run in runs if run in (longest[run.page], latest[run.page])]


def discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
        _note_of(file).unlink()


def _thin_out(runs: Sequence[KeptRun]) -> list[KeptRun]:
    """Gives those that stay, newest first. A moment's play cannot push long work out."""
    newest = sorted(runs, key=lambda run: (run.written, _number_of(run)), reverse=True)
    longest = sorted(newest, key=lambda run: run.note.effort, reverse=True)
    latest_of_pages = {run.page: run for run in reversed(newest)}
    staying = {*newest[:NEWEST], *longest[:LONGEST], *latest_of_pages.values()}
    for run in set(runs) - staying:
        discard(run.file)
    return [run for run in newest if run in staying]


def _number_of(run: KeptRun) -> str:
    """Settles the order of files that were written within one tick of the clock."""
    return run.file.stem.partition("-")[2].zfill(9)


def _runs_in(folder: Path) -> list[KeptRun]:
    runs = []
    for file in folder.glob("*.nnviz"):
        note = Note()
        with suppress(OSError, ValueError, msgspec.DecodeError):
            note = msgspec.json.decode(_note_of(file).read_bytes(), type=Note)
        with suppress(OSError):
            runs.append(KeptRun(file, note, file.stat().st_mtime))
    return [run for run in runs if run.page in PAGES]


def _note_of(file: Path) -> Path:
    return file.with_suffix(".json")


def _is_in_use(folder: Path) -> bool:
    lock = _lock_of(folder)
    if lock.tryLock(0):
        lock.unlock()
        return False
    return lock.error() == QLockFile.LockError.LockFailedError


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # only the end of its process frees a lock, not its age
    return lock


def _store() -> Path:
    return home() / "recovery"
