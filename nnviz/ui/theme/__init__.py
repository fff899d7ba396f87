"""How the app looks right now: colours, size and notation, shared by every widget."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Literal, TypedDict, Unpack

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtGui import QColor, QFont

from nnviz.ui.theme.tokens import THEMES

FONT = "Inter"
SYMBOL_FONT = "nnviz Symbols"  # for ∇ and the other signs that Inter lacks
PRESENTER_SCALE = 1.2
# Text grows only as long as this much of a page, in design units, still fits in the window.
LEAST_HEIGHT, HEADER_HEIGHT = 620, 40


class Appearance(TypedDict, total=False):
    theme: str
    notation: Literal["nielsen", "ng"]
    text_size: float
    window_scale: float
    window_height: int
    presenting: bool


class Look(QObject):
    """Sizes are written for a 1280×720 window, in design units, and multiplied by `scale`."""

    changed = pyqtSignal()

    theme: str = "light"
    notation: Literal["nielsen", "ng"] = "nielsen"
    text_size: float = 1.0  # the user's choice
    window_scale: float = 1.0  # follows the window's size
    window_height: int = 720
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
        enlarged = max(self.text_size, PRESENTER_SCALE) if self.presenting else self.text_size
        most = self.window_height / (LEAST_HEIGHT - HEADER_HEIGHT * self.presenting)
        return max(min(self.window_scale * enlarged, most), self.window_scale * min(enlarged, 1))

    @property
    def line_weight(self) -> float:
        """A factor for the width of edges and curves."""
        return 1.35 if self.presenting else 1.0

    def px(self, design_units: float) -> int:
        return round(design_units * self.scale)


look = Look()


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
