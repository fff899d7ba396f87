"""Each neuron's function over the plane, as a picture."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset
from nnviz.data.transform import Transform
from nnviz.nn.network import Network, Pass
from nnviz.nn.parameters import Parameters
from nnviz.ui.model.scene import Scene
from nnviz.ui.model.selection import Neuron
from nnviz.ui.pages.plane import colours
from nnviz.ui.theme import look
from nnviz.ui.views.extent import Extent

BOUNDED = ("sigmoid", "tanh", "step", "softmax")
DEPTH = 0.9
FEWEST_CELLS = 12
WEIGHTS_A_NEURON = 40  # one activation takes about as long as this many multiplications


@lru_cache(maxsize=8)
def _inputs(extent: Extent, transform: Transform, cells: int) -> ndarray:
    with np.errstate(all="ignore"):
        return transform.apply(extent.grid(cells)).astype(np.float32)


def affordable(network: Network, cells: int, budget: float) -> int:
    """The side of a picture: `cells`, or fewer if that would take more work than `budget`."""
    work = len(network.parameters.flat) + WEIGHTS_A_NEURON * sum(network.sizes[1:])
    return min(cells, max(FEWEST_CELLS, math.isqrt(int(budget / work))))


@dataclass(frozen=True, eq=False)
class Survey:
    """The pass of every cell of a grid through a network."""

    network: Network
    dataset: Dataset
    cells: int
    forward: Pass

    @classmethod
    def of(cls, scene: Scene, extent: Extent, cells: int) -> "Survey":
        """Single precision is plenty for a colour, and several times as quick."""
        network, inputs = scene.network, _inputs(extent, scene.dataset.transform, cells)
        light = Parameters(network.sizes, network.parameters.flat.astype(np.float32))
        with np.errstate(all="ignore"):
            return cls(
                network, scene.dataset, cells, replace(network, parameters=light).forward(inputs)
            )

    def answer(self, depth: float, sharp: bool = False) -> ndarray:
        pixels = colours.answer_pixels(self.dataset, self.forward, depth, sharp)
        return pixels.reshape(self.cells, self.cells)

    def neuron(self, neuron: Neuron, depth: float, sharp: bool = False) -> ndarray:
        return self.layer(neuron.layer, depth, sharp, slice(neuron.unit, neuron.unit + 1))[0]

    def layer(
        self, layer: int, depth: float, sharp: bool = False, units: slice = slice(None)
    ) -> ndarray:
        sizes = self.network.sizes
        if layer < len(sizes) - 1:
            bounded = layer > 0 and self.network.activations[layer - 1] in BOUNDED
            pixels = colours.neuron_pixels(self.forward.a[layer].T[units], bounded, depth, sharp)
        elif sizes[-1] == 1:
            pixels = self.answer(depth, sharp)
        else:
            shown = range(sizes[-1])[units]
            pixels = np.array([colours.own_pixels(self.forward, u, depth, sharp) for u in shown])
        return pixels.reshape(-1, self.cells, self.cells)


class Portraits:
    """The heat maps of the network view. They are kept while only the probe moves."""

    def __init__(self) -> None:
        self._key: tuple = ()
        self._layers: list[ndarray] = []

    def of(self, scene: Scene, extent: Extent, moving: bool) -> list[ndarray]:
        closely = not moving or isinstance(scene.selection, Neuron)
        cells = affordable(scene.network, 72 if closely else 32, 5e6 if moving else 4e7)
        key = (scene.network, scene.dataset.transform, extent, cells, scene.concealed, look.theme)
        if key != self._key:
            survey, last = Survey.of(scene, extent, cells), len(scene.sizes) - 1
            self._key = key
            self._layers = [survey.layer(layer, DEPTH) for layer in range(last)]
            self._layers.append(survey.layer(last, 0 if scene.concealed else DEPTH))
        return self._layers
