"""The pages of the window. They do not import each other."""

from importlib import import_module

from nnviz.ui.page_frame.page import Page

# Name → tooltip. The page `gates` is the class `GatesPage` in `gates/page.py`.
PAGES = {
    "gates": "Logic gates: set the weights by hand, or let them be learned",
    "plane": "Points in a plane: watch a boundary bend",
    "digits": "Handwritten digits: watch a network learn to read",
    "descent": "Gradient descent, on hills that you can see",
    "table": "Your own table of data",
}


def create_page(name: str) -> Page:
    """Pages are imported and built when first shown, which keeps the launch quick."""
    return getattr(import_module(f"nnviz.ui.pages.{name}.page"), f"{name.capitalize()}Page")()
