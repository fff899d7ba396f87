"""Folds the input panel away, behind two buttons that say what is chosen in it."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from nnviz.analysis.scene import Scene
from nnviz.data.builtin.plane import features_of
from nnviz.data.builtin.plane_painting import PAINTED, is_home_made
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.widgets.controls import Button, icon_button, row

MOST_NAMED = 3  # more features than this are counted
WIDEST_NAME = 110
TIPS = {"data": "Choose the points to learn", "features": "Choose what the network is told of each"}


class InputFold(QWidget):
    def __init__(self, page: NetworkPage) -> None:
        super().__init__()
        self._page = page
        self.chosen: bool | None = None  # whether the user wants it open
        self.buttons = {
            tab: Button(tab.capitalize(), tip, partial(self._open, tab))
            for tab, tip in TIPS.items()
        }
        self.setLayout(row(*self.buttons.values(), spacing=6))
        fold = partial(self.choose, False)
        self._close = icon_button("Fold away", "Give the room back", fold, "close", "quiet")
        page.input.heading.addWidget(self._close)
        page.network.heading.insertWidget(0, self)
        page.view_model.watch(self, self._show, every_ms=500)

    @property
    def is_open(self) -> bool:
        """A lesson that does not hide it wants it seen."""
        page = self._page
        if self.chosen is None or "network" in page.hidden_panels:
            return page.view_model.in_lesson or bool(page.hidden_panels)
        return self.chosen

    def choose(self, is_open: bool) -> None:
        had_focus, self.chosen = self._close.hasFocus(), is_open
        self._page.arrange()
        if had_focus:
            self.buttons[self._page.input.tab].setFocus()

    def fit_to_arrangement(self) -> None:
        page = self._page
        can_open = not (page.enlarged or "input" in page.hidden_panels)
        has_room = page.network.tab == "network" and page.details.tab != "matrix"
        self.setVisible(can_open and has_room and not self.is_open)
        self._close.setVisible("network" not in page.hidden_panels)

    def _open(self, tab: str) -> None:
        had_focus = self.buttons[tab].hasFocus()
        self._page.input.show_tab(tab)
        self.choose(True)
        if had_focus:
            self._close.setFocus()

    def _show(self, scene: Scene) -> None:
        data, features = scene.dataset, features_of(scene.dataset)
        name = paint.elided(data.name[:200], WIDEST_NAME)
        if is_home_made(data):
            name = "painted" if data.name == PAINTED else name if name.isupper() else name.lower()
        named = " ".join(map(notation.feature, features))
        self.buttons["data"].set_face(f"Data: {name}")
        is_short = len(features) <= MOST_NAMED and len(named) <= 10
        self.buttons["features"].set_face(f"Features: {named if is_short else len(features)}")
