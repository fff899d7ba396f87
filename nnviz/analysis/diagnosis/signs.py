"""The measurements that a diagnosis rests on. Each is taken only when asked for, on a sample."""

from bisect import bisect_left
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from statistics import median

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Split
from nnviz.nn.backprop import backpropagate
from nnviz.nn.costs import COSTS, penalty
from nnviz.nn.layers import Layer, with_weights
from nnviz.nn.network import Network, Pass
from nnviz.training.history import Point
from nnviz.training.scoring import sample
from nnviz.training.state import State, new_optimizer

WORK = 2e7  # that one pass may cost
EXAMPLES = (48, 300)  # the fewest and the most in the sample
RECENT_POINTS = 5


class Signs:
    def __init__(self, state: State) -> None:
        self.state = state
        self._cost = COSTS[state.experiment.cost]

    @cached_property
    def sample(self) -> Split:
        size = int(np.clip(WORK / self.state.network.work, *EXAMPLES))
        return sample(self.state.dataset.train, size)

    @cached_property
    def batch(self) -> tuple[ndarray, ndarray]:
        return self.state.dataset.batch(self.sample, self.state.network.output_size)

    @cached_property
    def forward(self) -> Pass:
        return self.state.network.forward(self.batch[0])

    @cached_property
    def blind_cost(self) -> float:
        """The cost of ignoring the input and always giving the mean target."""
        targets = self.batch[1]
        if self.state.trained_with.cost == "quadratic":
            return float(targets.var(axis=0).sum()) / 2
        shares = targets.mean(axis=0)
        if self.state.network.output_activation == "sigmoid":
            shares = np.append(shares, 1 - shares)
        shares = shares[shares > 0]
        return float(-shares.dot(np.log(shares)))

    @cached_property
    def recent(self) -> tuple[Point, ...]:
        return self.state.history[-RECENT_POINTS:]

    @cached_property
    def unexplained(self) -> float:
        """The recent cost as a share of `blind_cost`: 0 is perfect, 1 has learned nothing."""
        settings, cost = self.state.trained_with, median(point.train_cost for point in self.recent)
        if settings.l1 or settings.l2:
            cost -= penalty(self.state.network.parameters, settings.l1, settings.l2)
        return cost / self.blind_cost if self.blind_cost else 0.0

    @cached_property
    def progress(self) -> float:
        """The share by which the cost has fallen in the second half of the run."""
        history = self.state.history
        half = bisect_left(history, self.state.updates / 2, key=lambda point: point.updates)
        then = median(point.train_cost for point in history[max(half - 2, 0) : half + 1])
        return 1 - min(point.train_cost for point in self.recent) / then if then else 0.0

    @cached_property
    def setback(self) -> float:
        """The highest ratio of a recent cost to the lowest before it: 1 if it only ever fell."""
        costs = np.array([point.train_cost for point in self.state.history[-4 * RECENT_POINTS :]])
        return float((costs / np.minimum.accumulate(costs)).max())

    @cached_property
    def gradient_sizes(self) -> list[float]:
        network = self.state.network
        forward, deltas, _ = backpropagate(network, *self.batch, self._cost)
        scale = len(self.sample) * network.gain  # δ is that of the mean cost
        return [
            scale * _gradient_size(network.layers[at], deltas[at], forward.a[at - 1])
            for at in with_weights(network.layers)
        ]

    @cached_property
    def dead(self) -> dict[int, list[int]]:
        """The ReLUs that fire for no example of the sample, by layer. It leaves out layers whose
        weights, in or out, are not each unit's own to renew."""
        network = self.state.network
        return {
            at: np.flatnonzero(
                (self.forward.z[at].max(axis=0) <= 0) & (network.masks.get(at, 1) > 0)
            ).tolist()
            for at, (layer, after) in enumerate(pairwise(network.layers))
            if layer.activation == "relu" and layer.is_fully_connected and after.is_fully_connected
        }

    @cached_property
    def jump(self) -> float:
        """How far one update moves the outputs' z. It is also taken at the starting weights,
        because steps that are too long soon saturate or kill the neurons, and then look short."""
        network = self.state.network
        return max(self._jump(network), self._jump(replace(network, parameters=self.state.start)))

    def _jump(self, network: Network) -> float:
        state = self.state
        inputs, targets = state.dataset.batch(
            sample(self.sample, state.batch_size), network.output_size
        )
        backward, moved = backpropagate(network, inputs, targets, self._cost), network.copy()
        rate = state.experiment.rate_in(state.epoch)
        if state.experiment.optimizer == "momentum":
            rate /= (1 - state.experiment.momentum) ** 0.5  # what unrelated pushes add up to
        optimizer = new_optimizer(state.experiment)
        optimizer.step(moved.parameters.flat, backward.gradient.flat, rate)
        change = moved.forward(inputs).z[-1] - backward.forward.z[-1]
        return float(np.sqrt(_mean_squares(change).mean()))


def _gradient_size(layer: Layer, deltas: ndarray, inputs: ndarray) -> float:
    if layer.is_fully_connected:  # an example's gradient is δaᵀ, which need not be formed
        return float(np.sqrt(np.mean(_mean_squares(deltas) * _mean_squares(inputs))))
    each = np.empty((len(inputs), *layer.weight_shape), inputs.dtype)
    for delta, row, gradient in zip(deltas, inputs, each, strict=True):
        layer.write_gradient(delta[None], row[None], gradient, np.empty(len(gradient), row.dtype))
    return float(np.sqrt(_mean_squares(each).mean()))


def _mean_squares(rows: ndarray) -> ndarray:
    return np.square(rows, dtype=float).mean(axis=1)
