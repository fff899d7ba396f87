"""Turns a step's setup into a state."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np

from nnviz.errors import UserError
from nnviz.lessons.schema import Action, Setup
from nnviz.nn.network import Network
from nnviz.pages.spec import converted
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.gates import GATES
from nnviz.training.presets import gate_state
from nnviz.training.state import State


def staged(state: State, setup: Setup, presets: Mapping[str, Experiment]) -> State:
    """Gives back the same state if the setup leaves the network alone. Raises UserError unless
    all that the setup goes on to do can be done."""
    if setup.gate:
        _check_known("gate", setup.gate, GATES)
        state = gate_state(setup.gate)
    if setup.preset:
        _check_known("preset", setup.preset, presets)
        state = State.begin(presets[setup.preset])
    if setup.data:
        source = state.experiment.data
        source = converted(msgspec.to_builtins(source) | setup.data, type(source))
        dataset = source.load()
        state = State.begin(state.experiment.but(data=source).fitted_to(dataset), dataset)
    if setup.settings:
        state = edits.reconfigure(state, with_settings(state.experiment, setup.settings))
    if setup.weights:
        state = _with_weights(state, setup.weights)
    if isinstance(setup, Action) and setup.runs:
        for settings in setup.compare or [{}]:
            experiment = with_settings(state.experiment, settings)
            experiment.check_fits(state.dataset)
            experiment.check_trainable()
    return edits.set_gain(state, setup.gain) if setup.gain else state


def with_settings(experiment: Experiment, settings: Mapping[str, Any]) -> Experiment:
    """TOML has no null, so "all" and "never" stand for it."""
    changes = {key: None if value in ("all", "never") else value for key, value in settings.items()}
    try:
        changed = experiment.but(**changes)
    except TypeError as error:
        raise UserError(f"one of {', '.join(settings)} has the wrong kind of value") from error
    return converted(msgspec.to_builtins(changed), Experiment)


def _with_weights(state: State, matrices: list[list[list[float]]]) -> State:
    shapes = [(len(theta), *{len(row) for row in theta}) for theta in matrices]
    sizes = (state.network.input_size, *(len(theta) for theta in matrices))
    if shapes != [(after, before + 1) for before, after in pairwise(sizes)]:
        raise UserError("each row of `weights` needs a bias, then a weight for each unit before it")
    experiment = state.experiment.but(layers=sizes)
    network = Network.from_theta(matrices, *(layer.activation for layer in experiment.layers[1:]))
    if not np.abs(network.parameters.flat).max() <= edits.MAX_WEIGHT:
        raise UserError(f"weights must be numbers no larger than {edits.MAX_WEIGHT:,.0f}")
    return State.begin(experiment, state.dataset, network)


def _check_known(what: str, name: str, known: Mapping[str, object]) -> None:
    if name not in known:
        raise UserError(f"there is no {what} {name!r}; choose from {', '.join(known)}")
