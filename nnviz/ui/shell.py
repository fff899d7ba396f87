"""The bare window: a header, and the pages. `window` adds everything else to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PyQt6.QtCore import Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PyQt6.QtWidgets import QAbstractButton, QFrame, QMainWindow, QSizePolicy, QStackedWidget

from nnviz.pages import PAGES, PERMANENT_PAGES
from nnviz.ui.actions import Actions
from nnviz.ui.page_frame.page import Page
from nnviz.ui.pages import create_page
from nnviz.ui.theme import look
from nnviz.ui.theme.icons import icon
from nnviz.ui.widgets.controls import (
    STRETCH,
    Choices,
    Label,
    column,
    holder,
    row,
    tab_in_reading_order,
)

DESIGN_SIZE = (1280, 720)
SMALLEST_SIZE = (960, 560)


class Shell(QMainWindow):
    page_created = pyqtSignal(Page)
    page_shown = pyqtSignal(Page)
    closing = pyqtSignal()  # emitted once the pages have stopped
    # A lesson borrows the pages, and gives them back as they were.
    lesson_starting = pyqtSignal()
    leave_lesson = pyqtSignal()  # emit it to end any lesson

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("nnviz")
        self.setWindowIcon(icon("nnviz"))
        self.setMinimumSize(*SMALLEST_SIZE)
        self.resize(*DESIGN_SIZE)
        self.commands = Actions(self)
        self.pages: dict[str, Page] = {}
        self.in_lesson = False
        self.scripting = False  # a lesson is changing a page, so the change is not the user's work
        self.may_close: Callable[[], bool] = lambda: True
        self.tabs = Choices({name: (name.capitalize(), tip) for name, tip in PAGES.items()}, "page")
        for name in PAGES.keys() - PERMANENT_PAGES:
            self.tabs.buttons[name].hide()
        self.tabs.chosen.connect(self.show_page)
        self.header_tools = row(spacing=6)
        self.header = QFrame()
        self.header.setProperty("kind", "header")
        self.commands.bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        brand = Label("nnviz", "brand")
        parts = (brand, self.tabs, STRETCH, self.commands.bar, self.header_tools)
        self.header.setLayout(row(*parts, spacing=14, margins=(16, 5, 10, 6)))
        self._stack = QStackedWidget()
        self.body = row(self._stack, spacing=0)  # side panels join the pages here
        self.body.setStretch(0, 1)
        self.foot = column(spacing=0)  # for strips that show progress
        self.setCentralWidget(holder(column(self.header, self.body, self.foot, spacing=0)))
        self.centralWidget().layout().setStretch(1, 1)
        self.centralWidget().setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._rescale = QTimer(self)
        self._rescale.setSingleShot(True)
        self._rescale.setInterval(120)  # restyling is too slow to do for each step of a drag
        self._rescale.timeout.connect(self.fit_scale)

    @property
    def page(self) -> Page:
        """The one on show."""
        return self.pages[self.tabs.current]

    def page_named(self, name: str) -> Page:
        if name not in self.pages:
            page = self.pages[name] = create_page(name)
            self._stack.addWidget(page)
            self.tabs.buttons[name].show()
            self.page_created.emit(page)
        return self.pages[name]

    def show_page(self, name: str) -> Page:
        """Leaving a page pauses it."""
        page = self.page_named(name)
        for other in self.pages.values():
            if other is not page:
                other.playback.pause()
        self.tabs.show_choice(name)
        self._stack.setCurrentWidget(page)
        page.lower()  # first among its siblings, so a search by object name finds its widgets
        tab_in_reading_order(self.centralWidget())
        self.centralWidget().setFocus()
        self.page_shown.emit(page)
        return page

    @contextmanager
    def scripted(self) -> Iterator[None]:
        before, self.scripting = self.scripting, True
        try:
            yield
        finally:
            self.scripting = before

    def fit_scale(self) -> None:
        """A larger window gets larger type as well as more room."""
        self._rescale.stop()
        ratio = min(self.width() / DESIGN_SIZE[0], self.height() / DESIGN_SIZE[1])
        scale = round((ratio**0.8 if ratio > 1 else ratio) * 20) / 20
        look.set(window_scale=scale, window_height=self.height() // 20 * 20)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space belongs to Play, so Enter presses the button that has the focus."""
        focused, is_enter = self.focusWidget(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(focused, QAbstractButton):
            focused.click()
        else:
            event.ignore()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.may_close():
            event.ignore()
            return
        self._rescale.stop()
        self.leave_lesson.emit()
        for page in self.pages.values():
            page.playback.shut_down()
        self.closing.emit()
