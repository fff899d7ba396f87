import math

import numpy as np
import pytest

from nnviz.data.transform import Transform
from nnviz.errors import UserError


def test_columns_are_shifted_then_scaled_and_the_raw_data_is_left_alone():
    raw = np.array([[3.0, 10.0]])
    assert Transform(offset=(1, 20), scale=(2, 0.5)).apply(raw).tolist() == [[4, -5]]
    assert raw.tolist() == [[3, 10]]


def test_bytes_do_not_wrap_around():
    inputs = Transform(offset=(128,)).apply(np.array([[0, 255]], np.uint8))
    assert (inputs.dtype, inputs.tolist()) == (np.float32, [[-128, 127]])


def test_features_are_built_from_the_scaled_columns():
    transform = Transform(scale=(0.5,), terms=("x2", "x1^2*x2", "sin(x1)"))
    np.testing.assert_allclose(transform.apply(np.array([[4.0, -6]])), [[-3, -12, math.sin(2)]])


@pytest.mark.parametrize("term", ["x3", "x1^", "x1+x2", ""])
def test_an_unknown_feature_is_refused(term):
    with pytest.raises(UserError, match="not a feature"):
        Transform(terms=(term,)).apply(np.zeros((1, 2)))


def test_outputs_return_to_the_units_of_the_label():
    assert Transform(label_offset=10, label_scale=4).to_label(np.array([0.5])).tolist() == [12]
