"""Experiments on points in a plane. They train until paused."""

from nnviz.data.builtin.plane import PlaneSet
from nnviz.data.builtin.plane_shapes import SHAPES
from nnviz.data.dataset import Dataset
from nnviz.data.features import SINES, polynomial
from nnviz.nn.layers import connect
from nnviz.training.experiment import Experiment

DEFAULT = Experiment(
    data=PlaneSet(),
    layers=connect((2, 5, 3, 1), hidden="tanh"),
    cost="cross-entropy",
    init="scaled",
    optimizer="adam",
    learning_rate=0.02,
    epochs=None,
)
_SHALLOW = DEFAULT.but(hidden=(), optimizer="sgd", learning_rate=0.1)
_WIDE = DEFAULT.but(hidden=(8, 8), learning_rate=0.01, batch_size=20)

PLANE_PRESETS = {
    "circle": DEFAULT,
    "one neuron": _SHALLOW.but(data=PlaneSet("clouds", noise=0.3), learning_rate=0.01),
    "squares": _SHALLOW.but(data=PlaneSet(features=polynomial(2)), layers=(5, 1)),
    "polynomial": DEFAULT.but(
        data=PlaneSet("moons", noise=0.1, features=polynomial(6)), layers=(27, 1)
    ),
    "spiral": _WIDE.but(data=PlaneSet("spiral", points=1000), l2=0.0001),
    "all features": _WIDE.but(
        data=PlaneSet("spiral", features=polynomial(2) + SINES), layers=(7, 8, 1), l2=0.0001
    ),
    "one-vs-all": _SHALLOW.but(data=PlaneSet("clouds", classes=4, noise=0.1), layers=(2, 4)),
    "surface": _WIDE.but(data=PlaneSet("bumps"), init="book", output="linear", cost="quadratic"),
    "wave": DEFAULT.but(data=PlaneSet("wave", points=200, noise=0.2), layers=(1, 5, 1)).but(
        output="linear", cost="quadratic", learning_rate=0.01
    ),
}
COMMAND_EPOCHS = {
    "spiral": 400,
    "bumps": 400,
    "wave": 400,
}  # a command cannot be paused, so it needs an end
USUAL_EPOCHS = 50


def suited(experiment: Experiment, dataset: Dataset) -> Experiment:
    """The same settings, with the inputs, outputs and cost that this data needs."""
    predicts_numbers = (experiment.output_activation, experiment.cost) == ("linear", "quadratic")
    if dataset.is_regression:
        experiment = experiment.but(output="linear", cost="quadratic", target_accuracy=None)
    elif predicts_numbers:
        experiment = experiment.but(output="sigmoid", cost="cross-entropy")
    return experiment.fitted_to(dataset)


def command_experiments() -> dict[str, Experiment]:
    """For each built-in set, settings that learn it and then stop."""
    special = {"spiral": PLANE_PRESETS["spiral"], "bumps": PLANE_PRESETS["surface"]}
    special["wave"] = PLANE_PRESETS["wave"]
    found: dict[str, Experiment] = {}
    for name, shape in SHAPES.items():
        usual = (special["bumps"] if shape.surface else DEFAULT).but(data=PlaneSet(name))
        if name != "blank":
            found[name] = special.get(name, usual).but(
                epochs=COMMAND_EPOCHS.get(name, USUAL_EPOCHS)
            )
    return found
