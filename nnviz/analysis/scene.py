"""Everything that one frame shows. Its numbers are worked out once, when a view first asks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy import ndarray

from nnviz.analysis.evidence import Paths, input_evidence, paths_to
from nnviz.analysis.saturation import precise_activations
from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.analysis.walk import Walk, is_same_moment
from nnviz.data.dataset import Dataset, Split
from nnviz.nn.backprop import backpropagate
from nnviz.nn.costs import COSTS, add_penalty_gradient
from nnviz.nn.layers import Units, with_weights
from nnviz.nn.network import Network, Pass, answers
from nnviz.nn.parameters import Parameters
from nnviz.training.scoring import sample
from nnviz.training.state import State

Colouring = Literal["auto", "weight", "change", "gradient", "contribution"]
GRADIENT_EXAMPLES = 100  # behind the gradient, when the example on show has no label
LIMIT_ROWS = slice(0, 32)  # the neurons of each layer that set the colour scale
LIMIT_EASING = 0.4


def robust_limit(values: ndarray) -> float:
    """Where a signed scale should end. Among many values, the top 1 % may go off it."""
    flat = values.ravel()
    sizes = np.abs(flat[:: len(flat) // 3000 | 1])
    rank = len(sizes) - 1 - len(sizes) // 100
    limit = float(np.partition(sizes, rank)[rank]) or float(np.abs(flat).max())
    return limit if 1e-30 < limit < 1e30 else 1.0


@dataclass(frozen=True, eq=False)
class Example:
    """One row of raw inputs, as in a dataset, and its label if that is known."""

    raw: ndarray
    label: float | None = None

    @classmethod
    def of(cls, split: Split, index: int) -> "Example":
        return cls(split.inputs[index], split.labels[index].item())


@dataclass(frozen=True, eq=False)
class Scene:
    state: State
    example: Example
    selection: Selection = None  # what is hovered, or else what is pinned
    colouring: Colouring = "auto"
    walk: Walk | None = None
    flagged: frozenset[tuple[int, int]] = frozenset()  # neurons that the diagnosis points at
    concealed: bool = False  # the class has yet to guess the answer
    running: bool = False  # another scene is about to follow
    earlier_limits: tuple[float, float] | None = None  # to keep, or to ease from
    is_key_frame: bool = True  # in training, numbers and slow drawings wait for the next of these

    @property
    def network(self) -> Network:
        return self.state.network

    @property
    def dataset(self) -> Dataset:
        return self.state.dataset

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.network.sizes

    @property
    def last(self) -> int:
        return self.network.last

    @property
    def image_shape(self) -> tuple[int, int] | None:
        return self.dataset.transform.image_shape

    @cached_property
    def inputs(self) -> ndarray:
        return self.dataset.transform.apply(self.example.raw[None]).astype(self.dataset.dtype)

    @cached_property
    def forward(self) -> Pass:
        """The pass of the example, as a batch of one. On a walk, it is the trainer's own."""
        if self.walk and self.walk.stage.kind != "update":
            row, whole = [self.walk.example], self.walk.update.backward.forward
            return Pass(*([array[row] for array in part] for part in whole))
        return self.network.forward(self.inputs)

    def a(self, layer: int) -> ndarray:
        return self.forward.a[layer][0]

    def precise_a(self, layer: int, unit: int) -> float:
        """For writing with significant digits."""
        own, passed_on = self.forward.unmasked[layer][0, unit], self.a(layer)[unit]
        if own != passed_on or (layer, unit) in self.network.off:
            return float(passed_on)
        return float(precise_activations(self.network, self.forward, layer)[unit])

    def z(self, layer: int) -> ndarray:
        return self.forward.z[layer][0]

    @cached_property
    def answer(self) -> int:
        return int(answers(self.forward, self.dataset.has_bits)[0])

    @property
    def winner(self) -> int:
        """The output that gives the answer. Of outputs that do not compete, it is the first."""
        return self.answer if self.sizes[-1] > 1 and not self.dataset.has_bits else 0

    def is_hidden(self, layer: int) -> bool:
        """Whether this layer's activations must not be shown yet."""
        if self.walk:
            return not self.walk.shows_activation(layer)
        return (self.concealed or self.example_is_blank) and layer == self.last

    @property
    def example_is_blank(self) -> bool:
        return bool(
            self.example.label is None and self.image_shape and not np.ptp(self.example.raw)
        )

    @property
    def answer_is_hidden(self) -> bool:
        return self.is_hidden(self.last)

    @cached_property
    def gradient(self) -> Parameters:
        """Of the example's cost; of the batch's on a walk; of a sample's if there is no label."""
        if self.walk:
            return self.walk.update.backward.gradient
        if self.example.label is None:
            split = sample(self.dataset.train, GRADIENT_EXAMPLES)
        else:
            split = Split(self.example.raw[None], np.array([self.example.label]))
        settings = self.state.experiment
        inputs, targets = self.dataset.batch(split, self.network.output_size)
        inputs = inputs.astype(self.dataset.dtype)
        gradient = backpropagate(self.network, inputs, targets, COSTS[settings.cost]).gradient
        add_penalty_gradient(gradient, self.network.parameters, settings.l1, settings.l2)
        return gradient

    def reuse_gradient(self, earlier: "Scene") -> None:
        """A large network's takes a while, and stays the same while the user only points."""
        same_example = self.example.label == earlier.example.label and (
            self.example.label is None or np.array_equal(self.example.raw, earlier.example.raw)
        )
        is_known = "gradient" in vars(earlier) and not (self.walk or earlier.walk)
        if is_known and same_example and is_same_moment(self.state, earlier.state):
            vars(self)["gradient"] = earlier.gradient

    @property
    def gradient_source(self) -> str:
        if self.walk:
            return "this mini-batch"
        return "a sample of the data" if self.example.label is None else "this example"

    def colouring_of(self, layer: int) -> Colouring:
        """Left to itself, it shows tiles as their change once training has begun: under the book's
        initialisation, raw tiles look like snow even when trained."""
        if self.walk and self.walk.stage.kind == "gradient":
            return "gradient"
        if self.colouring != "auto":
            return self.colouring
        learning = self.state.updates > 0 and not self.state.given
        return "change" if self.has_tiles(layer) and learning else "weight"

    def has_tiles(self, layer: int) -> bool:
        """Whether each unit's weights make a picture like the example."""
        return layer == 1 and bool(self.image_shape) and self.network.layers[1].is_fully_connected

    def theta(self, layer: int, rows: Units, colouring: Colouring | None = None) -> ndarray:
        """What colours the edges into some units of a layer: a row for each, the bias first."""
        colouring = colouring or self.colouring_of(layer)
        if colouring == "gradient":
            return self.network.theta(layer, rows, self.gradient)
        values = self.network.theta(layer, rows)
        if colouring == "change":
            values -= self.network.theta(layer, rows, self.state.start)
        elif colouring == "contribution":
            values[:, 1:] *= self.a(layer - 1)
        return values * self.network.gain if self.network.gain != 1 else values

    def theta_row(self, unit: Neuron, colouring: Colouring = "weight") -> ndarray:
        return self.theta(unit.layer, slice(unit.unit, unit.unit + 1), colouring)[0]

    def value(self, edge: Edge, colouring: Colouring = "weight") -> float:
        return float(self.theta_row(edge.target, colouring)[edge.column])

    @cached_property
    def limits(self) -> tuple[float, float]:
        """Where the colour scale ends for tiles, and for the other weights."""
        if self.earlier_limits and not (self.running and self.is_key_frame):
            return self.earlier_limits
        layers = with_weights(self.network.layers)
        first, *later = (self.theta(at, LIMIT_ROWS).ravel() for at in layers)
        if self.has_tiles(1):
            wanted = robust_limit(first), robust_limit(np.concatenate(later or [first]))
        else:
            wanted = (robust_limit(np.concatenate([first, *later])),) * 2
        if self.earlier_limits is None:
            return wanted
        old, new = np.array([self.earlier_limits, wanted])
        return tuple(np.maximum(old * (new / old) ** LIMIT_EASING, new / 2).tolist())

    def limit(self, layer: int) -> float:
        return self.limits[not self.has_tiles(layer)]

    def activation_range(self, layer: int) -> tuple[float, float]:
        """The activations that leave a neuron empty and fill it."""
        name = self.network.layers[layer].activation
        if name in ("sigmoid", "step", "softmax"):
            return 0.0, 1.0
        if name == "tanh":
            return -1.0, 1.0
        high = max(1.0, float(np.abs(self.a(layer)).max()))
        return (-high if self.a(layer).min() < 0 else 0.0), high

    @property
    def subject(self) -> Neuron:
        """The neuron whose arithmetic is written out: the selected one, or the one that answers."""
        if isinstance(self.selection, Edge):
            return self.selection.target
        return self.selection or Neuron(self.last, self.winner)

    @cached_property
    def paths(self) -> Paths:
        """To the subject. There are none while they would give a hidden answer away."""
        if not self.walk and (self.is_hidden(self.subject.layer) or self.example_is_blank):
            return Paths({}, {}, {})
        return paths_to(self.subject, self.network, self.forward, 2 if self.has_tiles(1) else 1)

    @property
    def explained(self) -> Neuron | None:
        """The neuron that the user is asking about."""
        part = self.selection
        is_asked = isinstance(part, Neuron) and part.layer and not self.is_hidden(part.layer)
        return self.subject if is_asked and not self.walk else None

    @cached_property
    def evidence(self) -> ndarray:
        """For and against the subject, from each input. For a picture, blank is bare paper."""
        paper = np.full_like(self.example.raw, 255 * self.dataset.paper_is_white)
        blank = self.network.run(self.dataset.transform.apply(paper[None]))
        return input_evidence(self.subject, self.network, self.forward, blank)
