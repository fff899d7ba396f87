"""The widgets of each page. They do not import each other."""

from importlib import import_module

from nnviz.ui.page_frame.page import Page


def create_page(name: str) -> Page:
    """The page `gates` is the class `GatesPage` in `gates/page.py`, imported when first shown."""
    page = getattr(import_module(f"nnviz.ui.pages.{name}.page"), f"{name.capitalize()}Page")()
    page.finish_building()
    return page
