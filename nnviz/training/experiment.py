"""Everything that decides a run, as one validated value."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import msgspec

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset
from nnviz.data.sources import Source
from nnviz.errors import UserError
from nnviz.nn.activations import ACTIVATIONS, ActivationName
from nnviz.nn.costs import COSTS, CostName
from nnviz.nn.layers import AnyLayer, Input, Layer, connect, with_activations
from nnviz.nn.network import InitName
from nnviz.nn.optimizers import OPTIMIZERS, OptimizerName
from nnviz.nn.parameters import count_parameters

MAX_HIDDEN_LAYERS = 16
MAX_PARAMETERS = 10_000_000
MAX_COUNT = 10**9  # of epochs, or of examples in a batch
MAX_SEED = 2**32 - 1

# Plain sizes may be given, as in (784, 30, 10). They become layers at once.
if TYPE_CHECKING:
    Layers = tuple[Layer, ...]
else:
    Layers = tuple[int | AnyLayer, ...]


class Experiment(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The defaults are the network of Nielsen's first chapter."""

    data: Source = Mnist()
    layers: Layers = connect((784, 30, 10))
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
        msgspec.structs.force_setattr(self, "layers", connect(self.layers))
        _check_size(self.layers)
        _check_functions(self)
        _check_numbers(self)

    def but(self, **changes: Any) -> "Experiment":
        """A copy with some settings changed.

        Besides the fields, it takes `hidden` (layers or their sizes), `activation` (of all hidden
        layers) and `output` (the last layer's). Plain sizes get the present activations.
        """
        layers = changes.pop("layers", self.layers)
        if "hidden" in changes:
            layers = (layers[0], *changes.pop("hidden"), layers[-1])
        layers = connect(layers, self.hidden_activation, self.output_activation)
        layers = with_activations(
            layers, changes.pop("activation", None), changes.pop("output", None)
        )
        fields: dict[str, Any] = msgspec.structs.asdict(self) | {"layers": layers}
        if unknown := changes.keys() - fields.keys():
            raise UserError(f"There is no setting called {min(unknown)!r}.")
        return Experiment(**fields | changes)

    def fitted_to(self, dataset: Dataset) -> "Experiment":
        """With the input and output layers that this data needs."""
        first, last = self.layers[0], self.layers[-1]
        first = first if first.size == dataset.input_size else Input((dataset.input_size,))
        last = last if last.size in dataset.output_sizes else last.resized(dataset.output_sizes[0])
        output = "sigmoid" if last.activation == "softmax" and last.size == 1 else None
        return self.but(layers=(first, *self.hidden, last), output=output)

    @property
    def hidden(self) -> tuple[Layer, ...]:
        return self.layers[1:-1]

    @property
    def output_activation(self) -> ActivationName:
        return self.layers[-1].activation

    @property
    def hidden_activation(self) -> ActivationName:
        """With no hidden layer, the one that a new layer would get."""
        weighted = [layer.activation for layer in self.hidden if layer.has_weights]
        output = self.output_activation
        return weighted[0] if weighted else output if output in ("sigmoid", "step") else "relu"

    @property
    def shape(self) -> str:
        return "-".join(layer.name for layer in self.layers)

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
        if self.layers[0].size != dataset.input_size:
            raise UserError(
                f"{dataset.name} has {dataset.input_size} inputs, "
                f"but the first layer has {self.layers[0].size}."
            )
        if self.layers[-1].size not in dataset.output_sizes:
            raise UserError(
                f"{dataset.name} needs {dataset.output_sizes[0]} in the last layer, "
                f"not {self.layers[-1].size}."
            )
        if dataset.has_bits and self.output_activation == "softmax":
            raise UserError("Softmax makes outputs compete, but these are separate. Use sigmoids.")
        if dataset.is_regression and self.cost == "cross-entropy":
            raise UserError("Cross-entropy scores classes. Use the quadratic cost for numbers.")
        if dataset.is_regression and self.target_accuracy is not None:
            raise UserError("This data has numbers to predict, so it has no accuracy to stop at.")

    @property
    def is_trainable(self) -> bool:
        return not self.hidden or all(layer.activation != "step" for layer in self.layers)

    def check_trainable(self) -> None:
        if not self.is_trainable:
            raise UserError(
                "Step units cannot learn in layers: a small change of weight changes nothing, "
                "so there is no gradient to follow. Use sigmoids, or no hidden layer."
            )


def _check_size(layers: tuple[Layer, ...]) -> None:
    if len(layers) - 2 > MAX_HIDDEN_LAYERS:
        raise UserError(f"A network can have at most {MAX_HIDDEN_LAYERS} hidden layers.")
    if (count := count_parameters(layers)) > MAX_PARAMETERS:
        raise UserError(f"That network has {count:,} weights; the limit is {MAX_PARAMETERS:,}.")


def _check_functions(experiment: Experiment) -> None:
    choices: list[tuple[str, str, Collection[str]]] = [
        *(("activation", layer.activation, ACTIVATIONS) for layer in experiment.layers),
        ("cost", experiment.cost, COSTS),
        ("optimiser", experiment.optimizer, OPTIMIZERS),
        ("initialisation", experiment.init, ("book", "scaled")),
    ]
    for what, name, known in choices:
        if name not in known:
            raise UserError(f"There is no {what} {name!r}. Choose from {', '.join(known)}.")
    output = experiment.output_activation
    if any(layer.activation == "softmax" for layer in experiment.hidden):
        raise UserError("Softmax can only be the output layer.")
    if output == "softmax" and experiment.layers[-1].size == 1:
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
