"""Records the page while it runs."""

import time
from pathlib import Path

from PyQt6.QtCore import QObject, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QWidget

from nnviz.errors import UserError
from nnviz.files.formats.film import Film
from nnviz.ui.model.playback import Playback
from nnviz.ui.model.task import Task, drawing_frame

FRAME_MS = 100
LONGEST_SECONDS = 30.0
LARGEST = QSize(1280, 720)


class Recorder(QObject):
    """Plays the run and films `subject` until the run ends, time is up, or `finish` is called."""

    progressed = pyqtSignal(str, float)  # what it is doing, and the share of that which is done
    ended = pyqtSignal(str)  # what went wrong, or "" if the file was written or cancelled

    def __init__(
        self, subject: QWidget, playback: Playback, path: Path, seconds: float = LONGEST_SECONDS
    ) -> None:
        self._film = Film(path)
        super().__init__(subject)
        self._subject, self._playback, self._seconds = subject, playback, seconds
        size = subject.size() * subject.devicePixelRatioF()
        self._size = size.scaled(size.boundedTo(LARGEST), Qt.AspectRatioMode.KeepAspectRatio)
        self._frames: list[Task] = []
        self._writing: Task | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(FRAME_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def filming(self) -> bool:
        return self._timer.isActive() and self._writing is None

    def start(self) -> None:
        self._began = time.monotonic()
        self._take_frame()
        self._playback.play()
        self._timer.start()

    def finish(self) -> None:
        if self.filming:
            self._playback.pause()
            self._take_frame()
            self._writing = Task("film", self._write, after=self._frames[-1]).start()

    def cancel(self) -> None:
        if self._timer.isActive():
            self._end("")

    def _tick(self) -> None:
        if self._writing is None:
            share = (time.monotonic() - self._began) / self._seconds
            self.progressed.emit("Recording", share)
            if share >= 1 or not self._playback.running:
                self.finish()
            elif not self._frames[-1].is_alive():  # or else frames would pile up
                self._take_frame()
        elif self._writing.is_alive():
            self.progressed.emit("Saving", self._writing.share)
        elif isinstance(error := self._writing.error, UserError | OSError):
            self._end(f"The recording was not saved. {error}")
        else:
            self._end("The recording was not saved." if error else "")
            self._writing.result()

    def _take_frame(self) -> None:
        with drawing_frame():
            frame = self._subject.grab().toImage()
        now, earlier = time.monotonic(), self._frames[-1] if self._frames else None
        self._frames.append(Task("film", lambda _: self._store(frame, now), earlier).start())

    def _store(self, frame: QImage, seconds: float) -> None:
        modes = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        frame = frame.scaled(self._size, *modes).convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = frame.constBits().asstring(frame.sizeInBytes())
        self._film.add((frame.width(), frame.height()), pixels, seconds)

    def _write(self, task: Task) -> None:
        for frame in self._frames:
            frame.result()
        self._film.write(lambda share: task.report(max(task.share, share)))

    def _end(self, problem: str) -> None:
        self._timer.stop()
        last = self._writing or self._frames[-1]
        last.cancel()
        last.join()
        self._film.close()
        self.ended.emit(problem)
