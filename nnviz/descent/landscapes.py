"""Costs of one or two variables: few enough to draw, so that descent can be watched."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

import numpy as np
from numpy import ndarray
from numpy.lib.stride_tricks import sliding_window_view

from nnviz.nn.backprop import backpropagate
from nnviz.nn.costs import COSTS
from nnviz.nn.layers import Dense, Input
from nnviz.nn.network import Network

LandscapeName = Literal["parabola", "two-valleys", "bowl", "ravine", "hills", "neuron"]
Function = Callable[[ndarray], ndarray]
EXAMPLES = 100  # that the neuron learns from


@dataclass(frozen=True, eq=False)
class Landscape:
    """`cost` takes points of shape (..., variables), and `gradient` takes one point."""

    title: str
    cost: Function
    gradient: Function
    low: tuple[float, ...]  # corners of the part that is worth seeing
    high: tuple[float, ...]
    start: tuple[float, ...]
    rate: float  # a learning rate that suits it

    @property
    def variables(self) -> int:
        return len(self.start)

    @property
    def width(self) -> float:
        return self.high[0] - self.low[0]

    @cached_property
    def centre(self) -> ndarray:
        return np.add(self.low, self.high) / 2

    def grid(self, low: ndarray, high: ndarray, points: int) -> ndarray:
        """Evenly spread points, with the variables along the last axis."""
        return np.stack(np.meshgrid(*np.linspace(low, high, points).T), axis=-1)

    @cached_property
    def minima(self) -> ndarray:
        """One row each, the deepest first: the dips of a grid, sharpened by Newton's method."""
        points = self.grid(np.array(self.low), np.array(self.high), 41)
        around = sliding_window_view(self.cost(points), (3,) * self.variables)
        is_dip = around.reshape(*around.shape[: self.variables], -1).argmin(axis=-1)
        dips = points[(slice(1, -1),) * self.variables][is_dip == 3**self.variables // 2]
        found = np.unique([self._level_point_near(dip).round(8) + 0.0 for dip in dips], axis=0)
        return found[self.cost(found).argsort()]

    def _level_point_near(self, v: ndarray) -> ndarray:
        for _ in range(8):
            slope = self.gradient(v)
            bend = [(self.gradient(v + nudge) - slope) / 1e-6 for nudge in np.eye(len(v)) * 1e-6]
            v = v - np.linalg.solve(bend, slope)
        return v


def quadratic_form(curvature: ndarray) -> tuple[Function, Function]:
    """C = ½vᵀAv and its gradient Av. Descent diverges once η exceeds 2 / A's largest eigenvalue."""
    return lambda v: 0.5 * (v @ curvature * v).sum(axis=-1), lambda v: curvature @ v


def two_valleys(v: ndarray) -> ndarray:
    x = v[..., 0]
    return x**4 / 4 + x**3 / 6 - 1.5 * x**2 + 4


def two_valleys_gradient(v: ndarray) -> ndarray:
    """Zero in the valleys at −2 and 1.5, and on the hilltop at 0."""
    return v * (v + 2) * (v - 1.5)


HOLLOW_CENTRES = np.array([[2.0, -0.6], [-2.3, -0.7], [-0.3, 1.0]])
HOLLOW_DEPTHS = np.array([3.0, 2.2, 1.4])


def _hollows(v: ndarray) -> ndarray:
    """How far each bell-shaped hollow lowers the ground at v."""
    return HOLLOW_DEPTHS * np.exp(-np.square(v[..., None, :] - HOLLOW_CENTRES).sum(axis=-1))


def hills(v: ndarray) -> ndarray:
    return 3 + 0.1 * np.square(v).sum(axis=-1) - _hollows(v).sum(axis=-1)


def hills_gradient(v: ndarray) -> ndarray:
    return 0.2 * v + 2 * _hollows(v) @ (v - HOLLOW_CENTRES)


@cache
def examples() -> tuple[ndarray, ndarray]:
    """Columns of inputs and targets. The classes overlap, so the best weight is finite."""
    targets = np.arange(EXAMPLES).reshape(-1, 1) % 2.0
    return np.random.default_rng(1).normal(1.5 * targets - 0.4, 0.9), targets


def neurons(v: ndarray) -> Network:
    """A layer with one sigmoid neuron, a = σ(wx + b), for each point (w, b)."""
    w, b = np.reshape(v, (-1, 2)).T
    layers = Input((1,)), Dense(len(w), activation="sigmoid", input_shape=(1,))
    return Network.holding(layers, np.append(w, b))


def neuron_cost(v: ndarray) -> ndarray:
    """The mean quadratic cost over the examples."""
    (inputs, targets), network = examples(), neurons(v)
    forward = network.forward(inputs)
    # A cost sums along rows. Transposed, a row is one neuron's answers to all the examples.
    z, a, activation = forward.z[-1].T, forward.a[-1].T, network.functions[-1]
    totals = COSTS["quadratic"].value(z, a, targets.T, activation)
    return totals.reshape(v.shape[:-1]) / EXAMPLES


def neuron_gradient(v: ndarray, rows: ndarray | slice = slice(None)) -> ndarray:
    """(∂C/∂w, ∂C/∂b) for a mini-batch of the examples, or for all of them."""
    inputs, targets = examples()
    return backpropagate(neurons(v), inputs[rows], targets[rows], COSTS["quadratic"]).gradient.flat


_PARABOLA = quadratic_form(np.array([[2.0]]))
_BOWL = quadratic_form(np.diag([1.0, 2.5]))
_RAVINE = quadratic_form(np.array([[0.35, -1.2], [-1.2, 5.85]]))
_CORNERS = (-4.0, -2.0), (4.0, 2.0)

LANDSCAPES: dict[str, Landscape] = {
    "parabola": Landscape("Parabola", *_PARABOLA, (-3,), (3,), (-2.5,), 0.1),
    "two-valleys": Landscape(
        "Two valleys", two_valleys, two_valleys_gradient, (-3.2,), (2.8,), (2.6,), 0.03
    ),
    "bowl": Landscape("Bowl", *_BOWL, *_CORNERS, (-3.2, 1.5), 0.15),
    "ravine": Landscape("Narrow valley", *_RAVINE, *_CORNERS, (-3.5, 0.8), 0.3),
    "hills": Landscape("Several minima", hills, hills_gradient, *_CORNERS, (3.4, 1.4), 0.25),
    "neuron": Landscape(
        "A real neuron", neuron_cost, neuron_gradient, (-4, -3), (6, 2), (-2.0, 1.0), 3.0
    ),
}
