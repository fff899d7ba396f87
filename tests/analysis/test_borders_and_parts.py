from dataclasses import replace

import numpy as np
import pytest

from nnviz.analysis.borders import borders
from nnviz.analysis.parts import parts_of
from nnviz.training.edits import set_weight
from nnviz.training.plane_presets import PLANE_PRESETS
from nnviz.training.state import State

PLACES = np.stack(np.meshgrid(np.arange(60), np.arange(50)), axis=2)


def test_the_border_of_a_disc_is_its_circle():
    inside = 17.3 - np.linalg.norm(PLACES - (30, 24), axis=2)
    found = borders(np.stack([0 * inside, inside], axis=2))
    assert np.hypot(*(found.reshape(-1, 2) - (30, 24)).T) == pytest.approx(17.3, abs=0.02)
    length = np.hypot(*(found[:, 2:] - found[:, :2]).T).sum()
    assert length == pytest.approx(2 * np.pi * 17.3, rel=0.002)


@pytest.mark.parametrize("seed", range(5))
def test_among_many_rivals_a_border_is_as_near_to_one_as_to_the_next(seed):
    centres = np.random.default_rng(seed).uniform(5, 45, (5, 2))
    found = borders(-np.square(PLACES[:, :, None] - centres).sum(axis=3)).reshape(-1, 2)
    distances = np.sort(np.linalg.norm(found[:, None] - centres, axis=2))
    gaps = distances[:, 1] - distances[:, 0]
    assert np.median(gaps) < 1e-9 and gaps.max() < 1.5


def test_one_winner_has_no_border():
    assert borders(np.zeros((4, 4, 2))).shape == (0, 4)


def test_the_parts_and_the_bias_sum_to_z():
    network = set_weight(State.begin(PLANE_PRESETS["wave"]), 2, 0, None, 0.7).network
    network = replace(network, gain=2.0, off=frozenset({(1, 2)}))
    forward = network.run(np.linspace(-4, 4, 9)[:, None])
    parts = parts_of(network, forward.a[-2], 0)
    assert parts.curves.sum(axis=0) + parts.bias == pytest.approx(forward.z[-1][:, 0])
    assert not parts.curves[2].any()
