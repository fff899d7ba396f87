"""Rules that turn a gradient into a step. Each changes an array of values in place."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

import numpy as np
from numpy import ndarray

OptimizerName = Literal["sgd", "momentum", "adam"]

FLUSH_EVERY = 64  # steps


def flush_to_zero(array: ndarray, below: float) -> None:
    """Whatever fades ends as subnormal numbers, on which processors are many times slower."""
    array *= np.abs(array) >= below


@dataclass(eq=False)
class GradientDescent:
    """v ← v − η∇C, where v is all the weights. Other rules build on it, with a `memory`."""

    title: ClassVar[str] = "Plain descent"
    slots: ClassVar[int] = 0  # arrays in `memory`, each shaped like the values

    momentum: float = 0.9  # how much of the past gradients survives a step, for rules with memory
    steps: int = 0
    memory: list[ndarray] = field(default_factory=list)

    def step(self, values: ndarray, gradient: ndarray, rate: float) -> None:
        self.step_in_place(values, gradient.copy(), rate)

    def step_in_place(self, values: ndarray, gradient: ndarray, rate: float) -> None:
        """May overwrite the gradient, which spares training a large new array for every update."""
        if self.slots:
            self._prepare_memory(values)
        self.steps += 1
        values -= self.descent(gradient, rate)

    def descent(self, gradient: ndarray, rate: float) -> ndarray:
        """What to subtract from the values."""
        return np.multiply(gradient, rate, out=gradient)

    def copy(self) -> Self:
        return deepcopy(self)

    def _prepare_memory(self, values: ndarray) -> None:
        if not self.memory:
            self.memory = [np.zeros_like(values) for _ in range(self.slots)]
        if self.steps % FLUSH_EVERY == 0:
            for array in self.memory:
                flush_to_zero(array, 1e-30)


class Momentum(GradientDescent):
    """u ← μu + ∇C, then v ← v − ηu: a ball that keeps rolling."""

    title = "Momentum"
    slots = 1

    def descent(self, gradient: ndarray, rate: float) -> ndarray:
        (velocity,) = self.memory
        velocity *= self.momentum
        velocity += gradient
        return np.multiply(velocity, rate, out=gradient)


class Adam(GradientDescent):
    """v ← v − η mean(∇C) / √mean(∇C²), with running means, so every step is about η long."""

    title = "Adam"
    slots = 2
    SQUARE_MEMORY = 0.999
    EPSILON = 1e-8

    def descent(self, gradient: ndarray, rate: float) -> ndarray:
        mean, mean_square = self.memory
        _blend(mean, gradient, self.momentum)
        _blend(mean_square, np.square(gradient), self.SQUARE_MEMORY)
        # Both averages start at 0, which makes them too small by these shares.
        mean_share = 1 - self.momentum**self.steps
        size_share = (1 - self.SQUARE_MEMORY**self.steps) ** 0.5
        size = np.sqrt(mean_square) + self.EPSILON * size_share
        direction = np.divide(mean, size, out=gradient)
        return super().descent(direction, rate * size_share / mean_share)


def _blend(average: ndarray, latest: ndarray, kept: float) -> None:
    """average ← kept × average + (1 − kept) × latest."""
    average *= kept
    average += (1 - kept) * latest


class FixedStep(GradientDescent):
    """v ← v − ε∇C/‖∇C‖: always the same length, and no step at all where ∇C = 0."""

    title = "Fixed length"

    def descent(self, gradient: ndarray, rate: float) -> ndarray:
        length = float(np.vdot(gradient, gradient)) ** 0.5
        return super().descent(gradient, rate / length if length else 0.0)


OPTIMIZERS: dict[str, type[GradientDescent]] = {
    "sgd": GradientDescent,
    "momentum": Momentum,
    "adam": Adam,
}
