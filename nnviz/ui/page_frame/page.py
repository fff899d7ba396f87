"""What the window, lessons and files can ask of any page."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QMenu, QWidget

from nnviz.lessons.facts import Fact
from nnviz.ui.model.playback import Playback
from nnviz.ui.page_frame.notice import Notice
from nnviz.ui.page_frame.transport import Transport
from nnviz.ui.widgets.controls import column, holder, row
from nnviz.ui.widgets.panel import Panel

GAP = 8


class Page(QWidget):
    """A transport bar, a row of panels, perhaps one panel below them, and a footer."""

    panel_menu_opening = pyqtSignal(QMenu, Panel)  # so that the window can add to it
    file_chosen = pyqtSignal(Path)  # for the window to open
    paste_wanted = pyqtSignal()

    name: str
    first_view: Mapping[str, Any]  # as it was when the page was made

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        playback.setParent(self)
        self.playback = playback
        self.transport = Transport(playback)
        self.notice = Notice()
        self.panels: dict[str, Panel] = {}
        self._usual_shares: dict[str, int] = {}
        self.shares: dict[str, int] = {}  # those that differ from the usual
        self.enlarged: str | None = None
        self.hidden_panels: frozenset[str] = frozenset()
        self._across = row(spacing=GAP)
        self._top = holder(self._across)
        self._rows = column(self._top, spacing=GAP)
        self._rows.setStretch(0, 68)
        self.footer = column(self.notice, spacing=0)
        layout = column(
            self.transport, self._rows, self.footer, spacing=GAP, margins=(10, 8, 10, 4)
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def add_panel(self, name: str, share: int, below: bool = False) -> Panel:
        """`share` is its part, in per cent, of the page's width or, below, of its height."""
        panel = self.panels[name] = Panel(name, tabs_at_side=below)
        (self._rows if below else self._across).addWidget(panel, share)
        self._usual_shares[name] = share
        panel.menu_requested.connect(lambda: self._open_menu(panel))
        return panel

    def enlarge(self, name: str | None) -> None:
        """Let one panel fill the page; with None, put them all back."""
        self.enlarged = name
        self._arrange()

    def hide_panels(self, names: Iterable[str], shares: Mapping[str, int] | None = None) -> None:
        """The others take these shares of the room, or else their usual ones."""
        self.hidden_panels, self.shares = frozenset(names), dict(shares or {})
        for name, share in (self._usual_shares | self.shares).items():
            for layout in (self._rows, self._across):
                layout.setStretchFactor(self.panels[name], share)
        self._arrange()

    def view(self) -> dict[str, Any]:
        """The page's own settings, fit for JSON. Subclasses add theirs."""
        return {"tabs": {name: panel.tab for name, panel in self.panels.items()}}

    def set_view(self, view: Mapping[str, Any]) -> None:
        """Apply any part of what `view` gives."""
        tabs = view.get("tabs")
        for name, tab in tabs.items() if isinstance(tabs, Mapping) else ():
            if name in self.panels and tab in tuple(self.panels[name].tabs.buttons):
                self.panels[name].show_tab(tab)

    def capture(self) -> object:
        """All of the page's work and view, to be given back to `restore`."""
        return self.playback.moment(), self.playback.undo_stack.copy(), self.view()

    def restore(self, captured: Any) -> None:
        moment, undo_stack, view = captured
        self.playback.undo_stack = undo_stack.copy()
        self.playback.restore(moment)
        self.set_view(view)

    def return_to(self, captured: Any, label: str) -> None:
        """Like `restore`, but undo brings back what the page shows now."""
        raise NotImplementedError

    def facts(self) -> dict[str, Fact]:
        """Live numbers that a lesson can quote, or set a goal on."""
        return {}

    def conceal(self, concealed: bool) -> None:
        """Hide the answer, so that a class can guess it first."""

    def flip_input(self, index: int) -> None:
        """The keys 1, 2 and 3."""

    def step_example(self, by: int) -> None:
        """Show the next or the previous example."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.enlarged:
            self.enlarge(None)
        else:
            event.ignore()

    def _arrange(self) -> None:
        shown = {self.enlarged} if self.enlarged else self.panels.keys() - self.hidden_panels
        for name, panel in self.panels.items():
            panel.setVisible(name in shown)
            panel.menu_button.set_face("Panel menu", "shrink" if self.enlarged else "more")
        self._top.setVisible(any(self.panels[name].parent() is self._top for name in shown))

    def _open_menu(self, panel: Panel) -> None:
        menu = QMenu(panel)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.enlarged:
            menu.addAction("Show all panels", lambda: self.enlarge(None))
        else:
            menu.addAction("Enlarge", lambda: self.enlarge(panel.name))
        self.panel_menu_opening.emit(menu, panel)
        menu.popup(panel.menu_button.mapToGlobal(panel.menu_button.rect().bottomLeft()))
