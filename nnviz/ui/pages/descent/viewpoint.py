"""From where the landscape is seen, and the picture of the ground that this gives."""

from typing import Literal

import numpy as np
from PyQt6.QtCore import QObject, QRectF, pyqtSignal

from nnviz.descent.relief import MOST_TILT, Camera
from nnviz.descent.settings import Settings
from nnviz.ui.model.motion import Glide, Tween, eased
from nnviz.ui.pages.descent.flat_ground import CurveGround, MapGround
from nnviz.ui.pages.descent.ground import Ground
from nnviz.ui.pages.descent.surface_ground import SurfaceGround

Picture = Literal["map", "surface"]
TILT_SECONDS = 0.7


class Viewpoint(QObject):
    changed = pyqtSignal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.picture: Picture = "map"
        self.camera = Camera()
        self._is_held = False
        self._angles, self._tilting = Glide(self, self.changed.emit), Tween(self, self.changed.emit)
        self._angles.move_to(self.camera, jump=True)
        self._risen_before = 0.0
        self._ground: tuple[object, Ground] | None = None

    @property
    def rise(self) -> float:
        """From 0 for the map to 1 for the surface."""
        left, goal = 1 - eased(self._tilting.progress), float(self.picture == "surface")
        return goal + (self._risen_before - goal) * left

    def show_picture(self, picture: Picture) -> None:
        if picture != self.picture:
            self._risen_before, self.picture = self.rise, picture
            self._angles.move_to(self.camera, jump=True)  # or it would unwind each whole turn
            self._tilting.begin(TILT_SECONDS)
            self.changed.emit()

    def look_from(self, turn: float, tilt: float, is_held: bool = False) -> None:
        """It glides the short way round, unless it is held by the mouse."""
        self.camera = Camera(_within_half_a_turn(turn), min(max(tilt, 0), MOST_TILT))
        before, self._is_held = self._angles.target[0], is_held
        nearest = before + _within_half_a_turn(turn - before)
        self._angles.move_to((nearest, self.camera.tilt), jump=is_held or not self.rise)
        self.changed.emit()

    def ground(self, settings: Settings, area: QRectF) -> Ground:
        """The same object for as long as it looks the same."""
        surface = settings.surface
        rise = self.rise if surface.variables == 2 else 0
        low, high = (
            np.minimum(surface.low, settings.start),
            np.maximum(surface.high, settings.start),
        )
        camera = Camera(*self._angles.value)
        is_moving = self._is_held or self._angles.is_moving or self._tilting.is_moving
        key = (surface, area, rise and (rise, camera, is_moving, *low, *high))
        if self._ground is None or self._ground[0] != key:
            ground: Ground = (CurveGround if surface.variables == 1 else MapGround)(surface, area)
            if rise and isinstance(ground, MapGround):
                ground = SurfaceGround(ground, area, (low, high), camera, rise, is_moving)
            self._ground = key, ground
        return self._ground[1]


def _within_half_a_turn(degrees: float) -> float:
    return degrees if abs(degrees) <= 180 else (degrees + 180) % 360 - 180
