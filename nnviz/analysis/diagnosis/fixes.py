"""The cure for each fault. Like the edits, each gives a new state and leaves the old one whole."""

from dataclasses import replace

import numpy as np

from nnviz.analysis.diagnosis.signs import Signs
from nnviz.data.builtin.truth_table import TruthTable
from nnviz.nn.network import Network
from nnviz.training import edits
from nnviz.training.presets import truth_table_experiment
from nnviz.training.randomness import Purpose, stream
from nnviz.training.scoring import score
from nnviz.training.state import State
from nnviz.training.trainer import Trainer

TRIAL_RATES = (10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001)
TRIAL_WORK = 1e8  # that trying one rate may cost
TRIAL_UPDATES = (5, 100)  # the fewest and the most


def lower_rate(state: State) -> State:
    """Starts again, since long steps leave the weights far from anywhere useful."""
    return _with_tried_rate(edits.reset(state), state.experiment.learning_rate / 3)


def start_smaller(state: State) -> State:
    """ReLUs pass the book's large weights on unsquashed, which no rate makes up for."""
    return lower_rate(_change(state, init="scaled"))


def use_cross_entropy(state: State) -> State:
    """Its δ lacks the factor σ′, and so is several times larger. The rate makes up for that."""
    rate = state.experiment.learning_rate / (1 if state.experiment.optimizer == "adam" else 10)
    return _change(state, cost="cross-entropy", learning_rate=rate)


def use_tanh(state: State) -> State:
    """Its slope reaches 1 where the sigmoid's reaches ¼, and unlike a ReLU it cannot die."""
    experiment = state.experiment.but(activation="tanh", init="scaled")
    highest = max(experiment.learning_rate, 0.1 if experiment.optimizer == "sgd" else 0)
    return _with_tried_rate(State.begin(experiment, state.dataset), highest)


def revive(state: State) -> State:
    """Fresh weights for each dead ReLU, and a bias that lets it fire for half the examples."""
    rng = stream(state.experiment.seed, Purpose.RESIZING, state.updates)
    signs, network = Signs(state), state.network.copy()
    values = network.parameters
    fresh = Network.random(network.layers, "scaled", rng, values.flat.dtype).parameters
    for layer in signs.dead:
        units = Signs(edits.with_network(state, network.copy())).dead[layer]
        values.weights[layer][units] = fresh.weights[layer][units]
        values.biases[layer][units] = 0
        z = network.forward(signs.batch[0]).z[layer] / network.gain
        values.biases[layer][units] = -np.median(z[:, units], axis=0)
        values.weights[layer + 1][:, units] = fresh.weights[layer + 1][:, units]
    return edits.with_network(state, network)


def add_l2(state: State) -> State:
    """The fewer the examples, the stronger the penalty has to be."""
    # It must match the data's own pull, which a squashing output weakens, most of all under the
    # quadratic cost.
    squashed = 0.3 if state.experiment.cost == "cross-entropy" else 0.05
    strength = (0.7 if state.dataset.is_regression else squashed) / len(state.dataset.train)
    return _change(state, l2=float(f"{max(strength, 3 * state.experiment.l2):.1g}"))


def widen(state: State) -> State:
    """With neurons to spare, one or another nearly always starts out facing the right way."""
    table = state.experiment.data
    assert isinstance(table, TruthTable)
    hidden = tuple(max(size + 2, len(table.targets)) for size in state.network.sizes[1:-1])
    if hidden:
        return _change(state, hidden=hidden)
    experiment = truth_table_experiment(table, (len(table.targets),))
    return State.begin(experiment.but(seed=state.experiment.seed), state.dataset)


def _change(state: State, **settings: object) -> State:
    return edits.reconfigure(state, state.experiment.but(**settings))


def _with_tried_rate(state: State, highest: float) -> State:
    """Try ever lower rates for a few updates on a sample, until the cost stops gaining by it."""
    best_cost, best_rate = np.inf, highest / 10
    learned = Signs(state).blind_cost * 0.9
    for rate in (rate for rate in TRIAL_RATES if rate <= highest):
        cost = _cost_after_trial(_change(state, learning_rate=rate))
        # Of two rates that learn alike, the lower is safer. If neither has yet, it is just slower.
        if cost < best_cost * (1.1 if best_cost < learned else 0.97):
            best_cost, best_rate = cost, rate
        elif best_cost < learned:
            break
    return _change(state, learning_rate=best_rate)


def _cost_after_trial(state: State) -> float:
    sample = Signs(state).sample
    dataset = replace(state.dataset, train=sample, validation=None, test=None)
    trial = replace(state, dataset=dataset)
    work = state.network.work * max(trial.batch_size, 10)
    trainer, updates = Trainer(trial), int(np.clip(TRIAL_WORK / work, *TRIAL_UPDATES))
    while trainer.updates < updates:
        trainer.advance(updates - trainer.updates)
        if trainer.outcome and trainer.outcome.kind == "diverged":
            return np.inf
    with np.errstate(all="ignore"):
        return score(trainer.network, dataset, sample, state.experiment.cost).cost
