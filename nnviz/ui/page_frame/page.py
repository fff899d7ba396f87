"""What the window, lessons and files can ask of any page."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QFrame, QMenu, QWidget

from nnviz.pages import spec_of
from nnviz.pages.spec import Fact, as_id
from nnviz.ui.model.pace import Pace
from nnviz.ui.model.playback import Playback
from nnviz.ui.model.undo import Steps
from nnviz.ui.page_frame.notice import Notice
from nnviz.ui.page_frame.stage import Arrangement, StageArea
from nnviz.ui.page_frame.transport import Transport
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import column, icon_button, row
from nnviz.ui.widgets.panel import Panel
from nnviz.ui.widgets.popup import drop_menu, new_menu, submenu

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
    """A stage, a column beside it, and a foot. Its transport goes in the window's bar."""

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
        self.reveals: dict[str, Callable[[], object]] = {}  # by target, what brings it into view
        self.transport = Transport(playback, self)
        self.notice = Notice()
        self.panels: dict[str, Panel] = {}
        self._shares: dict[str, int] = {}  # a lesson's
        self._subject: tuple[str, ...] | None = None  # a lesson's; empty for the page's own
        self.enlarged: str | None = None
        self.hidden_panels: frozenset[str] = frozenset()
        self.stage = StageArea()
        self._arranged: object = None
        self.footer = column(self.notice, spacing=0)
        self.figures = row(spacing=6)  # the numbers that the back row follows
        foot = QFrame()
        foot.setProperty("kind", "strip")
        foot.setLayout(row(self.footer, self.figures, margins=(12, 2, 14, 2), stretch=(1,)))
        self.setLayout(column(self.stage, foot, spacing=0, stretch=(1,)))
        tip = "Options for these pictures. Enlarge, copy or save one"
        self.menu_button = icon_button("Panel menu", tip, self._drop_menu, "more", "quiet")
        self.menu_button.setParent(self)
        self.bind("tabs", self._tabs_on_show, self._show_tabs)
        look.changed.connect(self.arrange)

    def add_panel(self, name: str, share: int, least_width: int = 0) -> Panel:
        panel = self.panels[name] = Panel(name, share, least_width)
        panel.setParent(self.stage)
        panel.menu_requested.connect(lambda point: self._menu_for([panel]).popup(point))
        panel.tab_changed.connect(self.arrange)
        return panel

    @property
    def is_built(self) -> bool:
        return bool(self._widgets_by_id)

    def arrangement(self) -> Arrangement:
        """Where the panels go just now. Call `arrange` when the answer may have changed."""
        raise NotImplementedError

    def usual_panels(self) -> list[str]:
        """Those on show while none is enlarged, other than controls."""
        names = self.arrangement().without(self.hidden_panels).names
        return [name for name in names if self.figure_of(self.panels[name])]

    def figure_of(self, panel: Panel) -> QWidget | None:
        """What is copied or saved for it. None if it has no picture of its own."""
        return None if panel.name == "input" else panel.body

    def arrange(self) -> None:
        if not self.is_built:
            return
        plan = self.arrangement().without(self.hidden_panels)
        if self.enlarged:
            whole = plan.subject if self.enlarged in plan.subject else (self.enlarged,)
            plan = plan.without(frozenset(plan.names) - set(whole))
            plan = Arrangement(plan.stage or (whole,), (), whole, {})
        elif self._shares:
            plan = plan._replace(shares={**plan.shares, **self._shares})
        elif self._subject and self._subject[0] not in plan.subject:
            plan = plan._replace(subject=self._subject)
        stressed = self._subject is not None and not self._shares
        tabs = [panel.tab for panel in self.panels.values()]
        if (
            wanted := (plan, stressed, tabs, self.hidden_panels, look.scale, look.presenting)
        ) != self._arranged:
            self._arranged = wanted
            self.stage.arrange(self.panels, plan, stressed)
            self.menu_button.set_face("Panel menu", "shrink" if self.enlarged else "more")
            self.menu_button.setVisible(not look.presenting)
            self.resizeEvent(None)
            self.fit_to_arrangement()

    def fit_to_arrangement(self) -> None:
        """For what depends on which panels are on show."""

    def panel_holding(self, target: str) -> Panel | None:
        widget = self.target(target)
        return next(
            (p for p in self.panels.values() if p is widget or p.isAncestorOf(widget)), None
        )

    def stress(self, target: str | None) -> None:
        """Gives most of the room to the panel that holds a lesson's target or, if none does, to the
        page's own subject. None ends that."""
        if reveal := self.reveals.get(as_id(target or "")):
            reveal()
        panel = self.panel_holding(target or "")
        pictures = (panel.name,) if panel and not panel.is_strip else ()
        self._subject = None if target is None else pictures
        self.arrange()

    def enlarge(self, name: str | None) -> None:
        """Let one panel fill the page; with None, put them all back."""
        self.enlarged = name
        self.arrange()

    def hide_panels(self, names: Iterable[str], shares: Mapping[str, int] | None = None) -> None:
        """The others take these shares of the room, or else their usual ones."""
        self.hidden_panels, self._shares = frozenset(names), dict(shares or {})
        self.arrange()

    def bind(self, name: str, read: Callable[[], Any], apply: Callable[[Any], object]) -> None:
        """Ties a field of the page's view to its widgets."""
        self._getters[name], self._setters[name] = read, apply

    def finish_building(self) -> None:
        """A widget's id is its property `target`, or else the name that it was built with."""
        self.first_view = self.view()
        for widget in self.findChildren(QWidget):
            target = widget.property("target") or as_id(widget.accessibleName())
            self._widgets_by_id.setdefault(target, []).append(widget)
            for other in (widget.property("stands_in_for") or "").split():
                self._widgets_by_id.setdefault(other, []).insert(0, widget)
        self.arrange()

    def target(self, name: str) -> QWidget | None:
        """Of several with one id, a visible one."""
        widgets = self._widgets_by_id.get(as_id(name), []) if name else []
        return max(
            reversed(widgets), key=lambda widget: widget.isVisibleTo(self.window()), default=None
        )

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

    def resizeEvent(self, event: object) -> None:
        self.menu_button.adjustSize()
        self.menu_button.move(self.width() - self.menu_button.width() - look.px(8), look.px(6))
        self.menu_button.raise_()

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

    def _drop_menu(self) -> None:
        shown = [panel for panel in self.panels.values() if panel.isVisible()]
        drop_menu(self._menu_for(shown), self.menu_button)

    def _menu_for(self, panels: list[Panel]) -> QMenu:
        menu = new_menu(self)
        for panel in panels:
            panel.menu_opening.emit(menu)
            menu.addSeparator()
        if self.enlarged:
            menu.addAction("Show everything again", lambda: self.enlarge(None))
        for panel in filter(self.figure_of, panels):
            own = submenu(menu, f"{panel.title}: enlarge, copy, save")
            if not self.enlarged:
                own.addAction("Enlarge", partial(self.enlarge, panel.name))
            self.panel_menu_opening.emit(own, panel)
        return menu
