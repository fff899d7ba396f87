"""Experiments worth starting from."""

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.nn.activations import ActivationName
from nnviz.nn.layers import connect
from nnviz.training.experiment import Experiment
from nnviz.training.gates import GATES
from nnviz.training.state import State

BOOK = Experiment()

PRESETS = {
    "book": BOOK,
    "no-hidden": BOOK.but(hidden=()),
    "modern": BOOK.but(
        hidden=(256,),
        activation="relu",
        output="softmax",
        cost="cross-entropy",
        init="scaled",
        optimizer="momentum",
        learning_rate=0.1,
        batch_size=64,
        dropout=0.2,
        decay=0.5,
        epochs=10,
    ),
}


def truth_table_experiment(
    targets: TruthTable | tuple[int, ...],
    hidden: tuple[int, ...],
    activation: ActivationName = "sigmoid",
) -> Experiment:
    """Perceptrons learn a row at a time, as their rule says. Sigmoids see the whole table."""
    table = targets if isinstance(targets, TruthTable) else TruthTable.of([targets])
    is_perceptron = activation == "step"
    return Experiment(
        data=table,
        layers=connect((table.input_count, *hidden, len(table.columns)), activation, activation),
        learning_rate=0.2 if is_perceptron else 5.0,
        batch_size=1 if is_perceptron else None,
        epochs=2000,
    )


def gate_state(name: str, activation: ActivationName = "sigmoid") -> State:
    """A gate with the course's weights."""
    gate = GATES[name]
    network = gate.network(activation)
    table = TruthTable.of([gate.truth, gate.second])
    experiment = truth_table_experiment(table, network.sizes[1:-1], activation)
    return State.begin(experiment, table.load(outputs=gate.output_names), network)
