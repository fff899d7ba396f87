"""Files and pictures dragged onto the window."""

from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import QEvent, QMimeData, QObject, Qt
from PyQt6.QtGui import QDropEvent, QImage
from PyQt6.QtWidgets import QWidget


def files_in(contents: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in contents.urls() if url.isLocalFile()]


class Drops(QObject):
    def __init__(
        self,
        window: QWidget,
        open_files: Callable[..., None],
        open_image: Callable[[QImage], None],
    ) -> None:
        super().__init__(window)
        self._open_files, self._open_image = open_files, open_image
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):  # which entering and moving are too
            return False
        contents = event.mimeData()
        assert contents
        files = files_in(contents)
        if not files and not contents.hasImage():
            return False
        # Never a move: a file manager would then delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            if files:
                self._open_files(*files)
            else:
                self._open_image(QImage(contents.imageData()))
        return True
