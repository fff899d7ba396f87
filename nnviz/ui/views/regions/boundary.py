"""The straight line at which a single neuron changes its answer, and the weights that move it.

Places are shares of an `Extent`, so that angles are those seen on the screen.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.training import edits
from nnviz.training.state import State
from nnviz.ui.drawing.extent import Extent

# The z at which each kind of neuron passes ½.
HALFWAY = {"sigmoid": 0.0, "step": 0.0, "tanh": math.atanh(0.5), "relu": 0.5, "linear": 0.5}
INSIDE = 0.9  # how far towards a corner a line may go, so that it can still be grasped
FINEST = 200  # a dragged weight is rounded, by less than one part in this many


class Line(NamedTuple):
    """The places p with normal · p = distance. The normal has length 1 and points at class 1."""

    normal: ndarray
    distance: float

    @classmethod
    def through(cls, first: ndarray, second: ndarray) -> "Line":
        """Class 1 is on the right of someone who walks from the first place to the second."""
        across, up = (second - first) / np.hypot(*(second - first))
        normal = np.array([up, -across])
        return cls(normal, float(normal @ first))

    def within_reach(self) -> "Line":
        furthest = INSIDE * np.abs(self.normal).sum() / 2
        return self._replace(distance=min(max(self.distance, -furthest), furthest))

    def slid(self, by: float) -> "Line":
        return self._replace(distance=self.distance + by).within_reach()

    def turned(self, angle: float, pivot: ndarray) -> "Line":
        """Anticlockwise."""
        cos, sin = math.cos(angle), math.sin(angle)
        normal = np.array([[cos, -sin], [sin, cos]]) @ self.normal
        return Line(normal, float(normal @ pivot))

    def ends(self) -> ndarray:
        """Where it crosses the edge of the square, in the order that `through` takes."""
        foot, along = self.normal * self.distance, np.array([-self.normal[1], self.normal[0]])
        moving = np.abs(along) > 1e-9
        crossings = np.sort((np.array([[-0.5], [0.5]]) - foot[moving]) / along[moving], axis=0)
        return foot + np.outer([crossings[0].max(), crossings[1].min()], along)


@dataclass(frozen=True, eq=False)
class Boundary:
    """A neuron's z, less its halfway value, is weights · (origin + stretch × p) + bias + rest."""

    weights: ndarray  # of x1 and x2; a neuron with one input has 0 for the second
    bias: float
    origin: ndarray
    stretch: ndarray
    rest: float
    can_turn: bool

    @classmethod
    def of(cls, state: State, extent: Extent, example: ndarray) -> "Boundary | None":
        """None unless the network is one neuron on plain inputs. A third stays as in `example`."""
        network, data = state.network, state.dataset
        if network.sizes[1:] != (1,) or data.transform.terms or data.is_regression:
            return None
        weights, shown = network.parameters.weights[1][0].astype(float), min(network.input_size, 2)
        raw = np.array([example, example], float)
        raw[:, :shown] = extent.point(np.array([[0.0], [1.0]]))[:, :shown]
        centre, beyond = data.transform.apply(raw)
        halfway = HALFWAY[network.output_activation] / network.gain

        def pair(values: ndarray, missing: float = 0.0) -> ndarray:
            return np.append(values, missing)[:2]

        return cls(
            pair(weights),
            float(network.parameters.biases[1][0]),
            pair(centre),
            pair(beyond - centre, 1.0),
            float(weights[2:] @ centre[2:]) - halfway,
            shown == 2,
        )

    @property
    def line(self) -> Line:
        """With no weights there is no line; it is then taken to be infinitely far to the right."""
        slope = self.weights * self.stretch
        if not (steepness := float(np.hypot(*slope))) > 0:
            return Line(np.array([1.0, 0.0]), math.inf)
        at_centre = float(self.weights @ self.origin) + self.bias + self.rest
        return Line(slope / steepness, -at_centre / steepness)

    def moved(self, state: State, line: Line) -> State:
        """The state with this line. Sliding changes only the bias; turning keeps ‖w‖."""
        weights = self.weights
        if not weights.any() or not np.array_equal(line.normal, self.line.normal):
            direction = line.normal / self.stretch
            weights = direction * (np.hypot(*weights) or 1.0) / np.hypot(*direction)
            scales = np.hypot(*(weights * self.stretch)) / np.abs(self.stretch)
            weights = np.array(list(map(_rounded, weights, scales)))
            for source in range(1 + self.can_turn):
                state = edits.set_weight(state, 1, 0, source, float(weights[source]))
        steepness = float(np.hypot(*(weights * self.stretch)))
        bias = -line.distance * steepness - float(weights @ self.origin) - self.rest
        return edits.set_weight(state, 1, 0, None, _rounded(bias, steepness))


def _rounded(value: float, scale: float) -> float:
    return round(float(value), -math.floor(math.log10(scale / FINEST))) + 0.0  # never −0
