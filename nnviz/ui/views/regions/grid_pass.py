"""A network's activations all over a square grid of inputs, for a bounded amount of work."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QObject

from nnviz.nn.network import Network, Pass
from nnviz.training.scoring import piece_size
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.task import Task
from nnviz.ui.model.view_model import ViewModel

# Work is counted in multiplications.
WORK_A_NEURON = 40
LARGE_NETWORK = 250_000  # for one cell; above it, even a coarse picture would hold up the window
BACKGROUND_WORK = 2e10
BACKGROUND_WORK_IN_TRAINING = 2e9
BACKGROUND_VALUES = 6e6  # activations that are kept
FEWEST_CELLS, MOST_BACKGROUND_CELLS = 12, 96


class Grid(Protocol):
    """Equal grids give equal inputs."""

    def inputs(self, cells: int) -> ndarray:
        """A row for each cell of a picture with this side, in the precision to work in."""


@dataclass(frozen=True, eq=False)
class GridPass:
    network: Network
    grid: Grid
    cells: int
    forward: Pass  # of its z, only the last layer's is sure to be there


def _work_a_cell(network: Network) -> int:
    return network.work + WORK_A_NEURON * (network.values - network.input_size)


def _affordable(network: Network, cells: int, budget: float) -> int:
    return min(cells, max(FEWEST_CELLS, math.isqrt(int(budget / _work_a_cell(network)))))


def _at_once(network: Network, grid: Grid, cells: int) -> GridPass:
    with np.errstate(all="ignore"):
        inputs = grid.inputs(cells)
        return GridPass(network, grid, cells, network.in_precision(inputs.dtype).forward(inputs))


def _in_pieces(network: Network, grid: Grid, cells: int, task: Task) -> GridPass:
    inputs, size = grid.inputs(cells), piece_size(network)
    converted = network.in_precision(inputs.dtype)
    a = [np.empty((len(inputs), units), inputs.dtype) for units in network.sizes]
    z = np.empty_like(a[-1])
    for start in range(0, len(inputs), size):
        task.check_cancelled()
        piece = converted.forward(inputs[start : start + size])
        for whole, part in zip((z, *a), (piece.z[-1], *piece.a), strict=True):
            whole[start : start + size] = part
    return GridPass(network, grid, cells, Pass([z], [], a))


class GridPasses(QObject):
    """Views of one view model may share it, so that a large network's pass is made only once."""

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model)
        self._view_model = view_model
        self._tasks = LatestTask(self, self._arrive)
        self._small: dict[object, GridPass] = {}  # the latest for each view
        self._asked: tuple[Network, Grid, int] | None = None
        self._large: GridPass | None = None

    def of(
        self, view: object, network: Network, grid: Grid, cells: int, budget: float
    ) -> GridPass | None:
        """`cells` to a side, or fewer if that would take more work than `budget`.

        A large network's pass is made on another thread, as finely as it allows, and the views are
        redrawn when it arrives. Until then this gives the last one that fits, if there is any.
        """
        if _work_a_cell(network) > LARGE_NETWORK:
            return self._of_large(network, grid)
        self._asked = self._large = None
        self._tasks.cancel()
        wanted, last = (network, grid, _affordable(network, cells, budget)), self._small.get(view)
        if last is None or (last.network, last.grid, last.cells) != wanted:
            last = self._small[view] = _at_once(*wanted)
        return last

    def _of_large(self, network: Network, grid: Grid) -> GridPass | None:
        budget = (
            BACKGROUND_WORK_IN_TRAINING if self._view_model.session.running else BACKGROUND_WORK
        )
        most = min(MOST_BACKGROUND_CELLS, math.isqrt(int(BACKGROUND_VALUES / network.values)))
        wanted = (network, grid, _affordable(network, most, budget))
        if wanted != self._asked:
            if not self._fits(network, grid):
                self._tasks.cancel()
            self._asked = wanted
            self._tasks.request(partial(_in_pieces, *wanted))
        last = self._large
        return last if last and self._fits(last.network, last.grid) else None

    def _fits(self, network: Network, grid: Grid) -> bool:
        """Whether a pass can stand in for the one last asked for: only the weights may differ."""
        asked = self._asked
        return asked is not None and (network.layers, grid) == (asked[0].layers, asked[1])

    def _arrive(self, done: GridPass) -> None:
        if self._fits(done.network, done.grid):
            self._large = done
            self._view_model.set()
