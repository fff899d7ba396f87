"""An unexpected exception shows a dialog, and the app lives on."""

import sys
import threading
import traceback
from types import TracebackType

from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QMessageBox, QWidget


class ErrorDialog(QObject):
    """Takes over Python's exception hooks. They may be called on any thread, or within a paint."""

    _happened = pyqtSignal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[str] = set()
        self.dialog: QMessageBox | None = None
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._report
        threading.excepthook = lambda args: self._report(*args[:3])

    def _report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        if details not in self._seen:  # a fault in drawing comes back with every frame
            self._seen.add(details)
            print(details, file=sys.stderr)
            self._happened.emit(f"{kind.__name__}: {error}", details)

    def _show(self, summary: str, details: str) -> None:
        if self.dialog and self.dialog.isVisible():
            return
        self.dialog = dialog = QMessageBox(self._window)
        dialog.setWindowTitle("Something went wrong")
        dialog.setTextFormat(Qt.TextFormat.PlainText)
        dialog.setText(f"nnviz ran into a fault of its own. You can carry on.\n\n{summary[:300]}")
        dialog.setDetailedText(details)
        dialog.open()
