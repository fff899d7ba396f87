import numpy as np
import pytest

from nnviz.descent.contours import contours
from nnviz.descent.landscapes import LANDSCAPES
from nnviz.descent.relief import Camera, Relief

pytestmark = pytest.mark.parametrize("name", ["bowl", "ravine", "hills", "neuron"])


def random_views(name):
    """Each with points on its ground."""
    surface, rng = LANDSCAPES[name], np.random.default_rng(1)
    low, high = np.array(surface.low), np.array(surface.high)
    for turn in (0, 90, *rng.uniform(-180, 180, 4)):
        relief = Relief(surface, low, high, Camera(turn, rng.uniform(0, 80)))
        yield relief, rng.uniform(low + 0.1, high - 0.1, (60, 2))


def clearance(relief, point):
    """The least slope by which a ray from the point to the eye clears the true ground."""
    turn, tilt = np.radians(relief.camera)
    way = -np.array([np.sin(turn), np.cos(turn)])
    distances = np.linspace(0.02, 12, 300)
    ray = point + distances[:, None] * way
    ground = (relief.surface.cost(ray) - relief.surface.cost(point)) * relief.stretch
    return (1 / np.tan(tilt) - ground / distances)[relief.holds(ray)].min()


def test_a_contour_has_the_round_cost_that_is_written_on_it(name):
    surface = LANDSCAPES[name]
    costs = [contour.cost for contour in contours(surface)]
    assert costs == sorted(set(costs)) and len(costs) >= 10
    for contour in contours(surface):
        assert float(f"{contour.cost:.3g}") == contour.cost
        assert surface.cost(np.vstack(contour.lines)) == pytest.approx(contour.cost, rel=0.02)


def test_a_point_is_seen_when_nothing_stands_between_it_and_the_eye(name):
    for relief, points in random_views(name):
        clear = np.array([clearance(relief, point) for point in points])
        is_plain = np.abs(clear) > 0.15  # not grazing
        assert (relief.sees(points) == (clear > 0))[is_plain].all()


def test_a_click_finds_the_point_that_is_drawn_there(name):
    for relief, points in random_views(name):
        for point in points[:20]:
            if clearance(relief, point) > 0.15:
                place = relief.project(point, relief.surface.cost(point))
                assert relief.point_at(*place) == pytest.approx(point, abs=0.02)
        assert relief.point_at(0, 100) is None and relief.point_at(100, 0) is None
