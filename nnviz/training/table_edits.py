"""Changes to the truth table that a run is learning. The names of its columns stay."""

from dataclasses import replace

import numpy as np

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.nn.network import Network
from nnviz.training.state import State


def table_of(state: State) -> TruthTable:
    data = state.dataset
    return TruthTable.of(data.targets(data.train.labels, data.output_sizes[0]).T)


def flip_target(state: State, row: int, output: int) -> State:
    """It is to be learned from random weights, unless two outputs are being built by hand."""
    table = table_of(state).flipped(row, output)
    return _begin(state, table, state.network if table.second and _is_by_hand(state) else None)


def resize(state: State, inputs: int, outputs: int) -> State:
    """Weights that were set by hand stay, and new ones are 0."""
    table, network = table_of(state).resized(inputs, outputs), state.network
    if not _is_by_hand(state):
        return _begin(state, table, None)
    thetas = [network.theta(layer) for layer in range(1, network.last + 1)]
    thetas[0] = np.pad(thetas[0], ((0, 0), (0, inputs)))[:, : inputs + 1]
    thetas[-1] = np.pad(thetas[-1], ((0, outputs), (0, 0)))[:outputs]
    resized = Network.from_theta(thetas, *(layer.activation for layer in network.layers[1:]))
    return _begin(state, table, replace(resized, gain=network.gain, off=network.off))


def _is_by_hand(state: State) -> bool:
    return (state.given or state.edited) and not state.updates


def _begin(state: State, table: TruthTable, network: Network | None) -> State:
    dataset = table.load(state.dataset.column_names, state.dataset.bit_names)
    experiment = state.experiment.but(data=table).fitted_to(dataset)
    return State.begin(experiment, dataset, network and replace(network, layers=experiment.layers))
