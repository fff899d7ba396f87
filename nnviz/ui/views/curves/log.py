"""The exact result of each epoch, as text that can be copied."""

from PyQt6.QtCore import QSize
from PyQt6.QtGui import QGuiApplication, QTextCursor
from PyQt6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from nnviz.analysis.scene import Scene
from nnviz.training.history import EpochResult
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import font, look
from nnviz.ui.widgets.controls import STRETCH, Button, Label, column, explain, row


class Log(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.lines = QPlainTextEdit()
        self.lines.setObjectName("log")
        self.lines.setReadOnly(True)
        self.lines.setTabChangesFocus(True)
        self.lines.setFont(font(14))
        self.lines.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.lines.setPlaceholderText("The result of each epoch will appear here.")
        explain(self.lines, "Log", "The result after each finished epoch")
        self._title = Label(kind="caption")
        self.copy_button = Button(
            "Copy the log", "Copy the whole log", self.copy, "copy", "quiet", False
        )
        heading = row(self._title, STRETCH, self.copy_button, margins=(4, 0, 0, 0))
        self.setLayout(column(heading, self.lines, spacing=0))
        self._shown: tuple[EpochResult, ...] = ()
        view_model.watch(self, self._show, every_ms=230)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self.lines.toPlainText())

    def resizeEvent(self, event: object) -> None:
        self.lines.moveCursor(QTextCursor.MoveOperation.End)
        self.lines.moveCursor(QTextCursor.MoveOperation.StartOfLine)

    def sizeHint(self) -> QSize:
        return QSize(look.px(176), 0)

    def _show(self, scene: Scene) -> None:
        log, data = scene.state.log, scene.dataset
        part = data.name_of(data.examples).capitalize()
        self._title.setText(f"{part} results")
        kept, bar = len(self._shown), self.lines.verticalScrollBar()
        is_following = bar.value() >= bar.maximum() - 1 or not self.lines.underMouse()
        if kept > len(log) or (kept and log[kept - 1] is not self._shown[-1]):
            self.lines.clear()
            kept = 0
        if log[kept:]:
            self.lines.appendPlainText(
                "\n".join(r.describe(data.is_regression, first=1) for r in log[kept:])
            )
            if is_following:
                bar.setValue(bar.maximum())
        self._shown = log
