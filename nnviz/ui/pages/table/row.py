"""The row on show, as the table had it, and the user's changes to it."""

from bisect import bisect_right
from collections.abc import Mapping

import numpy as np
from numpy import ndarray

from nnviz.analysis.scene import Example
from nnviz.data.dataset import Dataset
from nnviz.data.encoding import Feature

LARGEST = 1e100


class Row:
    """A feature's value is a number, or the index of one of its levels."""

    def __init__(self, dataset: Dataset) -> None:
        columns = dataset.train.inputs.shape[1]
        names = dataset.column_names or (f"x{at + 1}" for at in range(columns))
        self.dataset = dataset
        self.features = dataset.encoding or tuple(map(Feature, names))
        self.changes: dict[int, float] = {}  # by the feature's place
        self._starts = np.cumsum([0, *(len(f.marked_levels) or 1 for f in self.features)]).tolist()

    def value(self, raw: ndarray, at: int) -> float:
        return self.features[at].value_in(raw[self._inputs(at)])

    def feature_of(self, unit: int) -> tuple[int, int | None]:
        """The place of the feature that an input belongs to, and the level that it marks."""
        at = bisect_right(self._starts, unit) - 1
        levels = self.features[at].marked_levels
        return at, levels[unit - self._starts[at]] if levels else None

    def change(self, at: int, value: float, original: Example) -> None:
        self.changes[at] = value
        if value == self.value(original.raw, at):
            del self.changes[at]

    def applied_to(self, original: Example) -> Example:
        """A row that was changed has no label: nobody knows the right answer."""
        if not self.changes:
            return original
        raw = original.raw.astype(float)
        for at, value in self.changes.items():
            levels = self.features[at].marked_levels
            raw[self._inputs(at)] = [value == level for level in levels] or value
        return Example(raw)

    def named_changes(self) -> dict[str, float | str]:
        changed = ((self.features[at], value) for at, value in self.changes.items())
        return {f.name: f.levels[int(value)] if f.levels else value for f, value in changed}

    def set_named_changes(self, changes: Mapping[str, object]) -> None:
        """Whatever does not fit the table is ignored."""
        self.changes = {}
        for at, feature in enumerate(self.features):
            value = changes.get(feature.name)
            if value in feature.levels:
                self.changes[at] = feature.levels.index(value)
            elif not feature.levels and isinstance(value, int | float) and abs(value) <= LARGEST:
                self.changes[at] = float(value)

    def _inputs(self, at: int) -> slice:
        return slice(self._starts[at], self._starts[at + 1])
