"""Settings that learn a user's data without tuning."""

import math

from nnviz.data.dataset import Dataset
from nnviz.data.sources import OwnData
from nnviz.training.experiment import MAX_PARAMETERS, Experiment

UPDATES = 3000  # enough for a small table, and few enough that it is not learned by heart
FEWEST_EPOCHS, MOST_EPOCHS = 5, 1000


def suggest(dataset: Dataset) -> Experiment:
    """A network small enough to look at. Adam suits any data, as its steps ignore the scale."""
    examples, inputs, outputs = len(dataset.train), dataset.input_size, dataset.output_sizes[0]
    batch_size = 32 if examples < 20_000 else 128
    epochs = round(UPDATES / math.ceil(examples / batch_size))
    hidden: tuple[int, ...]
    if dataset.transform.image_shape:
        hidden, activation, rate = (64,), "relu", 0.003
        epochs = min(max(epochs, 10), 30)
    elif inputs <= 2:
        hidden, activation, rate = (8, 8), "tanh", 0.03
    else:
        hidden, activation, rate = (min(max(12, 2 * outputs, inputs // 2), 64),), "relu", 0.01
    epochs = min(max(epochs, FEWEST_EPOCHS), MOST_EPOCHS)
    hidden = tuple(min(size, MAX_PARAMETERS // (inputs + outputs + 2)) for size in hidden)
    output = "linear" if dataset.is_regression else "sigmoid" if outputs == 1 else "softmax"
    return Experiment().but(
        data=OwnData(dataset.name),
        layers=(inputs, *hidden, outputs),
        activation=activation,
        output=output,
        cost="quadratic" if dataset.is_regression else "cross-entropy",
        init="scaled",
        optimizer="adam",
        learning_rate=rate,
        batch_size=batch_size,
        l2=float(f"{min(0.05 / examples, 0.001):.0e}"),
        decay=float(f"{5 / epochs:.0e}"),
        epochs=epochs,
    )
