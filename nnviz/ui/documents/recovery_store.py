"""The folder where unsaved work is kept: a box for each launch, with a document for each page.

A box is locked for as long as its launch runs, and only unlocked ones are offered or cleared away.
"""

import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PyQt6.QtCore import QLockFile

from nnviz.ui.pages import PAGES
from nnviz.ui.preferences import home

MOST_BOXES = 8
OFFERED = "offered"


class Box(NamedTuple):
    folder: Path
    files: tuple[Path, ...]  # the latest work last
    written: float

    @property
    def pages(self) -> str:
        *others, last = (file.stem.capitalize() for file in self.files)
        return f"{', '.join(others)} and {last}" if others else last

    @property
    def when(self) -> str:
        moment = time.localtime(self.written)
        is_today = moment[:3] == time.localtime()[:3]
        day = "today" if is_today else f"on {moment.tm_mday} {time.strftime('%B', moment)}"
        return f"{day} at {time.strftime('%H:%M', moment)}"

    @property
    def was_offered(self) -> bool:
        return (self.folder / OFFERED).exists()

    def note_offered(self) -> None:
        with suppress(OSError):
            (self.folder / OFFERED).touch()


class OwnBox:
    """Nothing is made on disk until there is something to keep."""

    def __init__(self) -> None:
        self.folder = _shelf() / secrets.token_hex(6)
        self._lock = _lock_of(self.folder)

    def file_for(self, page: str) -> Path:
        return self.folder / f"{page}.nnviz"

    def prepare(self) -> None:
        """Raises OSError. The lock comes first, so that no other launch sees the box without it."""
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            raise OSError("The folder for recovered work cannot be written to.")
        self.folder.mkdir(exist_ok=True)

    def release(self) -> None:
        with suppress(OSError):
            self.folder.rmdir()  # if it is empty
        self._lock.unlock()


def left_boxes() -> list[Box]:
    """Those of launches that have ended, newest first. Empty and surplus ones are cleared away."""
    boxes = []
    with suppress(OSError):
        for folder in list(_shelf().iterdir()):
            with suppress(OSError):
                if folder.is_dir() and not _is_in_use(folder):
                    boxes.append(_look_into(folder))
    boxes.sort(key=lambda box: box.written, reverse=True)
    kept = [box for box in boxes if box.files][:MOST_BOXES]
    for box in set(boxes) - set(kept):
        shutil.rmtree(box.folder, ignore_errors=True)
    return kept


def _look_into(folder: Path) -> Box:
    times = {
        file: file.stat().st_mtime
        for file in folder.iterdir()
        if file.stem in PAGES and file.suffix == ".nnviz"
    }
    return Box(folder, tuple(sorted(times, key=times.__getitem__)), max(times.values(), default=0))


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


def _shelf() -> Path:
    return home() / "recovery"
