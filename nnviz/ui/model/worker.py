"""The thread that trains. It hands the window immutable states, and nothing else is shared."""

import math
import time
from collections import deque

from nnviz.analysis.diagnosis.findings import Finding, diagnose
from nnviz.training.state import State
from nnviz.training.trainer import Trainer
from nnviz.ui.model.pace import Pace
from nnviz.ui.model.task import Task

SLICE_SECONDS = 0.0007  # between chances to stop, or to give way to the window
SMALL_NETWORK = 1000  # in work
REST_EVERY_SECONDS = 0.0012
CURVE_SECONDS = 0.08  # the least time between points within an epoch
DIAGNOSIS_SECONDS = 0.5
MEASURING_SHARE = 0.06  # of the time, when training flat out


class Worker(Task[None]):
    """Trains on from a state for up to `batches` updates. With 0, it only measures the state.

    `latest` is the newest state; each holds the whole history, so skipping some loses nothing.
    """

    def __init__(self, state: State, batches: float, pace: Pace, finding: Finding | None) -> None:
        super().__init__("trainer", lambda _: self._work(state))
        self.pace = pace
        self.latest = state
        self.checkpoints: deque[State] = deque()
        self.finding = finding
        self.goal = state.updates + batches
        self.is_stepping = 0 < batches < math.inf
        self._is_small, self._next_rest = state.network.work < SMALL_NETWORK, 0.0
        self._wanted = True
        self._measured_at = self._diagnosed_at = time.perf_counter()
        self._measuring_took = 0.0

    def take(self) -> State:
        """The newest state. Another is copied only once this one has been taken."""
        self._wanted = True
        return self.latest

    def _work(self, start: State) -> None:
        trainer = Trainer(start, self.check_cancelled)
        if start.updates == self.goal:
            trainer.outcome = start.outcome
        else:
            if not trainer.history:
                self._measure(trainer)
            self._train(trainer)
        self.latest = trainer.state()
        self._measure(trainer)
        self._diagnose(trainer)

    def _train(self, trainer: Trainer) -> None:
        per_slice, credit, clock = 1, 1.0, time.perf_counter()
        while trainer.updates < self.goal and not self._has_ended(trainer):
            self.check_cancelled()
            rate, now = self.pace.rate_at(trainer.updates), time.perf_counter()
            # Time lost to a stall is not made up, or a slow run would lurch.
            credit = (
                math.inf if rate == math.inf else min(credit + (now - clock) * rate, 1 + rate / 20)
            )
            clock = now
            if credit < 1:
                self._publish(trainer)
                self.cancelled.wait(min(max((1 - credit) / rate, 0.004), 0.05))
                continue
            before, points = trainer.updates, len(trainer.history)
            trainer.advance(int(min(per_slice, credit, self.goal - before)))
            done = trainer.updates - before
            credit -= done
            took = time.perf_counter() - now
            per_slice = max(1, min(2 * per_slice, int(done * SLICE_SECONDS / (took + 1e-9))))
            if len(trainer.history) > points:
                self._checkpoint(trainer)
            elif self._point_is_due(trainer, rate):
                self._measure(trainer)
            if now - self._diagnosed_at > DIAGNOSIS_SECONDS:
                self._diagnose(trainer)
            if self._wanted:
                self._publish(trainer)

    def _has_ended(self, trainer: Trainer) -> bool:
        """Steps that were asked for are made even past the finish."""
        outcome = trainer.outcome
        return outcome is not None and not (self.is_stepping and outcome.kind == "finished")

    def _point_is_due(self, trainer: Trainer, rate: float) -> bool:
        """Dense at first, then as often as is cheap, and ever more rarely in a long run."""
        growth = trainer.updates / max(trainer.history[-1].updates, 0.5)
        share = MEASURING_SHARE if rate == math.inf else 3 * MEASURING_SHARE
        wait = max(CURVE_SECONDS, self._measuring_took / share)
        return growth >= 2 or (growth > 1.005 and time.perf_counter() - self._measured_at > wait)

    def _measure(self, trainer: Trainer) -> None:
        began = time.thread_time()
        trainer.measure()
        self._measuring_took = time.thread_time() - began
        self._checkpoint(trainer)

    def _checkpoint(self, trainer: Trainer) -> None:
        self._measured_at = time.perf_counter()
        self.latest = trainer.state()
        self.checkpoints.append(self.latest)

    def _publish(self, trainer: Trainer) -> None:
        if trainer.updates != self.latest.updates:
            self._wanted = False
            self.latest = trainer.state()

    def _diagnose(self, trainer: Trainer) -> None:
        self.check_cancelled()
        self.finding = diagnose(trainer.state())
        self._diagnosed_at = time.perf_counter()

    def check_cancelled(self) -> None:
        super().check_cancelled()
        # A small network lets go of the GIL so briefly that the window can miss every chance.
        if self._is_small and time.perf_counter() > self._next_rest:
            time.sleep(0)
            self._next_rest = time.perf_counter() + REST_EVERY_SECONDS
