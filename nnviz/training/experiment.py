"""Everything that decides a run, as one validated value."""

import math
from collections.abc import Collection
from typing import Any

import msgspec

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset
from nnviz.data.sources import Source
from nnviz.errors import UserError
from nnviz.nn.activations import ACTIVATIONS, ActivationName
from nnviz.nn.costs import COSTS, CostName
from nnviz.nn.optimizers import OPTIMIZERS, OptimizerName
from nnviz.nn.parameters import InitName, count_parameters

MAX_HIDDEN_LAYERS = 16
MAX_UNITS = 4096  # in a layer after the input
MAX_PARAMETERS = 10_000_000
MAX_COUNT = 10**9  # of epochs, or of examples in a batch
MAX_SEED = 2**32 - 1


class Experiment(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The defaults are the network of Nielsen's first chapter."""

    data: Source = Mnist()
    layers: tuple[int, ...] = (784, 30, 10)
    activations: tuple[ActivationName, ...] = ("sigmoid", "sigmoid")  # one a layer after the input
    cost: CostName = "quadratic"
    init: InitName = "book"
    optimizer: OptimizerName = "sgd"
    learning_rate: float = 3.0
    batch_size: int | None = 10  # None: the whole training set
    momentum: float = 0.9  # μ of momentum, and β₁ of Adam
    l1: float = 0.0
    l2: float = 0.0  # the book's λ/n
    dropout: float = 0.0
    decay: float = 0.0  # the rate in epoch e is learning_rate / (1 + decay × e)
    epochs: int | None = 30  # None: until paused
    target_accuracy: float | None = None  # stop on reaching it
    patience: int | None = None  # stop after this many epochs without improvement
    seed: int = 1

    def __post_init__(self) -> None:
        _check_layers(self.layers)
        _check_functions(self)
        _check_numbers(self)

    def but(self, **changes: Any) -> "Experiment":
        """A copy with some settings changed.

        Besides the fields, it takes `hidden` (sizes), `activation` (of all hidden layers) and
        `output` (the last layer's activation). New layers get the present hidden activation.
        """
        layers = tuple(changes.pop("layers", self.layers))
        if "hidden" in changes:
            layers = (layers[0], *changes.pop("hidden"), layers[-1])
        hidden = self.activations[:-1]
        if "activation" in changes or len(hidden) != len(layers) - 2:
            hidden = (changes.pop("activation", self.hidden_activation),) * (len(layers) - 2)
        activations = (*hidden, changes.pop("output", self.activations[-1]))
        fields: dict[str, Any] = msgspec.structs.asdict(self) | {
            "layers": layers,
            "activations": activations,
        }
        if unknown := changes.keys() - fields.keys():
            raise UserError(f"There is no setting called {min(unknown)!r}.")
        return Experiment(**fields | changes)

    def fitted_to(self, dataset: Dataset) -> "Experiment":
        """With the input and output layers that this data needs."""
        fits = self.layers[-1] in dataset.output_sizes
        outputs = self.layers[-1] if fits else dataset.output_sizes[0]
        output = self.activations[-1]
        return self.but(
            layers=(dataset.input_size, *self.layers[1:-1], outputs),
            output="sigmoid" if output == "softmax" and outputs == 1 else output,
        )

    @property
    def hidden_activation(self) -> ActivationName:
        first = self.activations[0]
        return first if len(self.layers) > 2 or first in ("sigmoid", "step") else "relu"

    @property
    def shape(self) -> str:
        return "-".join(map(str, self.layers))

    @property
    def has_score_rule(self) -> bool:
        """Whether the run stops on reaching a target, or on running out of patience."""
        return bool(self.target_accuracy or self.patience)

    def learns_like(self, other: "Experiment") -> bool:
        """Whether the two differ at most in when they stop."""
        stops = {name: getattr(other, name) for name in ("epochs", "target_accuracy", "patience")}
        return self is other or msgspec.structs.replace(self, **stops) == other

    def rate_in(self, epoch: int) -> float:
        return self.learning_rate / (1 + self.decay * epoch)

    def check_fits(self, dataset: Dataset) -> None:
        if self.layers[0] != dataset.input_size:
            raise UserError(
                f"{dataset.name} has {dataset.input_size} inputs, "
                f"but the first layer has {self.layers[0]}."
            )
        if self.layers[-1] not in dataset.output_sizes:
            raise UserError(
                f"{dataset.name} needs {dataset.output_sizes[0]} in the last layer, "
                f"not {self.layers[-1]}."
            )
        if dataset.is_regression and self.cost == "cross-entropy":
            raise UserError("Cross-entropy scores classes. Use the quadratic cost for numbers.")
        if dataset.is_regression and self.target_accuracy is not None:
            raise UserError("This data has numbers to predict, so it has no accuracy to stop at.")

    @property
    def is_trainable(self) -> bool:
        return "step" not in self.activations or len(self.layers) == 2

    def check_trainable(self) -> None:
        if not self.is_trainable:
            raise UserError(
                "Step units cannot learn in layers: a small change of weight changes nothing, "
                "so there is no gradient to follow. Use sigmoids, or no hidden layer."
            )


def _check_layers(layers: tuple[int, ...]) -> None:
    if len(layers) < 2:
        raise UserError("A network needs at least an input layer and an output layer.")
    if len(layers) - 2 > MAX_HIDDEN_LAYERS:
        raise UserError(f"A network can have at most {MAX_HIDDEN_LAYERS} hidden layers.")
    if min(layers) < 1:
        raise UserError("Every layer needs at least one neuron.")
    if max(layers[1:]) > MAX_UNITS:
        raise UserError(f"A layer can have at most {MAX_UNITS:,} neurons, not {max(layers[1:]):,}.")
    if (count := count_parameters(layers)) > MAX_PARAMETERS:
        raise UserError(f"That network has {count:,} weights; the limit is {MAX_PARAMETERS:,}.")


def _check_functions(experiment: Experiment) -> None:
    choices: list[tuple[str, str, Collection[str]]] = [
        *(("activation", name, ACTIVATIONS) for name in experiment.activations),
        ("cost", experiment.cost, COSTS),
        ("optimiser", experiment.optimizer, OPTIMIZERS),
        ("initialisation", experiment.init, ("book", "scaled")),
    ]
    for what, name, known in choices:
        if name not in known:
            raise UserError(f"There is no {what} {name!r}. Choose from {', '.join(known)}.")
    if len(experiment.activations) != len(experiment.layers) - 1:
        raise UserError("Every layer after the input needs exactly one activation.")
    *hidden, output = experiment.activations
    if "softmax" in hidden:
        raise UserError("Softmax can only be the output layer.")
    if output == "softmax" and experiment.layers[-1] == 1:
        raise UserError("Softmax over a single output is always 1. Use a sigmoid.")
    if experiment.cost == "cross-entropy" and output not in ("sigmoid", "softmax"):
        raise UserError(f"Cross-entropy needs sigmoid or softmax outputs, not {output}.")


def _check_numbers(experiment: Experiment) -> None:
    if not 0 < experiment.learning_rate <= 1e6:
        raise UserError("The learning rate must be above 0, and at most 1,000,000.")
    for what, share in [("Momentum", experiment.momentum), ("Dropout", experiment.dropout)]:
        if not 0 <= share < 1:
            raise UserError(f"{what} must be at least 0 and below 1.")
    for what, size in [("L1", experiment.l1), ("L2", experiment.l2), ("Decay", experiment.decay)]:
        if not 0 <= size <= 1e6:
            raise UserError(f"{what} must be between 0 and 1,000,000.")
    for what, count, low, high in [
        ("The batch size", experiment.batch_size, 1, MAX_COUNT),
        ("The number of epochs", experiment.epochs, 1, MAX_COUNT),
        ("Patience", experiment.patience, 1, MAX_COUNT),
        ("The seed", experiment.seed, 0, MAX_SEED),
    ]:
        if count is not None and not (low <= count <= high and count == math.floor(count)):
            raise UserError(f"{what} must be a whole number from {low} to {high:,}.")
    if experiment.target_accuracy is not None and not 0 < experiment.target_accuracy <= 1:
        raise UserError("The target accuracy must be above 0 % and at most 100 %.")
