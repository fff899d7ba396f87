"""Which file each run came from or went to, and so what Save may overwrite and what is unsaved."""

import os
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet, ref

import numpy as np

from nnviz.data.dataset import Split
from nnviz.data.sources import OwnData
from nnviz.nn.parameters import Parameters
from nnviz.training.runs import Run
from nnviz.training.state import State
from nnviz.ui.model.session import Session

Stamp = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    """It changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Fingerprint:
    """Tells how a state stands to this one, without keeping its weights or data in memory."""

    def __init__(self, state: State, run: object) -> None:
        self._run, self._outline = run, self._outline_of(state)
        self._updates, self._points = state.updates, len(state.history)
        self._last_point = state.history[-1] if state.updates and state.history else None

    def matches(self, state: State) -> bool:
        """Whether it is the same work."""
        return self._outline == self._outline_of(state)

    def leads_to(self, state: State, run: object) -> bool:
        """Whether it holds all the training that this one does, as a branch does not."""
        passed = state.history[self._points - 1 : self._points] == (self._last_point,)
        is_further = state.updates >= self._updates and (passed or self._last_point is None)
        return run is self._run and is_further

    @staticmethod
    def _outline_of(state: State) -> tuple:
        network = state.network
        arrays = ref(state.dataset), ref(network.parameters)
        return state.updates, *arrays, state.experiment, network.off, network.gain


class Origin(NamedTuple):
    path: Path
    holds: Fingerprint
    stamp: Stamp | None  # only a document has one: other files are never saved to
    runs: tuple[Run, ...] = ()  # the earlier ones that it holds


class _RunIdentity:
    origin: Origin | None = None
    reshaped = False  # neurons or layers were added or removed


class Origins:
    """A run is known by its starting weights, so undo brings back its file along with it."""

    def __init__(self) -> None:
        self._starts: WeakKeyDictionary[Parameters, _RunIdentity] = WeakKeyDictionary()
        self._filed_data: WeakSet[Split] = WeakSet()

    def follow(self, session: Session) -> None:
        """Adding a neuron changes the starting weights, but it is still the same run."""
        start = session.state.start

        def restarted() -> None:
            nonlocal start
            start = session.state.start

        def changed() -> None:
            if session.state.start is not start:
                run = self._starts.setdefault(start, _RunIdentity())
                self._starts.setdefault(session.state.start, run).reshaped = True
                restarted()

        session.restarted.connect(restarted)
        session.changed.connect(changed)

    def record(
        self, state: State, path: Path, stamp: Stamp | None = None, runs: tuple[Run, ...] = ()
    ) -> None:
        run = self.run_of(state)
        run.origin = Origin(path, Fingerprint(state, run), stamp, runs)
        self._filed_data.add(state.dataset.train)

    def of(self, state: State) -> Origin | None:
        return self.run_of(state).origin

    def own_file(self, state: State, runs: tuple[Run, ...]) -> Path | None:
        """The document that holds this run, unless something else has been put there since, or
        it holds training or earlier runs that would be lost."""
        origin = self.of(state)
        if not (origin and origin.stamp and origin.stamp == stamp_of(origin.path)):
            return None
        loses_nothing = origin.holds.leads_to(state, self.run_of(state)) and set(
            origin.runs
        ) <= set(runs)
        return origin.path if loses_nothing and os.access(origin.path, os.W_OK) else None

    def is_unsaved(self, state: State) -> bool:
        """Whether it took more than a click or two to make, and no file holds it."""
        run = self.run_of(state)
        if run.origin:
            return not run.origin.holds.matches(state)
        is_own = isinstance(state.experiment.data, OwnData)
        return (
            state.updates > 0
            or run.reshaped
            or (is_own and state.dataset.train not in self._filed_data)
            or not np.array_equal(state.network.parameters.flat, state.start.flat)
        )

    def run_of(self, state: State) -> _RunIdentity:
        return self._starts.setdefault(state.start, _RunIdentity())
