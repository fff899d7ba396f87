"""Records the page while it runs."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PyQt6.QtCore import QObject, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QWidget

from nnviz.errors import UserError
from nnviz.files.film import Film
from nnviz.ui.model.playback import Playback
from nnviz.ui.model.worker import right_of_way

FRAME_MS = 100
LONGEST_SECONDS = 30.0
LARGEST = QSize(1280, 720)


class _CancelledError(Exception):
    pass


class Recorder(QObject):
    """Plays the run and films `subject` until the run ends, time is up, or `finish` is called."""

    progressed = pyqtSignal(str, float)  # what it is doing, and the share of that which is done
    ended = pyqtSignal(str)  # why nothing was saved, or "" if the file was written

    def __init__(
        self, subject: QWidget, playback: Playback, path: Path, seconds: float = LONGEST_SECONDS
    ) -> None:
        self._film = Film(path)
        super().__init__(subject)
        self._subject, self._playback, self._seconds = subject, playback, seconds
        size = subject.size() * subject.devicePixelRatioF()
        fits = size.boundedTo(LARGEST) == size
        self._size = size if fits else size.scaled(LARGEST, Qt.AspectRatioMode.KeepAspectRatio)
        self._thread = ThreadPoolExecutor(1, "nnviz-film")
        self._frames: list[Future] = []
        self._writing: Future | None = None
        self._written = 0.0
        self._cancelled = threading.Event()
        self._timer = QTimer(self)
        self._timer.setInterval(FRAME_MS)
        self._timer.timeout.connect(self._tick)
        self._began = time.monotonic()

    @property
    def filming(self) -> bool:
        return self._timer.isActive() and self._writing is None

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def start(self) -> None:
        self._began = time.monotonic()
        self._take_frame()
        self._playback.play()
        self._timer.start()

    def finish(self) -> None:
        if self.filming:
            self._playback.pause()
            self._take_frame()
            self._writing = self._thread.submit(self._write)

    def cancel(self) -> None:
        if self._timer.isActive():
            self._cancelled.set()
            self._end("The recording was cancelled.")

    def _tick(self) -> None:
        if self._writing is None:
            share = (time.monotonic() - self._began) / self._seconds
            self.progressed.emit("Recording", share)
            if share >= 1 or not self._playback.running:
                self.finish()
            elif self._frames[-1].done():  # otherwise skip one, so that frames do not pile up
                self._take_frame()
        elif not self._writing.done():
            self.progressed.emit("Saving", self._written)
        elif isinstance(error := self._writing.exception(), UserError | OSError):
            self._end(f"The recording was not saved. {error}")
        else:
            self._end("The recording was not saved." if error else "")
            self._writing.result()

    def _take_frame(self) -> None:
        with right_of_way():
            frame = self._subject.grab().toImage()
        self._frames.append(self._thread.submit(self._store, frame, time.monotonic()))

    def _store(self, frame: QImage, seconds: float) -> None:
        modes = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        frame = frame.scaled(self._size, *modes).convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = frame.constBits().asstring(frame.sizeInBytes())
        self._film.add((frame.width(), frame.height()), pixels, seconds)

    def _write(self) -> None:
        for frame in self._frames:
            frame.result()
        self._film.write(self._report)

    def _report(self, share: float) -> None:
        self._written = max(self._written, share)
        if self._cancelled.is_set():
            raise _CancelledError

    def _end(self, problem: str) -> None:
        self._timer.stop()
        self._thread.shutdown(cancel_futures=True)
        self._film.close()
        self.ended.emit(problem)
