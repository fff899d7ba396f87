"""What is recorded about a run."""

from typing import Literal, NamedTuple

from nnviz.training.experiment import Experiment


class Score(NamedTuple):
    """How a network does on some examples. For regression, `value` is the RMS error."""

    cost: float
    value: float  # the share that is right
    examples: int

    @property
    def correct(self) -> int:
        return round(self.value * self.examples)

    def describe(self, is_regression: bool) -> str:
        return f"error {self.value:.4g}" if is_regression else f"{self.correct} / {self.examples}"


class Point(NamedTuple):
    """One moment on the curves. The held-out values are NaN when nothing is held out."""

    epochs: float
    updates: int
    seconds: float  # spent training, without pauses and measuring
    train_cost: float  # what training makes small, so with any penalty
    train_score: float
    held_cost: float  # without the penalty
    held_score: float


class Period(NamedTuple):
    """The settings that a run was trained with, from one moment until the next period."""

    epochs: float
    updates: int
    seconds: float
    experiment: Experiment
    event: str = ""  # what else changed the network at that moment


class EpochResult(NamedTuple):
    """A line of the log. As in the book, epoch 0 is the first finished epoch."""

    epoch: int
    score: Score

    def describe(self, is_regression: bool, first: int = 0) -> str:
        """`first` is the number that the first finished epoch gets."""
        return f"Epoch {self.epoch + first}: {self.score.describe(is_regression)}"


class Outcome(NamedTuple):
    """Why a run is no longer running."""

    kind: Literal["finished", "stopped", "diverged", "failed"]
    reason: str
