from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.data.builtin import plane_painting
from nnviz.data.builtin.plane import PlaneSet, with_features
from nnviz.data.builtin.plane_shapes import REACH, SHAPES
from nnviz.data.features import SINES, count_of_order, count_up_to, expand, polynomial
from nnviz.errors import UserError

quick = settings(max_examples=40, derandomize=True, deadline=None)
SETS = [name for name in SHAPES if name != "blank"]


def all_points(dataset):
    return np.concatenate([part.inputs for part in plane_painting.splits(dataset).values()])


@quick
@given(
    st.sampled_from(SETS),
    st.integers(2, 6),
    st.integers(10, 300),
    st.floats(0, 1),
    st.floats(0.1, 1),
)
def test_every_set_has_its_points_on_the_plane(shape, classes, points, noise, share):
    data = PlaneSet(shape, classes, points, noise, share).load()
    assert all_points(data).shape == (points, SHAPES[shape].inputs)
    assert np.abs(all_points(data)).max() <= REACH
    assert abs(len(data.train) - points * share) <= 0.5
    if not data.is_regression:
        assert np.ptp(np.bincount(data.train.labels, minlength=classes)) <= 1


@pytest.mark.parametrize("shape", ["circle", "xor", "clouds", "spiral", "moons"])
@pytest.mark.parametrize("classes", [2, 3, 6])
def test_without_noise_a_point_has_the_class_of_its_nearest_neighbour(shape, classes):
    data = PlaneSet(shape, classes, points=1200, train_share=0.9).load()
    distances = np.linalg.norm(data.test.inputs[:, None] - data.train.inputs, axis=2)
    assert np.mean(data.train.labels[distances.argmin(axis=1)] == data.test.labels) > 0.95


def test_xor_is_the_sign_of_the_product():
    train = PlaneSet("xor").load().train
    assert ((train.inputs.prod(axis=1) > 0) == train.labels).all()


def test_more_points_add_to_a_set_and_another_draw_replaces_it():
    few, many = all_points(PlaneSet(points=50).load()), all_points(PlaneSet(points=80).load())
    assert np.array_equal(few, many[:50])
    assert not np.isin(all_points(PlaneSet(points=50, draw=2).load()), few).any()


@pytest.mark.parametrize(
    "bad",
    [{"noise": np.nan}, {"classes": 7}, {"points": 10**9}, {"features": ()}, {"features": ("x3",)}],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(UserError):
        PlaneSet(**bad)


@pytest.mark.parametrize("order", [1, 2, 5, 10])
def test_polynomial_features_are_every_product_once(order):
    products = [p for k in range(1, order + 1) for p in combinations_with_replacement((2, 3), k)]
    found = expand(np.array([[2.0, 3.0]]), polynomial(order))[0]
    assert found.tolist() == [np.prod(p) for p in products]
    assert count_up_to(2, order) == len(products)


def test_counts_for_pictures():
    assert count_of_order(2500, 2) == 3_126_250
    assert count_of_order(7500, 2) == 28_128_750
    assert count_of_order(5, 4) == len(list(combinations_with_replacement(range(5), 4)))


def test_low_orders_see_the_coordinates_and_high_orders_stay_small():
    plain, corner = PlaneSet().load(), np.array([[REACH, -REACH]])
    usual = with_features(plain, polynomial(2) + SINES).transform.apply(corner)[0]
    assert usual.tolist() == pytest.approx([4, -4, 16, -16, 16, np.sin(4), np.sin(-4)])
    data = plain
    for order in range(3, 11):
        data = with_features(data, polynomial(order))
        assert 10 < np.abs(data.transform.apply(corner)).max() < 20
    assert with_features(data, polynomial(1)).transform == plain.transform


@quick
@given(st.lists(st.tuples(st.floats(-4, 4), st.floats(-4, 4)), min_size=1, max_size=5))
def test_erasing_takes_exactly_the_points_under_the_eraser(centres):
    data = PlaneSet("xor", points=200).load()
    erased = plane_painting.erase(data, np.array(centres), np.array([0.5, 1.0]))
    spared = [
        [x, y]
        for x, y in all_points(data).tolist()
        if all(((x - a) / 0.5) ** 2 + (y - b) ** 2 > 1 for a, b in centres)
    ]
    assert all_points(erased).tolist() == spared


def test_the_last_training_point_stays():
    with pytest.raises(UserError, match="needs a training point"):
        plane_painting.erase(PlaneSet().load(), np.zeros((1, 2)), np.array([9.0, 9.0]))


def test_painting_a_new_class_adds_it_and_leaves_the_original_whole():
    data = PlaneSet().load()
    painted = plane_painting.paint(data, np.array([[1.0, 2.0]]), 2)
    assert painted.class_names == ("yellow", "purple", "pink")
    assert (painted.train.inputs[-1].tolist(), painted.train.labels[-1]) == ([1, 2], 2)
    assert (len(data.train), len(painted.train), painted.test) == (250, 251, data.test)
