"""Small data sets, and ways of driving a trainer, for the tests of training."""

from dataclasses import replace

import numpy as np

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset, Split
from nnviz.data.sources import OwnData
from nnviz.nn.layers import connect
from nnviz.training.experiment import Experiment
from nnviz.training.state import State
from nnviz.training.trainer import Trainer


def points(shape, count=250, noise=0.0, seed=0):
    """A `circle`, a `spiral` or a `wave` of numbers. `noise` blurs the points or the numbers."""
    rng = np.random.default_rng(seed)
    labels, along = np.arange(count + 250) % 2, rng.random(count + 250)
    if shape == "spiral":
        radius, angle = 0.1 + 0.9 * along, 2.5 * np.pi * along + np.pi * labels
    else:
        radius, angle = 0.4 * along + 0.6 * labels, rng.uniform(0, 2 * np.pi, len(along))
    inputs = 2 * np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    if shape == "wave":
        both = Split(inputs, np.sin(2 * inputs[:, 0]) + rng.normal(0, noise, len(along)))
    else:
        both = Split(inputs + rng.normal(0, noise, inputs.shape), labels)
    names = () if shape == "wave" else ("orange", "blue")
    return Dataset(shape, both[:count], test=both[count:], class_names=names)


def few_digits(count):
    mnist = Mnist().load()
    return replace(mnist, train=mnist.train[:count], validation=None, test=mnist.test[:1000])


def plane(dataset, hidden=(8, 8), **settings):
    """The start of a run on points, with sound settings unless told otherwise."""
    experiment = Experiment(
        data=OwnData(dataset.name),
        layers=connect((2, *hidden, 1), "tanh", "linear" if dataset.is_regression else "sigmoid"),
        cost="quadratic" if dataset.is_regression else "cross-entropy",
        init="scaled",
        learning_rate=0.03,
        epochs=None,
    )
    return State.begin(experiment.but(**settings), dataset)


def moments(state, epochs, batches=10**9):
    """The states that a window would see, while training for this many more epochs."""
    trainer = Trainer(state)
    trainer.measure()
    yield trainer.state()
    while trainer.epoch < state.epoch + epochs:
        trainer.advance(batches)
        if trainer.position:
            trainer.measure()
        yield trainer.state()
        if trainer.outcome and trainer.outcome.kind == "diverged":
            return


def trained(state, epochs, batches=10**9):
    *_, last = moments(state, epochs, batches)
    return last
