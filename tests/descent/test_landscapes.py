import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit

from nnviz.descent.landscapes import LANDSCAPES, examples, neuron_cost, neuron_gradient

each_landscape = pytest.mark.parametrize("ground", LANDSCAPES.values(), ids=list(LANDSCAPES))
points = st.tuples(st.floats(-6, 6), st.floats(-4, 4)).map(np.array)


@each_landscape
@given(points)
def test_gradients_equal_finite_differences(ground, point):
    v = point[: ground.variables]
    nudges = np.eye(len(v)) * 1e-5
    differences = (ground.cost(v + nudges) - ground.cost(v - nudges)) / 2e-5
    np.testing.assert_allclose(ground.gradient(v), differences, rtol=1e-6, atol=1e-7)


@each_landscape
def test_the_minima_are_those_that_scipy_finds(ground):
    starts = np.random.default_rng(0).uniform(ground.low, ground.high, (12, ground.variables))
    bounds = list(zip(ground.low, ground.high, strict=True))
    ends = np.array([minimize(ground.cost, v, bounds=bounds, tol=1e-13).x for v in starts])
    distances = np.linalg.norm(ends[:, None] - ground.minima, axis=2)
    assert distances.min(axis=1).max() < 1e-3  # none is missing
    assert distances.min(axis=0).max() < 1e-3  # none is made up
    assert (np.diff(ground.cost(ground.minima)) > 0).all()


@each_landscape
def test_the_cost_of_a_grid_is_the_cost_of_each_point(ground):
    grid = ground.grid(np.array(ground.low), np.array(ground.high), 4)
    singly = [ground.cost(v) for v in grid.reshape(-1, ground.variables)]
    np.testing.assert_allclose(ground.cost(grid).ravel(), singly)


@given(points)
def test_the_neuron_follows_the_textbook_formulas(v):
    x, y = (column.ravel() for column in examples())
    a = expit(v[0] * x + v[1])
    delta = (a - y) * a * (1 - a)
    assert neuron_cost(v) == pytest.approx(np.mean((y - a) ** 2) / 2)
    rows = np.array([3, 50, 99])
    expected = [np.mean((delta * x)[rows]), np.mean(delta[rows])]
    np.testing.assert_allclose(neuron_gradient(v, rows), expected, atol=1e-12)
