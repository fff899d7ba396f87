import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit

from nnviz.descent.landscapes import LANDSCAPES, examples, neuron_cost, neuron_gradient

each_landscape = pytest.mark.parametrize("surface", LANDSCAPES.values(), ids=list(LANDSCAPES))
points = st.tuples(st.floats(-6, 6), st.floats(-4, 4)).map(np.array)


@each_landscape
@given(points)
def test_gradients_equal_finite_differences(surface, point):
    v = point[: surface.variables]
    nudges = np.eye(len(v)) * 1e-5
    differences = (surface.cost(v + nudges) - surface.cost(v - nudges)) / 2e-5
    np.testing.assert_allclose(surface.gradient(v), differences, rtol=1e-6, atol=1e-7)


@each_landscape
def test_the_minima_are_those_that_scipy_finds(surface):
    starts = np.random.default_rng(0).uniform(surface.low, surface.high, (12, surface.variables))
    bounds = list(zip(surface.low, surface.high, strict=True))
    ends = np.array([minimize(surface.cost, v, bounds=bounds, tol=1e-13).x for v in starts])
    distances = np.linalg.norm(ends[:, None] - surface.minima, axis=2)
    assert distances.min(axis=1).max() < 1e-3  # none is missing
    assert distances.min(axis=0).max() < 1e-3  # none is made up
    assert (np.diff(surface.cost(surface.minima)) > 0).all()


@each_landscape
def test_the_cost_of_a_grid_is_the_cost_of_each_point(surface):
    grid = surface.grid(np.array(surface.low), np.array(surface.high), 4)
    singly = [surface.cost(v) for v in grid.reshape(-1, surface.variables)]
    np.testing.assert_allclose(surface.cost(grid).ravel(), singly)


@given(points)
def test_the_neuron_follows_the_textbook_formulas(v):
    x, y = (column.ravel() for column in examples())
    a = expit(v[0] * x + v[1])
    delta = (a - y) * a * (1 - a)
    assert neuron_cost(v) == pytest.approx(np.mean((y - a) ** 2) / 2)
    rows = np.array([3, 50, 99])
    expected = [np.mean((delta * x)[rows]), np.mean(delta[rows])]
    np.testing.assert_allclose(neuron_gradient(v, rows), expected, atol=1e-12)
