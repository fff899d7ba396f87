"""A titled card. With several tabs, the title becomes the way to choose between them."""

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QFrame, QSizePolicy, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Choices, column, holder, icon_button, row, set_kind


class Panel(QFrame):
    tab_changed = pyqtSignal(str)
    menu_requested = pyqtSignal()
    resized = pyqtSignal()

    def __init__(self, name: str, tabs_at_side: bool = False) -> None:
        super().__init__()
        self.setObjectName(f"{name}-panel")
        self.setAccessibleName(f"{name.capitalize()} panel")
        self.setProperty("kind", "panel")
        # The page shares out the room; what a panel holds must not push its neighbours about.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.name = name
        self._least_width = 0
        look.changed.connect(self._fit)
        self.tab = ""
        self.tabs = Choices({}, kind="tab", columns=1 if tabs_at_side else 0)
        self.tabs.chosen.connect(self.show_tab)
        tip = "Enlarge this panel, or copy or save it as a picture"
        self.menu_button = icon_button("Panel menu", tip, self.menu_requested.emit, "more", "quiet")
        self.tools = row(spacing=2)  # small controls beside the title
        self.contents = row(spacing=10)
        self.body = holder(self.contents)
        self._contents: dict[str, tuple[QWidget, ...]] = {}
        self._withdrawn: set[str] = set()
        if tabs_at_side:
            tabs, corner = column(self.tabs, STRETCH, spacing=0), column(self.menu_button, STRETCH)
            layout = row(holder(tabs), self.body, corner, spacing=6, margins=(8, 8, 4, 6))
        else:
            top = row(self.tabs, STRETCH, self.tools, self.menu_button, spacing=2)
            self.contents.setContentsMargins(6, 0, 6, 0)
            layout = column(holder(top), self.body, spacing=4, margins=(6, 6, 6, 10))
        layout.setStretchFactor(self.body, 1)
        self.setLayout(layout)

    def add_tab(self, key: str, title: str, tip: str, *widgets: QWidget) -> None:
        """The widgets stand side by side. One widget may belong to several tabs."""
        self._contents[key] = widgets
        self.tabs.add(key, title, tip)
        for widget in widgets:
            if widget.parent() is not self.body:
                self.contents.addWidget(widget)
        alone = len(self._contents) == 1
        for button in self.tabs.buttons.values():
            set_kind(button, "title" if alone else "tab")
            button.setEnabled(not alone)
        self.show_tab(self.tab or key)

    def offer_tab(self, key: str, offered: bool) -> None:
        """A tab that does not suit the data is taken away, and the first is shown in its place."""
        self._withdrawn = self._withdrawn - {key} if offered else self._withdrawn | {key}
        self.tabs.buttons[key].setVisible(offered)
        self.show_tab(self.tab)

    def keep_width(self, least: int) -> None:
        """Never be narrower than this many design units, whatever the page's shares say."""
        self._least_width = least
        self._fit()

    def _fit(self) -> None:
        self.setMinimumWidth(look.px(self._least_width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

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
