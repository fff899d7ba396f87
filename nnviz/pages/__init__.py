"""Each page as values: what it shows, what a lesson may say of it, and how it begins.

A page called `gates` has its `SPEC` in `gates.py` here, and its widgets in `ui/pages/gates/`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nnviz.pages.spec import PageSpec

# In the order of their tabs, each with its tooltip.
PAGES = {
    "gates": "Logic gates: set the weights by hand, or let them be learned",
    "plane": "Points in a plane: watch a boundary bend",
    "digits": "Handwritten digits: watch a network learn to read",
    "descent": "Gradient descent, on hills that you can see",
    "table": "Your own table of data",
}
FIRST_PAGE = "digits"
PERMANENT_PAGES = tuple(name for name in PAGES if name != "table")  # that one waits for a table


def spec_of(name: str) -> "PageSpec":
    """Each is imported when it is first needed, which keeps the launch quick."""
    return import_module(f"nnviz.pages.{name}").SPEC
