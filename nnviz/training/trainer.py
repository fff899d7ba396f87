"""The one training loop. The window's worker, the command line and the tests all drive it."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

import numpy as np
from threadpoolctl import ThreadpoolController

from nnviz.data.dataset import Dataset, Split
from nnviz.nn.backprop import Backward, backpropagate, dropout_masks
from nnviz.nn.costs import COSTS, add_penalty_gradient, penalty
from nnviz.nn.network import Masks
from nnviz.nn.optimizers import FLUSH_EVERY, flush_to_zero
from nnviz.nn.parameters import Parameters
from nnviz.training import stopping
from nnviz.training.batches import Batches
from nnviz.training.experiment import Experiment
from nnviz.training.history import EpochResult, Outcome, Period, Point, Score
from nnviz.training.randomness import Purpose, stream
from nnviz.training.scoring import piece_size, sample, score
from nnviz.training.state import State, new_optimizer

DIVERGED_NORM = 1e8  # weights this long overflow within a few layers
FADED_WEIGHT = 1e-12  # L2 shrinks unused weights for ever; below this they become 0
SNAPSHOT_EVERY = 500  # updates; bounds the replay that finds the last sound weights
LARGEST_PIECE = 1024  # examples; larger batches are summed piece by piece, to bound memory
CURVE_WORK = 2.5e8  # that a point on the curves may cost
CURVE_EXAMPLES = (1000, 10_000)  # the fewest and the most held-out examples behind such a point
DENSE_EPOCHS = 300  # later epochs are recorded ever more sparsely, so records stay small
EDITED = "network edited"


class Trainer:
    """Carries on from a state, in its own copy of the weights.

    `check_cancelled` is called between pieces of long work. It may wait, or raise.
    """

    epoch: int
    position: int
    updates: int
    history: tuple[Point, ...]
    log: tuple[EpochResult, ...]
    outcome: Outcome | None
    _sound: State
    _seconds: float
    _best: stopping.Best | None
    _periods: tuple[Period, ...]
    _remeasured: Point | None
    _edited: bool

    def __init__(self, state: State, check_cancelled: Callable[[], None] = lambda: None) -> None:
        self._check_cancelled, self._waited = check_cancelled, 0.0
        self._load(replace(state, outcome=None))

    def state(self) -> State:
        """A snapshot that later training leaves untouched."""
        if self.updates != self._sound.updates:
            network, optimizer = self.network.copy(), self._optimizer.copy()
        else:
            network, optimizer = self._sound.network, self._sound.optimizer
        self._sound = replace(
            self._sound,
            network=network,
            optimizer=optimizer,
            epoch=self.epoch,
            position=self.position,
            updates=self.updates,
            seconds=self._seconds,
            best=self._best,
            periods=self._periods,
            edited=self._edited,
            history=self.history,
            remeasured=self._remeasured,
            log=self.log,
            outcome=self.outcome,
        )
        return self._sound

    @property
    def last_snapshot(self) -> State:
        """Whole even if an interrupt has left an update half made. `epochs` keeps it recent."""
        return self._sound

    def advance(self, batches: int = 1) -> None:
        """Learn from up to this many mini-batches, and never past the end of the epoch."""
        self.experiment.check_trainable()
        self.outcome = None
        if self.updates - self._sound.updates >= SNAPSHOT_EVERY:
            self.state()
        if not self._learn(batches):
            self._roll_back()

    def epochs(self) -> Iterator[EpochResult]:
        """Train until the run ends, giving the test result of each epoch."""
        libraries = ThreadpoolController()
        while self.outcome is None:
            epoch = self.epoch
            # A second BLAS thread gains little on such small matrices, and may round differently.
            with libraries.limit(limits=1, user_api="blas"):
                if not self.history:
                    self.measure()
                self.advance(SNAPSHOT_EVERY)
                result = self.result() if self.epoch > epoch else None
            if result:
                self.state()
                yield result

    def result(self) -> EpochResult:
        """The test result of the epoch that has just ended."""
        if self.log and self.log[-1].epoch == self.epoch - 1:
            return self.log[-1]
        return EpochResult(self.epoch - 1, self._score(self.dataset.examples))

    def measure(self) -> None:
        """Put the present moment on the curves. Large sets are sampled, to keep this quick."""
        point = self._point()
        if not self.updates:
            self.history = (point,)
        elif self.history and self.history[-1].updates == self.updates:
            self._remeasured = point
        else:
            self.history = (*self.history, point)

    def next_rows(self) -> np.ndarray:
        """The training examples of the next mini-batch."""
        return self._batches.rows(self.epoch, *self._next_positions())

    def next_gradient(self) -> Backward:
        """The gradient that the next update will follow, valid until then.

        For a batch summed in pieces, the pass and the deltas are those of the first piece.
        """
        (start, stop), settings = self._next_positions(), self.experiment
        if stop - start <= self._piece:
            backward = self._backpropagate(start, stop, self._gradient)
        else:
            backward = self._backpropagate_in_pieces(start, stop)
        if settings.l1 or settings.l2:
            add_penalty_gradient(self._gradient, self.network.parameters, settings.l1, settings.l2)
        return backward

    def _next_positions(self) -> tuple[int, int]:
        """A batch of all examples holds them all, even if it is chosen in mid-epoch."""
        start = self.position if self._batch_size < self._examples else 0
        return start, min(start + self._batch_size, self._examples)

    def _moment(self) -> tuple[float, int, float]:
        return self.epoch + self.position / self._examples, self.updates, self._seconds

    @property
    def _trained_with(self) -> Experiment:
        return self._periods[-1].experiment if self._periods else self.experiment

    def _point(self) -> Point:
        fewest, most = CURVE_EXAMPLES
        examples = int(min(max(CURVE_WORK / self.network.work, fewest), most))
        held_out, settings = self.dataset.held_out, self._trained_with
        train = self._score(sample(self.dataset.train, max(examples // 4, fewest)))
        held = self._score(sample(held_out, examples)) if held_out else Score(math.nan, math.nan, 0)
        regularised = settings.l1 or settings.l2
        extra = penalty(self.network.parameters, settings.l1, settings.l2) if regularised else 0
        return Point(*self._moment(), train.cost + extra, train.value, held.cost, held.value)

    def _load(self, state: State) -> None:
        self._sound = state  # the latest snapshot, known not to have diverged
        self.experiment, self.dataset = state.experiment, state.dataset
        self.network, self._optimizer = state.network.copy(), state.optimizer.copy()
        self.epoch, self.position, self.updates = state.epoch, state.position, state.updates
        self.history, self.log, self.outcome = state.history, state.log, state.outcome
        self._seconds, self._best = state.seconds, state.best
        self._periods, self._remeasured = state.periods, state.remeasured
        self._edited = state.edited
        self._in_period = bool(state.periods) and state.trained_with.learns_like(state.experiment)
        self._batches, self._batch_size = Batches(state), state.batch_size
        self._examples = len(state.dataset.train)
        self._piece = max(LARGEST_PIECE, piece_size(state.network))
        self._cost = COSTS[state.experiment.cost]
        self._gradient = state.network.parameters.zeros()
        self._scores: dict[Split, Score] = {}  # of the present weights
        self._dropout = stream(state.experiment.seed, Purpose.DROPOUT)
        self._dropout_bits = cast(np.random.PCG64, self._dropout.bit_generator)
        self._dropout_start = self._dropout_bits.state

    def _learn(self, batches: int) -> bool:
        """Returns whether the weights are still sound."""
        weights = self.network.parameters.flat
        rate, decaying = self.experiment.rate_in(self.epoch), self.experiment.l2
        if self._edited or not self._in_period:
            self._begin_period()
        self._scores.clear()
        self._remeasured = None
        began, self._waited = time.perf_counter(), 0.0
        with np.errstate(all="ignore"):  # overflow is found below, and reported in words
            for _ in range(batches):
                self.next_gradient()
                self._optimizer.step_in_place(weights, self._gradient.flat, rate)
                self.updates += 1
                if decaying and self.updates % FLUSH_EVERY == 0:
                    flush_to_zero(weights, FADED_WEIGHT)
                self.position += self._batch_size
                if self.position >= self._examples:
                    break
            if not weights.dot(weights) < DIVERGED_NORM**2:
                return False
        self._seconds += time.perf_counter() - began - self._waited
        if self.position >= self._examples:
            self._end_epoch()
        return True

    def _begin_period(self) -> None:
        """After an edit the curves jump, so that its effect is not put down to training."""
        last = self._periods[-1] if self._in_period else None
        # A drag is many edits. Those since the last point of the curves are one.
        measured = self.history[-1].updates if self.history else 0
        if not (last and last.event == EDITED and last.updates >= measured):
            self._mark(self.experiment, EDITED if self._edited else "")
        self._in_period, self._edited = True, False

    def _mark(self, experiment: Experiment, event: str) -> None:
        if event and self.updates:
            self.history = (*self.history, self._point())
        self._periods = (*self._periods, Period(*self._moment(), experiment, event))

    def _backpropagate(self, start: int, stop: int, out: Parameters | None) -> Backward:
        inputs, targets = self._batches.get(self.epoch, start, stop)
        masks = self._dropout_masks(start, stop) if self.experiment.dropout else None
        return backpropagate(self.network, inputs, targets, self._cost, masks, out)

    def _dropout_masks(self, start: int, stop: int) -> Masks:
        """Each example of the run owns a stretch of one stream: seeking is quicker than seeding."""
        bits = self._dropout_bits
        bits.state = self._dropout_start
        bits.advance((self.epoch * self._examples + start) * self.network.values)
        return dropout_masks(self.network, self.experiment.dropout, stop - start, self._dropout)

    def _backpropagate_in_pieces(self, start: int, stop: int) -> Backward:
        self._gradient.flat[:] = 0
        for first in reversed(range(start, stop, self._piece)):
            paused = time.perf_counter()
            self._check_cancelled()
            self._waited += time.perf_counter() - paused
            end = min(first + self._piece, stop)
            piece = self._backpropagate(first, end, None)
            self._gradient.flat += piece.gradient.flat * ((end - first) / (stop - start))
        return piece._replace(gradient=self._gradient)

    def _roll_back(self) -> None:
        """Replay from the last snapshot, one update at a time, and stop before the blow-up."""
        history, seconds = self.history, self._seconds
        self._load(self._sound)
        while self._learn(1):
            self.state()
        self._load(self._sound)
        self.history = tuple(point for point in history if point.updates <= self.updates)
        self._seconds = seconds
        self.measure()
        self.outcome = Outcome(
            "diverged",
            f"Training diverged at update {self.updates + 1:,}: each step overshot more than the "
            f"last. The last finite weights are kept. Try a learning rate below "
            f"{self.experiment.learning_rate:g}{', or less L2' if self.experiment.l2 else ''}.",
        )

    def _end_epoch(self) -> None:
        self.epoch, self.position = self.epoch + 1, 0
        self.outcome = stopping.after_epoch(self.experiment, self.epoch)
        if stopping.watches_score(self.experiment):
            self._apply_score_rules()
        if self.outcome or self.epoch % (1 << (self.epoch // DENSE_EPOCHS).bit_length()) == 0:
            self.measure()
            self.log = (*self.log, self.result())
        if self.outcome and self._best and self._best.epoch < self.epoch:
            self._go_back_to(self._best, self.outcome)

    def _apply_score_rules(self) -> None:
        value = self._score(self.dataset.watched).value
        now = stopping.Best(-value if self.dataset.is_regression else value, self.epoch)
        reached = stopping.after_score(self.experiment, self.dataset, now, self._best)
        self.outcome = reached or self.outcome
        if self._best is None or now.merit > self._best.merit:
            weights = self.network.parameters.flat.copy() if self.experiment.patience else None
            self._best = now._replace(weights=weights)

    def _go_back_to(self, best: stopping.Best, outcome: Outcome) -> None:
        """The curves keep the later epochs, and then step back to the score that is kept."""
        if best.weights is not None:
            self.network.parameters.flat[:] = best.weights
            self._optimizer = new_optimizer(self.experiment)
            self._scores.clear()
            self._mark(self._trained_with, "back to best weights")
            data = self.dataset
            result = self._score(data.examples).describe(data.is_regression)
            where = data.name_of(data.examples)
            self.outcome = stopping.with_best_kept(outcome, best, f"{where}: {result}")

    def _score(self, split: Split) -> Score:
        """The curves, the log and the stopping rules often ask about the same examples."""
        if split not in self._scores:
            with np.errstate(all="ignore"):
                cost = self._trained_with.cost
                self._scores[split] = score(
                    self.network, self.dataset, split, cost, self._check_cancelled
                )
        return self._scores[split]


def train(experiment: Experiment, dataset: Dataset | None = None) -> State:
    """Run an experiment to its end."""
    if experiment.epochs is None:
        raise ValueError("An experiment with epochs=None has no end; drive a Trainer instead.")
    trainer = Trainer(State.begin(experiment, dataset))
    for _ in trainer.epochs():
        pass
    return trainer.state()
