"""What each neuron computes at the moment: in words, as a number, and all over the square."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.analysis.logic import neuron_names
from nnviz.analysis.scene import Scene
from nnviz.nn.network import Network
from nnviz.ui.drawing.extent import Extent
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import SMOOTH, fixed
from nnviz.ui.theme.scales import pixels

MARGIN = 0.25  # shown around the unit square, so that its corners stand clear
EXTENT = Extent(-MARGIN, 1 + MARGIN, -MARGIN, 1 + MARGIN)
NEAR = 0.005  # closer than this to 0 or 1, two decimals cannot tell the difference


class SquareGrid(NamedTuple):
    """A third input stays as its switch has it."""

    shown: int  # inputs: one or two
    others: tuple[float, ...]

    @classmethod
    def of(cls, scene: Scene) -> "SquareGrid":
        inputs = scene.example.raw.tolist()
        return cls(min(len(inputs), 2), tuple(inputs[2:]))

    def inputs(self, cells: int) -> ndarray:
        points = EXTENT.grid(cells)[:, : self.shown]
        return np.hstack([points, np.tile(self.others, (len(points), 1))])


def square_pixels(activations: ndarray) -> ndarray:
    """Only the lower part of the scale, so that what is drawn on it stands out."""
    return pixels("activation", activations.clip(0, 1), 0, 1.5)


def function_names(scene: Scene, layer: int) -> list[str]:
    inputs = tuple(notation.activation(scene.state, 0, unit) for unit in range(scene.sizes[0]))
    return _names(scene.network, layer, inputs)


@lru_cache(maxsize=16)
def _names(network: Network, layer: int, inputs: tuple[str, ...]) -> list[str]:
    rows = np.array(list(np.ndindex((2,) * len(inputs))))
    with np.errstate(all="ignore"):
        return neuron_names(network, layer, rows, inputs)


def brief(value: float, activation: str) -> str:
    """An activation in four characters. A sigmoid is never written as exactly 0 or 1."""
    if activation in SMOOTH and value and abs(value - round(value)) < NEAR:
        return f"≈{fixed(round(value))}"
    return f"≈{fixed(value)}" if activation == "sigmoid" and value in (0, 1) else fixed(value)
