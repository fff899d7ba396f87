"""Colour scales: one for anything signed, one for activations, one for mistakes, one for ink."""

from functools import cache
from typing import Literal

import numpy as np
from numpy import ndarray
from PyQt6.QtGui import QColor

from nnviz.ui.theme import look
from nnviz.ui.theme.tokens import THEMES

ScaleName = Literal["signed", "activation", "mistake", "ink", "map", "height"]
_STOPS = {
    "signed": ("negative", "sunken", "positive"),
    "activation": ("surface", "active"),
    "mistake": ("surface", "bad"),
    "ink": ("paper", "ink"),
    "map": ("inactive", "surface", "active"),  # activations of either sign
    "height": ("low", "surface", "high"),
}


@cache
def _table(theme: str, scale: ScaleName) -> ndarray:
    """255 colours as 0xAARRGGBB: an odd number, so that zero has one of its own."""
    stops = np.array([QColor(getattr(THEMES[theme], name)).getRgb() for name in _STOPS[scale]])
    along = np.linspace(0, len(stops) - 1, 255)
    red, green, blue, alpha = (
        np.interp(along, range(len(stops)), channel).round().astype(np.uint32)
        for channel in stops.T
    )
    return alpha << 24 | red << 16 | green << 8 | blue


def pixels(scale: ScaleName, values: ndarray, low: float, high: float) -> ndarray:
    """The colour of each value, as 0xAARRGGBB. Values beyond the ends get the end colours."""
    steps = (values - low) * (254 / ((high - low) or 1)) + 0.5
    # Unlike clip, fmax and fmin also give NaN a colour.
    return _table(look.theme, scale).take(np.fmin(np.fmax(steps, 0), 254).astype(np.uint8))


def signed_pixels(values: ndarray, limit: float) -> ndarray:
    """Orange at −limit, blue at +limit."""
    return pixels("signed", values, -limit, limit)


def scale_colour(scale: ScaleName, share: float) -> QColor:
    """The colour at this share, from 0 to 1, of a scale."""
    return shade(int(_table(look.theme, scale)[int(min(1.0, max(0.0, share)) * 254 + 0.5)]))


@cache
def shade(pixel: int) -> QColor:
    """One of the values that `pixels` gives. Making a QColor takes as long as drawing with it."""
    return QColor(pixel)


def sign_token(value: float) -> str:
    """The token in which to write a signed number."""
    return "negative" if value < 0 else "positive" if value > 0 else "muted"
