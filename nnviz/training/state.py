"""A run at one moment: all that is needed to show it, save it, or carry on exactly."""

import math
from dataclasses import dataclass
from typing import Self

from nnviz.data.dataset import Dataset
from nnviz.data.sources import OwnData
from nnviz.errors import UserError
from nnviz.nn.layers import Layer
from nnviz.nn.network import Network
from nnviz.nn.optimizers import OPTIMIZERS, GradientDescent
from nnviz.nn.parameters import Parameters
from nnviz.training.experiment import Experiment
from nnviz.training.history import EpochResult, Outcome, Period, Point
from nnviz.training.randomness import Purpose, stream
from nnviz.training.stopping import Best, split_for


@dataclass(frozen=True, eq=False)
class State:
    """It is never changed, and its weights are read-only, so threads, undo and rewind share it."""

    experiment: Experiment  # the settings for whatever comes next
    dataset: Dataset
    network: Network
    start: Parameters  # the weights that the run began with
    optimizer: GradientDescent
    given: bool = False  # the start was hand-set or imported, not drawn from the seed
    epoch: int = 0  # finished epochs
    position: int = 0  # examples used of the present epoch
    updates: int = 0
    seconds: float = 0.0
    best: Best | None = None
    periods: tuple[Period, ...] = ()  # the settings that the updates so far were made with
    edited: bool = False  # the network has been changed since the last update, not by training
    history: tuple[Point, ...] = ()  # as it was trained: later edits change none of it
    remeasured: Point | None = None  # the last moment of the history, measured since any edits
    log: tuple[EpochResult, ...] = ()
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        self.network.parameters.make_read_only()
        self.start.make_read_only()

    @classmethod
    def begin(
        cls, experiment: Experiment, dataset: Dataset | None = None, network: Network | None = None
    ) -> Self:
        """The state before training, with weights from the seed unless a network is given."""
        dataset = dataset or experiment.data.load()
        experiment.check_fits(dataset)
        if not experiment.data.describes(dataset):
            experiment = experiment.but(data=OwnData(dataset.name))
        dataset = split_for(experiment, dataset)
        given = network is not None
        if network is None:
            rng = stream(experiment.seed, Purpose.WEIGHTS)
            network = Network.random(experiment.layers, experiment.init, rng, dataset.dtype)
        elif network.layers != experiment.layers:
            raise UserError(
                f"The network is {_described(network.layers)}, "
                f"but the experiment says {_described(experiment.layers)}."
            )
        else:
            network = network.in_precision(dataset.dtype)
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
    def trained_with(self) -> Experiment:
        """The settings of the latest update, which its measurements go by."""
        return self.periods[-1].experiment if self.periods else self.experiment

    @property
    def latest(self) -> Point | None:
        """The latest measurement of the network."""
        return self.remeasured or (self.history[-1] if self.history else None)

    @property
    def score(self) -> float | None:
        """The latest accuracy or error, on held-out data where there is some."""
        if (point := self.latest) is None:
            return None
        return point.held_score if self.dataset.held_out else point.train_score


def _described(layers: tuple[Layer, ...]) -> str:
    return ", ".join([layers[0].name, *(f"{one.name} {one.activation}" for one in layers[1:])])


def new_optimizer(experiment: Experiment) -> GradientDescent:
    return OPTIMIZERS[experiment.optimizer](experiment.momentum)
