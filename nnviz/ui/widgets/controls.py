"""Buttons, fields and labels in the app's style. Each takes a tooltip, in a student's words."""

import html
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import pairwise, zip_longest
from typing import Any

from PyQt6.QtCore import QEvent, QSignalBlocker, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PyQt6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QStyle,
    QVBoxLayout,
    QWidget,
)

from nnviz.ui.theme import look
from nnviz.ui.theme.icons import icon
from nnviz.ui.widgets.shortcuts import native_shortcuts

STRETCH = None  # in a row or a column, takes up the spare room
Item = QWidget | QLayout | None


def explain(widget: QWidget, name: str, tip: str) -> None:
    """Give a control its spoken name and its tooltip. Neither is read as markup."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(f"<p>{html.escape(tip)}</p>" if tip else "")


def stand_in_for(widget: QWidget, ids: str) -> None:
    """A lesson that points at one of these, when it is not on show, points at this widget."""
    widget.setProperty("stands_in_for", ids)


def set_kind(widget: QWidget, kind: str) -> None:
    """Choose a widget's entry in the style sheet."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _box(
    kind: type[QHBoxLayout | QVBoxLayout],
    *items: Item,
    spacing: int = 8,
    margins: tuple[int, ...] = (0, 0, 0, 0),
    stretch: tuple[int, ...] = (),
) -> QBoxLayout:
    """`stretch` gives the first items their shares of the spare room."""
    layout = kind()
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item, share in zip_longest(items, stretch, fillvalue=0):
        if isinstance(item, QLayout):
            layout.addLayout(item, share)
        elif isinstance(item, QWidget):
            layout.addWidget(item, share)
        else:
            layout.addStretch()
    return layout


row, column = partial(_box, QHBoxLayout), partial(_box, QVBoxLayout)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scroller(content: QWidget) -> QScrollArea:
    """Scrolls up and down when it must, and never sideways."""
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return area


def scrolling(*items: Item, spacing: int = 8, right_margin: int = 0) -> QScrollArea:
    """A column that keeps to the top."""
    layout = column(*items, STRETCH, spacing=spacing, margins=(0, 0, right_margin, 0))
    return scroller(holder(layout))


def tab_in_reading_order(root: QWidget | None) -> None:
    """Qt's own order is that in which the widgets were made."""
    stops = (w for w in _laid_out(root) if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
    for before, after in pairwise(stops):
        QWidget.setTabOrder(before, after)


def _laid_out(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QWidget):
        yield part
        yield from _laid_out(part.widget() if isinstance(part, QScrollArea) else part.layout())
    elif part is not None:
        for item in map(part.itemAt, range(part.count())):
            yield from _laid_out(item.widget() or item.layout())


class Label(QLabel):
    """Never reads its text as markup, so it is safe for the names in users' files."""

    def __init__(self, text: str = "", kind: str = "", wrap: bool = False) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setWordWrap(wrap)


class Figure(Label):
    """A number that changes often. Its size is fixed, so a change never moves its neighbours."""

    def __init__(self, name: str, widest: str, kind: str = "figure", lines: int = 1) -> None:
        super().__init__(kind=kind)
        self._lines = lines
        self.setAccessibleName(name)
        self._widest = ""
        self.reserve(widest)

    def reserve(self, widest: str) -> None:
        if widest != self._widest:
            self._widest = widest
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self._widest) + 4
        self.setFixedSize(width, metrics.height() * self._lines)


class Button(QPushButton):
    """Kinds: "" (outlined), primary, bar, quiet, link, tab, page and choice."""

    def __init__(
        self,
        text: str,
        tip: str,
        on_click: Callable[[], object] | None = None,
        icon_name: str = "",
        kind: str = "",
        show_text: bool = True,
    ) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys where they were
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._tip, self._show_text, self._face = native_shortcuts(tip), show_text, ("", "")
        self.set_face(text, icon_name)
        if on_click:
            self.clicked.connect(lambda: on_click())
        look.changed.connect(self._apply_look)

    def set_face(self, text: str, icon_name: str = "") -> None:
        if (text, icon_name) != self._face:
            self._face = (text, icon_name)
            explain(self, text, self._tip)
            self._apply_look()

    def show_text(self, shown: bool) -> None:
        self._show_text = shown
        self._apply_look()

    def _apply_look(self) -> None:
        text, icon_name = self._face
        gap = " " if icon_name else ""
        self.setText(gap + text.replace("&", "&&") if self._show_text else "")
        if icon_name:
            token = {"primary": "on_accent", "quiet": "muted"}.get(self.property("kind"), "text")
            self.setIcon(icon(icon_name, token))
        self.setIconSize(QSize(look.px(18), look.px(18)))


icon_button = partial(Button, show_text=False)


class Choices(QWidget):
    """Buttons of which at most one is lit. `options` maps a key to its title and tooltip."""

    chosen = pyqtSignal(object)  # by the user, even if it was lit already

    def __init__(
        self, options: Mapping[Any, tuple[str, str]], kind: str = "choice", columns: int = 0
    ) -> None:
        super().__init__()
        self.buttons: dict[Any, Button] = {}
        self.current: Any = None
        self._kind, self._columns = kind, columns
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4 if kind == "choice" else 2)
        for key, (title, tip) in options.items():
            self.add(key, title, tip)

    def add(self, key: Any, title: str, tip: str) -> None:
        button = Button(title, tip, lambda: self._choose(key), kind=self._kind)
        button.setCheckable(True)
        self._grid.addWidget(button, *divmod(len(self.buttons), self._columns or 99))
        self.buttons[key] = button

    def show_choice(self, key: Any) -> None:
        self.current = key
        for own, button in self.buttons.items():
            button.setChecked(own == key)

    def _choose(self, key: Any) -> None:
        self.show_choice(key)
        self.chosen.emit(key)


class Dropdown(QComboBox):
    """`options` maps a key to its title."""

    chosen = pyqtSignal(object)  # by the user

    def __init__(self, name: str, tip: str, options: Mapping[Any, str], kind: str = "") -> None:
        super().__init__()
        explain(self, name, tip)
        self.setProperty("kind", kind)
        self.setView(QListView())
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_options(options)
        self.currentIndexChanged.connect(self.updateGeometry)
        self.activated.connect(lambda index: self.chosen.emit(self.keys[index]))

    def set_options(self, options: Mapping[Any, str]) -> None:
        self.keys = list(options)
        self.clear()
        self.addItems(options.values())

    def sizeHint(self) -> QSize:
        """A quiet one has no frame, so it hugs its text to keep the arrow near."""
        size = super().sizeHint()
        if self.property("kind") == "quiet":
            size.setWidth(self.fontMetrics().horizontalAdvance(self.currentText()) + look.px(42))
        return size

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + look.px(16))
        super().showPopup()

    def show_choice(self, key: Any) -> None:
        """A key that is not on offer shows the placeholder text."""
        index = self.keys.index(key) if key in self.keys else -1
        if index != self.currentIndex():
            self.setCurrentIndex(index)


class Field(QLineEdit):
    """Text to parse with `nnviz.parse_input`. Qt's spin boxes misread 0,5 or 0.5, by locale.

    Enter applies it and Escape takes it back. Either gives the keys back to the page.
    """

    entered = pyqtSignal(str)  # after the user has changed it
    left = pyqtSignal()

    def __init__(self, name: str, tip: str, width: int = 84) -> None:
        super().__init__()
        explain(self, name, tip)
        self.setMaxLength(200)
        self.setAcceptDrops(False)  # a file dropped here is meant for the window
        self._width = width
        self._untyped = ""  # what Escape brings back
        self.editingFinished.connect(self._finish)

    def show_value(self, text: str) -> None:
        """Leaves alone what the user is in the middle of typing."""
        self._untyped = text
        if text != self.text() and not (self.isModified() and self.hasFocus()):
            self.setText(text)
            self.setCursorPosition(0)

    def sizeHint(self) -> QSize:
        return QSize(look.px(self._width), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        """Escape ends the typing before it ends a presentation."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A card or a dialog has its own use for these keys, and nothing to give them back to."""
        keys, owner = Qt.Key, self._owner()
        if owner is None or event.key() not in (keys.Key_Return, keys.Key_Enter, keys.Key_Escape):
            super().keyPressEvent(event)
            return
        if event.key() == keys.Key_Escape:
            self.setText(self._untyped)
        self._finish()
        owner.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.isModified():
            self._untyped = self.text()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # its own menu, to paste from
            self.left.emit()

    def _owner(self) -> QWidget | None:
        """The nearest widget around it that takes keys."""
        widget: QWidget = self
        while not widget.isWindow() and (parent := widget.parentWidget()):
            if parent.focusPolicy() != Qt.FocusPolicy.NoFocus:
                return parent
            widget = parent
        return None

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.entered.emit(self.text())


class Slider(QSlider):
    """A click anywhere on its track moves the handle there."""

    moved = pyqtSignal(int)  # by the user, with mouse or keyboard

    def __init__(self, name: str, tip: str, lowest: int, highest: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        explain(self, name, tip)
        self.setRange(lowest, highest)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(self.moved)

    def show_value(self, value: int) -> None:
        if value != self.value() and not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        handle = 18  # its width in the style sheet
        x, span = round(event.position().x()) - handle // 2, self.width() - handle
        ends = self.minimum(), self.maximum()
        if abs(x - QStyle.sliderPositionFromValue(*ends, self.value(), span)) > handle // 2:
            self.setValue(QStyle.sliderValueFromPosition(*ends, x, span))
        super().mousePressEvent(event)
