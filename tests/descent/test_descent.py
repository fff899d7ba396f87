import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.descent.landscapes import EXAMPLES, LANDSCAPES, neuron_gradient
from nnviz.descent.measurements import gradient_cloud, spread
from nnviz.descent.run import MOST_STEPS, Descent, batch_rows
from nnviz.descent.settings import RULES, Settings, suits
from nnviz.errors import UserError
from nnviz.pages import spec_of

MODES = ("ball", "circle", "batches", "optimisers")

facts = spec_of("descent").facts_of


def run(steps=MOST_STEPS, **settings):
    return Descent.begin(Settings().but(**settings)).advanced(steps)


@given(st.floats(0.01, 1.2))
def test_each_step_on_the_parabola_multiplies_v_by_one_minus_twice_the_rate(rate):
    path = run(8, rate=rate).ball.path[:, 0]
    np.testing.assert_allclose(path, -2.5 * (1 - 2 * rate) ** np.arange(len(path)), atol=1e-9)


@pytest.mark.parametrize(
    ("rate", "ending", "oscillating"),
    [
        (0.1, "settled", False),
        (0.9, "settled", True),
        (1, "repeating", True),
        (1.1, "diverged", True),
    ],
)
def test_a_rising_rate_oscillates_and_then_diverges(rate, ending, oscillating):
    ball = run(rate=rate).ball
    assert (ball.ending, ball.is_oscillating) == (ending, oscillating)


@pytest.mark.parametrize(("start", "bottom", "kind"), [(-0.3, -2, "global"), (0.3, 1.5, "local")])
def test_the_start_decides_the_valley(start, bottom, kind):
    settled = facts(run(landscape="two-valleys", start=[start]))
    assert settled["settled"] and settled["minimum_kind"] == kind
    assert settled["v1"] == pytest.approx(bottom, abs=0.005)
    hopping = facts(run(landscape="two-valleys", start=[start], rule="fixed", length=0.35))
    assert hopping["bouncing"] and not hopping["settled"] and hopping["minimum_kind"] == kind
    assert abs(hopping["v1"] - bottom) <= 0.35


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_stays_put_on_the_hilltop(rule):
    found = facts(run(landscape="two-valleys", start=[0], rule=rule))
    assert (found["still"], found["settled"], found["v1"], found["minimum"]) == (True, False, 0, 0)


def test_creeping_off_a_hilltop_is_not_taken_for_settling():
    assert run(landscape="two-valleys", start=[1e-6]).ball.position == pytest.approx(1.5, abs=0.01)


def test_fixed_steps_that_reach_the_bottom_on_paper_reach_it_here():
    ball = run(rule="fixed", start=[2.4], length=0.4).ball
    assert (ball.ending, ball.position[0]) == ("settled", 0)


def test_momentum_and_adam_follow_their_formulas():
    surface = LANDSCAPES["ravine"]
    rolling = adaptive = np.array(surface.start)
    velocity = mean = square = 0
    for step in range(1, 21):
        velocity = 0.9 * velocity + surface.gradient(rolling)
        rolling = rolling - 0.1 * velocity
        slope = surface.gradient(adaptive)
        mean, square = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2
        size = np.sqrt(square / (1 - 0.999**step)) + 1e-8
        adaptive = adaptive - 0.1 * mean / (1 - 0.9**step) / size
    _, momentum, adam = run(20, mode="optimisers", rate=0.1).racers
    np.testing.assert_allclose([momentum.position, adam.position], [rolling, adaptive], atol=1e-9)


@given(st.integers(0, 360), st.floats(0.01, 2))
def test_the_circle_gives_the_cosine_law_and_the_step_that_is_taken(angle, length):
    descent = run(0, mode="circle", landscape="hills", angle=angle, length=length)
    found = facts(descent)
    cosine_law = length * found["gradient_length"] * np.cos(np.radians(angle))
    assert found["estimated_change"] == pytest.approx(cosine_law, abs=1e-12)
    assert found["true_change"] == pytest.approx(descent.next.ball.cost - found["cost"], abs=1e-9)


def test_the_true_change_is_lowest_opposite_the_gradient_only_as_the_circle_shrinks():
    misses = [
        abs(facts(run(0, mode="circle", length=e))["best_angle"] - 180) for e in (1, 0.3, 0.01)
    ]
    assert misses[0] > misses[1] > misses[2] == 0


def test_batch_sizes_race_on_equal_numbers_of_examples():
    race = run(250, mode="batches")
    assert [racer.updates for racer in race.racers] == [250, 12, 2]
    full = run(2, landscape="neuron", rate=race.settings.rate).ball
    np.testing.assert_allclose(race.racers[2].path, full.path, atol=1e-10)
    epoch = np.concatenate([batch_rows(1, 20, update) for update in range(5, 10)])
    assert sorted(epoch) == list(range(EXAMPLES))


def test_the_spread_is_that_of_every_possible_batch():
    v = np.array([0.5, 1.0])
    true = neuron_gradient(v)
    pairs = [neuron_gradient(v, np.array(rows)) for rows in itertools.combinations(range(100), 2)]
    assert spread(v, 2) == pytest.approx(np.sqrt(np.square(pairs - true).sum(axis=1).mean()))
    assert spread(v, EXAMPLES) == 0
    np.testing.assert_allclose(gradient_cloud(v, 1).mean(axis=0), true)
    sampled = np.sqrt(np.square(gradient_cloud(v, 20) - true).sum(axis=1).mean())
    assert sampled == pytest.approx(spread(v, 20), rel=0.25)


any_settings = st.builds(
    lambda mode, landscape, **rest: Settings().but(mode=mode, landscape=landscape, **rest),
    mode=st.sampled_from(MODES),
    landscape=st.sampled_from(list(LANDSCAPES)),
    rule=st.sampled_from(list(RULES)),
    rate=st.floats(0.001, 10),
    length=st.floats(0.01, 2),
    angle=st.floats(0, 360),
)


@given(any_settings, st.integers(0, 40))
def test_a_run_is_finite_and_the_same_however_it_is_cut_up(settings, cut):
    first = Descent.begin(settings).advanced(cut)
    first.advanced(5)  # must leave `first` as it was
    pieces, whole = first.advanced(40 - cut), Descent.begin(settings).advanced(40)
    assert pieces.steps == whole.steps
    for one, other in zip(pieces.racers, whole.racers, strict=True):
        np.testing.assert_array_equal(one.path, other.path)
        assert one.ending == other.ending and np.isfinite(one.costs).all()
    assert all(np.isfinite(value) for value in facts(whole).values() if not isinstance(value, str))


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_the_usual_settings_settle(landscape):
    assert run(landscape=landscape).ball.ending == "settled"


def test_a_run_has_an_end():
    assert run(10**9, rate=0.001, landscape="ravine").steps == MOST_STEPS


@pytest.mark.parametrize(("mode", "landscape"), list(itertools.product(MODES, LANDSCAPES)))
def test_a_mode_and_a_landscape_always_suit_each_other(mode, landscape):
    by_mode = Settings().but(landscape=landscape).but(mode=mode)
    by_landscape = Settings().but(mode=mode).but(landscape=landscape)
    assert by_mode.mode == mode and suits(mode, by_mode.landscape)
    assert by_landscape.landscape == landscape and suits(by_landscape.mode, landscape)


@pytest.mark.parametrize(
    "bad",
    [
        {"rate": 0},
        {"rate": float("nan")},
        {"length": "long"},
        {"start": [1, 2]},
        {"start": [99]},
        {"landscape": "moon"},
        {"seed": -1},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(UserError):
        Settings().but(**bad)
    with pytest.raises(UserError):
        spec_of("descent").parse_view(bad).applied_to(Settings(), bad)
