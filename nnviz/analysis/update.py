"""One update, with every number that went into it."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy import ndarray

from nnviz.nn.backprop import Backward
from nnviz.nn.costs import COSTS
from nnviz.training.state import State
from nnviz.training.trainer import Trainer


@dataclass(frozen=True, eq=False)
class Update:
    before: State
    after: State
    rows: ndarray  # the training examples in `backward`: the batch, or the first piece of it
    batch_size: int
    backward: Backward

    @classmethod
    def next_of(cls, state: State, check_cancelled: Callable[[], None] = lambda: None) -> "Update":
        """The update that training would make next, worked out by the trainer itself."""
        trainer = Trainer(state, check_cancelled)
        rows = trainer.next_rows().copy()
        backward = trainer.next_gradient()
        backward = backward._replace(gradient=backward.gradient.copy())
        trainer.advance(1)
        return cls(state, trainer.state(), rows[: len(backward.deltas[1])], len(rows), backward)

    def targets(self) -> ndarray:
        data = self.before.dataset
        return data.targets(data.train.labels[self.rows], self.before.network.output_size)

    def costs(self) -> ndarray:
        """The cost of each example."""
        forward, output = self.backward.forward, self.before.network.functions[-1]
        cost = COSTS[self.before.experiment.cost]
        return cost.value(forward.z[-1], forward.a[-1], self.targets(), output)

    def delta(self, layer: int, example: int) -> ndarray:
        """δ of one example's own cost. The engine's deltas are those of the batch's mean."""
        return self.backward.deltas[layer][example] * len(self.rows)
