"""Each neuron's function over the plane, as a picture."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.data.dataset import Dataset
from nnviz.data.transform import Transform
from nnviz.nn.layers import Units
from nnviz.nn.network import answers
from nnviz.ui.drawing.extent import Extent
from nnviz.ui.pages.plane import colours
from nnviz.ui.theme import colour, look
from nnviz.ui.views.regions.grid_pass import GridPass, GridPasses

BOUNDED = ("sigmoid", "tanh", "step", "softmax")
DEPTH = 0.9


class PlaneGrid(NamedTuple):
    extent: Extent
    transform: Transform

    @lru_cache(maxsize=8)  # noqa: B019 (a grid is a small value)
    def inputs(self, cells: int) -> ndarray:
        """Single precision is plenty for a colour, and several times as quick."""
        return self.transform.apply(self.extent.grid(cells)).astype(np.float32)


class HeatMaps(NamedTuple):
    """The colours of a pass over the plane."""

    dataset: Dataset
    passed: GridPass

    def answer(self, depth: float, sharp: bool = False) -> ndarray:
        """The colour of the class that wins, as deep as its lead over the runner-up."""
        forward = self.passed.forward
        if self.dataset.is_regression:
            numbers = self.dataset.transform.to_label(forward.a[-1][:, 0])
            if sharp:
                step = np.diff(colours.label_range(self.dataset))[0] / 8
                numbers = np.round(numbers / step) * step
            pixels = colours.number_pixels(self.dataset, numbers, min(1.5 * depth, 1) or 1e-9)
        else:
            lead = 1.0 if sharp else _lead(forward.a[-1])
            pixels = colours.class_pixels(answers(forward), depth * lead)
        return pixels.reshape(self.passed.cells, -1)

    def neuron(self, neuron: Neuron, depth: float, sharp: bool = False) -> ndarray:
        return self.layer(neuron.layer, slice(neuron.unit, neuron.unit + 1), depth, sharp)[0]

    def layer(self, layer: int, units: Units, depth: float, sharp: bool = False) -> ndarray:
        network, forward, cells = self.passed.network, self.passed.forward, self.passed.cells
        if layer < network.last:
            bounded = layer > 0 and network.layers[layer].activation in BOUNDED
            pixels = colours.neuron_pixels(forward.a[layer].T[units], bounded, depth, sharp)
        elif network.output_size == 1:
            pixels = self.answer(depth, sharp)
        else:  # each output against the rest: its class's colour, as deep as it fires
            labels, outputs = np.arange(network.output_size)[units, None], forward.a[-1].T[units]
            strength = outputs > 0.5 if sharp else outputs.clip(0, 1)
            pixels = colours.class_pixels(labels, depth * strength)
        return pixels.reshape(-1, cells, cells)


def _lead(outputs: ndarray) -> ndarray:
    if outputs.shape[1] == 1:
        return np.minimum(np.abs(2 * outputs[:, 0] - 1), 1)
    best = second = np.zeros(len(outputs), outputs.dtype)
    for output in outputs.T:
        best, second = np.maximum(best, output), np.maximum(second, np.minimum(best, output))
    return np.minimum(best - second, 1)


class NeuronMaps:
    """The heat maps of the network view. They are kept while only the probe moves."""

    def __init__(self, passes: GridPasses) -> None:
        self._passes = passes
        self._key: tuple = ()
        self._layers: list[ndarray] = []

    def of(
        self, scene: Scene, shown: Sequence[ndarray], extent: Extent, moving: bool
    ) -> list[ndarray]:
        """For each layer, those of the units that are shown."""
        cells = 72 if not moving or isinstance(scene.selection, Neuron) else 32
        grid = PlaneGrid(extent, scene.dataset.transform)
        passed = self._passes.of(self, scene.network, grid, cells, 5e6 if moving else 4e7)
        if passed is None:
            blank = colour("sunken").rgba()
            return [np.full((len(units), 1, 1), blank, np.uint32) for units in shown]
        if (
            key := (passed, [units.tolist() for units in shown], scene.concealed, look.theme)
        ) != self._key:
            maps, last = HeatMaps(scene.dataset, passed), len(shown) - 1
            self._key = key
            self._layers = [
                maps.layer(layer, units, 0 if scene.concealed and layer == last else DEPTH)
                for layer, units in enumerate(shown)
            ]
        return self._layers
