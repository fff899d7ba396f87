import math

import numpy as np
import pytest

from nnviz.nn.optimizers import OPTIMIZERS, Adam, FixedStep, Momentum

RATE, MU = 0.05, 0.8


def published_rule(name, value, gradients):
    """One number at a time. Adam is algorithm 1 of Kingma and Ba."""
    velocity = mean = square = 0.0
    for t, g in enumerate(gradients, start=1):
        velocity = MU * velocity + g
        mean, square = MU * mean + (1 - MU) * g, 0.999 * square + 0.001 * g * g
        adam = mean / (1 - MU**t) / (math.sqrt(square / (1 - 0.999**t)) + 1e-8)
        value -= RATE * {"sgd": g, "momentum": velocity, "adam": adam}[name]
    return value


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_steps_follow_the_published_rule_and_spare_the_gradients(name):
    gradients = np.random.default_rng(0).normal(size=(100, 3)) * [1, 1e-8, 100]
    gradients.flags.writeable = False
    values, optimizer = np.ones(3), OPTIMIZERS[name](MU)
    for gradient in gradients:
        optimizer.step(values, gradient, RATE)
    expected = [published_rule(name, 1.0, column) for column in gradients.T]
    np.testing.assert_allclose(values, expected, rtol=1e-10)


def test_a_copy_has_its_own_memory():
    optimizer, value = Adam(), np.zeros(1)
    optimizer.step(value, np.ones(1), RATE)
    copy = optimizer.copy()
    optimizer.step(value, np.ones(1), RATE)
    assert (copy.steps, copy.memory[0][0]) == (1, pytest.approx(0.1))


def test_a_fixed_step_has_the_given_length_or_none():
    values = np.zeros(2)
    FixedStep().step(values, np.array([3.0, -4.0]), 0.5)
    FixedStep().step(values, np.zeros(2), 0.5)
    np.testing.assert_allclose(np.ravel(values), [-0.3, 0.4])


def test_fading_memory_reaches_zero_instead_of_slow_subnormal_numbers():
    optimizer, value = Momentum(), np.zeros(1, np.float32)
    optimizer.step(value, np.ones_like(value), RATE)
    for _ in range(1200):
        optimizer.step(value, np.zeros_like(value), RATE)
    assert optimizer.memory[0][0] == 0
