"""Rules that turn a gradient into a step. Each changes any list of arrays in place."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

import numpy as np
from numpy import ndarray

OptimizerName = Literal["sgd", "momentum", "adam"]
Arrays = Sequence[ndarray]

FLUSH_EVERY = 64  # steps


def flush_to_zero(array: ndarray, below: float) -> None:
    """Whatever fades ends as subnormal numbers, on which processors are many times slower."""
    array *= np.abs(array) >= below


@dataclass(eq=False)
class GradientDescent:
    """v ← v − η∇C. The other rules build on it, and keep what they remember in `memory`."""

    title: ClassVar[str] = "Plain descent"
    slots: ClassVar[int] = 0  # arrays of memory for each array of values

    momentum: float = 0.9  # how much of the past gradients survives a step, for rules with memory
    steps: int = 0
    memory: list[ndarray] = field(default_factory=list)

    def step(self, values: Arrays, gradients: Arrays, rate: float) -> None:
        self.step_in_place(values, [gradient.copy() for gradient in gradients], rate)

    def step_in_place(self, values: Arrays, gradients: Arrays, rate: float) -> None:
        """A step that works in the gradients' own arrays, which is quicker and ruins them."""
        if self.slots:
            self._prepare_memory(values)
        self.steps += 1
        for index, value in enumerate(values):
            value -= self.descent(index, gradients[index], rate)

    def descent(self, index: int, gradient: ndarray, rate: float) -> ndarray:
        """What to subtract from array number `index`, written over its gradient."""
        gradient *= rate
        return gradient

    def copy(self) -> Self:
        return deepcopy(self)

    def _prepare_memory(self, values: Arrays) -> None:
        if not self.memory:
            self.memory = [np.zeros_like(value) for value in values for _ in range(self.slots)]
        if self.steps % FLUSH_EVERY == 0:
            for array in self.memory:
                flush_to_zero(array, 1e-30)


class Momentum(GradientDescent):
    """u ← μu + ∇C, then v ← v − ηu: a ball that keeps rolling."""

    title = "Momentum"
    slots = 1

    def descent(self, index: int, gradient: ndarray, rate: float) -> ndarray:
        velocity = self.memory[index]
        velocity *= self.momentum
        velocity += gradient
        return np.multiply(velocity, rate, out=gradient)


class Adam(GradientDescent):
    """The running mean of the gradient over its running size, so every step is about η long."""

    title = "Adam"
    slots = 2
    SQUARE_MEMORY = 0.999
    EPSILON = 1e-8

    def descent(self, index: int, gradient: ndarray, rate: float) -> ndarray:
        mean, square = self.memory[2 * index : 2 * index + 2]
        mean *= self.momentum
        mean += (1 - self.momentum) * gradient
        square *= self.SQUARE_MEMORY
        gradient *= gradient
        gradient *= 1 - self.SQUARE_MEMORY
        square += gradient
        # Both averages start at 0, which makes them too small by these shares.
        mean_share = 1 - self.momentum**self.steps
        size_share = (1 - self.SQUARE_MEMORY**self.steps) ** 0.5
        size = np.sqrt(square, out=gradient)
        size += self.EPSILON * size_share
        step = np.divide(mean, size, out=gradient)
        step *= rate * size_share / mean_share
        return step


class FixedStep(GradientDescent):
    """v ← v − ε∇C/‖∇C‖: always the same length, and no step at all where ∇C = 0."""

    title = "Fixed length"

    def step_in_place(self, values: Arrays, gradients: Arrays, rate: float) -> None:
        length = sum(float(np.vdot(gradient, gradient)) for gradient in gradients) ** 0.5
        super().step_in_place(values, gradients, rate / length if length else 0.0)


OPTIMIZERS: dict[str, type[GradientDescent]] = {
    "sgd": GradientDescent,
    "momentum": Momentum,
    "adam": Adam,
}
