"""What is recorded about a run."""

from typing import Literal, NamedTuple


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
    train_cost: float
    train_score: float
    held_cost: float
    held_score: float


class EpochResult(NamedTuple):
    """A line of the log. As in the book, epoch 0 is the first finished epoch."""

    epoch: int
    score: Score

    def describe(self, is_regression: bool) -> str:
        return f"Epoch {self.epoch}: {self.score.describe(is_regression)}"


class Outcome(NamedTuple):
    """Why a run is no longer running."""

    kind: Literal["finished", "stopped", "diverged", "failed"]
    reason: str
