"""Each neuron's function over the plane, as a picture."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.analysis.borders import borders
from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Neuron
from nnviz.data.builtin.plane import has_one_input
from nnviz.data.dataset import Dataset
from nnviz.data.transform import Transform
from nnviz.nn.layers import Units
from nnviz.nn.network import Network, answers
from nnviz.ui.drawing.extent import Extent
from nnviz.ui.pages.plane import colours
from nnviz.ui.theme import colour, look
from nnviz.ui.views.regions.boundary import HALFWAY
from nnviz.ui.views.regions.grid_pass import GridPass, GridPasses

BOUNDED = ("sigmoid", "tanh", "step", "softmax")
DEPTH = 0.85
FAINTEST = 0.2  # of a region's full depth, so that even an unsure answer has its colour
SAMPLES = 241  # along a single input, from one end to the other


class PlaneGrid(NamedTuple):
    extent: Extent
    transform: Transform
    is_line: bool

    @classmethod
    def of(cls, dataset: Dataset, extent: Extent) -> "PlaneGrid":
        return cls(extent, dataset.transform, has_one_input(dataset))

    @lru_cache(maxsize=8)  # noqa: B019 (a grid is a small value)
    def inputs(self, cells: int) -> ndarray:
        """Single precision is plenty for a colour, and several times as quick."""
        if self.is_line:
            return self.transform.apply(np.linspace(*self.extent[:2], SAMPLES)[:, None])
        return self.transform.apply(self.extent.grid(cells)).astype(np.float32)


class HeatMaps(NamedTuple):
    """The colours of a pass over the plane."""

    dataset: Dataset
    passed: GridPass

    def answer(self, depth: float, sharp: bool = False) -> ndarray:
        """The colour of the class that wins, deeper with its lead over the runner-up."""
        forward = self.passed.forward
        if self.dataset.is_regression:
            numbers = self.dataset.transform.to_label(forward.a[-1][:, 0])
            if sharp:
                step = np.diff(colours.label_range(self.dataset))[0] / 8
                numbers = np.round(numbers / step) * step
            pixels = colours.number_pixels(self.dataset, numbers, min(2.6 * depth, 1))
        else:
            lead = 1.0 if sharp else FAINTEST + (1 - FAINTEST) * _lead(forward.a[-1])
            pixels = colours.class_pixels(answers(forward), depth * lead)
        return pixels.reshape(1 if has_one_input(self.dataset) else self.passed.cells, -1)

    def boundary(self, output: int | None = None) -> ndarray:
        """Where the answer changes, or one output passes ½: segments, in shares of the picture."""
        network, cells, z = self.passed.network, self.passed.cells, self.passed.forward.z[-1]
        if output is not None or network.output_size == 1:
            unit, halfway = output or 0, HALFWAY.get(network.output_activation)
            if halfway is None or (network.last, unit) in network.off:
                lead = self.passed.forward.a[-1][:, unit] - 0.5
            else:
                lead = z[:, unit] - halfway
            z = np.column_stack([np.zeros_like(lead), lead])
        # One more cell all round carries the line to the edge of the picture.
        with np.errstate(all="ignore"):
            scores = z.reshape(cells, cells, -1)
            scores = np.pad(scores, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
            return ((borders(scores) - 0.5) / cells).clip(0, 1)

    def neuron(self, neuron: Neuron, depth: float, sharp: bool = False) -> ndarray:
        return self.layer(neuron.layer, slice(neuron.unit, neuron.unit + 1), depth, sharp)[0]

    def curves(self, layer: int, units: Units) -> ndarray:
        """Along a single input, from −1 to 1. Those that have no bounds are scaled to fit."""
        values = self.passed.forward.a[layer].T[units, ::8]
        if layer and self.passed.network.layers[layer].activation in BOUNDED:
            return values
        return values / (np.abs(values).max(axis=1, keepdims=True) + 1e-12)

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
    """The portraits of the network view. They are kept while only the probe moves."""

    def __init__(self, passes: GridPasses) -> None:
        self._passes = passes
        self._key: tuple = ()
        self._layers: list[ndarray] = []

    def of(
        self, scene: Scene, network: Network, shown: Sequence[ndarray], extent: Extent
    ) -> list[ndarray]:
        """For each layer, those of the units that are shown."""
        moving = scene.running or network is not scene.network
        cells = 72 if not moving or isinstance(scene.selection, Neuron) else 32
        grid = PlaneGrid.of(scene.dataset, extent)
        passed = self._passes.of(self, network, grid, cells, 5e6 if moving else 4e7)
        if passed is None:
            return [_blank(len(units)) for units in shown]
        if (
            key := (passed, [units.tolist() for units in shown], scene.concealed, look.theme)
        ) != self._key:
            self._key, maps = key, HeatMaps(scene.dataset, passed)
            self._layers = [
                maps.curves(layer, units) if grid.is_line else maps.layer(layer, units, DEPTH)
                for layer, units in enumerate(shown)
            ]
            if scene.concealed:
                self._layers[-1] = _blank(len(shown[-1]))
        return self._layers


def _blank(units: int) -> ndarray:
    return np.full((units, 1, 1), colour("sunken").rgba(), np.uint32)
