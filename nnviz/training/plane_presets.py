"""Experiments on points in a plane. They train until paused."""

from nnviz.data.features import SINES, polynomial
from nnviz.data.plane import PlaneSet
from nnviz.training.experiment import Experiment

DEFAULT = Experiment(
    data=PlaneSet(),
    layers=(2, 4, 2, 1),
    activations=("tanh", "tanh", "sigmoid"),
    cost="cross-entropy",
    init="scaled",
    learning_rate=0.2,
    epochs=None,
)
_WIDE = DEFAULT.but(hidden=(8, 8), optimizer="adam", learning_rate=0.01)

PLANE_PRESETS = {
    "circle": DEFAULT,
    "one neuron": DEFAULT.but(data=PlaneSet("clouds", noise=0.3), hidden=(), learning_rate=0.03),
    "squares": DEFAULT.but(data=PlaneSet(features=polynomial(2)), layers=(5, 1), learning_rate=0.1),
    "polynomial": _WIDE.but(
        data=PlaneSet("moons", noise=0.15, features=polynomial(6)), layers=(27, 1)
    ),
    "spiral": _WIDE.but(data=PlaneSet("spiral")),
    "all features": _WIDE.but(
        data=PlaneSet("spiral", features=polynomial(2) + SINES), layers=(7, 8, 1)
    ),
    "one-vs-all": DEFAULT.but(data=PlaneSet("clouds", classes=4, noise=0.1), layers=(2, 4)),
    "surface": _WIDE.but(data=PlaneSet("bumps"), output="linear", cost="quadratic"),
}
