"""Which file each run came from or went to, and so what Save may overwrite and what is unsaved."""

import os
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet, ref

import numpy as np

from nnviz.data.dataset import Split
from nnviz.data.sources import OwnData
from nnviz.nn.parameters import Parameters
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
    """Tells whether a state is the same work as this one, without keeping its data in memory."""

    def __init__(self, state: State) -> None:
        self._outline, self._weights = self._outline_of(state), state.network.parameters.flat

    def matches(self, state: State) -> bool:
        return self._outline == self._outline_of(state) and np.array_equal(
            self._weights, state.network.parameters.flat
        )

    @staticmethod
    def _outline_of(state: State) -> tuple:
        network = state.network
        return state.updates, ref(state.dataset), state.experiment, network.off, network.gain


class Origin(NamedTuple):
    path: Path
    holds: Fingerprint
    stamp: Stamp | None  # only a document has one: other files are never saved to


class _Run:
    origin: Origin | None = None
    reshaped = False  # neurons or layers were added or removed


class Origins:
    """A run is known by its starting weights, so undo brings back its file along with it."""

    def __init__(self) -> None:
        self._starts: WeakKeyDictionary[Parameters, _Run] = WeakKeyDictionary()
        self._filed_data: WeakSet[Split] = WeakSet()

    def follow(self, session: Session) -> None:
        """Adding a neuron changes the starting weights, but it is still the same run."""
        start = session.state.start

        def restarted() -> None:
            nonlocal start
            start = session.state.start

        def changed() -> None:
            if session.state.start is not start:
                run = self._starts.setdefault(start, _Run())
                self._starts.setdefault(session.state.start, run).reshaped = True
                restarted()

        session.restarted.connect(restarted)
        session.changed.connect(changed)

    def record(self, state: State, path: Path, stamp: Stamp | None = None) -> None:
        self._run(state).origin = Origin(path, Fingerprint(state), stamp)
        self._filed_data.add(state.dataset.train)

    def of(self, state: State) -> Origin | None:
        return self._run(state).origin

    def same_run(self, one: State, other: State) -> bool:
        return self._run(one) is self._run(other)

    def own_file(self, state: State) -> Path | None:
        """The document that holds this run, unless something else has been put there since."""
        origin = self.of(state)
        if origin and origin.stamp and origin.stamp == stamp_of(origin.path):
            return origin.path if os.access(origin.path, os.W_OK) else None
        return None

    def is_unsaved(self, state: State) -> bool:
        """Whether it took more than a click or two to make, and no file holds it."""
        run = self._run(state)
        if run.origin:
            return not run.origin.holds.matches(state)
        is_own = isinstance(state.experiment.data, OwnData)
        return (
            state.updates > 0
            or run.reshaped
            or (is_own and state.dataset.train not in self._filed_data)
            or not np.array_equal(state.network.parameters.flat, state.start.flat)
        )

    def _run(self, state: State) -> _Run:
        return self._starts.setdefault(state.start, _Run())
