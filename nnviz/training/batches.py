"""The mini-batches of an epoch, in the order that the seed decides."""

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Split
from nnviz.training.randomness import Purpose, stream
from nnviz.training.scoring import piece_size
from nnviz.training.state import State


class Batches:
    """Gathers and scales many mini-batches at once, which is far quicker than one by one."""

    def __init__(self, state: State) -> None:
        self._dataset = state.dataset
        self._seed = state.experiment.seed
        self._outputs = state.network.output_size
        self._size = state.batch_size
        self._gathered = max(1, piece_size(state.network) // self._size) * self._size
        self._order_epoch = -1
        self._order = np.arange(len(state.dataset.train))
        self._held = (-1, 0, 0)  # the epoch, first position and end of what has been gathered
        self._inputs = self._targets = np.empty(0)

    def rows(self, epoch: int, start: int, stop: int) -> ndarray:
        """Which training examples stand at these positions of an epoch."""
        examples = len(self._order)
        if epoch != self._order_epoch and self._size < examples:
            self._order = stream(self._seed, Purpose.ORDER, epoch).permutation(examples)
            self._order_epoch = epoch
        return self._order[start:stop]

    def get(self, epoch: int, start: int, stop: int) -> tuple[ndarray, ndarray]:
        """Inputs and targets at these positions."""
        if self._size == len(self._order):
            epoch = 0  # one batch holds everything, so every epoch is the same
        held_epoch, first, end = self._held
        if epoch != held_epoch or start < first or stop > end:
            first, end = start, start + self._gathered if stop - start == self._size else stop
            train, chosen = self._dataset.train, self.rows(epoch, first, end)
            split = Split(train.inputs.take(chosen, axis=0), train.labels[chosen])  # take is quick
            inputs, self._targets = self._dataset.batch(split, self._outputs)
            self._inputs = np.ascontiguousarray(inputs)  # so that a mini-batch is one block
            self._held = (epoch, first, end)
        rows = slice(start - first, stop - first)
        return self._inputs[rows], self._targets[rows].copy("F")  # the layout of the outputs
