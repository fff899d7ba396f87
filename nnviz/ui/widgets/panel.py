"""One part of a page, which shows one of its tabs at a time. It has no frame of its own."""

from collections.abc import Collection

from PyQt6.QtCore import QPoint, pyqtSignal
from PyQt6.QtGui import QContextMenuEvent, QResizeEvent
from PyQt6.QtWidgets import QMenu, QSizePolicy, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Choices, column, holder, row


class Panel(QWidget):
    tab_changed = pyqtSignal(str)
    menu_requested = pyqtSignal(QPoint)
    menu_opening = pyqtSignal(QMenu)  # for its options to be added
    resized = pyqtSignal()

    def __init__(self, name: str, share: int, least_width: int) -> None:
        """`share` is its usual part of the page's width, in per cent."""
        super().__init__()
        self.setObjectName(f"{name}-panel")
        self.setAccessibleName(f"{name.capitalize()} panel")
        # The page shares out the room; what a panel holds must not push its neighbours about.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.name, self.share, self.least_width = name, share, least_width
        self.tab, self.is_strip = "", False
        self.tabs = Choices({}, kind="tab")
        self.tabs.chosen.connect(self.show_tab)
        self.heading = row(self.tabs, STRETCH, spacing=2)  # a page may add small controls
        self.contents = row(spacing=10)
        self.body = holder(self.contents)
        self._contents: dict[str, tuple[QWidget, ...]] = {}
        self._withdrawn: set[str] = set()
        self._listed: Collection[str] | None = None
        self.setLayout(column(self.heading, self.body, spacing=4, stretch=(0, 1)))
        look.changed.connect(self._show_rail)

    @property
    def title(self) -> str:
        return self.tabs.buttons[self.tab].accessibleName()

    def add_tab(self, key: str, title: str, tip: str, *widgets: QWidget) -> None:
        """The widgets stand side by side. One widget may belong to several tabs."""
        self._contents[key] = widgets
        self.tabs.add(key, title, tip)
        for widget in widgets:
            if widget.parent() is not self.body:
                self.contents.addWidget(widget)
        self.show_tab(self.tab or key)
        self._show_rail()

    def offers(self, key: str) -> bool:
        return key in self._contents and key not in self._withdrawn

    def offer_tab(self, key: str, offered: bool) -> None:
        """A tab that does not suit the data is taken away, and the first is shown in its place."""
        self._withdrawn = self._withdrawn - {key} if offered else self._withdrawn | {key}
        self.show_tab(self.tab)
        self._show_rail()

    def keep_to_its_height(self) -> None:
        """For a strip of controls above a picture."""
        self.is_strip = True
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def list_tabs(self, keys: Collection[str]) -> None:
        """Only these have a button above the panel. The page has other ways to the rest."""
        self._listed = keys
        self._show_rail()

    def show_tab(self, key: str) -> None:
        if key in self._withdrawn:
            key = next(iter(self._contents))
        wanted = self._contents[key]
        for widgets in self._contents.values():
            for widget in widgets:
                if widget not in wanted:
                    widget.hide()
        for widget in wanted:
            widget.show()
        self.tabs.show_choice(key)
        if key != self.tab:
            self.tab = key
            self.tab_changed.emit(key)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(event.globalPos())

    def _show_rail(self) -> None:
        listed = list(filter(self.offers, self._contents if self._listed is None else self._listed))
        for key, button in self.tabs.buttons.items():
            button.setVisible(key in listed)
        self.tabs.setVisible(len(listed) > 1 and not look.presenting)
