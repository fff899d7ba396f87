"""Measurements of a descent, for the page to draw and for lessons to quote."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.descent.landscapes import EXAMPLES, neuron_gradient
from nnviz.descent.run import Descent, turned
from nnviz.descent.settings import Settings
from nnviz.training.randomness import Purpose, stream

ANGLES = np.arange(361.0)
CLOUD_BATCHES = 60


class Change(NamedTuple):
    """What steps Δv from the ball would do to the cost."""

    steps: ndarray
    estimated: ndarray  # ∇C·Δv
    true: ndarray  # C(v + Δv) − C(v)


def change_by(descent: Descent, steps: ndarray) -> Change:
    true = descent.surface.cost(descent.ball.position + steps) - descent.ball.cost
    return Change(steps, steps @ descent.gradient, true)


def heading(descent: Descent) -> ndarray:
    """The direction from which angles are measured: that of ∇C, or rightwards if it has none."""
    length = descent.gradient_length
    return descent.gradient / length if length else np.array([1.0, 0.0])


def arrow_scale(settings: Settings) -> float:
    """What ∇C is multiplied by to be drawn: η or, where steps have none, a constant."""
    return 2 * settings.surface.rate if settings.has_fixed_length else settings.rate


@lru_cache(maxsize=2)
def round_the_circle(descent: Descent) -> Change:
    """For a step of length ε at each of `ANGLES` to the gradient."""
    return change_by(descent, turned(heading(descent) * descent.settings.length, ANGLES))


def best_angle(descent: Descent) -> float | None:
    """That at which a step of length ε truly gains most. One variable has no angles."""
    if descent.surface.variables == 1:
        return None
    return float(ANGLES[round_the_circle(descent).true.argmin()])


def coming_change(descent: Descent) -> Change:
    """For the step that the ball is about to take."""
    settings = descent.settings
    if settings.mode == "circle":
        return change_by(descent, turned(heading(descent) * settings.length, settings.angle))
    return change_by(descent, descent.next.ball.position - descent.ball.position)


@lru_cache(maxsize=4)
def example_gradients(position: tuple[float, ...]) -> ndarray:
    """The gradient of each example by itself. A mini-batch's gradient is the mean of its rows."""
    v = np.array(position)
    return np.array([neuron_gradient(v, slice(row, row + 1)) for row in range(EXAMPLES)])


@lru_cache(maxsize=4)
def _sample_batches(size: int) -> ndarray:
    rng = stream(0, Purpose.ORDER)
    return np.array([rng.permutation(EXAMPLES)[:size] for _ in range(CLOUD_BATCHES)])


def gradient_cloud(position: ndarray, size: int) -> ndarray:
    """The gradients of many mini-batches of this size, all at the same place."""
    each = example_gradients(tuple(position))
    return each if size == 1 else each[_sample_batches(size)].mean(axis=1)


def spread(position: ndarray, size: int) -> float:
    """The root-mean-square distance from the true gradient, over every possible mini-batch."""
    variance = example_gradients(tuple(position)).var(axis=0).sum()
    return float(np.sqrt(variance / size * (EXAMPLES - size) / (EXAMPLES - 1)))


def distances(descent: Descent, v: ndarray) -> ndarray:
    """From this point to each minimum, the deepest first."""
    return np.linalg.norm(descent.surface.minima - v, axis=1)


def minimum_reached(descent: Descent) -> int:
    """The minimum that the ball has reached or hops about, from 1, the deepest. Otherwise 0."""
    away = distances(descent, descent.ball.position)
    near = 0.02 * descent.surface.width
    if descent.ball.is_oscillating and descent.settings.has_fixed_length:
        near = max(near, descent.settings.length * (1 + 1e-9))
    return int(away.argmin()) + 1 if away.min() <= near else 0


def minimum_kind(rank: int) -> str:
    return "none" if not rank else "global" if rank == 1 else "local"


def is_bouncing(descent: Descent) -> bool:
    """Steps of fixed length go to and fro within ε of a minimum."""
    hops = descent.settings.has_fixed_length and descent.ball.is_oscillating
    return hops and minimum_reached(descent) > 0
