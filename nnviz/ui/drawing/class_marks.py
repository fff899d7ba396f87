"""The colour and the shape that stand for each class."""

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QColor, QPainter

from nnviz.ui.drawing import paint
from nnviz.ui.drawing.cached import stamp
from nnviz.ui.theme import colour, look


def _regular(corners: int, radii: tuple[float, ...], turn: float = 0) -> ndarray:
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.resize(radii, corners)[:, None]


# Of about one area, for a side of 1. Seven shapes and ten colours pair up in seventy ways.
SHAPES = (
    _regular(24, (0.5,)),
    _regular(3, (0.68,)),
    _regular(4, (0.6,), 0.5),
    _regular(4, (0.62,)),
    _regular(10, (0.7, 0.34)),
    _regular(3, (0.68,), 0.5),
    _regular(8, (0.7, 0.3), 1),
)


def class_ink(label: int) -> str:
    inks = look.tokens.classes
    return inks[label % len(inks)]


def draw_mark(
    painter: QPainter,
    place: QPointF,
    side: float,
    ink: paint.Ink,
    label: int = 0,
    hollow: bool = False,
) -> None:
    """Its edge is darker, so that a pale colour shows from the back of a room."""
    ink, corners = paint.as_colour(ink), SHAPES[label % len(SHAPES)]
    edge = (
        ink.darker(190 if ink.lightness() > 110 and look.theme == "light" else 135)
        if look.theme == "light" or not hollow
        else ink
    )
    painter.setPen(paint.pen(edge, max(side * 0.15, 1) if hollow else 1))
    painter.setBrush(colour("surface") if hollow else ink)
    size = side * (0.8 if hollow else 1)
    painter.drawPolygon(paint.polygon(corners * size + (place.x(), place.y())))


def draw_marks(
    painter: QPainter, places: ndarray, labels: ndarray, side: float, hollow: bool = False
) -> None:
    """In a few rounds, so that where classes overlap no one of them covers the rest."""
    rounds = 4 if len(places) > 200 else 1
    for start in range(rounds):
        some, theirs = places[start::rounds], labels[start::rounds].astype(np.intp)
        theirs %= len(SHAPES) * len(look.tokens.classes)
        for label in np.unique(theirs).tolist():
            own, ink = some[theirs == label], QColor(class_ink(label)).rgb()
            stamp(painter, own, [ink] * len(own), side * 1.4, _draw_stamp, label, hollow)


def _draw_stamp(
    painter: QPainter, place: QPointF, room: float, ink: QColor, label: int, hollow: bool
) -> None:
    draw_mark(painter, place, room / 1.4, ink, label, hollow)
