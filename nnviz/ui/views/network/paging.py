"""Which units of a layer are on show, when it has more than there is room for."""

import numpy as np

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Selection
from nnviz.ui.views.network.layout import LayerColumn


class Paging:
    """A layer shows the units that matter most to the answer, until the user turns to its pages."""

    def __init__(self) -> None:
        self.starts: dict[int, int] = {}  # the first unit of each layer that shows a page
        self._ranked_for: dict[int, tuple] = {}
        self._followed: Selection = None

    def turn(self, column: LayerColumn, size: int, direction: int) -> None:
        """Before the first page, and after the last, come those that matter most."""
        places = len(column.units)
        starts: list[int | None] = [None] * (column.layer > 0) + [*range(0, size, places)]
        now = self.starts.get(column.layer, starts[0])
        start = starts[((starts.index(now) if now in starts else 0) + direction) % len(starts)]
        self.starts.pop(column.layer, None)
        self._ranked_for.pop(column.layer, None)
        if start is not None:
            self.starts[column.layer] = start

    def is_ranked(self, layer: int) -> bool:
        return layer > 0 and layer not in self.starts

    def fill(self, columns: list[LayerColumn], scene: Scene, pinned: Selection) -> None:
        is_new, self._followed = pinned != self._followed, pinned
        for column in columns:
            layer, places, size = column.layer, len(column.rects), scene.sizes[column.layer]
            if not 0 < places < size:
                continue
            if is_new and pinned and pinned.layer == layer and pinned.unit not in column.units:
                self.starts[layer] = pinned.unit // places * places
            if self.is_ranked(layer):
                self._rank(column, scene)
            else:
                start = min(self.starts.get(layer, 0), size - places)
                column.units = list(range(start, start + places))

    def _rank(self, column: LayerColumn, scene: Scene) -> None:
        """Units that stay keep their places. In training it is done ever more rarely."""
        state, layer = scene.state, column.layer
        moment = state.updates.bit_length() if scene.running else id(state.network)
        part = scene.selection
        if part and part.layer <= layer and layer in self._ranked_for:
            return  # or a neuron would move from under the pointer
        key = (id(column), moment, scene.example.raw.tobytes(), part, scene.answer_is_hidden)
        if key == self._ranked_for.get(layer):
            return
        self._ranked_for[layer] = key
        if layer == scene.last:
            merit = scene.z(layer) * (not scene.answer_is_hidden)
        else:
            merit = np.abs(scene.paths.shares.get(layer, scene.a(layer)))
            merit = merit + np.arange(len(merit)) * 0.618 % 1 * 1e-30  # silent ones from all over
        best = np.sort(np.argsort(-merit, kind="stable")[: len(column.units)]).tolist()
        newcomers = (unit for unit in best if unit not in column.units)
        kept = [unit if unit in best else next(newcomers) for unit in column.units]
        column.units = best if layer == scene.last else kept
