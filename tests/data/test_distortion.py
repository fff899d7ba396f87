import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.data.images.distortion import Distortion

PICTURE = np.pad(np.random.default_rng(1).integers(1, 256, (6, 6), np.uint8), 5)


def distorted(picture=PICTURE, **amounts):
    return Distortion(**amounts).apply(picture.ravel(), picture.shape).reshape(picture.shape)


@given(st.integers(-5, 5), st.integers(-5, 5))
def test_a_shift_moves_whole_pixels(across, down):
    wide = np.pad(PICTURE, ((0, 0), (0, 3)))
    assert np.array_equal(
        distorted(wide, across=across, down=down), np.roll(wide, (down, across), (0, 1))
    )


def test_a_turn_is_clockwise():
    assert np.array_equal(distorted(turn=90), np.rot90(PICTURE, -1))


def test_light_paper_stays_light_at_the_edges():
    assert np.array_equal(distorted(255 - PICTURE, across=3), 255 - distorted(across=3))


def test_noise_has_the_stated_size_and_holds_still():
    grey = np.full((50, 50), 128, np.uint8)
    assert distorted(grey, noise=10).std() == pytest.approx(25.5, rel=0.05)
    assert np.array_equal(distorted(grey, noise=10), distorted(grey, noise=10))
