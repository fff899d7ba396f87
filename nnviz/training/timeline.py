"""Checkpoints of a run to rewind to, within a fixed memory budget."""

from dataclasses import dataclass

import numpy as np

from nnviz.training.state import State

BUDGET_BYTES = 32_000_000
MOST_CHECKPOINTS = 160
FEWEST_CHECKPOINTS = 3  # the first, the last and one between, however large the network


def state_bytes(state: State) -> int:
    copies = 1 + state.optimizer.slots + bool(state.experiment.patience)
    return state.network.parameters.flat.nbytes * copies


@dataclass(frozen=True)
class Timeline:
    """States in the order of their updates. Adding gives a new timeline."""

    states: tuple[State, ...] = ()

    def add(self, *new: State) -> "Timeline":
        """Each state replaces any from its own moment on."""
        states = list(self.states)
        for state in new:
            while states and states[-1].updates >= state.updates:
                states.pop()
            states.append(state)
        return Timeline(tuple(states)).thinned(BUDGET_BYTES)

    def thinned(self, budget: int) -> "Timeline":
        """Drop the checkpoints that leave the smallest gaps on a cube-root scale of time.

        That keeps them dense early, where most happens.
        """
        states = list(self.states)
        kinds = {id(state.experiment): state for state in states}  # which decides a state's size
        affordable = budget // max(map(state_bytes, kinds.values()), default=1)
        while len(states) > min(max(affordable, FEWEST_CHECKPOINTS), MOST_CHECKPOINTS):
            moments = np.cbrt([state.updates for state in states])
            del states[1 + int(np.argmin(moments[2:] - moments[:-2]))]
        return Timeline(tuple(states))
