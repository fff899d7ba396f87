import math

import numpy as np
import pytest

from nnviz.errors import UserError
from nnviz.training import edits
from nnviz.training.presets import gate_state
from nnviz.training.trainer import Trainer
from tests.training.runs import plane, points, trained

START = plane(points("circle", 40), (3, 1), optimizer="adam", dropout=0.1)
EDITS = {
    "reset": edits.reset,
    "weight": lambda state: edits.set_weight(state, 1, 2, 0, 5.0),
    "gain": lambda state: edits.set_gain(state, 2.0),
    "switch": lambda state: edits.toggle_neuron(state, 1, 0),
    "add neuron": lambda state: edits.add_neuron(state, 2),
    "remove neuron": lambda state: edits.remove_neuron(state, 1, 1),
    "remove only neuron": lambda state: edits.remove_neuron(state, 2, 0),
    "add layer": edits.add_layer,
    "remove layer": lambda state: edits.remove_layer(state, 1),
    "optimiser": lambda state: edits.reconfigure(state, state.experiment.but(optimizer="momentum")),
    "full batch": lambda state: edits.reconfigure(state, state.experiment.but(batch_size=None)),
    "fewer points": lambda state: edits.swap_data(state, state.experiment, points("circle", 9)),
}


@pytest.fixture(scope="module")
def midway():
    trainer = Trainer(trained(START, 2))
    trainer.advance(1)
    return trainer.state()


def everything(state):
    return np.concatenate(
        [state.network.parameters.flat, state.start.flat, *state.optimizer.memory]
    )


@pytest.mark.parametrize("name", EDITS)
def test_training_carries_on_after_an_edit_and_the_old_state_stays_whole(name, midway):
    before = everything(midway)
    edited = EDITS[name](midway)
    later = trained(edited, 2)
    assert later.experiment.layers == later.network.layers
    assert later.network.parameters.weight_shapes == later.start.weight_shapes
    assert later.updates > edited.updates
    assert np.isfinite(everything(later)).all()
    np.testing.assert_array_equal(everything(midway), before)


def test_reset_replays_the_seed_or_restores_the_hand_set_weights(midway):
    np.testing.assert_array_equal(everything(edits.reset(midway)), everything(START))
    changed = edits.set_weight(gate_state("and"), 1, 0, None, 4.0)
    assert changed.network.theta(1).tolist() == [[4, 20, 20]]
    assert edits.reset(changed).network.theta(1).tolist() == [[-30, 20, 20]]


@pytest.mark.parametrize("value", [math.nan, math.inf, -1e7])
def test_impossible_weights_are_refused(value):
    with pytest.raises(UserError, match="A weight must be"):
        edits.set_weight(START, 1, 0, 0, value)


@pytest.mark.parametrize(
    ("change", "updates"),
    [({"learning_rate": 1}, 9), ({"batch_size": 3}, 9), ({"seed": 2}, 0), ({"hidden": (2,)}, 0)],
)
def test_only_settings_that_describe_another_run_restart_it(change, updates, midway):
    assert edits.reconfigure(midway, midway.experiment.but(**change)).updates == updates


def test_a_new_batch_size_mid_epoch_still_sees_each_example_once():
    trainer = Trainer(START)
    seen = trainer.next_rows().tolist()
    trainer.advance(1)
    trainer = Trainer(edits.reconfigure(trainer.state(), START.experiment.but(batch_size=7)))
    while trainer.epoch == 0:
        seen += trainer.next_rows().tolist()
        trainer.advance(1)
    assert sorted(seen) == list(range(40))


def test_a_new_neuron_has_not_changed_since_the_start(midway):
    grown = edits.add_neuron(midway, 1)
    np.testing.assert_array_equal(
        grown.network.theta(1)[-1], grown.network.theta(1, of=grown.start)[-1]
    )
