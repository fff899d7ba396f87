"""The bare window: one bar, and the pages. `window` adds everything else to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PyQt6.QtCore import Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PyQt6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QGridLayout,
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from nnviz.pages import PAGES, PERMANENT_PAGES
from nnviz.ui.actions import Actions
from nnviz.ui.page_frame.page import Page
from nnviz.ui.pages import create_page
from nnviz.ui.theme import DESIGN_SIZE, look
from nnviz.ui.theme.icons import icon
from nnviz.ui.widgets.controls import (
    Choices,
    Label,
    column,
    holder,
    icon_button,
    row,
    tab_in_reading_order,
)
from nnviz.ui.widgets.popup import drop_menu

SMALLEST_SIZE = (832, 468)
BAR_HEIGHT = 48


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
        self._build_bar()
        self._stack = QStackedWidget()
        self._side: QWidget | None = None
        self.foot = column(spacing=0)  # for strips that show progress
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self._grid.addWidget(self._stack, 1, 0)
        self._grid.setRowStretch(1, 1)
        self._grid.setColumnStretch(0, 1)
        self.setCentralWidget(holder(column(self._grid, self.foot, spacing=0, stretch=(1,))))
        look.changed.connect(self._arrange)
        self._arrange()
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
            self._transports.addWidget(page.transport)
            page.transport.offered_changed.connect(self._fit_bar)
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
        self._transports.setCurrentWidget(page.transport)
        self._fit_bar()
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

    def add_side(self, widget: QWidget) -> None:
        """A column to the right of the pages."""
        self._side = widget
        self._arrange()

    def open_menu(self) -> None:
        drop_menu(self.commands.menu, self.menu_button)

    def fit_scale(self) -> None:
        self._rescale.stop()
        look.set(window_size=(self.width(), self.height()))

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

    def _build_bar(self) -> None:
        self._transports = QStackedWidget()
        self._transports.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.bar_tools = row(spacing=0)
        tip = "Open, save, undo, theme, help and the rest (F10)"
        self.menu_button = icon_button("Menu", tip, self.open_menu, "menu", "bar")
        self._brand = Label("nnviz", "brand")
        self._bar_ends = (
            holder(row(self._brand, self.tabs, spacing=14)),
            holder(row(self.bar_tools, self.menu_button, spacing=0)),
        )
        self.bar = QFrame()
        self.bar.setProperty("kind", "header")
        parts = (self._bar_ends[0], self._transports, self._bar_ends[1])
        self.bar.setLayout(row(*parts, margins=(16, 0, 8, 0), stretch=(0, 1)))

    def _arrange(self) -> None:
        """In a presentation, the side column has the whole height."""
        beside = self._side is not None and look.presenting
        self._grid.removeWidget(self.bar)
        self._grid.addWidget(self.bar, 0, 0, 1, 1 if beside else 2)
        if self._side:
            self._grid.removeWidget(self._side)
            self._grid.addWidget(self._side, 1 - beside, 1, 1 + beside, 1)
        self._fit_bar()

    def _fit_bar(self) -> None:
        self.bar.setFixedHeight(look.px(BAR_HEIGHT))
        self._brand.setVisible(self.width() > look.px(1200))
        for end in self._bar_ends:
            end.setVisible(not look.presenting)
        has_transport = any(
            one.transport.offered
            for one in self.pages.values()
            if one is self._stack.currentWidget()
        )
        self.bar.setVisible(has_transport or not look.presenting)
