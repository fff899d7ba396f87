"""A place in the step-by-step tour of one update."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nnviz.analysis.update import Update
from nnviz.training.state import State


def is_same_moment(one: State, other: State) -> bool:
    """False once the run has been edited or has moved on. Being measured changes nothing."""
    same_run = one.experiment == other.experiment and one.dataset is other.dataset
    return same_run and one.network is other.network


class Stage(NamedTuple):
    kind: Literal["input", "forward", "cost", "backward", "gradient", "update"]
    layer: int


@dataclass(frozen=True, eq=False)
class Walk:
    update: Update
    example: int  # which of the batch is followed
    index: int = 0
    progress: float = 1.0  # of this stage's animation

    @property
    def stages(self) -> list[Stage]:
        last = self.update.before.network.last
        return [
            Stage("input", 0),
            *(Stage("forward", layer) for layer in range(1, last + 1)),
            Stage("cost", last),
            *(Stage("backward", layer) for layer in range(last, 0, -1)),
            Stage("gradient", 1),
            Stage("update", 1),
        ]

    @property
    def stage(self) -> Stage:
        return self.stages[self.index]

    @property
    def row(self) -> int:
        """The followed example's place in the training set."""
        return int(self.update.rows[self.example])

    @property
    def state(self) -> State:
        return self.update.after if self.stage.kind == "update" else self.update.before

    def shows_activation(self, layer: int) -> bool:
        kind, reached = self.stage
        if kind in ("input", "forward"):
            return layer == 0 or layer < reached or (layer == reached and self.progress == 1)
        return True

    def shows_delta(self, layer: int) -> bool:
        kind, reached = self.stage
        arrived = self.progress == 1 or kind != "backward"
        return kind in ("backward", "gradient") and layer >= reached + (not arrived)
