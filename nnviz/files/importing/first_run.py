"""The run that a user's data, or an imported network, starts with."""

from dataclasses import replace

import numpy as np

from nnviz.data.builtin.truth_table import MOST_OUTPUTS, TruthTable
from nnviz.data.dataset import Dataset
from nnviz.data.transform import Transform
from nnviz.files.model import Model
from nnviz.training.presets import truth_table_experiment
from nnviz.training.state import State
from nnviz.training.suggest import suggest

TRUTH_VALUES = (("0", "1"), ("false", "true"))
FINE_TUNING_RATE = 0.0003  # of Adam; small enough not to undo what has been learned


def first_run(dataset: Dataset) -> State:
    """A network and settings that learn this data."""
    if table := truth_table_in(dataset):
        hidden = () if table.is_separable() else (2 * table.input_count,)
        return State.begin(truth_table_experiment(table, hidden))
    return State.begin(suggest(dataset), dataset)


def run_of(model: Model, dataset: Dataset) -> State:
    """A run that starts from these weights, and gives them the data with their own scaling."""
    if dataset.transform != model.schema.transform:
        dataset = replace(dataset, transform=model.schema.transform)
    network = model.network if dataset.is_regression else model.as_classifier().network
    probabilities = (
        network.output_activation in ("sigmoid", "softmax") and not dataset.is_regression
    )
    experiment = suggest(dataset).but(
        layers=network.layers,
        cost=(model.cost or "cross-entropy") if probabilities else "quadratic",
        learning_rate=FINE_TUNING_RATE,
        l2=0.0,
    )
    if model.mnist:  # which `begin` takes back if these are other pictures
        experiment = experiment.but(data=model.mnist)
    state = State.begin(experiment, dataset, network)
    if table := truth_table_in(state.dataset):  # which belongs on Gates
        names = () if dataset.encoding else dataset.column_names
        named = table.load(names, dataset.bit_names)
        return replace(state, experiment=state.experiment.but(data=table), dataset=named)
    return state


def truth_table_in(dataset: Dataset) -> TruthTable | None:
    """If the rows are every combination of up to three bits, each once and in any order."""
    inputs, transform = dataset.train.inputs, dataset.transform
    bits = inputs.shape[1]
    if bits > 3 or len(inputs) != 2**bits or dataset.held_out or not np.isin(inputs, (0, 1)).all():
        return None
    names = [f.levels for f in dataset.encoding if f.levels]
    names += [] if len(dataset.bit_names) == MOST_OUTPUTS else [dataset.class_names]
    if any(tuple(name.lower() for name in pair) not in TRUTH_VALUES for pair in names):
        return None
    numbers = inputs @ 2 ** np.arange(bits)[::-1]
    is_unscaled = np.array_equal(transform.apply(inputs), Transform().apply(inputs))
    if len(set(numbers)) < len(numbers) or not is_unscaled:
        return None
    labels = dataset.train.labels[numbers.argsort()].astype(int)
    return TruthTable.of(divmod(labels, 2) if dataset.has_bits else [labels])
