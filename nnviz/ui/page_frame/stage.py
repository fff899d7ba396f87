"""Where a page's panels stand: in columns on the stage, and in the one column beside it."""

from collections.abc import Mapping
from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QSizePolicy, QWidget

from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import column, holder, row, set_kind, tab_in_reading_order
from nnviz.ui.widgets.panel import Panel

MOST_COLUMNS = 3
CORNER = 32  # kept free at the top right, for the page's menu
Column = tuple[str, ...]  # the names of panels, from the top


class Arrangement(NamedTuple):
    stage: tuple[Column, ...]
    side: Column
    subject: Column  # the panels that the page is about
    shares: Mapping[str, float]  # of the width, where they are not the panels' usual ones

    @property
    def names(self) -> list[str]:
        return [name for names in (*self.stage, self.side) for name in names]

    def without(self, hidden: frozenset[str]) -> "Arrangement":
        *stage, side = (tuple(n for n in c if n not in hidden) for c in (*self.stage, self.side))
        return self._replace(stage=tuple(filter(None, stage)), side=side)


class Stage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rail = row(spacing=0)  # above the side column
        self._columns = [column(spacing=4) for _ in range(MOST_COLUMNS)]
        self._side_column = column(spacing=8)
        self.picture = holder(row(*self._columns, spacing=0))  # all but the side column
        self.picture.setAccessibleName("The stage")
        self.side = QFrame()
        self.side.setLayout(column(self.rail, self._side_column, spacing=4, stretch=(0, 1)))
        for part in (self.picture, self.side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(row(self.picture, self.side, spacing=0))

    def arrange(self, panels: Mapping[str, Panel], plan: Arrangement, stressed: bool) -> None:
        """If it is `stressed`, the subject gets at least two thirds of the width."""
        columns = [*plan.stage, *[()] * (MOST_COLUMNS - len(plan.stage)), plan.side]
        for name, panel in panels.items():
            if name not in plan.names:
                panel.hide()
        for names, layout in zip(columns, (*self._columns, self._side_column), strict=True):
            for at, name in enumerate(names):
                if layout.indexOf(panels[name]) != at:
                    _take_out(panels[name], (*self._columns, self._side_column))
                    layout.insertWidget(at, panels[name], 1)
                panels[name].show()
        self._fit_margins(is_alone=not plan.side)
        self.picture.setVisible(bool(plan.stage))
        self.side.setVisible(bool(plan.side))
        set_kind(self.side, "side" if plan.stage else "")
        self._share_width([[panels[name] for name in names] for names in columns], plan, stressed)
        tab_in_reading_order(self)

    def _share_width(self, columns: list[list[Panel]], plan: Arrangement, stressed: bool) -> None:
        shares = [
            max((plan.shares.get(panel.name, panel.share) for panel in panels), default=0)
            for panels in columns
        ]
        stars = [any(panel.name in plan.subject for panel in panels) for panels in columns]
        own = sum(share for share, star in zip(shares, stars, strict=True) if star)
        factor = max(2 * (sum(shares) - own) / own, 1) if stressed and own else 1
        *stage, side = (round(10 * s * factor**star) for s, star in zip(shares, stars, strict=True))
        *least, least_side = (max(map(_least_width, panels), default=0) for panels in columns)
        for at, (panels, share) in enumerate(zip(columns, stage, strict=False)):
            self.picture.layout().setStretch(at, share)
            for panel in panels:
                panel.setMinimumWidth(least[at])
        for panel in columns[-1]:
            panel.setMinimumWidth(0)
        self.picture.setMinimumWidth(sum(least))
        self.side.setMinimumWidth(max(least_side, self.rail.sizeHint().width()) + look.px(22) + 1)
        self.layout().setStretch(0, sum(stage))
        self.layout().setStretch(1, side)

    def _fit_margins(self, is_alone: bool) -> None:
        corner = 0 if look.presenting else look.px(CORNER)
        self.picture.layout().setContentsMargins(
            *map(look.px, (12, 4, 6 + 28 * is_alone * bool(corner), 2))
        )
        self.side.layout().setContentsMargins(*map(look.px, (12, 6, 10, 4)))
        self.rail.setContentsMargins(0, 0, corner, 0)
        self.rail.setAlignment(Qt.AlignmentFlag.AlignRight)  # so that it holds still


def _least_width(panel: Panel) -> int:
    """Its tabs are never squeezed."""
    tabs = 0 if panel.tabs.isHidden() else panel.tabs.layout().sizeHint().width()
    return max(look.px(panel.least_width), tabs + sum(panel.layout().getContentsMargins()[::2]))


def _take_out(panel: Panel, layouts: tuple) -> None:
    for layout in layouts:
        layout.removeWidget(panel)
