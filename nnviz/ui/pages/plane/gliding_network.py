"""The network that the pictures show. After a step or an edit, its weights glide."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy import ndarray

from nnviz.analysis.scene import Scene
from nnviz.nn.network import Network
from nnviz.ui.model.motion import Glide
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.views.network.transition import GESTURE_SECONDS

MOST_WEIGHTS = 20_000  # a larger network cannot be drawn often enough


class GlidingNetwork(Glide):
    def __init__(self, view_model: ViewModel, show: Callable[[], object]) -> None:
        super().__init__(view_model, show)
        self._view_model, self._scene = view_model, view_model.scene
        self._off: frozenset[tuple[int, int]] = frozenset()  # both before and after
        self._changed_at = 0.0
        self._between: tuple[float, Network] | None = None

    def of(self, scene: Scene) -> Network:
        """The scene's own, unless a glide is under way."""
        self._follow(self._view_model.scene)
        if not self.is_moving or scene.network is not self._scene.network:
            return scene.network
        if not self._between or self._between[0] != self.progress:
            value, network = self.value, scene.network
            weights = value[:-1].astype(network.parameters.flat.dtype)
            between = Network.holding(network.layers, weights)
            self._between = (self.progress, replace(between, gain=float(value[-1]), off=self._off))
        return self._between[1]

    def _follow(self, scene: Scene) -> None:
        old, self._scene = self._scene, scene
        before, after = old.network, scene.network
        if after is before:
            return
        now, self._between = time.monotonic(), None
        is_drag, self._changed_at = now - self._changed_at < GESTURE_SECONDS, now
        alike = before.layers == after.layers and old.dataset.transform == scene.dataset.transform
        if scene.running or is_drag or not alike or len(after.parameters.flat) > MOST_WEIGHTS:
            self.stop()
            return
        self._off = before.off & after.off
        if not self.is_moving:
            self.move_to(_numbers(before), jump=True)
        self.move_to(_numbers(after))


def _numbers(network: Network) -> ndarray:
    """The weights and then the gain. A neuron that is switched off sends nothing on."""
    parameters = network.parameters.holding(network.parameters.flat.copy())
    for layer, unit in network.off:
        if layer < network.last:
            parameters.weights[layer + 1][:, unit] = 0
    return np.append(parameters.flat, network.gain)
