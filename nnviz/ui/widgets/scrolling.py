"""Controls that scroll up and down when there is too little room for them."""

from PyQt6.QtWidgets import QScrollArea

from nnviz.ui.widgets.controls import STRETCH, Item, column, holder, scroller


def scrolling(*items: Item, spacing: int = 8, right_margin: int = 0) -> QScrollArea:
    """A column that keeps to the top."""
    layout = column(*items, STRETCH, spacing=spacing, margins=(0, 0, right_margin, 0))
    return scroller(holder(layout))
