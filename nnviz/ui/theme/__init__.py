"""How the app looks right now: colours, size and notation, shared by every widget."""

import math
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Literal, TypedDict, Unpack

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QColor, QFont

from nnviz.ui.theme.tokens import THEMES

DESIGN_SIZE = (1280, 720)
FONT = "Inter"
SYMBOL_FONT = "nnviz Symbols"  # for ∇ and the other signs that Inter lacks
SMALLEST_TEXT = 14  # in design units
PRESENTER_SCALE = 1.15  # which makes that 16 pixels at 720p
# Text grows only as long as the window still holds this many design units.
LEAST_WIDTH, LEAST_HEIGHT = 1100, 620


class Appearance(TypedDict, total=False):
    theme: str
    notation: Literal["nielsen", "ng"]
    text_size: float
    motion: bool
    window_size: tuple[int, int]
    presenting: bool


class Look(QObject):
    """Sizes are written for a 1280×720 window, in design units, and multiplied by `scale`."""

    changed = pyqtSignal()

    theme: str = "light"
    notation: Literal["nielsen", "ng"] = "nielsen"
    text_size: float = 1.0  # the user's choice
    motion: bool = True  # whether changes are animated
    window_size: tuple[int, int] = DESIGN_SIZE
    presenting: bool = False

    def set(self, **settings: Unpack[Appearance]) -> None:
        if any(getattr(self, name) != value for name, value in settings.items()):
            vars(self).update(settings)
            self.changed.emit()

    @property
    def tokens(self) -> SimpleNamespace:
        return THEMES[self.theme]

    @property
    def scale(self) -> float:
        return _scale(self.window_size, self.text_size, self.presenting)

    @property
    def line_weight(self) -> float:
        """A factor for the width of edges and curves."""
        return 1.35 if self.presenting else 1.0

    def px(self, design_units: float) -> int:
        return round(design_units * self.scale)


look = Look()


@cache
def _scale(window_size: tuple[int, int], text_size: float, presenting: bool) -> float:
    """A larger window gets larger type, but mostly more room. A projector only gets larger."""
    width, height = window_size
    ratio = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    if presenting:
        return math.floor(ratio * PRESENTER_SCALE * 20 + 1e-6) / 20
    wanted = (ratio**0.7 if ratio > 1 else ratio) * text_size
    return math.floor(min(wanted, width / LEAST_WIDTH, height / LEAST_HEIGHT) * 20 + 1e-6) / 20


def colour(token: str, alpha: float = 1.0) -> QColor:
    """A token by its name, or one of `tokens.series` as it stands. It is shared, so leave it be."""
    return _colour(look.theme, token, alpha)


@lru_cache(maxsize=512)
def _colour(theme: str, token: str, alpha: float) -> QColor:
    found = QColor(token if token.startswith("#") else getattr(THEMES[theme], token))
    found.setAlphaF(alpha)
    return found


@lru_cache(maxsize=256)
def font(size: float, bold: bool = False, tabular: bool = True) -> QFont:
    made = QFont([FONT, SYMBOL_FONT])
    made.setPixelSize(max(1, round(size)))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setFeature(QFont.Tag("tnum"), tabular)  # digits of one width keep live numbers still
    return made
