"""A run at one moment: all that is needed to show it, save it, or carry on exactly."""

import math
from dataclasses import dataclass, replace
from typing import Self

from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network
from nnviz.nn.optimizers import OPTIMIZERS, GradientDescent
from nnviz.nn.parameters import Parameters
from nnviz.training.experiment import Experiment
from nnviz.training.history import EpochResult, Outcome, Point
from nnviz.training.randomness import Purpose, stream


@dataclass(frozen=True, eq=False)
class State:
    """Nobody writes to a state or its arrays, so threads, undo and rewind share it freely."""

    experiment: Experiment
    dataset: Dataset
    network: Network
    start: Parameters  # the weights that the run began with
    optimizer: GradientDescent
    given: bool = False  # the start was hand-set or imported, not drawn from the seed
    epoch: int = 0  # finished epochs
    position: int = 0  # examples used of the present epoch
    updates: int = 0
    seconds: float = 0.0
    best: tuple[float, int] | None = None  # the stopping rules' best merit, and its epoch
    history: tuple[Point, ...] = ()
    log: tuple[EpochResult, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def begin(
        cls, experiment: Experiment, dataset: Dataset | None = None, network: Network | None = None
    ) -> Self:
        """The state before training, with weights from the seed unless a network is given."""
        dataset = dataset or experiment.data.load()
        experiment.check_fits(dataset)
        given = network is not None
        if network is None:
            rng = stream(experiment.seed, Purpose.WEIGHTS)
            drawn = Parameters.random(experiment.layers, experiment.init, rng, dataset.dtype)
            network = Network(drawn, experiment.activations)
        else:
            weights = Parameters(network.sizes, network.parameters.flat.astype(dataset.dtype))
            network = replace(network, parameters=weights)
        return cls(
            experiment, dataset, network, network.parameters, new_optimizer(experiment), given
        )

    @property
    def epochs(self) -> float:
        """Finished epochs, plus the share of the present one."""
        return self.epoch + self.position / len(self.dataset.train)

    @property
    def batch_size(self) -> int:
        examples = len(self.dataset.train)
        return min(self.experiment.batch_size or examples, examples)

    @property
    def batches_left(self) -> int:
        """Mini-batches until the present epoch ends."""
        return math.ceil((len(self.dataset.train) - self.position) / self.batch_size)

    @property
    def score(self) -> float | None:
        """The latest accuracy or error, on held-out data where there is some."""
        if not self.history:
            return None
        point = self.history[-1]
        return point.held_score if self.dataset.held_out else point.train_score


def new_optimizer(experiment: Experiment) -> GradientDescent:
    return OPTIMIZERS[experiment.optimizer](experiment.momentum)
