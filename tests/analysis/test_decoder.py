import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.analysis.decoder import decoder, ideal_error, number_of, worst_error


def test_the_weights_are_12_where_a_digit_has_the_bit_and_the_biases_minus_6():
    parameters = decoder().parameters
    for digit in range(10):
        assert parameters.weights[1][:, digit].tolist() == [12 * int(b) for b in f"{digit:04b}"]
    assert parameters.biases[1].tolist() == [-6] * 4


@given(
    st.integers(0, 9), st.floats(0.99, 1), st.lists(st.floats(0, 0.01), min_size=10, max_size=10)
)
def test_outputs_as_the_exercise_assumes_put_every_bit_within_a_hundredth(digit, sure, outputs):
    outputs[digit] = sure
    lamps = decoder().outputs(outputs)[0]
    assert number_of(lamps) == digit
    assert worst_error(lamps, digit) <= ideal_error(12) + 1e-12 < 0.01


def test_the_weight_must_reach_10_21():
    assert ideal_error(10.20) > 0.01 > ideal_error(10.22)
    assert ideal_error(12) == pytest.approx(1 / (1 + math.exp(6 - 5 * 0.12)))


def test_the_weight_changes_sharpness_but_not_the_number():
    outputs = np.random.default_rng(0).random((200, 10)) ** 8
    soft, sharp = (number_of(decoder(weight).outputs(outputs)) for weight in (1, 30))
    assert soft.tolist() == sharp.tolist()
    assert sharp.max() > 9


def test_outputs_may_come_in_another_order():
    digits = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
    assert tuple(number_of(decoder(12, digits).outputs(np.eye(10)))) == digits
