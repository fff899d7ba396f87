"""The small dialogs that several features share."""

from collections.abc import Mapping
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QFileDialog, QLayout, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Label, column, row


def show_dialog(window: QWidget, title: str, content: QLayout) -> QDialog:
    """Shows the content over a Close button, and returns at once."""
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = Button("Close", "", dialog.accept, kind="primary")
    dialog.setLayout(column(content, row(STRETCH, close), spacing=14, margins=(24, 18, 24, 18)))
    dialog.open()
    return dialog


def tell(window: QWidget, message: str) -> QDialog:
    """Say why something could not be done."""
    label = Label(message, wrap=True)
    label.setObjectName("message")
    label.setMinimumWidth(look.px(440))
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return show_dialog(window, "nnviz", column(label))


def ask_where_to_save(window: QWidget, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps each extension to its description. The chosen one is added if it is missing."""
    filters = {f"{title} (*{suffix})": suffix for suffix, title in kinds.items()}
    while True:
        typed, kind = QFileDialog.getSaveFileName(
            window, f"Save as {' or '.join(kinds.values())}", name, ";;".join(filters)
        )
        if not typed or Path(typed).suffix.lower() in kinds:
            return Path(typed) if typed else None
        name = typed + filters.get(kind, next(iter(kinds)))
        if not Path(name).exists():  # else ask again, so that the dialog warns before replacing
            return Path(name)
