"""Dresses Qt's own widgets in the theme."""

import re
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PyQt6.QtGui import QFontDatabase, QPalette
from PyQt6.QtWidgets import QApplication

from nnviz.ui.theme import colour, font, look
from nnviz.ui.theme.icons import ICONS

_RESOURCES = files("nnviz.resources")
_Role = QPalette.ColorRole
_PALETTE = {
    "window": (_Role.Window,),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "sunken": (_Role.AlternateBase,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "outline": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}


@cache
def install_style(app: QApplication) -> None:
    for name in ("Inter-Regular.otf", "Inter-SemiBold.otf"):
        QFontDatabase.addApplicationFont(str(_RESOURCES / "fonts" / name))
    app.setStyle("Fusion")
    app.setFont(font(14))
    look.changed.connect(lambda: _apply(app))
    _apply(app)


def _apply(app: QApplication) -> None:
    """In the style sheet, `12u` means 12 design units."""
    template = Template((_RESOURCES / "style.qss").read_text("utf-8"))
    sheet = template.substitute(asdict(look.tokens), icons=Path(str(ICONS)).as_posix())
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
