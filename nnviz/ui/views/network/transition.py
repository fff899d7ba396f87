"""The way from one scene to the next: a new input travels through the layers, weights glide."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QObject

from nnviz.analysis.scene import Scene
from nnviz.ui.model.motion import GLIDE_SECONDS, Tween, eased

SECONDS_A_LAYER, MOST_SECONDS = 0.3, 0.9
GESTURE_SECONDS = 0.15  # changes that come quicker are a drag, which is followed without delay


@dataclass(frozen=True)
class Transition:
    before: Scene
    scene: Scene
    progress: float = 1.0
    travels: bool = False  # or else every layer changes at once

    def along(self, layer: int) -> float:
        """The share of its way that the signal has come along the edges into this layer."""
        return min(max(self._reach - layer + 1, 0), 1) if self.travels else 1.0

    def arrived(self, layer: int) -> float:
        """How far this layer has changed, from 0 to 1."""
        if self.travels:
            return min(max((self._reach - layer + 0.15) * 2, 0), 1) if layer else 1.0
        return eased(self.progress)

    def scene_at(self, layer: int) -> Scene:
        """Whose numbers to write there. None is ever made up from the two."""
        return self.before if self.travels and self.arrived(layer) < 0.5 else self.scene

    def mix(self, layer: int, of: Callable[[Scene], ndarray]) -> ndarray:
        share = self.arrived(layer)
        return (
            of(self.scene) if share == 1 else of(self.before) * (1 - share) + of(self.scene) * share
        )

    @property
    def _reach(self) -> float:
        return self.progress * (self.scene.last + 0.36)


class Transitions(Tween):
    """Is told each scene, and starts an animation where there is a change to see."""

    def __init__(self, parent: QObject, scene: Scene, show: Callable[[], None]) -> None:
        super().__init__(parent, show)
        self._before = self._scene = scene
        self._travels = False
        self._changed_at = [0.0, 0.0]  # the weights, and the input

    @property
    def now(self) -> Transition:
        if not self.is_moving:
            return Transition(self._scene, self._scene)
        return Transition(self._before, self._scene, self.progress, self._travels)

    def follow(self, scene: Scene) -> None:
        old, self._scene = self._scene, scene
        alike = old.network.layers == scene.network.layers and old.image_shape == scene.image_shape
        if not alike or scene.walk or old.walk:
            self.stop()
            return
        is_new_input = not np.array_equal(old.example.raw, scene.example.raw)
        if is_new_input or (not (scene.running or old.running) and _weights_differ(old, scene)):
            now = time.monotonic()
            self.stop()
            if now - self._changed_at[is_new_input] > GESTURE_SECONDS:
                self._before, self._travels = old, is_new_input
                travel = min(SECONDS_A_LAYER * scene.last + 0.1, MOST_SECONDS)
                self.begin(travel if is_new_input else GLIDE_SECONDS)
            self._changed_at[is_new_input] = now


def _weights_differ(old: Scene, new: Scene) -> bool:
    one, other = old.network, new.network
    if one is other:
        return False
    is_same = (one.gain, one.off) == (other.gain, other.off)
    return not (is_same and np.array_equal(one.parameters.flat, other.parameters.flat))
