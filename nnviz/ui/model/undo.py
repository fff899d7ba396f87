"""Undo and redo. Each swaps the present for a stored moment, so neither loses any training."""

import time
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from nnviz.training.runs import Run
from nnviz.training.state import State
from nnviz.training.timeline import BUDGET_BYTES, Timeline, state_bytes

MOST_STEPS = 100
FEWEST_STEPS = 5  # kept whatever they weigh
UNDO_BYTES = 48_000_000
GESTURE_SECONDS = 1.0

T = TypeVar("T")


class Drag:
    """A gesture that is one step however long it rests, since each drag makes its own."""


@dataclass(frozen=True, eq=False)
class Moment:
    """All of a page's work."""

    state: State
    timeline: Timeline
    runs: tuple[Run, ...] = ()  # earlier ones, oldest first
    opened: int = 0  # which of the files that were opened on the page it goes back to
    view: object = None  # the page's own

    @property
    def work(self) -> object:
        """What differs between two moments if either would be missed."""
        return self.state.network

    def states(self) -> tuple[State, ...]:
        return (self.state, *self.timeline.states)


class Steps(Generic[T]):
    """The moments that undo and redo lead to, of any kind."""

    def __init__(self) -> None:
        self.done: list[tuple[str, T]] = []
        self.undone: list[tuple[str, T]] = []
        self._gesture: object = None
        self._gesture_at = 0.0

    def copy(self) -> Self:
        twin = type(self)()
        twin.done, twin.undone = list(self.done), list(self.undone)
        return twin

    def record(self, label: str, before: T, gesture: object = None) -> None:
        """Changes in quick succession that name the same `gesture`, such as a drag, are one."""
        now = time.monotonic()
        continues = gesture is not None and gesture == self._gesture
        in_time = isinstance(gesture, Drag) or now - self._gesture_at < GESTURE_SECONDS
        if not (continues and in_time):
            self.done += [*self._worth_keeping(before), (label, before)]
            self.undone.clear()
            self._trim()
        self._gesture, self._gesture_at = gesture, now

    def labels(self) -> tuple[str, str]:
        """What undo and redo would do, or "" where there is nothing."""
        return self.done[-1][0] if self.done else "", self.undone[-1][0] if self.undone else ""

    def undo(self, present: T) -> T:
        return self._swap(self.done, self.undone, present)

    def redo(self, present: T) -> T:
        return self._swap(self.undone, self.done, present)

    def _swap(self, source: list[tuple[str, T]], target: list[tuple[str, T]], present: T) -> T:
        self._gesture = None
        label, moment = source.pop()
        target.append((label, present))
        return moment

    def _worth_keeping(self, present: T) -> list[tuple[str, T]]:
        """Of what redo is about to forget."""
        return []

    def _trim(self) -> None:
        del self.done[:-MOST_STEPS]


class UndoStack(Steps[Moment]):
    def _worth_keeping(self, present: Moment) -> list[tuple[str, Moment]]:
        """Training is no step of its own, so one Undo too many leaves it where only redo leads."""
        trained = (
            moment for _, moment in self.undone if moment.state.updates > present.state.updates
        )
        return [("undoing of a trained network", moment) for moment in trained][:1]

    def _trim(self) -> None:
        """Old steps give up their checkpoints before any step is forgotten."""
        super()._trim()
        for index, (label, moment) in enumerate(self.done):
            if self._bytes() <= UNDO_BYTES:
                return
            thin = moment.timeline.thinned(BUDGET_BYTES // 32)
            self.done[index] = (label, replace(moment, timeline=thin))
        while len(self.done) > FEWEST_STEPS and self._bytes() > UNDO_BYTES:
            del self.done[0]

    def _bytes(self) -> int:
        """One copy of the data is needed anyway, but each stroke of painting makes another."""
        states = {state for _, moment in self.done for state in moment.states()}
        copies = sorted(split.inputs.nbytes for split in {s.dataset.train for s in states})
        return sum(map(state_bytes, states)) + sum(copies[:-1])
