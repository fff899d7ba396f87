import math

import msgspec
import pytest

from nnviz.errors import UserError
from nnviz.nn.layers import Input
from nnviz.training.experiment import Experiment
from nnviz.training.presets import BOOK, PRESETS, gate_state
from tests.training.runs import plane, points


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"layers": (784,)}, "input layer and an output"),
        ({"hidden": (0,)}, "at least one neuron"),
        ({"hidden": (10**12,)}, "at most 4,096 neurons"),
        ({"hidden": (2,) * 17}, "at most 16 hidden"),
        ({"hidden": (4096, 4096)}, "the limit is"),
        ({"activation": "softmax"}, "only be the output"),
        ({"activation": "swish"}, "no activation 'swish'"),
        ({"hidden": (Input((3,)),)}, "Only the first layer"),
        ({"layers": (2, 1), "output": "softmax"}, "always 1"),
        ({"cost": "cross-entropy", "output": "relu"}, "sigmoid or softmax"),
        ({"optimizer": "newton"}, "no optimiser"),
        *(({"learning_rate": rate}, "learning rate") for rate in (0, -1, math.nan, math.inf)),
        *(({"batch_size": size}, "batch size") for size in (0, 2.5, math.nan, 10**30)),
        ({"dropout": 1}, "Dropout"),
        ({"momentum": 1}, "Momentum"),
        ({"l2": -1}, "L2"),
        ({"epochs": 0}, "epochs"),
        ({"seed": -1}, "seed"),
        ({"target_accuracy": 95}, "target"),
        ({"speed": 1}, "no setting called 'speed'"),
    ],
)
def test_impossible_settings_are_refused_in_one_line(change, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        BOOK.but(**change)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("shape", "change", "cause"),
    [
        ("circle", {"layers": (3, 1)}, "has 2 inputs"),
        ("circle", {"layers": (2, 5)}, "needs 1 in the last layer"),
        ("wave", {"output": "sigmoid", "cost": "cross-entropy"}, "scores classes"),
        ("wave", {"target_accuracy": 0.9}, "no accuracy"),
    ],
)
def test_settings_that_do_not_fit_the_data_are_refused(shape, change, cause):
    with pytest.raises(UserError, match=cause):
        plane(points(shape), **change)


@pytest.mark.parametrize("experiment", [*PRESETS.values(), gate_state("xor").experiment])
def test_an_experiment_survives_json(experiment):
    assert msgspec.json.decode(msgspec.json.encode(experiment), type=Experiment) == experiment
