"""The few tabs above the side column, which lead to all that a page with a network can show."""

from collections.abc import Mapping
from typing import NamedTuple

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Choices, stand_in_for
from nnviz.ui.widgets.panel import Panel


class Group(NamedTuple):
    title: str
    tip: str
    panel: str
    tabs: tuple[str, ...]  # of that panel. They get a row of their own while one is open


GROUPS = {
    "curves": Group("Curves", "Accuracy and cost as it learns", "details", ("curves",)),
    "mistakes": Group(
        "Mistakes",
        "Where it goes wrong, over many examples",
        "network",
        ("mistakes", "confusion", "map"),
    ),
    "runs": Group("Runs", "This run beside earlier ones", "details", ("runs",)),
    "inside": Group(
        "Inside",
        "The sums, the matrices and backpropagation",
        "details",
        ("inspect", "matrix", "update", "gradients"),
    ),
}


class Rail(Choices):
    def __init__(self, panels: Mapping[str, Panel]) -> None:
        super().__init__({key: (group.title, group.tip) for key, group in GROUPS.items()}, "tab")
        self._panels = panels
        self._latest = {key: group.tabs[0] for key, group in GROUPS.items()}
        for key, button in self.buttons.items():
            stand_in_for(button, " ".join(GROUPS[key].tabs).replace("update", "one-update"))
            button.setProperty("target", f"{key}-tab")
        self.chosen.connect(self._open)
        look.changed.connect(self.follow)

    def follow(self) -> None:
        """Shows which group is open."""
        self.setVisible(not look.presenting)
        network, details = self._panels["network"], self._panels["details"]
        for key, group in GROUPS.items():
            panel = self._panels[group.panel]
            self.buttons[key].setVisible(panel.offers(group.tabs[0]))
            if panel.tab in group.tabs:
                self._latest[key] = panel.tab
                if key != "curves" or network.tab == "network":
                    self.show_choice(key)
        details.list_tabs(next(g.tabs for g in GROUPS.values() if details.tab in g.tabs))
        network.list_tabs(() if network.tab == "network" else GROUPS["mistakes"].tabs)

    def _open(self, key: str) -> None:
        wanted = {"network": "network", "details": "curves"}
        wanted[GROUPS[key].panel] = self._latest[key]
        for name, tab in wanted.items():
            self._panels[name].show_tab(tab)
        self.follow()
