"""Applies the theme to Qt's own widgets."""

import gc
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PyQt6.QtGui import QFontDatabase, QPalette
from PyQt6.QtWidgets import QApplication

from nnviz.ui.theme import colour, font, look
from nnviz.ui.theme.icons import ICONS

_RESOURCES = files("nnviz.resources")
FONT_FILES = [
    _RESOURCES / "fonts" / name
    for name in ("Inter-Regular.otf", "Inter-SemiBold.otf", "Symbols.ttf")
]
_Role = QPalette.ColorRole
_PALETTE = {
    "surface": (_Role.Window, _Role.Base, _Role.Button, _Role.ToolTipBase),
    "sunken": (_Role.AlternateBase,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "outline": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}


@contextmanager
def _collection_paused() -> Iterator[None]:
    """Qt restyles from a list of all widgets, and runs Python on the way. If the garbage collector
    freed an abandoned widget then, Qt would crash on reaching it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
@_collection_paused()
def install_style(app: QApplication) -> None:
    # With no display, Qt on Windows knows no fonts, and complains unless it is shown some.
    os.environ.setdefault("QT_QPA_FONTDIR", str(_RESOURCES / "fonts"))
    for file in FONT_FILES:
        QFontDatabase.addApplicationFont(str(file))
    app.setStyle("Fusion")
    app.setFont(font(14))
    look.changed.connect(lambda: _apply(app))
    _apply(app)


@_collection_paused()
def _apply(app: QApplication) -> None:
    """In the style sheet, `12u` means 12 design units."""
    template = Template((_RESOURCES / "style.qss").read_text("utf-8"))
    sheet = template.substitute(vars(look.tokens), icons=Path(str(ICONS)).as_posix())
    sheet = re.sub(r"(?<=[ :-])(\d+)u\b", lambda size: f"{look.px(int(size[1]))}px", sheet)
    if sheet == app.styleSheet():
        return
    palette = QPalette()
    for token, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(token))
    app.setPalette(palette)
    app.setStyleSheet("")  # replacing a sheet directly restyles each widget once per ancestor
    app.setStyleSheet(sheet)
