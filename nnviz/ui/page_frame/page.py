"""What the window, lessons and files can ask of any page."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QMenu, QWidget

from nnviz.pages import spec_of
from nnviz.pages.spec import Fact, as_id
from nnviz.ui.model.pace import Pace
from nnviz.ui.model.playback import Playback
from nnviz.ui.model.undo import Steps
from nnviz.ui.page_frame.notice import Notice
from nnviz.ui.page_frame.transport import Transport
from nnviz.ui.widgets.controls import column, holder, row
from nnviz.ui.widgets.panel import Panel

GAP = 8
# Other settings may move the selection or open a tab, so these come after them.
APPLIED_LAST = ("selection", "tabs", "stage")


class Capture(NamedTuple):
    """All of a page's work, and how it was shown."""

    page: "Page"
    moment: Any
    undo_stack: Steps
    view: Any
    hidden_panels: frozenset[str]
    shares: dict[str, int]
    enlarged: str | None
    pace: Pace


class Page(QWidget):
    """A transport bar, a row of panels, perhaps one panel below them, and a footer."""

    panel_menu_opening = pyqtSignal(QMenu, Panel)  # so that the window can add to it
    file_chosen = pyqtSignal(Path)  # for the window to open
    paste_wanted = pyqtSignal()

    name: str
    first_view: Any  # as it was when the page was made

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        playback.setParent(self)
        self.playback, self.spec = playback, spec_of(self.name)
        self._getters: dict[str, Callable[[], Any]] = {}
        self._setters: dict[str, Callable[[Any], object]] = {}
        self._widgets_by_id: dict[str, list[QWidget]] = {}
        self.transport = Transport(playback)
        self.notice = Notice()
        self.panels: dict[str, Panel] = {}
        self._usual_shares: dict[str, int] = {}
        self._shares: dict[str, int] = {}  # those that differ from the usual
        self.enlarged: str | None = None
        self.hidden_panels: frozenset[str] = frozenset()
        self._across = row(spacing=GAP)
        self._top = holder(self._across)
        self._rows = column(self._top, spacing=GAP)
        self._rows.setStretch(0, 68)
        self.footer = column(self.notice, spacing=0)
        parts = (self.transport, self._rows, self.footer)
        self.setLayout(column(*parts, spacing=GAP, margins=(10, 8, 10, 4)))
        self.layout().setStretch(1, 1)
        self.bind("tabs", self._tabs_on_show, self._show_tabs)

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
        self.hidden_panels, self._shares = frozenset(names), dict(shares or {})
        for name, share in (self._usual_shares | self._shares).items():
            for layout in (self._rows, self._across):
                layout.setStretchFactor(self.panels[name], share)
        self._arrange()

    def bind(self, name: str, read: Callable[[], Any], apply: Callable[[Any], object]) -> None:
        """Ties a field of the page's view to its widgets."""
        self._getters[name], self._setters[name] = read, apply

    def finish_building(self) -> None:
        """A widget's id is its property `target`, or else the name that it was built with."""
        self.first_view = self.view()
        for widget in self.findChildren(QWidget):
            target = widget.property("target") or as_id(widget.accessibleName())
            self._widgets_by_id.setdefault(target, []).append(widget)

    def target(self, name: str) -> QWidget | None:
        """Of several with one id, a visible one."""
        widgets = self._widgets_by_id.get(as_id(name), []) if name else []
        return max(reversed(widgets), key=lambda widget: widget.isVisibleTo(self), default=None)

    def view(self) -> Any:
        """The page's own settings, as a `spec.view`."""
        return self.spec.view(**{name: read() for name, read in self._getters.items()})

    def show_view(self, view: Any, names: Collection[str] | None = None) -> None:
        """Applies the named fields, or all of them."""
        first = [name for name in view.__struct_fields__ if name not in APPLIED_LAST]
        for name in (*first, *APPLIED_LAST):
            if name in self._setters and (names is None or name in names):
                self._setters[name](getattr(view, name))

    def change_view(self, settings: Mapping[str, Any]) -> None:
        """As a lesson or a document writes them. Raises UserError for one that is wrong."""
        self.show_view(self.spec.parse_view(settings), settings)

    def capture(self) -> Capture:
        moment, steps, pace = self.playback.moment(), self.playback.undo_stack, self.playback.pace
        hidden, shares, enlarged = self.hidden_panels, self._shares, self.enlarged
        return Capture(self, moment, steps.copy(), self.view(), hidden, shares, enlarged, pace)

    def restore(self, captured: Capture) -> None:
        self.playback.undo_stack = captured.undo_stack.copy()
        self.playback.restore(captured.moment)
        self.show_view(captured.view)
        self.enlarged = captured.enlarged
        self.hide_panels(captured.hidden_panels, captured.shares)
        self.playback.set_pace(captured.pace)

    def return_to(self, captured: Capture, label: str) -> None:
        """Like `restore`, but undo brings back what the page shows now."""
        left = self.playback.moment()
        self.restore(captured)
        if left.work is not captured.moment.work:
            self.playback.undo_stack.record(label, left)

    def facts(self) -> dict[str, Fact]:
        """Live numbers that a lesson can quote, or set a goal on."""
        raise NotImplementedError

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

    def _tabs_on_show(self) -> Any:
        return replace(self.spec.view().tabs, **{p.name: p.tab for p in self.panels.values()})

    def _show_tabs(self, tabs: Any) -> None:
        for name, panel in self.panels.items():
            if tab := getattr(tabs, name):
                panel.show_tab(tab)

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
