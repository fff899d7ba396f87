"""How wrong the outputs are, and the error δ = ∂C/∂z that each cost starts backpropagation with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy import ndarray

from nnviz.nn.activations import Activation
from nnviz.nn.parameters import Parameters

CostName = Literal["quadratic", "cross-entropy"]


@dataclass(frozen=True)
class Cost:
    """`value(z, a, y, f)` is the cost of each example; `error(a, y, f)` is its output δ."""

    title: str
    value: Callable[[ndarray, ndarray, ndarray, Activation], ndarray]
    error: Callable[[ndarray, ndarray, Activation], ndarray]


def quadratic(z: ndarray, a: ndarray, y: ndarray, output: Activation) -> ndarray:
    """½‖y − a‖²."""
    return 0.5 * np.square(y - a).sum(axis=1)


def quadratic_error(a: ndarray, y: ndarray, output: Activation) -> ndarray:
    """(a − y) f′(z): a saturated output has f′ near 0, and barely learns."""
    return output.backward(a - y, a)


def cross_entropy(z: ndarray, a: ndarray, y: ndarray, output: Activation) -> ndarray:
    """−Σ y ln a for softmax, and −Σ [y ln a + (1 − y) ln(1 − a)] for sigmoids.

    Both are computed from z, so they stay finite and right when a rounds to 0 or 1.
    """
    if output.name == "softmax":
        shifted = z - z.max(axis=1, keepdims=True)
        return np.log(np.exp(shifted).sum(axis=1)) - (y * shifted).sum(axis=1)
    return (np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))).sum(axis=1)


def cross_entropy_error(a: ndarray, y: ndarray, output: Activation) -> ndarray:
    """a − y: the logarithm cancels f′, so a saturated output still learns."""
    return a - y


COSTS: dict[str, Cost] = {
    "quadratic": Cost("Quadratic", quadratic, quadratic_error),
    "cross-entropy": Cost("Cross-entropy", cross_entropy, cross_entropy_error),
}


def penalty(parameters: Parameters, l1: float, l2: float) -> float:
    """λ₁ Σ|w| + (λ₂/2) Σw², added once to the mean cost. Biases go free."""
    weights = parameters.all_weights
    return float(l1 * np.abs(weights).sum() + l2 / 2 * weights.dot(weights))


def add_penalty_gradient(gradient: Parameters, of: Parameters, l1: float, l2: float) -> None:
    if l1:
        gradient.all_weights += l1 * np.sign(of.all_weights)
    if l2:
        gradient.all_weights += l2 * of.all_weights
