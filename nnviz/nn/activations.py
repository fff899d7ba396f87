"""What a neuron does with its weighted sum z, each function beside its derivative."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike

ActivationName = Literal["step", "sigmoid", "tanh", "relu", "linear", "softmax"]
HALF = np.array(0.5, np.float32)  # numpy converts a plain 0.5 at every use, which takes a while


@dataclass(frozen=True)
class Activation:
    """`forward(z)` gives a. `backward(∂C/∂a, a)` gives ∂C/∂z, by the chain rule."""

    name: ActivationName
    title: str
    forward: Callable[[ndarray], ndarray]
    backward: Callable[[ndarray, ndarray], ndarray]


def step(z: ArrayLike) -> ndarray:
    """1 where z > 0, and 0 where z ≤ 0."""
    return np.heaviside(z, 0)


def step_backward(slope: ndarray, a: ndarray) -> ndarray:
    """A step has no useful derivative. Passing the error on unchanged is the perceptron rule."""
    return slope


def sigmoid(z: ArrayLike) -> ndarray:
    """σ(z) = 1 / (1 + e⁻ᶻ), written as (1 + tanh(z/2)) / 2, which cannot overflow."""
    return np.tanh(np.asarray(z) * HALF) * HALF + HALF


def sigmoid_backward(slope: ndarray, a: ndarray) -> ndarray:
    """σ′ = a(1 − a)."""
    return slope * (a - a * a)


def tanh_backward(slope: ndarray, a: ndarray) -> ndarray:
    """tanh′ = 1 − a²."""
    return slope * (1.0 - a * a)


def relu(z: ArrayLike) -> ndarray:
    """z where z > 0, else 0."""
    return np.maximum(z, 0.0)


def relu_backward(slope: ndarray, a: ndarray) -> ndarray:
    return slope * (a > 0)


def linear(z: ndarray) -> ndarray:
    return z


def linear_backward(slope: ndarray, a: ndarray) -> ndarray:
    return slope


def softmax(z: ArrayLike) -> ndarray:
    """eᶻ over the layer's sum of eᶻ. Shifting z changes nothing and prevents overflow."""
    powers = np.exp(z - np.max(z, axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax_backward(slope: ndarray, a: ndarray) -> ndarray:
    """Every output depends on every z: ∂aₖ/∂zⱼ is aₖ(1 − aⱼ) for k = j, else −aₖaⱼ."""
    return a * (slope - (slope * a).sum(axis=-1, keepdims=True))


ACTIVATIONS: dict[str, Activation] = {
    activation.name: activation
    for activation in (
        Activation("sigmoid", "Sigmoid", sigmoid, sigmoid_backward),
        Activation("tanh", "Tanh", np.tanh, tanh_backward),
        Activation("relu", "ReLU", relu, relu_backward),
        Activation("linear", "Linear", linear, linear_backward),
        Activation("step", "Step", step, step_backward),
        Activation("softmax", "Softmax", softmax, softmax_backward),
    )
}
