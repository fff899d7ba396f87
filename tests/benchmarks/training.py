"""An epoch beside scikit-learn and PyTorch: `python -m tests.benchmarks.training`.

All three learn MNIST in float32 on one thread, by plain descent on shuffled mini-batches, with
sigmoid hidden units. The peers get their inputs already scaled, which nnviz does as it goes, and
nobody's scoring is counted. Turns are interleaved, and the best processor time of each is kept.
"""

import argparse
import time
from dataclasses import replace
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from nnviz.data.builtin.mnist import Mnist
from nnviz.training.presets import BOOK, truth_table_experiment
from nnviz.training.state import State
from nnviz.training.trainer import Trainer
from tests.training.runs import plane, points

RATE = 0.5
# Layers, batch size, and how many times as fast as the faster peer nnviz should be.
SHAPES = [
    ((784, 30, 10), 10, 5),
    ((784, 100, 10), 10, 2),
    ((784, 128, 10), 100, 2),
    ((784, 30, 10), 1, 2),
]
HARD_CASES = {
    "batch 1, Adam": {"batch_size": 1, "optimizer": "adam", "learning_rate": 0.001},
    "batch 1, dropout": {"batch_size": 1, "dropout": 0.2},
    "batch 10, momentum and L2": {"optimizer": "momentum", "l2": 1e-4, "learning_rate": 0.3},
    "784-512-256-10, batch 10": {"hidden": (512, 256)},
    "full batch": {"batch_size": None},
    "saturated softmax": {"output": "softmax", "cost": "cross-entropy", "activation": "relu"},
}


def nnviz_epochs(state, count=1):
    def run():
        trainer = Trainer(state)
        while trainer.epoch < count:
            trainer.advance(500)

    return run


def nnviz_epoch(dataset, layers, batch_size):
    state = State.begin(BOOK.but(layers=layers, batch_size=batch_size, learning_rate=RATE), dataset)
    trainer = Trainer(state)
    trainer.measure = lambda: None

    def run():
        epoch = trainer.epoch
        while trainer.epoch == epoch:
            trainer.advance(500)

    return run


def scikit_learn_epoch(inputs, labels, layers, batch_size):
    from sklearn.neural_network import MLPClassifier

    model = MLPClassifier(
        layers[1:-1],
        activation="logistic",
        solver="sgd",
        alpha=0,
        batch_size=batch_size,
        learning_rate_init=RATE,
        momentum=0,
        nesterovs_momentum=False,
        random_state=1,
    )
    return lambda: model.partial_fit(inputs, labels, classes=np.arange(layers[-1]))


def torch_epoch(inputs, labels, layers, batch_size):
    import torch

    torch.set_num_threads(1)
    parts = [(torch.nn.Linear(*sizes), torch.nn.Sigmoid()) for sizes in pairwise(layers)]
    model = torch.nn.Sequential(*(part for pair in parts for part in pair))
    optimizer = torch.optim.SGD(model.parameters(), RATE)
    x, y = torch.from_numpy(inputs), torch.eye(layers[-1])[labels.astype(int)]

    def run():
        for rows in torch.randperm(len(x)).split(batch_size):
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(x[rows]), y[rows]).backward()
            optimizer.step()

    return run


def best_seconds(runs, turns):
    def timed(run):
        began = time.process_time()
        run()
        return time.process_time() - began

    with threadpool_limits(1):
        return np.min([[timed(run) for run in runs] for _ in range(turns)], axis=0)


def first_images(count):
    """Ten test images stand in for the held-out sets, so that scoring takes no time."""
    mnist = Mnist().load()
    return replace(mnist, train=mnist.train[:count], validation=None, test=mnist.test[:10])


def against_peers(images, turns):
    print(f"Seconds an epoch of 50,000\n{'':24}  nnviz  scikit-learn  PyTorch  ratio  target")
    for layers, batch_size, target in SHAPES:
        dataset = first_images(min(images, 5000 * batch_size))
        job = (dataset.transform.apply(dataset.train.inputs), dataset.train.labels)
        peers = [peer(*job, layers, batch_size) for peer in (scikit_learn_epoch, torch_epoch)]
        seconds = best_seconds([nnviz_epoch(dataset, layers, batch_size), *peers], turns)
        ours, scikit_learn, torch = seconds * 50_000 / len(dataset.train)
        name = f"{'-'.join(map(str, layers))}, batch {batch_size}"
        ratio = min(scikit_learn, torch) / ours
        print(f"{name:24}{ours:7.2f}{scikit_learn:14.2f}{torch:9.2f}{ratio:6.1f}×{target:7}×")


def hard_cases(turns):
    dataset = first_images(3000)
    states = [State.begin(BOOK.but(**case), dataset) for case in [{}, *HARD_CASES.values()]]
    book, *others = best_seconds([nnviz_epochs(state) for state in states], turns)
    print("\nAn epoch, as a multiple of book's")
    for name, seconds in zip(HARD_CASES, others, strict=True):
        print(f"{name:28}{seconds / book:7.1f}×")


def tiny_networks(turns):
    print("\nEpochs a second, scoring included")
    for name, state, epochs in [
        ("2-8-8-1, batch 10 of 250", plane(points("spiral")), 200),
        ("2-2-1, all four rows", State.begin(truth_table_experiment((0, 1, 1, 0), (2,))), 10_000),
    ]:
        (seconds,) = best_seconds([nnviz_epochs(state, epochs)], turns)
        print(f"{name:28}{epochs / seconds:7,.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=50_000, help="fewer make a quicker run")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    against_peers(options.images, options.turns)
    hard_cases(options.turns)
    tiny_networks(options.turns)
