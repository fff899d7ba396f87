"""What a user can do to a run. Each function returns a new state and leaves the old one whole."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nnviz.data.dataset import Dataset
from nnviz.errors import UserError
from nnviz.nn.layers import Dense
from nnviz.nn.network import Network
from nnviz.training import resizing
from nnviz.training.experiment import Experiment
from nnviz.training.randomness import Purpose, stream
from nnviz.training.state import State, new_optimizer
from nnviz.training.stopping import split_for

MAX_WEIGHT = 1e6


def reset(state: State) -> State:
    """Back to the given weights, or to those of the seed."""
    given = Network(state.experiment.layers, state.start) if state.given else None
    return State.begin(state.experiment, state.dataset, given)


def needs_restart(state: State, experiment: Experiment) -> bool:
    """Whether these settings describe another run, not a change in the middle of this one."""
    old, deciding = state.experiment, ("data", "shape", "init", "seed")
    if (
        not state.given and experiment.layers != old.layers
    ):  # given weights may try other activations
        return True
    return any(getattr(experiment, name) != getattr(old, name) for name in deciding)


def reconfigure(state: State, experiment: Experiment) -> State:
    """Carry on with new settings where that makes sense, and start again where it does not."""
    if needs_restart(state, experiment):
        same_data = experiment.data == state.experiment.data
        return State.begin(experiment, state.dataset if same_data else None)
    experiment.check_fits(state.dataset)
    same_rule = experiment.optimizer == state.experiment.optimizer
    optimizer = state.optimizer if same_rule else new_optimizer(experiment)
    rules = ("layers", "target_accuracy", "patience")
    same_rules = all(getattr(experiment, name) == getattr(state.experiment, name) for name in rules)
    return replace(
        state,
        experiment=experiment,
        # Examples that have been learned from can no longer be set aside.
        dataset=state.dataset if state.updates else split_for(experiment, state.dataset),
        network=replace(state.network, layers=experiment.layers),
        optimizer=replace(optimizer, momentum=experiment.momentum),
        best=state.best if same_rules else None,
        outcome=None,
    )


def swap_data(state: State, experiment: Experiment, dataset: Dataset) -> State:
    """Keep the weights and learn other examples of the same shape from here on."""
    experiment.check_fits(dataset)
    position = state.position if state.position < len(dataset.train) else 0
    return replace(
        state, experiment=experiment, dataset=dataset, position=position, best=None, outcome=None
    )


def set_weight(state: State, layer: int, unit: int, source: int | None, value: float) -> State:
    """Set the weight into `unit` of `layer` from `source` of the layer before, or else its bias."""
    if not abs(value) <= MAX_WEIGHT:
        raise UserError(
            f"A weight must be a number between −{MAX_WEIGHT:,.0f} and {MAX_WEIGHT:,.0f}."
        )
    network = state.network.copy()
    terms = network.layers[layer].terms(unit)
    if terms is None or not (source is None or source in terms.sources):
        raise UserError("There is no such weight.")
    if source is None:
        network.parameters.biases[layer][terms.bias_place] = value
    else:
        network.parameters.weights[layer].flat[terms.weight_places[terms.sources == source]] = value
    return with_network(state, network)


def set_gain(state: State, gain: float) -> State:
    return with_network(state, replace(state.network, gain=gain))


def toggle_neuron(state: State, layer: int, unit: int) -> State:
    return with_network(state, replace(state.network, off=state.network.off ^ {(layer, unit)}))


def with_network(state: State, network: Network) -> State:
    """The same run with another network of the same shape."""
    return replace(state, network=network, edited=True, best=None, outcome=None)


def add_neuron(state: State, layer: int) -> State:
    return _reshape(state, lambda network, rng: resizing.add_neuron(network, layer, rng))


def remove_neuron(state: State, layer: int, unit: int) -> State:
    """Removing a layer's only neuron removes the layer."""
    if state.network.layers[layer].shape[0] == 1:
        return remove_layer(state, layer)
    return _reshape(state, lambda network, _: resizing.remove_neuron(network, layer, unit))


def add_layer(state: State) -> State:
    sizes, activation = state.network.sizes, state.experiment.hidden_activation
    layer = Dense(min(max(sizes[-2], sizes[-1], 2), 30), activation=activation)
    return _reshape(state, lambda network, rng: resizing.add_layer(network, layer, rng))


def remove_layer(state: State, layer: int) -> State:
    return _reshape(state, lambda network, rng: resizing.remove_layer(network, layer, rng))


def _reshape(state: State, change: Callable[[Network, np.random.Generator], Network]) -> State:
    """The starting weights get the same change, so "change since the start" stays true."""
    moment = state.updates + len(state.network.parameters.flat)
    network, start = (
        change(before, stream(state.experiment.seed, Purpose.RESIZING, moment))
        for before in (state.network, replace(state.network, parameters=state.start))
    )
    experiment = state.experiment.but(layers=network.layers)
    return replace(
        with_network(state, network),
        experiment=experiment,
        start=start.parameters,
        optimizer=new_optimizer(experiment),
    )
